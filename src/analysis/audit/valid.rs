//! The results that are right. A setup can leave several open: Newton's law may have more than
//! one solution, and an engine may apply gravity at any point of its step.

use collide::{Restitution, Vector};

use super::{
    loads,
    observed::{Observed, impulse_between},
    rules::Rules,
};
use crate::analysis::{
    setup::{Result, collision::Collision, meeting::Meeting, resolution::Resolution},
    side::{Both, SIDES},
    warning::Warning,
};

/// An approach this near to the threshold, as a share of it, may be on either side in single precision.
const AT_THRESHOLD: f64 = 1e-6;

/// Bodies that meet within this share of a step touch at its start, but for rounding.
const AT_START: f64 = 0.01;

/// One right result, and the observed values in its terms.
#[derive(Clone)]
pub struct ValidResult {
    pub expected: Resolution,
    pub observed: Observed,
    pub error: f64,
}

impl ValidResult {
    pub fn new(mut expected: Resolution, observed: Observed) -> Result<Self> {
        if !expected.impact.is_unique() {
            let [a, b] = &expected.collision.bodies;
            let error = |impact: &collide::Impact| observed.motion_error(&[impact.a, impact.b]);
            let solutions = if expected.collision.point_offsets().is_empty() {
                collide::resolve_all(a, b, &expected.collision.contact)?
            } else {
                Vec::new()
            };
            let nearest = solutions.into_iter().min_by(|x, y| error(x).total_cmp(&error(y)));
            expected.impact = nearest.unwrap_or(expected.impact);
        }
        let mut error = observed.motion_error(&expected.bodies_after());
        if let Some([a, b]) = loads::nearest_result(&expected, &observed)
            && observed.motion_error(&[a, b]) < error
        {
            error = observed.motion_error(&[a, b]);
            expected.impact.impulse_vector =
                impulse_between(&expected.collision.bodies, [a.velocity, b.velocity]);
            expected.impact.impulse = expected.impact.impulse_vector.dot(&expected.normal());
            expected.impact.a = a;
            expected.impact.b = b;
        }
        Ok(Self { expected, observed, error })
    }

    /// This one, once `change` has been made to the collision.
    fn changed(&self, change: impl FnOnce(&mut Collision)) -> Result<Self> {
        let mut expected = self.expected.clone();
        change(&mut expected.collision);
        let found = expected.collision.resolve()?;
        expected.impact = found.impact;
        expected.angular_impulse = found.angular_impulse;
        Self::new(expected, self.observed.clone())
    }

    /// Every valid result, with the plainest first. `gravity_delta_v` is that of the whole step.
    pub fn all(self, rules: &Rules, gravity_delta_v: Vector) -> Result<Vec<Self>> {
        let Collision { contact, meeting, .. } = self.expected.collision;
        let threshold = contact.restitution_threshold;
        let mut valid_results = vec![self];
        let off_threshold = (valid_results[0].expected.impact.closing_speed + threshold).abs();
        if off_threshold < AT_THRESHOLD * threshold {
            for other in [0.0, f64::INFINITY] {
                valid_results
                    .push(valid_results[0].changed(|c| c.contact.restitution_threshold = other)?);
            }
        }
        // An engine that looks for contacts at the start of a step finds this one in the next.
        if rules.step.is_some_and(|step| meeting.time() > AT_START * step) {
            let mut later =
                valid_results[0].changed(|collision| collision.meeting = Meeting::Never)?;
            later.expected.collision.meeting = meeting;
            valid_results.push(later);
        }
        if gravity_delta_v == Vector::zeros() {
            return Ok(valid_results);
        }
        let gravity_delta_vs =
            valid_results[0].expected.collision.bodies.map(|body| {
                if body.mass.is_infinite() { Vector::zeros() } else { gravity_delta_v }
            });
        let mut with_gravity = Vec::new();
        for valid in &valid_results {
            with_gravity.push(valid.with_gravity_after(gravity_delta_vs)?);
        }
        // Two free bodies fall together, so the order makes no difference to them.
        if valid_results[0].expected.collision.wall().is_some() {
            with_gravity.extend(valid_results[0].with_gravity_before(gravity_delta_vs)?);
        }
        Ok(with_gravity)
    }

    fn with_gravity_after(&self, gravity_delta_vs: Both<Vector>) -> Result<Self> {
        let mut observed = self.observed.clone();
        observed.velocities = SIDES.map(|side| observed.velocities[side] - gravity_delta_vs[side]);
        observed.gravity_delta_vs = gravity_delta_vs;
        Self::new(self.expected.clone(), observed)
    }

    /// The engine may aim at `−e·u` for the `u` from before gravity, or bounce the fall too.
    fn with_gravity_before(&self, gravity_delta_vs: Both<Vector>) -> Result<[Self; 2]> {
        let mut bounced = self.changed(|collision| {
            for (body, delta_v) in collision.bodies.iter_mut().zip(gravity_delta_vs) {
                body.velocity += delta_v;
            }
        })?;
        let first = &self.expected.impact;
        let fallen = &bounced.expected.impact;
        let e = first.restitution * first.closing_speed.min(0.0) / fallen.closing_speed;
        let adds_energy = fallen.acted && fallen.restitution > e;
        let aimed = bounced.changed(|collision| {
            collision.contact.restitution_threshold = 0.0;
            collision.contact.restitution =
                Restitution::superelastic(e).unwrap_or(Restitution::PLASTIC);
        })?;
        bounced.expected.warnings |= Warning::GravityInBounce.when(adds_energy);
        Ok([aimed, bounced])
    }
}
