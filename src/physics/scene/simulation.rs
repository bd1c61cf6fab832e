//! Runs a scene from instant to instant, and says why it ends.

use std::fmt;

use super::{
    clock::Time,
    cluster::Cluster,
    description::{Ball, Pair, Scene},
    flight::Flight,
    impacts::Halt,
    outcome::{Conventions, End, Event, PersistentContact, SceneError},
    overlaps::{check_immovables, check_overlap},
    rounds::Rounds,
    schedule::Schedule,
    support,
    world::World,
};
use crate::physics::vector::{Vector, length};

/// How many instants a run may have: these, these for each ball, and two for each collision so far.
const SPARE_INSTANTS: u64 = 10_000;
const SPARE_INSTANTS_PER_BALL: u64 = 100;

/// How many may follow each other with no time between them.
const MAX_STALLS: u32 = 200;

/// The collisions of a [`Scene`], in order. Its memory does not grow with their number.
///
/// ```
/// use collide::{Ball, Body, End, Mass, Normal, Restitution, Scene, Simulation, Vector, Wall};
///
/// // Galperin's blocks count the digits of π.
/// let x = Vector::x();
/// let light = Ball::new(Body::new(Mass::new(1.0)?, 0.0 * x), x, 0.0);
/// let heavy = Ball::new(Body::new(Mass::new(1e4)?, -x), 2.0 * x, 0.0);
/// let mut scene = Scene::new(1, vec![light, heavy], Restitution::ELASTIC);
/// scene.walls.push(Wall::new(Vector::zeros(), Normal::X));
///
/// let mut simulation = Simulation::new(&scene)?;
/// let events = simulation.by_ref().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((events.len(), events[0].time), (314, 1.0));
/// assert_eq!(simulation.end(), Some(End::Parted));
/// # Ok::<(), collide::SceneError>(())
/// ```
pub struct Simulation {
    world: World,
    schedule: Schedule,
    cluster: Cluster,
    rounds: Rounds,
    phase: Phase,
    now: Time,
    until: Option<Time>,
    /// When the last collision was, or the last of the bounces that were left out.
    last_event: Time,
    /// When to see again whether everything has become slower.
    next_rescale: Time,
    collisions: u64,
    max_collisions: u64,
    instants: u64,
    stalls: u32,
    conventions: Conventions,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The cluster's rounds go on. At `until` it is the last.
    Instant {
        is_last: bool,
    },
    Flight,
    Ended(End),
    Failed,
}

impl Simulation {
    /// Sets the scene at time 0.
    ///
    /// # Errors
    ///
    /// [`SceneError::Overlap`] for a ball in a ball or behind a wall, and the others for a value that
    /// is out of range. In 2D and 3D, immovable balls may overlap each other and reach into walls.
    pub fn new(scene: &Scene) -> Result<Self, SceneError> {
        let world = World::new(scene)?;
        let mut simulation = Self {
            schedule: Schedule::new(&world, Time::START),
            cluster: Cluster::new(scene.balls.len()),
            world,
            rounds: Rounds::default(),
            phase: Phase::Instant { is_last: false },
            now: Time::START,
            until: scene.until.map(Time::at),
            last_event: Time::START,
            next_rescale: Time::START,
            collisions: 0,
            max_collisions: scene.max_collisions,
            instants: 0,
            stalls: 0,
            conventions: Conventions::default(),
        };
        let Self { world, schedule, cluster, rounds, conventions, .. } = &mut simulation;
        check_immovables(world)?;
        for ball in world.balls() {
            cluster.insert(ball);
            cluster.mark_changed(ball);
        }
        cluster.search(world, &schedule.grid, Time::START, check_overlap)?;
        conventions.overlapped =
            cluster.touches.iter().any(|touch| touch.gap < -world.scales.touching_gap());
        rounds.begin(cluster);
        if scene.max_collisions == 0 {
            simulation.phase = Phase::Ended(End::Count);
        }
        Ok(simulation)
    }

