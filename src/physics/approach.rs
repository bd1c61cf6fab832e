use super::vector::{Vector, length};

/// Two points in uniform motion, as seen from the first. Times count from now.
///
/// ```
/// use collide::{Approach, Vector};
///
/// let approach = Approach::new(Vector::new(10.0, 3.0, 0.0), Vector::new(-2.0, 0.0, 0.0));
/// assert_eq!((approach.closest_time, approach.closest_distance), (5.0, 3.0));
/// assert_eq!(approach.first_touch(5.0).map(|touch| touch.time), Some(3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// `p_B − p_A` now, in m.
    pub offset: Vector,
    /// `v_B − v_A`, in m/s.
    pub velocity: Vector,
    /// How far apart the points are now, in m.
    pub distance: f64,
    /// When they are nearest, in s: `max(−d · v / |v|², 0)`.
    pub closest_time: f64,
    /// How far apart they are then, in m.
    pub closest_distance: f64,
}

/// The moment at which two balls first touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// In s from now; 0 if they touch or overlap already.
    pub time: f64,
    /// `p_B − p_A` then, in m.
    pub offset: Vector,
}

impl Approach {
    /// From B's position and velocity relative to A's.
    pub fn new(offset: Vector, velocity: Vector) -> Self {
        let distance = length(&offset);
        let mut approach =
            Self { offset, velocity, distance, closest_time: 0.0, closest_distance: distance };
        if let Some((heading, ahead)) = approach.course() {
            approach.closest_time = ahead / length(&velocity);
            approach.closest_distance = length(&offset.cross(&heading));
        }
        approach
    }

    /// When the distance first falls to `reach`, the sum of the radii; `None` if it never does.
    pub fn first_touch(&self, reach: f64) -> Option<Touch> {
        if self.distance <= reach {
            return Some(Touch { time: 0.0, offset: self.offset });
        }
        let (heading, ahead) = self.course()?;
        let miss = self.closest_distance;
        if miss > reach {
            return None;
        }
        let half_chord = length_of_leg(reach, miss);
        // The second form is the same, and does not cancel when the balls nearly touch.
        let travel = if 2.0 * half_chord < ahead {
            ahead - half_chord
        } else {
            (self.distance - reach) * ((self.distance + reach) / (ahead + half_chord))
        };
        let nearest = heading.cross(&self.offset.cross(&heading));
        Some(Touch {
            time: travel / length(&self.velocity),
            offset: nearest - heading * half_chord,
        })
    }

    /// B's unit heading and its way to the nearest point, if that lies ahead.
    fn course(&self) -> Option<(Vector, f64)> {
        let heading = self.velocity / length(&self.velocity);
        let ahead = -self.offset.dot(&heading);
        (ahead > 0.0).then_some((heading, ahead))
    }
}

/// `√(hypotenuse² − leg²)` at any magnitude.
fn length_of_leg(hypotenuse: f64, leg: f64) -> f64 {
    let squared = (hypotenuse - leg) * (hypotenuse + leg);
    if squared.is_normal() {
        squared.sqrt()
    } else {
        (hypotenuse - leg).sqrt() * (hypotenuse + leg).sqrt()
    }
}
