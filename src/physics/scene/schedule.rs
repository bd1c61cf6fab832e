//! When each ball next touches something, or leaves its cell.
//!
//! A ball keeps only its first touch. If the partner collides before then, the forecast is stale,
//! and is made anew when its time comes (Lubachevsky, 1991).

use super::{
    clock::Time,
    description::{Pair, Partner},
    flight::Flight,
    grid::{Face, Grid},
    queue::Queue,
    timing::{Noise, Relative, to_plane},
    world::World,
};

/// The grid is laid out again once each ball has been tried as a partner this often, on average.
const TRIES_PER_GRID: usize = 500;

#[derive(Clone, Copy)]
struct Prediction {
    touch: Time,
    partner: Partner,
    /// That of the partner's flight.
    version: u32,
    crossing: Time,
    face: Face,
}

pub struct Schedule {
    pub grid: Grid,
    predictions: Vec<Prediction>,
    queue: Queue,
    tries: usize,
    /// Whether the grid was laid out between two collisions, and none has been since.
    is_fresh: bool,
}

impl Schedule {
    /// With no predictions yet.
    pub fn new(world: &World, now: Time) -> Self {
        let (touch, crossing, count) = (Time::NEVER, Time::NEVER, world.flights.len());
        let none = Prediction {
            touch,
            partner: Partner::Wall(0),
            version: 0,
            crossing,
            face: Face::default(),
        };
        Self {
            grid: Grid::new(world, now),
            predictions: vec![none; count],
            queue: Queue::new(count),
            tries: 0,
            is_fresh: false,
        }
    }

    /// Whether the balls may have moved so far that other cells would suit them better.
    pub fn needs_rebuild(&self) -> bool {
        self.tries / TRIES_PER_GRID > self.predictions.len().max(100)
    }

    /// Whether nothing is ever going to happen.
    pub fn is_empty(&self) -> bool {
        let first = self.predictions.get(self.queue.first());
        first.is_none_or(|forecast| forecast.touch.min(forecast.crossing) == Time::NEVER)
    }

    /// The next pair to touch, unless that is after `limit`.
    pub fn next_touch(&mut self, world: &World, limit: Time) -> Option<(Time, Pair)> {
        loop {
            let ball = self.queue.first();
            let Prediction { touch, partner, version, crossing, face } =
                *self.predictions.get(ball)?;
            let time = touch.min(crossing);
            if time > limit || time == Time::NEVER {
                return None;
            }
            match partner {
                // The planes move at velocities that the balls may no longer have.
                _ if crossing < touch
                    && self.needs_rebuild()
                    && self.grid.has_moving_planes()
                    && !self.is_fresh =>
                {
                    *self = Self::new(world, time);
                    for ball in world.balls() {
                        self.forecast(world, ball, time);
                    }
                    self.tries = 0;
                    self.is_fresh = true;
                }
                _ if crossing < touch => {
                    self.grid.cross(ball, face);
                    self.look_ahead(world, ball, time, Some(face));
                }
                Partner::Ball(other) if world.flights[other].version != version => {
                    self.forecast(world, ball, time);
                }
                _ => {
                    self.is_fresh = false;
                    return Some((time, Pair::new(ball, partner)));
                }
            }
        }
    }

    /// Visits the balls that are due to touch something no later than `limit`, and perhaps others.
    pub fn for_each_due(&self, limit: Time, mut visit: impl FnMut(usize)) {
        self.queue.for_each_due(limit, &mut |ball| {
            Pair::new(ball, self.predictions[ball].partner).balls().for_each(&mut visit);
        });
    }

    pub fn forecast(&mut self, world: &World, ball: usize, now: Time) {
        // Whatever comes to a peg has its own forecast.
        if world.flights[ball].is_movable || world.flights[ball].is_piston() {
            self.look_ahead(world, ball, now, None);
        }
    }

    /// After a crossing, only the balls beyond that face are new.
    #[inline(always)]
    fn look_ahead(&mut self, world: &World, ball: usize, now: Time, crossed: Option<Face>) {
        let own = world.flights[ball].at(now);
        let mut scales = world.scales;
        scales.include_speed(own.velocity.amax());
        let noise = Noise {
            depth: scales.grazing_depth(),
            speed: scales.still_speed(),
            acceleration: scales.still_acceleration(),
        };
        // Immovable bodies that overlap make one obstacle.
        let is_embedded =
            |gap: f64, radii: f64| !own.is_movable && gap < -scales.slight_overlap(radii);
        let (mut wait, mut partner) = (f64::INFINITY, Partner::Wall(0));
        let mut consider = |time: f64, with: Partner| {
            if time < wait {
                (wait, partner) = (time, with);
            }
        };

        for (index, wall) in world.walls_of(ball).filter(|_| crossed.is_none()) {
            let (gap, normal) = (wall.distance(&own.position) - own.radius, wall.normal.get());
            if !is_embedded(gap, own.radius) {
                let time =
                    to_plane(gap, own.velocity.dot(&normal), own.acceleration.dot(&normal), &noise);
                consider(time, Partner::Wall(index));
            }
        }
        self.grid.for_each_near(ball, crossed, |index| {
            let other = world.flights[index].at(now);
            let relative = Relative {
                offset: other.position - own.position,
                velocity: other.velocity - own.velocity,
                acceleration: other.acceleration - own.acceleration,
                reach: other.radius + own.radius,
            };
            let Relative { offset, velocity, acceleration, reach } = &relative;
            self.tries += 1;
            if world.dimensions == 1 {
                let side = if index > ball { 1.0 } else { -1.0 };
                let time = to_plane(
                    side * offset.x - reach,
                    side * velocity.x,
                    side * acceleration.x,
                    &noise,
                );
                consider(time, Partner::Ball(index));
            } else if *reach > 0.0
                && (other.is_movable
                    || own.is_movable
                    || !is_embedded(offset.norm() - reach, *reach))
            {
                consider(relative.to_touch(&noise), Partner::Ball(index));
            }
        });

        let (until_crossing, face) = self.leaving(ball, &own, &noise);
        let (forecast, touch) = (&mut self.predictions[ball], now.plus(wait));
        if crossed.is_none() || touch < forecast.touch {
            (forecast.touch, forecast.partner) = (touch, partner);
            if let Partner::Ball(other) = partner {
                forecast.version = world.flights[other].version;
            }
        }
        (forecast.crossing, forecast.face) = (now.plus(until_crossing), face);
        self.queue.set(ball, forecast.touch.min(forecast.crossing));
    }

    /// How long a ball stays in its cell, and where it leaves.
    #[inline(always)]
    fn leaving(&self, ball: usize, flight: &Flight, noise: &Noise) -> (f64, Face) {
        let mut first = (f64::INFINITY, Face::default());
        for axis in (0..3).filter(|&axis| self.grid.can_cross(ball, axis)) {
            for is_upper in [false, true] {
                let face = Face { axis: axis as u8, is_upper };
                let boundary = self.grid.boundary(ball, face, flight.start);
                let inward = if is_upper { -1.0 } else { 1.0 };
                let gap = inward * (flight.position[axis] - boundary.place);
                let rate = inward * (flight.velocity[axis] - boundary.speed);
                let acceleration = inward * (flight.acceleration[axis] - boundary.acceleration);
                let time = to_plane(gap, rate, acceleration, noise);
                if time < first.0 && gap.is_finite() {
                    first = (time, face);
                }
            }
        }
        first
    }
}
