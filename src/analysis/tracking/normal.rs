//! The normal of a jump. With friction it is not the direction of the impulse, so it is taken against
//! gravity for one body, and along the line of centres for two.

use collide::Vector;

use super::{
    jump::{Estimate, Jump, SIGNIFICANT},
    parabola::Parabola,
    sample::{Noise, Sample, duration, of_body},
    segments::MIN_SAMPLES,
};
use crate::analysis::{Phase, Side};

/// The most friction that is plausible against the sliding, and in any other direction, which takes spin.
const SLIDING_FRICTION: f64 = 1.0;
const SPIN_FRICTION: f64 = 0.45;
/// Directions that differ by less than this many radians may be one, in a real track.
const ALIGNED: f64 = 0.03;
/// An axis that is taken for level may be off by a degree.
const LEVELLING: f64 = 0.017;
/// A force that changes the velocity by less than this share of the jump is no gravity, but a slope.
const LEAST_GRAVITY: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NormalFrom {
    Given,
    Gravity,
    Centres,
    Impulse,
}

#[derive(Clone, Copy)]
pub struct TrackNormal {
    /// A unit vector from A to B.
    pub direction: Vector,
    pub source: NormalFrom,
    /// In radians. That of the impulse is in the velocities.
    pub error: f64,
}

/// The error is the normal that the impulse contradicts.
pub fn find(
    jump: &Jump,
    samples: &[Sample],
    noise: &Noise,
    has_b: bool,
) -> Result<TrackNormal, NormalFrom> {
    let change = jump.relative_change();
    let impulse = change.value.normalize();
    let of_impulse = TrackNormal { direction: impulse, source: NormalFrom::Impulse, error: 0.0 };
    let found = if has_b { along_centres(jump) } else { against_gravity(jump, samples, noise) };
    let Some(found) = found else { return Ok(of_impulse) };
    let off_by = (found.direction - impulse).norm();
    let uncertainty = SIGNIFICANT * found.error.hypot(change.error() / change.value.norm());
    // On one line every normal gives the same restitution, and markers need not be on that line.
    let approach = jump.relative_velocity(Phase::Before);
    let across = approach.value.cross(&impulse).norm();
    if across <= ALIGNED * change.value.norm() + SIGNIFICANT * change.error()
        && off_by > ALIGNED + uncertainty
    {
        return Ok(of_impulse);
    }
    let along = impulse.dot(&found.direction);
    let rubbing = change.value - found.direction * change.value.dot(&found.direction);
    let slip = approach.value - found.direction * approach.value.dot(&found.direction);
    let only_slows_slip = rubbing.dot(&slip) < 0.0 && rubbing.norm() < slip.norm();
    let friction = if only_slows_slip { SLIDING_FRICTION } else { SPIN_FRICTION };
    if along.clamp(-1.0, 1.0).acos() <= friction.atan() + uncertainty {
        Ok(found)
    } else {
        Err(found.source)
    }
}

/// Sensors that have their own zeros may put both centres at one place.
fn along_centres(jump: &Jump) -> Option<TrackNormal> {
    let offset = jump.offset();
    let distance = offset.value.norm();
    let direction = offset.value / distance;
    let aside = (offset.variances.sum() - offset.error_along(&direction).powi(2)).max(0.0).sqrt();
    let slip = jump.relative_velocity(Phase::Before).value.cross(&direction).norm();
    let error = aside.hypot(slip * jump.time_error()) / distance;
    (distance > SIGNIFICANT * offset.error()).then_some(TrackNormal {
        direction,
        source: NormalFrom::Centres,
        error,
    })
}

/// A piece of a flight.
struct Arc {
    acceleration: Estimate,
    velocity: Vector,
    duration: f64,
}

