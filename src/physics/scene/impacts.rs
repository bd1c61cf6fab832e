//! Resolves one touch, or a group that shares balls, and starts their new flights.

use std::collections::{HashMap, VecDeque};

use super::{
    clock::Time,
    cluster::ActiveContact,
    contact_system::{self, Link, Particle},
    description::{Pair, Partner},
    outcome::{Event, SceneError},
    world::World,
};
use crate::physics::{
    contact::{Contact, Restitution},
    error::Error,
    impact::resolve,
    loads::Failure,
    vector::{Vector, is_finite, length},
};

/// An approach under this share of the speed of spinning surfaces would be lost in its rounding. Its
/// friction is no larger, and is left out.
const LOST_IN_SPIN: f64 = 1e-13;

/// Why a round could not be finished.
pub enum Halt {
    /// No impulses can stop this pair's approach.
    Crushed(Pair),
    Failed(SceneError),
}

/// Without `events` to add to, there is no bounce.
#[inline(always)]
pub fn resolve_lone(
    world: &mut World,
    touch: &ActiveContact,
    now: Time,
    events: Option<&mut VecDeque<Event>>,
) -> Result<(), Error> {
    let ActiveContact { pair, normal, .. } = *touch;
    let (a, b) = (world.ball(pair.a, now), world.partner(pair.b, now));
    let (restitution, friction) = world.coefficients(pair);
    let mut contact =
        Contact::new(normal, if events.is_some() { restitution } else { Restitution::PLASTIC });
    let surface_speed = || length(&a.body.spin) * a.radius + length(&b.body.spin) * b.radius;
    if friction.get() > 0.0 && -touch.closing_speed(world, now) > LOST_IN_SPIN * surface_speed() {
        (contact.arm_a, contact.arm_b) = (normal.get() * a.radius, normal.get() * -b.radius);
        contact.friction = friction;
    }
    let impact = resolve(&a.body, &b.body, &contact)?;
    for (ball, after) in pair.balls().zip([&impact.a, &impact.b]) {
        world.masses_and_spins[ball].spin = after.spin;
        if world.flights[ball].is_movable {
            world.redirect(ball, now, after.velocity);
        }
    }
    if let Some(events) = events {
        events.push_back(event(
            world,
            touch,
            now,
            impact.closing_speed,
            impact.impulse,
            impact.friction_impulse,
        ));
    }
    Ok(())
}

/// Each touch comes with its closing speed if it is a hit.
#[inline(never)]
pub fn resolve_jointly(
    world: &mut World,
    touches: &[(ActiveContact, Option<f64>)],
    now: Time,
    events: Option<&mut VecDeque<Event>>,
) -> Result<(), Halt> {
    let Solution { balls, particles, impulses } =
        solve_jointly(world, touches, now, events.is_some())?;
    for (ball, particle) in balls.into_iter().zip(&particles[1..]) {
        if !is_finite(&particle.velocity) {
            return Err(Halt::Failed(Error::Overflow.into()));
        } else if world.flights[ball].is_movable {
            world.redirect(ball, now, particle.velocity);
        }
    }

    let Some(events) = events else { return Ok(()) };
    let hits = || {
        touches
            .iter()
            .zip(&impulses)
            .filter_map(|((touch, hit), impulse)| Some((touch, (*hit)?, *impulse)))
    };
    // One smooth hit without a bounce, on balls that have stuck together, leaves nothing to choose.
    let is_plain = |touch: &ActiveContact| {
        let (restitution, friction) = world.coefficients(touch.pair);
        restitution.get() == 0.0 && (friction.get() == 0.0 || world.dimensions == 1)
    };
    let is_simultaneous = hits().count() > 1 || !hits().all(|(touch, ..)| is_plain(touch));
    events.extend(hits().map(|(touch, closing_speed, impulse)| Event {
        is_simultaneous,
        ..event(world, touch, now, closing_speed, impulse, Vector::zeros())
    }));
    Ok(())
}

/// A ball between a piston and a wall bounces from one to the other for ever, at one instant. That
/// shows in there being no velocities at all with which none of the touches approaches.
#[cold]
pub fn check_for_crush(world: &World, touches: &[ActiveContact], now: Time) -> Result<(), Halt> {
    if !touches.iter().any(|touch| has_piston(world, touch)) {
        return Ok(());
    }
    match solve_jointly(
        world,
        &Vec::from_iter(touches.iter().map(|touch| (*touch, None))),
        now,
        false,
    ) {
        Err(crushed @ Halt::Crushed(_)) => Err(crushed),
        _ => Ok(()),
    }
}

fn has_piston(world: &World, touch: &ActiveContact) -> bool {
    touch.pair.balls().any(|ball| world.flights[ball].is_piston())
}

struct Solution {
    balls: Vec<usize>,
    /// One for all walls, and then one for each of the balls.
    particles: Vec<Particle>,
    impulses: Vec<f64>,
}

fn solve_jointly(
    world: &World,
    touches: &[(ActiveContact, Option<f64>)],
    now: Time,
    bounces: bool,
) -> Result<Solution, Halt> {
    let (mut particles, mut balls, mut places) =
        (vec![Particle::default()], Vec::new(), HashMap::new());
    let mut place = |partner: Partner| {
        let Partner::Ball(ball) = partner else { return 0 };
        *places.entry(ball).or_insert_with(|| {
            let body = world.ball(ball, now).body;
            particles.push(Particle { inverse_mass: body.mass.inverse(), velocity: body.velocity });
            balls.push(ball);
            balls.len()
        })
    };
    let link = |(ActiveContact { pair, normal, .. }, hit): &(ActiveContact, Option<f64>)| Link {
        ends: [Partner::Ball(pair.a), pair.b].map(&mut place),
        normal: normal.get(),
        target: hit
            .filter(|_| bounces)
            .map_or(0.0, |closing| -closing * world.coefficients(*pair).0.get()),
    };
    let links: Vec<Link> = touches.iter().map(link).collect();
    let impulses =
        contact_system::solve(&mut particles, &links).map_err(|failure| match failure {
            Failure::Contradiction => Halt::Crushed(
                touches
                    .iter()
                    .map(|(touch, _)| touch)
                    .find(|touch| has_piston(world, touch))
                    .unwrap_or(&touches[0].0)
                    .pair,
            ),
            Failure::WorkLimit => Halt::Failed(SceneError::TooManyContacts(links.len())),
        })?;
    Ok(Solution { balls, particles, impulses })
}

/// A collision that has just been resolved, with its balls in the order of the scene.
#[inline(always)]
fn event(
    world: &World,
    touch: &ActiveContact,
    now: Time,
    closing_speed: f64,
    impulse: f64,
    friction_impulse: Vector,
) -> Event {
    let (a, b) = (world.ball(touch.pair.a, now), world.partner(touch.pair.b, now));
    let (pair, is_swapped) = world.as_given(touch.pair);
    let (first, second) = if is_swapped { (&b.body, &a.body) } else { (&a.body, &b.body) };
    Event {
        time: now.seconds(),
        pair,
        point: a.position + touch.normal.get() * a.radius,
        normal: if is_swapped { touch.normal.reversed() } else { touch.normal },
        closing_speed,
        impulse,
        friction_impulse: if is_swapped { -friction_impulse } else { friction_impulse },
        velocities: [first.velocity, second.velocity],
        spins: [first.spin, second.spin],
        is_simultaneous: false,
    }
}
