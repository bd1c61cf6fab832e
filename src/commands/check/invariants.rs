//! The physical laws that a wrong result breaks, and by how much.

use collide::{Body, Vector, length};

use super::{
    observed::{Observed, SIGNS},
    shifts::Shifts,
};
use crate::{commands::pair::resolution::Resolution, value::Quantity};

pub struct Invariant {
    pub name: &'static str,
    pub quantity: Quantity,
    /// For people; `{}` stands for the amount.
    pub message: &'static str,
}

#[derive(Clone, Copy)]
pub struct Violation {
    pub invariant: &'static Invariant,
    pub amount: f64,
}

const fn invariant(name: &'static str, quantity: Quantity, message: &'static str) -> Invariant {
    Invariant { name, quantity, message }
}

pub static OF_MOTION: [Invariant; 8] = [
    invariant("momentum", Quantity::Impulse, "momentum changes by {}"),
    invariant("angular_momentum", Quantity::AngularMomentum, "angular momentum changes by {}"),
    invariant("energy_gained", Quantity::Energy, "energy rises by {}"),
    invariant("restitution", Quantity::Ratio, "the restitution achieved is {}"),
    invariant("still_approaching", Quantity::Speed, "the bodies still approach, at {}"),
    invariant(
        "tangential_velocity",
        Quantity::Speed,
        "velocity along the surface changes by {} without friction",
    ),
    invariant("friction_cone", Quantity::Impulse, "the friction impulse exceeds its limit by {}"),
    invariant("immovable_moved", Quantity::Speed, "an immovable body changes its velocity by {}"),
];

pub static OF_POSITION: [Invariant; 4] = [
    invariant("pulled_together", Quantity::Length, "a body is moved {} toward the other"),
    invariant(
        "over_corrected",
        Quantity::Length,
        "the bodies are moved {} further than they overlap",
    ),
    invariant("moved_sideways", Quantity::Length, "a body is moved {} across the normal"),
    invariant("immovable_displaced", Quantity::Length, "an immovable body is moved by {}"),
];

fn broken(
    invariants: &'static [Invariant],
    amounts: impl IntoIterator<Item = Option<f64>>,
) -> impl Iterator<Item = Violation> {
    invariants.iter().zip(amounts).filter_map(|(invariant, amount)| {
        Some(Violation { invariant, amount: amount.filter(|amount| amount.is_finite())? })
    })
}

fn beyond(amount: f64, allowance: f64) -> Option<f64> {
    (amount > allowance).then_some(amount)
}

pub fn of_motion(
    expected: &Resolution,
    observed: &Observed,
    tolerance: f64,
) -> impl Iterator<Item = Violation> + use<> {
    let (collision, right) = (&expected.collision, &expected.impact);
    let (before, contact) = (&collision.bodies, &collision.contact);
    let changes = [0, 1].map(|index| observed.velocities[index] - before[index].velocity);
    let masses = before.map(|body| body.mass.get());
    let (impulse, after) = (observed.impulse(collision), observed.bodies(expected));

    let speed = tolerance * observed.speed_scale;
    let movable_mass: f64 = masses.iter().filter(|mass| mass.is_finite()).sum();
    let wall = collision.wall();
    let normal = contact.normal.get();
    let parting = observed.parting_speed(expected);
    let turned = length(
        &(contact.angular_momentum(&after[0], &after[1])
            - contact.angular_momentum(&before[0], &before[1])),
    );
    let sideways = length(&contact.normal.tangential(&changes[0]))
        .max(length(&contact.normal.tangential(&changes[1])));
    let over_limit = length(&contact.normal.tangential(&impulse))
        - contact.friction.get() * impulse.dot(&normal).max(0.0);

    // A moving wall does work, but none in its own frame.
    let frame = wall.map_or(Vector::zeros(), |index| before[index].velocity);
    let energy = |bodies: &[Body; 2]| -> f64 {
        let in_frame = |mut body: Body| {
            body.velocity -= frame;
            body.kinetic_energy()
        };
        bodies.iter().copied().map(in_frame).sum()
    };
    let expected_gain = (energy(&expected.bodies_after()) - energy(before)).max(0.0);

    let (smooth, rough) =
        (!contact.stick && contact.friction.get() == 0.0, contact.friction.get() > 0.0);
    let sees_spin = observed.spins.iter().any(Option::is_some);
    // At several points, a body that cannot turn takes up angular momentum.
    let keeps_turning = collision.point_offsets().is_empty()
        || before.iter().all(|body| !body.inertia.is_infinite());
    let amounts = [
        beyond(length(&(changes[0] * masses[0] + changes[1] * masses[1])), speed * movable_mass)
            .filter(|_| wall.is_none()),
        beyond(turned, speed * movable_mass * observed.max_reach())
            .filter(|_| sees_spin && keeps_turning),
        beyond(
            energy(&after) - energy(before),
            expected_gain + speed * observed.speed_scale * movable_mass,
        ),
        (right.acted && right.closing_speed < 0.0 && (parting - right.parting_speed).abs() > speed)
            .then(|| parting / -right.closing_speed),
        beyond(-parting, speed).filter(|_| right.parting_speed >= 0.0),
        beyond(sideways, speed).filter(|_| smooth),
        beyond(over_limit, speed * masses[0].min(masses[1]) * (1.0 + contact.friction.get()))
            .filter(|_| rough),
        wall.and_then(|index| beyond(length(&changes[index]), speed)),
    ];
    broken(&OF_MOTION, amounts)
}

/// Any correction moves the bodies apart along the normal, by no more than the overlap, and moves no wall.
pub fn of_position(
    expected: &Resolution,
    observed: &Observed,
    shifts: &Shifts,
    tolerance: f64,
) -> impl Iterator<Item = Violation> + use<> {
    let collision = &expected.collision;
    let normal = &collision.contact.normal;
    let (mut together, mut apart, mut sideways, mut wall) = (0.0_f64, 0.0, 0.0_f64, 0.0_f64);
    for (index, shift) in shifts.least_corrections(expected, observed).into_iter().enumerate() {
        let Some(shift) = shift else { continue };
        let outward = shift.dot(&normal.get()) * SIGNS[index];
        together = together.max(-outward);
        apart += outward;
        sideways = sideways.max(length(&normal.tangential(&shift)));
        if collision.bodies[index].mass.is_infinite() {
            wall = wall.max(length(&shift));
        }
    }
    let too_far = apart - collision.depth();
    let amounts = [together, too_far - shifts.slack, sideways - shifts.slack, wall];
    let is_beyond = |&amount: &f64| amount > 0.0 && shifts.relative(amount) > tolerance;
    broken(&OF_POSITION, amounts.map(|amount| Some(amount).filter(is_beyond)))
}