impl Arc {
    fn new(samples: &[Sample], noise: &Noise) -> Self {
        let fit = Parabola::through(samples, noise);
        let sigmas = of_body(&noise.sigmas, Side::A);
        let variances = sigmas.component_mul(&sigmas) * fit.acceleration_variance();
        Self {
            acceleration: Estimate { value: of_body(&fit.acceleration(), Side::A), variances },
            velocity: of_body(&fit.velocity(samples[0].time + duration(samples) / 2.0), Side::A),
            duration: duration(samples),
        }
    }

    /// Whether it bends or speeds up, which neither friction nor drag does.
    fn is_falling(&self, least_change: f64) -> bool {
        let acceleration = self.acceleration.value;
        let heading = self.velocity.try_normalize(0.0).unwrap_or_default();
        let driving = acceleration - heading * acceleration.dot(&heading).min(0.0);
        self.acceleration.exceeds(&driving.normalize(), least_change / self.duration)
    }
}

/// Drag and lift can be as large as gravity, so the fitted acceleration is seldom vertical. The axis
/// that is nearest to the impulse is taken for vertical, unless the air cannot explain the rest.
fn against_gravity(jump: &Jump, samples: &[Sample], noise: &Noise) -> Option<TrackNormal> {
    let change = jump.relative_change().value;
    let sides = jump.free.clone().map(|range| &samples[range]);
    let arcs = sides.map(|side| Arc::new(side, noise));
    if !arcs.iter().any(|arc| arc.is_falling(LEAST_GRAVITY * change.norm())) {
        return None;
    }
    let gravity = mean_acceleration(&arcs);
    let halves = sides.into_iter().flat_map(|side| {
        let length = if side.len() < 2 * MIN_SAMPLES { side.len() } else { side.len() / 2 };
        side.chunks_exact(length).map(|half| Arc::new(half, noise))
    });
    let (variation, resolution) = variation_of_acceleration(&Vec::from_iter(halves));
    // The air's forces go with the velocity, so they vary by about their share `|Δv|/|v|`.
    let speed = jump.relative_velocity(Phase::Before).value.norm();
    let air = |variation: f64| variation * (speed / change.norm()).max(1.0);
    let axis = Vector::ith(change.iamax(), change[change.iamax()].signum());
    let aside = gravity.value.cross(&axis).norm();
    let size = gravity.value.norm();
    if aside > air(6.0 * variation + 3.0 * resolution) || gravity.value.dot(&axis) <= 0.0 {
        let error = (gravity.error().hypot(air(2.0 * variation)) / size).min(ALIGNED);
        return Some(TrackNormal {
            direction: gravity.value / size,
            source: NormalFrom::Gravity,
            error,
        });
    }
    let may_be_tilted = variation < resolution && aside > SIGNIFICANT * gravity.error();
    let error = if may_be_tilted { LEVELLING.min(aside / size) } else { 0.0 };
    Some(TrackNormal { direction: axis, source: NormalFrom::Gravity, error })
}

fn weight(arc: &Arc) -> f64 {
    arc.acceleration.variances.sum().recip()
}

fn mean_acceleration(arcs: &[Arc]) -> Estimate {
    let total: f64 = arcs.iter().map(weight).sum();
    let mut mean = Estimate { value: Vector::zeros(), variances: Vector::zeros() };
    for arc in arcs {
        let share = weight(arc) / total;
        mean.value += arc.acceleration.value * share;
        mean.variances += arc.acceleration.variances * share * share;
    }
    mean
}

/// How much the acceleration varies beyond its noise, and the least variation that would show.
fn variation_of_acceleration(arcs: &[Arc]) -> (f64, f64) {
    let mean = mean_acceleration(arcs).value;
    let total: f64 = arcs.iter().map(weight).sum();
    let scatter: f64 =
        arcs.iter().map(|arc| weight(arc) * (arc.acceleration.value - mean).norm_squared()).sum();
    let freedom = (arcs.len() - 1) as f64;
    (((scatter - freedom).max(0.0) / total).sqrt(), (freedom / total).sqrt())
}
