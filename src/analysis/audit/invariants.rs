//! The physical laws that a wrong result breaks, and by how much.

use collide::{Body, Vector, length};

use super::{observed::Observed, shifts::Shifts};
use crate::analysis::{
    setup::{
        collision::{Collision, Correction},
        resolution::Resolution,
    },
    side::{Both, SIDES, Side},
};

/// A solver that limits friction before its last normal impulse, which may pull, can end outside the cone.
const CONE_MARGIN: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Invariant {
    Momentum,
    AngularMomentum,
    EnergyGained,
    Restitution,
    StillApproaching,
    TangentialVelocity,
    FrictionCone,
    ImmovableMoved,
    PulledTogether,
    OverCorrected,
    MovedSideways,
    ImmovableDisplaced,
}

#[derive(Clone, Copy, Debug)]
pub struct Violation {
    pub invariant: Invariant,
    pub amount: f64,
}

impl Invariant {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

pub fn of_motion(expected: &Resolution, observed: &Observed, tolerance: f64) -> Vec<Violation> {
    let Resolution { collision, impact: right, .. } = expected;
    let Collision { bodies: before, contact, .. } = collision;
    let changes = SIDES.map(|side| observed.velocities[side] - before[side].velocity);
    let masses = before.map(|body| body.mass.get());
    let impulse = observed.impulse(collision);
    let after = observed.bodies(expected);

    let speed = tolerance * observed.speed_scale;
    let movable_mass: f64 = masses.iter().filter(|mass| mass.is_finite()).sum();
    let wall = collision.wall();
    let normal = contact.normal.get();
    let parting = observed.parting_speed(expected);
    let turned = length(
        &(contact.angular_momentum(&after[Side::A], &after[Side::B])
            - contact.angular_momentum(&before[Side::A], &before[Side::B])),
    );
    let sideways = length(&contact.normal.tangential(&changes[Side::A]))
        .max(length(&contact.normal.tangential(&changes[Side::B])));
    let over_limit = length(&contact.normal.tangential(&impulse))
        - contact.friction.get() * impulse.dot(&normal).max(0.0);

    // A moving wall does work, but none in its own frame.
    let frame = wall.map_or(Vector::zeros(), |side| before[side].velocity);
    let energy = |bodies: &Both<Body>| -> f64 {
        let in_frame = |mut body: Body| {
            body.velocity -= frame;
            body.kinetic_energy()
        };
        bodies.iter().copied().map(in_frame).sum()
    };
    let expected_gain = (energy(&expected.bodies_after()) - energy(before)).max(0.0);

    let sees_spin = observed.spins.iter().any(Option::is_some);
    // At several points, a body that cannot turn takes up angular momentum.
    let keeps_turning = collision.point_offsets().is_empty()
        || before.iter().all(|body| !body.inertia.is_infinite());
    let mut violations = Vec::new();
    let mut limit = |invariant: Invariant, amount: f64, allowance: f64| {
        if amount > allowance && amount.is_finite() {
            violations.push(Violation { invariant, amount });
        }
    };
    if wall.is_none() {
        let change = changes[Side::A] * masses[Side::A] + changes[Side::B] * masses[Side::B];
        limit(Invariant::Momentum, length(&change), speed * movable_mass);
    }
    if sees_spin && keeps_turning {
        limit(Invariant::AngularMomentum, turned, speed * movable_mass * observed.max_reach());
    }
    let allowed_gain = expected_gain + speed * observed.speed_scale * movable_mass;
    limit(Invariant::EnergyGained, energy(&after) - energy(before), allowed_gain);
    if right.acted && right.closing_speed < 0.0 && (parting - right.parting_speed).abs() > speed {
        limit(Invariant::Restitution, parting / -right.closing_speed, f64::NEG_INFINITY);
    }
    if right.parting_speed >= 0.0 {
        limit(Invariant::StillApproaching, -parting, speed);
    }
    let friction = contact.friction.get();
    if friction > 0.0 {
        let lighter = masses[Side::A].min(masses[Side::B]);
        limit(Invariant::FrictionCone, over_limit, speed * lighter * (1.0 + friction));
    } else if !contact.stick {
        limit(Invariant::TangentialVelocity, sideways, speed);
    }
    if let Some(wall) = wall {
        limit(Invariant::ImmovableMoved, length(&changes[wall]), speed);
    }
    violations
}

/// Whether the motion is that of an impulse at the contact which pushes, and keeps near the friction cone.
pub fn is_admissible(expected: &Resolution, observed: &Observed, tolerance: f64) -> bool {
    let contact = &expected.collision.contact;
    let impulse = observed.impulse(&expected.collision);
    let limit =
        contact.friction.get() * impulse.dot(&expected.normal()).max(expected.impact.impulse);
    let is_near_cone = length(&contact.normal.tangential(&impulse)) <= CONE_MARGIN * limit;
    of_motion(expected, observed, tolerance).iter().all(|violation| match violation.invariant {
        Invariant::Restitution | Invariant::StillApproaching | Invariant::EnergyGained => true,
        Invariant::FrictionCone => is_near_cone,
        _ => false,
    })
}

/// Any correction moves the bodies apart along the normal, by no more than the overlap, and moves no wall.
pub fn of_position(
    expected: &Resolution,
    observed: &Observed,
    shifts: &Shifts,
    tolerance: f64,
) -> Vec<Violation> {
    let collision = &expected.collision;
    let normal = &collision.contact.normal;
    let mut together = 0.0_f64;
    let mut apart = 0.0;
    let mut sideways = 0.0_f64;
    let mut wall = 0.0_f64;
    for (shift, side) in shifts.least_corrections(expected, observed).into_iter().zip(SIDES) {
        let Some(shift) = shift else { continue };
        let outward = shift.dot(&normal.get()) * side.sign();
        together = together.max(-outward);
        apart += outward;
        sideways = sideways.max(length(&normal.tangential(&shift)));
        if collision.bodies[side].mass.is_infinite() {
            wall = wall.max(length(&shift));
        }
    }
    let removable = match (collision.correction, collision.overlap) {
        (Correction::None, _) | (_, None) => 0.0,
        (_, Some(overlap)) => (overlap.depth() - overlap.slop()).max(0.0),
    };
    let too_far = apart - removable;
    let amounts = [
        (Invariant::PulledTogether, together),
        (Invariant::OverCorrected, too_far - shifts.slack),
        (Invariant::MovedSideways, sideways - shifts.slack),
        (Invariant::ImmovableDisplaced, wall),
    ];
    let mut violations = Vec::new();
    for (invariant, amount) in amounts {
        if amount > 0.0 && amount.is_finite() && shifts.relative(amount) > tolerance {
            violations.push(Violation { invariant, amount });
        }
    }
    violations
}
