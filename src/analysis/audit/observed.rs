//! What the engine gave, and how far that is from any prediction.

use collide::{Body, Error, Vector, length};

use super::error::AuditError;
use crate::analysis::{
    setup::{Setup, collision::Collision, resolution::Resolution, solid::Solid},
    side::{Both, SIDES, Side},
};

/// Positions are judged against the overlap plus this fraction of their own size. At the default
/// tolerance that allows one part in 10⁶, which is a few roundings in single precision.
const POSITION_FRACTION: f64 = 0.01;

pub type Bodies = Both<Body>;

/// A relative error, and the largest that passes.
#[derive(Clone, Copy)]
pub struct RelativeError {
    pub size: f64,
    pub tolerance: f64,
}

impl RelativeError {
    pub fn fails(self) -> bool {
        self.size > self.tolerance
    }
}

/// What an engine gives for afterwards. A value that is not finite is NaN throughout.
#[derive(Clone, Default)]
pub struct Reported {
    pub velocities: Both<Option<Vector>>,
    pub spins: Both<Option<Vector>>,
    pub positions: Both<Option<Vector>>,
    /// Whether there is something else to check, so that the motion may be left out.
    pub has_claims: bool,
}

impl Reported {
    pub fn has_motion(&self) -> bool {
        self.velocities.iter().chain(&self.spins).any(Option::is_some)
    }
}

/// The reported values, with the scales that they are judged on.
#[derive(Clone)]
pub struct Observed {
    /// False where no velocity is reported, and the right ones stand in.
    pub has_motion: bool,
    pub velocities: Both<Vector>,
    pub spins: Both<Option<Vector>>,
    pub positions: Both<Option<Vector>>,
    /// What gravity added after the impact. It has been taken off `velocities`.
    pub gravity_delta_vs: Both<Vector>,
    /// Whether the setup says how its engine corrects positions.
    pub positions_are_exact: bool,
    /// The largest speed of the setup, before or after, spin included.
    pub speed_scale: f64,
    pub length_scale: f64,
    /// The distance that turns each body's spin into a speed.
    pub reach: [f64; 2],
}

impl Observed {
    pub fn new(
        setup: &Setup,
        reported: &Reported,
        expected: &Resolution,
    ) -> Result<Self, AuditError> {
        let collision = &expected.collision;
        let mut observed = Self {
            has_motion: !reported.has_claims || reported.has_motion(),
            velocities: [Vector::zeros(); 2],
            spins: reported.spins,
            positions: reported.positions,
            gravity_delta_vs: [Vector::zeros(); 2],
            positions_are_exact: setup.correction.split.is_some()
                && setup.correction.factor.is_some(),
            speed_scale: 0.0,
            length_scale: collision.depth(),
            reach: [1.0; 2],
        };
        for side in SIDES {
            let before = &collision.bodies[side];
            observed.velocities[side] = match reported.velocities[side] {
                Some(velocity) => velocity,
                None if !observed.has_motion => expected.bodies_after()[side].velocity,
                None if before.mass.is_infinite() => before.velocity,
                None => return Err(AuditError::NoVelocityAfter(side)),
            };
            if reported.positions[side].is_some() {
                let position =
                    collision.positions[side].ok_or(AuditError::NoPositionBefore(side))?;
                observed.length_scale += POSITION_FRACTION * position.amax();
            }
            let reaches = [
                collision.solid(side).map(Solid::extent),
                Some(length(&collision.arms()[side])),
                setup.bodies[side].radius,
            ];
            observed.reach[side] =
                reaches.into_iter().flatten().find(|&reach| reach > 0.0).unwrap_or(1.0);
        }
        observed.speed_scale =
            observed.fastest(&collision.bodies).max(observed.fastest(&expected.bodies_after()));
        if observed.speed_scale.is_finite() { Ok(observed) } else { Err(Error::Overflow.into()) }
    }

    pub fn is_finite(&self) -> bool {
        let optional = self.spins.iter().chain(&self.positions).flatten();
        !self.velocities.iter().chain(optional).any(|vector| vector.x.is_nan())
    }

    pub fn max_reach(&self) -> f64 {
        self.reach[Side::A].max(self.reach[Side::B])
    }

    fn fastest(&self, bodies: &Bodies) -> f64 {
        let speed = |side: Side| {
            length(&bodies[side].velocity).max(length(&bodies[side].spin) * self.reach[side])
        };
        speed(Side::A).max(speed(Side::B))
    }

    /// The largest error of a velocity or spin, relative to the setup's speeds.
    pub fn motion_error(&self, predicted: &Bodies) -> f64 {
        let error = |side: Side| {
            let spin = self.spins[side].map_or(0.0, |spin| length(&(spin - predicted[side].spin)));
            length(&(self.velocities[side] - predicted[side].velocity)).max(spin * self.reach[side])
        };
        relative(error(Side::A).max(error(Side::B)), self.speed_scale.max(self.fastest(predicted)))
    }

    /// The largest difference of a velocity, or of a spin that was observed, as a speed.
    pub fn distance(&self, first: &Bodies, second: &Bodies) -> f64 {
        let apart = |side: Side| {
            let spin = self.spins[side].map_or(0.0, |_| self.reach[side]);
            length(&(first[side].velocity - second[side].velocity))
                .max(spin * length(&(first[side].spin - second[side].spin)))
        };
        apart(Side::A).max(apart(Side::B))
    }

    pub fn impulse(&self, collision: &Collision) -> Vector {
        impulse_between(&collision.bodies, self.velocities)
    }

    /// The bodies afterwards. A spin that was not observed is taken to follow from the impulse.
    pub fn bodies(&self, expected: &Resolution) -> Bodies {
        let collision = &expected.collision;
        let excess = self.impulse(collision) - expected.impact.impulse_vector;
        let mut after = expected.bodies_after();
        for (body, side) in after.iter_mut().zip(SIDES) {
            let implied = body.struck(&collision.arms()[side], &(excess * side.sign())).spin;
            body.velocity = self.velocities[side];
            body.spin = self.spins[side].unwrap_or(implied);
        }
        after
    }

    /// The parting speed, at the point that approached fastest.
    pub fn parting_speed(&self, expected: &Resolution) -> f64 {
        let [a, b] = self.bodies(expected);
        expected.collision.leading_contact().relative_velocity(&a, &b).dot(&expected.normal())
    }
}

/// The impulse on B that gives these velocities, by the lighter body, which shows it best.
pub fn impulse_between([a, b]: &Bodies, [va, vb]: Both<Vector>) -> Vector {
    let ma = a.mass.get();
    let mb = b.mass.get();
    if ma < mb { (a.velocity - va) * ma } else { (vb - b.velocity) * mb }
}

/// Where nothing should move, any motion is wholly wrong.
pub fn relative(error: f64, scale: f64) -> f64 {
    match (error, scale) {
        (0.0, _) => 0.0,
        (_, 0.0) => 1.0,
        _ => (error / scale).min(f64::MAX),
    }
}
