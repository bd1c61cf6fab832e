//! What gravity does to balls that are left touching without parting.

use super::{
    clock::Time,
    cluster::{ActiveContact, Cluster},
    contact_system::{self, Link, Particle},
    description::{Pair, Partner},
    outcome::PersistentContact,
    world::World,
};
use crate::physics::vector::{Vector, length};

/// Gives each changed ball what its walls leave of gravity. The error is a contact that lasts.
pub fn apply(
    world: &mut World,
    cluster: &Cluster,
    now: Time,
) -> Result<(), (Pair, PersistentContact)> {
    let is_resting = |world: &World, touch: &ActiveContact| {
        touch.closing_speed(world, now) <= world.scales.still_speed()
    };
    let mut outcome = Ok(());
    for &ball in &cluster.changed {
        let touches = cluster.touches_of(ball).map(|index| &cluster.touches[index]);
        let walls = touches
            .filter(|touch| matches!(touch.pair.b, Partner::Wall(_)) && is_resting(world, touch));
        let walls: Vec<&ActiveContact> = walls.collect();
        if world.flights[ball].is_movable {
            world.flights[ball].acceleration = world.gravity;
        }
        if !walls.is_empty() {
            outcome = outcome.and(rest_on_walls(world, ball, &walls, now));
        }
    }
    let pressed =
        cluster.touches.iter().find(|touch| is_resting(world, touch) && presses(world, touch, now));
    pressed.map_or(outcome, |touch| Err((touch.pair, PersistentContact::Pressing)))
}

/// Smooth walls take from gravity just what they would take from a velocity, in an impact without
/// a bounce. A rough wall does the same only if the ball rests or rolls steadily.
fn rest_on_walls(
    world: &mut World,
    ball: usize,
    walls: &[&ActiveContact],
    now: Time,
) -> Result<(), (Pair, PersistentContact)> {
    let mut particles =
        [Particle { inverse_mass: 1.0, velocity: world.gravity }, Particle::default()];
    let link =
        |touch: &&ActiveContact| Link { ends: [0, 1], normal: touch.normal.get(), target: 0.0 };
    let loads = contact_system::solve(&mut particles, &Vec::from_iter(walls.iter().map(link)))
        .or(Err((walls[0].pair, PersistentContact::Crushing)))?;
    let (still, left) = (world.scales.still_acceleration(), particles[0].velocity);
    let accelerates = length(&left) > still;
    world.flights[ball].acceleration = if accelerates { left } else { Vector::zeros() };

    let bearing =
        walls.iter().zip(loads).filter(|(_, load)| *load > still).map(|(touch, _)| *touch);
    // With nothing to pull it back, even a speed that counts as none would lift the ball in time.
    for touch in bearing.clone() {
        world.redirect(ball, now, touch.normal.tangential(&world.flights[ball].at(now).velocity));
    }

    let own = world.ball(ball, now);
    let rubs = |touch: &ActiveContact| {
        let surface = own.body.velocity + own.body.spin.cross(&touch.normal.get()) * own.radius;
        let slips = length(&surface) > world.scales.rolling_slip();
        world.coefficients(touch.pair).1.get() > 0.0 && (slips || accelerates)
    };
    bearing
        .into_iter()
        .find(|touch| rubs(touch))
        .map_or(Ok(()), |touch| Err((touch.pair, PersistentContact::Sliding)))
}

/// The gap between balls has the second derivative `n · (a_B − a_A) + v_t² / (r_A + r_B)`.
fn presses(world: &World, touch: &ActiveContact, now: Time) -> bool {
    let Partner::Ball(other) = touch.pair.b else { return false };
    let [a, b] = [touch.pair.a, other].map(|ball| world.flights[ball].at(now));
    let sliding = touch.normal.tangential(&(b.velocity - a.velocity)).norm_squared();
    let curving = if sliding > 0.0 { sliding / (a.radius + b.radius) } else { 0.0 };
    // Rounding tilts the normal of two balls that lie side by side.
    let tilt = if world.dimensions > 1 {
        world.scales.touching_gap() / (a.radius + b.radius)
    } else {
        0.0
    };
    let pull = b.acceleration - a.acceleration;
    touch.normal.get().dot(&pull) + curving
        < -world.scales.still_acceleration() - tilt * length(&pull)
}

/// How long the bounces that were left out would have lasted on a wall: `2 e u / (gₙ (1 − e))`.
pub fn time_of_last_bounces(world: &World, touch: &ActiveContact, closing_speed: f64) -> f64 {
    let restitution = world.coefficients(touch.pair).0.get();
    let pull = world.flights[touch.pair.a].acceleration.dot(&touch.normal.get());
    let is_pulled_back =
        matches!(touch.pair.b, Partner::Wall(_)) && pull > world.scales.still_acceleration();
    if is_pulled_back && restitution < 1.0 {
        2.0 * restitution * -closing_speed / (pull * (1.0 - restitution))
    } else {
        0.0
    }
}
