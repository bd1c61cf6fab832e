//! Directions in the plane, in degrees.

use collide::Vector;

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

/// Degrees clockwise from +y, from 0 and below 360.
pub fn bearing_of(vector: &Vector) -> f64 {
    within_turn((vector.x + 0.0).atan2(vector.y + 0.0).to_degrees())
}

/// The same direction from 0 and below 360 degrees. Rounding error below 0 does not make it 360.
pub fn within_turn(degrees: f64) -> f64 {
    Some(degrees.rem_euclid(360.0)).filter(|degrees| *degrees < 360.0 - 1e-11).unwrap_or(0.0)
}

/// The shortest turn from one angle to another, in degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    let turn = to - from;
    turn - 360.0 * (turn / 360.0).round()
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
