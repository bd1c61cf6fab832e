//! Two bodies in uniform motion, before any impact.

use collide::{Approach, Touch, Vector, length};

use super::body::radii;
use crate::{
    record::{Field, Scenario},
    value::{InputError, Result},
};

/// Where the bodies are at one moment, and how near they come after it.
#[derive(Clone, Debug)]
pub struct Course {
    pub positions: [Vector; 2],
    pub approach: Approach,
    pub radii: Option<[f64; 2]>,
    pub touch: Option<Touch>,
}

impl Course {
    /// Follows bodies from their positions at time 0 to the moment `at`, and looks ahead from there.
    pub fn new(
        scenario: &Scenario<'_>,
        [pa, pb]: [Vector; 2],
        [va, vb]: [Vector; 2],
        at: f64,
    ) -> Result<Self> {
        let approach = Approach::new((pb - pa) + (vb - va) * at, vb - va);
        if !(approach.distance.is_finite() && length(&approach.velocity).is_finite()) {
            return Err(InputError::overflow());
        }
        let radii = radii(scenario);
        let touch = radii.and_then(|[ra, rb]| {
            // Balls typed as touching, such as 0.1 + 0.7 at 0.8, can be apart by rounding error.
            // After a conversion of units, that reaches the fifteenth digit.
            let rounding = 1e-14 * (pa.amax() + pb.amax() + ra + rb);
            let touch_now = approach.distance <= ra + rb + rounding;
            approach.first_touch(if touch_now { approach.distance } else { ra + rb })
        });
        let within = scenario.number(Field::Within).unwrap_or(f64::INFINITY);
        let touch = touch.filter(|touch| touch.time <= within);
        Ok(Self { positions: [pa + va * at, pb + vb * at], approach, radii, touch })
    }
}
