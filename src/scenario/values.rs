//! What a field holds.

use collide::{Vector, length, nalgebra::Matrix3};

use super::{fields::Part, set::Set};

/// A field's value, in base units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// In a vector field, a vector in 1D; or, if it is 0, the zero vector of any size.
    Number(f64),
    Vector(Parts),
    Tensor(Matrix3<f64>),
    /// An index into the field's choices or the table of shapes; for a switch, 1 if it is on.
    Word(usize),
}

/// As much of a vector as was given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parts {
    numbers: [f64; 5],
    pub given: Set<Part>,
    /// Written as one value, so that no other key can add to it.
    pub whole: bool,
}

impl Parts {
    pub fn components(components: &[f64]) -> Self {
        let mut parts = Self { whole: true, ..Self::default() };
        for (&axis, &number) in Part::AXES.iter().zip(components) {
            parts.set(axis, number);
        }
        parts
    }

    pub fn get(&self, part: Part) -> Option<f64> {
        self.given.has(part).then(|| self.numbers[part as usize])
    }

    pub fn set(&mut self, part: Part, number: f64) {
        self.given.add(part);
        self.numbers[part as usize] = number;
    }

    /// The components, with 0 for those not given.
    pub fn cartesian(&self) -> Vector {
        Vector::new(self.numbers[0], self.numbers[1], self.numbers[2])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Part, f64)> {
        self.given.iter().map(|part| (part, self.numbers[part as usize]))
    }

    /// Replaces one part, first rewriting a complete 2D vector in the form that the part belongs to.
    pub fn replace(&mut self, part: Part, number: f64) {
        let is_polar = matches!(part, Part::Speed | Part::Angle);
        if is_polar && self.given == Set::of(&[Part::X, Part::Y]) {
            let vector = self.cartesian();
            *self = Self::default();
            self.set(Part::Speed, length(&vector));
            self.set(Part::Angle, angle_of(&vector));
        } else if !is_polar && self.given == Set::of(&[Part::Speed, Part::Angle]) {
            let [.., speed, angle] = self.numbers;
            *self = Self::components(&(heading(angle) * speed).as_slice()[..2]);
        }
        self.whole = false;
        self.set(part, number);
    }
}

/// The unit vector at `degrees` from +x, exact at every multiple of 90°.
pub fn heading(degrees: f64) -> Vector {
    let degrees = degrees % 360.0;
    let quarters = (degrees / 90.0).round();
    let (sin, cos) = (degrees - 90.0 * quarters).to_radians().sin_cos();
    let (x, y) = match quarters.rem_euclid(4.0) as u8 {
        0 => (cos, sin),
        1 => (-sin, cos),
        2 => (-cos, -sin),
        _ => (sin, -cos),
    };
    Vector::new(x, y, 0.0)
}

/// Degrees from +x, above −180 and up to 180.
pub fn angle_of(vector: &Vector) -> f64 {
    (vector.y + 0.0).atan2(vector.x + 0.0).to_degrees()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_angles_are_exact() {
        for (degrees, x, y) in
            [(90.0, 0.0, 1.0), (180.0, -1.0, 0.0), (-90.0, 0.0, -1.0), (720.0, 1.0, 0.0)]
        {
            assert_eq!(heading(degrees), Vector::new(x, y, 0.0));
        }
    }
}