    /// Why it has ended, once it has.
    pub fn end(&self) -> Option<End> {
        if let Phase::Ended(end) = self.phase { Some(end) } else { None }
    }

    /// The time of the end, or until then that of the latest instant, in s.
    pub fn time(&self) -> f64 {
        self.now.seconds()
    }

    /// How many collisions have been resolved. Those of one round are counted together.
    pub fn collisions(&self) -> u64 {
        self.collisions
    }

    /// Those that it has needed so far.
    pub fn conventions(&self) -> Conventions {
        self.conventions
    }

    /// The balls at [`Self::time`], in the scene's order.
    pub fn balls(&self) -> impl Iterator<Item = Ball> {
        self.world.sorted.iter().map(|&ball| self.world.ball(ball, self.now))
    }

    /// The ball of this index at a time on its present flight: from its last collision to its next.
    pub fn ball_at(&self, index: usize, time: f64) -> Option<Ball> {
        let time = if time == self.time() { self.now } else { Time::at(time) };
        Some(self.world.ball(*self.world.sorted.get(index)?, time))
    }

    /// The next collision, unless it is after `time`. Stopping to look changes no result.
    pub fn next_until(&mut self, time: f64) -> Option<Result<Event, SceneError>> {
        if self.time() > time {
            return None;
        }
        loop {
            if let Some(event) = self.rounds.events.pop_front() {
                self.conventions.simultaneous |= event.is_simultaneous;
                return Some(Ok(event));
            }
            let next = match self.phase {
                Phase::Instant { is_last } => self.round(is_last),
                Phase::Flight => self.fly(Time::at(time)).transpose()?.map_err(Halt::Failed),
                Phase::Ended(_) | Phase::Failed => return None,
            };
            self.phase = match next {
                Ok(phase) => phase,
                Err(Halt::Crushed(pair)) => self.lasting(pair, PersistentContact::Crushing),
                Err(Halt::Failed(error)) => {
                    self.rounds.events.clear();
                    self.phase = Phase::Failed;
                    return Some(Err(error));
                }
            };
        }
    }

    /// One round of collisions; or if none is left, the end of the instant.
    fn round(&mut self, is_last: bool) -> Result<Phase, Halt> {
        let Self { world, cluster, rounds, now, .. } = self;
        let collided = rounds.collide(world, cluster, *now);
        self.collisions += rounds.events.len() as u64;
        collided?;
        if !rounds.events.is_empty() {
            self.last_event = self.last_event.max(*now);
            let is_over = self.collisions >= self.max_collisions;
            return Ok(if is_over { Phase::Ended(End::Count) } else { Phase::Instant { is_last } });
        }

        let flight_time = now.seconds() - self.last_event.seconds();
        for (touch, closing_speed) in rounds.settle(world, cluster, *now)? {
            self.conventions.faded |= -closing_speed * flight_time > world.scales.real_gap();
            self.conventions.settled |= !world.scales.is_rounding(-closing_speed);
            let rest = now.plus(support::time_of_last_bounces(world, &touch, closing_speed));
            self.last_event = self.last_event.max(rest);
        }
        if world.scales.gravity > 0.0
            && let Err((pair, kind)) = support::apply(world, cluster, *now)
        {
            return Ok(self.lasting(pair, kind));
        }
        if is_last {
            return Ok(Phase::Ended(End::Time));
        }
        if self.schedule.needs_rebuild() {
            self.reschedule();
        } else {
            cluster.changed.iter().for_each(|&ball| self.schedule.forecast(world, ball, *now));
        }
        Ok(Phase::Flight)
    }

