//! The collisions of one instant.
//!
//! All touching pairs that approach collide together, in a round. Rounds repeat until none
//! approaches, which is how a blow travels along Newton's cradle.

use std::collections::{HashMap, VecDeque};

use super::{
    clock::Time,
    cluster::{Cluster, Touch},
    description::{Pair, Partner},
    joint::{self, Link, Particle},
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

/// A touch's part in the round.
#[derive(Clone, Copy, Default)]
struct Role {
    /// Its closing speed, if it collides.
    hit: Option<f64>,
    is_grouped: bool,
}

/// It is reused, so a lone collision allocates nothing.
#[derive(Default)]
pub struct Rounds {
    roles: Vec<Role>,
    /// The touches whose balls have changed since they were last seen not to approach.
    suspects: Vec<usize>,
    hits: Vec<usize>,
    /// Touches that share movable balls, group after group; and where each group ends.
    grouped: Vec<usize>,
    group_ends: Vec<usize>,
    pub events: VecDeque<Event>,
}

impl Rounds {
    pub fn begin(&mut self, cluster: &Cluster) {
        self.roles.clear();
        self.roles.resize(cluster.touches.len(), Role::default());
        self.suspects.clear();
        self.suspects.extend(0..cluster.touches.len());
    }

    /// Resolves every approach that is fast enough to bounce, with an event for each.
    pub fn collide(
        &mut self,
        world: &mut World,
        cluster: &mut Cluster,
        now: Time,
    ) -> Result<(), Halt> {
        if !self.find_hits(world, cluster, now, world.scales.bounce_speed()) {
            return Ok(());
        }
        // Balls that have stuck together are carried along.
        self.group(world, cluster, |touch| {
            world.coefficients(touch.pair).0 == Restitution::PLASTIC
                && touch.closing_speed(world, now) <= world.scales.still_speed()
        });
        self.resolve_groups(world, cluster, now, true)
    }

    /// Stops every approach that is left, without a bounce or an event. Returns the touches that
    /// approached, with their closing speeds.
    pub fn settle(
        &mut self,
        world: &mut World,
        cluster: &mut Cluster,
        now: Time,
    ) -> Result<Vec<(Touch, f64)>, Halt> {
        self.begin(cluster);
        if !self.find_hits(world, cluster, now, world.scales.still_speed()) {
            return Ok(Vec::new());
        }
        let with_speed = |&index: &usize| Some((cluster.touches[index], self.roles[index].hit?));
        let approaches = self.hits.iter().filter_map(with_speed).collect();
        self.group(world, cluster, |_| true);
        self.resolve_groups(world, cluster, now, false).map(|()| approaches)
    }

    /// Whether any suspect approaches faster than `speed`.
    #[inline(always)]
    fn find_hits(&mut self, world: &World, cluster: &Cluster, now: Time, speed: f64) -> bool {
        self.hits.clear();
        for index in self.suspects.drain(..) {
            let closing_speed = cluster.touches[index].closing_speed(world, now);
            if closing_speed < -speed && self.roles[index].hit.replace(closing_speed).is_none() {
                self.hits.push(index);
            }
        }
        !self.hits.is_empty()
    }

    /// Each group is a hit, and all hits and touches that `join` which it reaches. A search by breadth
    /// puts them in the order that the joint solver is quickest with.
    #[inline(always)]
    fn group(&mut self, world: &World, cluster: &Cluster, joins: impl Fn(&Touch) -> bool) {
        let Self { roles, hits, grouped, group_ends, .. } = self;
        grouped.clear();
        group_ends.clear();
        hits.sort_unstable_by_key(|&index| cluster.touches[index].pair);
        for &hit in hits.iter() {
            if std::mem::replace(&mut roles[hit].is_grouped, true) {
                continue;
            }
            let mut searched = grouped.len();
            grouped.push(hit);
            while let Some(&index) = grouped.get(searched) {
                searched += 1;
                let movable = cluster.touches[index]
                    .pair
                    .balls()
                    .filter(|&ball| world.flights[ball].is_movable);
                movable.for_each(|ball| {
                    for other in cluster.touches_of(ball) {
                        let role = &mut roles[other];
                        if !role.is_grouped
                            && (role.hit.is_some() || joins(&cluster.touches[other]))
                        {
                            role.is_grouped = true;
                            grouped.push(other);
                        }
                    }
                });
            }
            group_ends.push(grouped.len());
        }
    }

    fn resolve_groups(
        &mut self,
        world: &mut World,
        cluster: &mut Cluster,
        now: Time,
        bounces: bool,
    ) -> Result<(), Halt> {
        let mut start = 0;
        for &end in &self.group_ends {
            let events = bounces.then_some(&mut self.events);
            match self.grouped[start..end] {
                [lone] => resolve_lone(world, &cluster.touches[lone], now, events)
                    .map_err(|error| Halt::Failed(error.into()))?,
                ref group => {
                    let touches =
                        group.iter().map(|&index| (cluster.touches[index], self.roles[index].hit));
                    resolve_jointly(world, &Vec::from_iter(touches), now, events)?;
                }
            }
            start = end;
        }
        for &index in &self.grouped {
            self.roles[index] = Role::default();
            let movable =
                cluster.touches[index].pair.balls().filter(|&ball| world.flights[ball].is_movable);
            movable.for_each(|ball| {
                cluster.mark_changed(ball);
                self.suspects.extend(cluster.touches_of(ball));
            });
        }
        self.suspects.dedup();
        Ok(())
    }
}

/// Without `events` to add to, there is no bounce.
#[inline(always)]
fn resolve_lone(
    world: &mut World,
    touch: &Touch,
    now: Time,
    events: Option<&mut VecDeque<Event>>,
) -> Result<(), Error> {
    let Touch { pair, normal, .. } = *touch;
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
        world.makeups[ball].spin = after.spin;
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
fn resolve_jointly(
    world: &mut World,
    touches: &[(Touch, Option<f64>)],
    now: Time,
    events: Option<&mut VecDeque<Event>>,
) -> Result<(), Halt> {
    // The first particle stands for every wall.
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
    let link = |(Touch { pair, normal, .. }, hit): &(Touch, Option<f64>)| Link {
        ends: [Partner::Ball(pair.a), pair.b].map(&mut place),
        normal: normal.get(),
        target: hit
            .filter(|_| events.is_some())
            .map_or(0.0, |closing| -closing * world.coefficients(*pair).0.get()),
    };
    let links: Vec<Link> = touches.iter().map(link).collect();
    let impulses = joint::solve(&mut particles, &links).map_err(|failure| match failure {
        Failure::Contradiction => Halt::Crushed(touches[0].0.pair),
        Failure::WorkLimit => Halt::Failed(SceneError::Crowded(links.len())),
    })?;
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
    let is_plain = |touch: &Touch| {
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

/// A collision that has just been resolved, with its balls in the order of the scene.
#[inline(always)]
fn event(
    world: &World,
    touch: &Touch,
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
