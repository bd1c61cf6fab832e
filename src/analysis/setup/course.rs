//! Two bodies in uniform motion, before any impact.

use collide::{Approach, Error, Touch, Vector, length};

use super::{Result, description::Setup};
use crate::analysis::side::Both;

/// The relative error of values that were converted to other units, which have 15 digits.
const CONVERTED: f64 = 1e-14;

/// That error is allowed for only up to this fraction of the radii.
const NEGLIGIBLE: f64 = 1e-9;

/// Where the bodies are at one moment, and how near they come after it.
#[derive(Clone, Debug)]
pub struct Course {
    pub positions: Both<Vector>,
    pub approach: Approach,
    pub radii: Option<[f64; 2]>,
    pub touch: Option<Touch>,
}

impl Course {
    /// Follows bodies from their positions at time 0 to the moment `at`, and looks ahead from there.
    pub fn new(
        setup: &Setup,
        [pa, pb]: Both<Vector>,
        [va, vb]: Both<Vector>,
        at: f64,
    ) -> Result<Self> {
        let mut approach = Approach::new((pb - pa) + (vb - va) * at, vb - va);
        if !(approach.distance.is_finite() && length(&approach.velocity).is_finite()) {
            return Err(Error::Overflow.into());
        }
        let radii = setup.radii();
        let mut touch = None;
        if let Some([ra, rb]) = radii {
            let rounding = Magnitudes {
                positions: pa.abs() + pb.abs(),
                velocities: va.abs() + vb.abs(),
                at,
                reach: ra + rb,
            };
            touch =
                rounding.first_touch(&mut approach, setup.contact.within.unwrap_or(f64::INFINITY));
        }
        Ok(Self { positions: [pa + va * at, pb + vb * at], approach, radii, touch })
    }
}

/// The sizes that rounding error grows with. Typed decimals are rounded, so 0.1 + 0.7 falls short
/// of 0.8. A gap within that error counts as a touch, or rounding would decide hit or miss.
struct Magnitudes {
    /// `|pa| + |pb|` and `|va| + |vb|` on each axis.
    positions: Vector,
    velocities: Vector,
    at: f64,
    /// `ra + rb`
    reach: f64,
}

impl Magnitudes {
    /// Also corrects the closest distance of a graze to the sum of the radii.
    fn first_touch(&self, approach: &mut Approach, within: f64) -> Option<Touch> {
        let (gap, error) = self.gap_after(approach, 0.0);
        if gap <= error {
            return approach.first_touch(approach.distance);
        }
        let depth = self.reach - approach.closest_distance;
        let (_, error) = self.gap_after(approach, approach.closest_time);
        // The time of a graze moves with the square root of the depth, so it is taken at depth 0.
        if (-error..=error.min(NEGLIGIBLE * self.reach)).contains(&depth) {
            approach.closest_distance = self.reach;
        }
        let mut touch = approach.first_touch(self.reach)?;
        if touch.time > within {
            let (gap, error) = self.gap_after(approach, within);
            if gap > error {
                return None;
            }
            touch.time = within;
        }
        Some(touch)
    }

    /// The gap between the balls after this time, and how far rounding can have moved it.
    fn gap_after(&self, approach: &Approach, time: f64) -> (f64, f64) {
        let offset = approach.offset + approach.velocity * time;
        let distance = length(&offset);
        // Only an error along the line of centres changes the gap.
        let along = if distance > 0.0 { offset.abs() / distance } else { Vector::zeros() };
        let place = along.dot(&self.positions);
        let travel = along.dot(&self.velocities) * (self.at.abs() + time);
        let arithmetic = travel + approach.distance + self.reach;
        let error = f64::EPSILON * (place + 4.0 * arithmetic);
        let of_conversion = (CONVERTED * (place + arithmetic)).min(NEGLIGIBLE * self.reach);
        // An error that overflows must not excuse every gap.
        (distance - self.reach, if error.is_finite() { error.max(of_conversion) } else { 0.0 })
    }
}