    /// Goes on to the next instant or to the end; or returns `None` if that is after `limit`.
    fn fly(&mut self, limit: Time) -> Result<Option<Phase>, SceneError> {
        let until = self.until.unwrap_or(Time::NEVER);
        let next = self.schedule.next_touch(&self.world, until.min(limit));
        let time = next.map_or(until, |(time, _)| time);
        if next.is_none() && self.until.is_none() && self.schedule.is_empty() {
            return Ok(Some(self.parted()));
        } else if time > limit {
            return Ok(None);
        } else if time > self.next_rescale && self.rescale_speed(time) {
            return Ok(Some(Phase::Flight));
        }

        self.stalls = if time > self.now { 0 } else { self.stalls + 1 };
        self.now = self.now.max(time);
        self.cluster.clear();
        if let Some((_, pair)) = next {
            let allowance =
                SPARE_INSTANTS + SPARE_INSTANTS_PER_BALL * self.world.flights.len() as u64;
            self.instants += 1;
            if self.world.movable_balls(pair).next().is_none() {
                return Ok(Some(self.lasting(pair, PersistentContact::Crushing)));
            } else if self.instants.saturating_sub(2 * self.collisions) > allowance
                || self.stalls > MAX_STALLS
            {
                return Ok(Some(self.lasting(pair, PersistentContact::Chattering)));
            }
            self.renew(pair);
            let window = self.now.plus(self.world.scales.instant_window());
            self.schedule.for_each_due(window, |ball| self.cluster.insert(ball));
        } else {
            self.world.balls().for_each(|ball| self.cluster.insert(ball));
        }
        self.cluster.search(&mut self.world, &self.schedule.grid, self.now, |_, _, _| Ok(()))?;
        self.rounds.begin(&self.cluster);
        Ok(Some(Phase::Instant { is_last: next.is_none() }))
    }

    /// Gives a pair that is due new predictions, even if rounding leaves it a little short of colliding.
    fn renew(&mut self, pair: Pair) {
        for ball in pair.balls() {
            self.cluster.insert(ball);
            if self.world.flights[ball].is_movable {
                self.world.redirect(ball, self.now, self.world.flights[ball].at(self.now).velocity);
                self.cluster.mark_changed(ball);
            }
        }
    }

    /// An approach that counts as none still closes a gap, given time. So in a scene that has slowed
    /// down, what counts as none is lowered too. Returns whether the predictions have changed.
    #[cold]
    fn rescale_speed(&mut self, next: Time) -> bool {
        let World { flights, scales, .. } = &mut self.world;
        // A ball at the top of its flight is about to gain speed.
        let speed = |flight: &Flight| {
            length(&flight.at(self.now).velocity)
                .max((length(&flight.acceleration) * scales.length).sqrt())
        };
        let speed = flights.iter().map(speed).fold(0.0, f64::max);
        let has_slowed = 8.0 * speed < scales.recent_speed;
        if !has_slowed {
            self.next_rescale = next.plus(scales.drift_time(speed));
            return false;
        }
        scales.recent_speed = speed;
        if scales.is_rounding(speed) {
            self.world
                .balls()
                .for_each(|ball| self.world.redirect(ball, self.now, Vector::zeros()));
        }
        self.reschedule();
        true
    }

    fn reschedule(&mut self) {
        self.schedule = Schedule::new(&self.world, self.now);
        self.world.balls().for_each(|ball| self.schedule.forecast(&self.world, ball, self.now));
    }

    fn parted(&mut self) -> Phase {
        self.now = self.last_event;
        let World { flights, scales, .. } = &self.world;
        let stays = flights.iter().all(|flight| {
            scales.is_rounding(flight.velocity.amax()) && flight.acceleration == Vector::zeros()
        });
        Phase::Ended(if stays { End::Rest } else { End::Parted })
    }

    fn lasting(&self, pair: Pair, kind: PersistentContact) -> Phase {
        Phase::Ended(End::Contact(self.world.as_given(pair).0, kind))
    }
}

impl Iterator for Simulation {
    type Item = Result<Event, SceneError>;

    /// After an error there are no more.
    fn next(&mut self) -> Option<Self::Item> {
        self.next_until(f64::INFINITY)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("time", &self.time())
            .field("collisions", &self.collisions)
            .field("end", &self.end())
            .finish_non_exhaustive()
    }
}
