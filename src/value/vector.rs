//! Vectors given by components, or by speed and angle, in whole or in part.

use collide::{Vector, length};
use enumset::{EnumSet, EnumSetType, enum_set};
use strum::{EnumCount, IntoStaticStr};

use super::quantity::Quantity;

/// One number of a vector, as in `va_x` or `va_angle`.
#[derive(Debug, PartialOrd, Ord, EnumSetType, EnumCount, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    X,
    Y,
    Z,
    Speed,
    Angle,
}

pub const AXES: [Part; 3] = [Part::X, Part::Y, Part::Z];
pub const CARTESIAN: EnumSet<Part> = enum_set!(Part::X | Part::Y | Part::Z);
pub const POLAR: EnumSet<Part> = enum_set!(Part::Speed | Part::Angle);

impl Part {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Splits a normalised name such as `vaangle` into its stem and part.
    pub fn split(name: &str) -> Option<(&str, Self)> {
        EnumSet::<Self>::all().iter().find_map(|part| Some((name.strip_suffix(part.name())?, part)))
    }

    /// What this part of a vector of `whole` measures.
    pub fn quantity(self, whole: Quantity) -> Quantity {
        if self == Self::Angle { Quantity::Angle } else { whole }
    }

    pub fn of(self, vector: &Vector) -> f64 {
        match self {
            Self::Speed => length(vector),
            Self::Angle => angle_of(vector),
            axis => vector[axis as usize],
        }
    }
}

/// As much of a vector as was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts {
    numbers: [f64; Part::COUNT],
    given: EnumSet<Part>,
    /// Written as one value, so that no other key can add to it.
    pub is_whole: bool,
}

impl Parts {
    pub const NONE: Self =
        Self { numbers: [0.0; Part::COUNT], given: EnumSet::empty(), is_whole: false };

    /// A whole vector with these one to three components.
    pub fn components(components: &[f64]) -> Self {
        let mut parts = Self { is_whole: true, ..Self::NONE };
        for (axis, &number) in AXES.into_iter().zip(components) {
            parts.set(axis, number);
        }
        parts
    }

    pub fn given(&self) -> EnumSet<Part> {
        self.given
    }

    pub fn get(&self, part: Part) -> Option<f64> {
        self.given.contains(part).then(|| self.numbers[part as usize])
    }

    /// Whether that part can be added without contradicting what is there.
    pub fn has_room_for(&self, part: Part) -> bool {
        !self.is_whole && !self.given.contains(part)
    }

    pub fn set(&mut self, part: Part, number: f64) {
        self.given.insert(part);
        self.numbers[part as usize] = number;
    }

    /// The components, with 0 for those not given.
    pub fn cartesian(&self) -> Vector {
        Vector::new(self.numbers[0], self.numbers[1], self.numbers[2])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Part, f64)> {
        self.given.iter().map(|part| (part, self.numbers[part as usize]))
    }

    /// Replaces one part. A complete 2D vector is first rewritten in the form that has that part.
    pub fn replace(&mut self, part: Part, number: f64) {
        if POLAR.contains(part) && self.given == Part::X | Part::Y {
            let vector = self.cartesian();
            *self = Self::NONE;
            POLAR.iter().for_each(|part| self.set(part, part.of(&vector)));
        } else if CARTESIAN.contains(part) && self.given == POLAR {
            let [.., speed, angle] = self.numbers;
            *self = Self::components(&(heading(angle) * speed).as_slice()[..2]);
        }
        self.is_whole = false;
        self.set(part, number);
    }
}

/// The components that a vector has in this many dimensions.
pub fn axes(dimension: usize) -> EnumSet<Part> {
    match dimension {
        1 => Part::X.into(),
        2 => Part::X | Part::Y,
        _ => CARTESIAN,
    }
}

/// The fewest dimensions that have all of these parts.
pub fn dimensions_needed(parts: EnumSet<Part>) -> usize {
    if parts.contains(Part::Z) {
        3
    } else {
        1 + usize::from(!parts.is_disjoint(Part::Y | Part::Angle))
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
