//! The state of a scene while it runs.
//!
//! Balls and walls are sorted by their places. Every sum and tie then has one order, so the order
//! in which they were given changes no digit of the result.

use std::{cmp::Ordering, collections::HashMap, ops::Range};

use super::{
    clock::Time,
    description::{Ball, Coefficients, Pair, Partner, Scene, Wall},
    flight::Flight,
    outcome::SceneError,
    scales::Scales,
    validate::validate,
};
use crate::physics::{
    body::{Body, Mass},
    contact::{Friction, Restitution},
    inertia::Inertia,
    vector::{Vector, compare, length},
};

pub struct World {
    pub dimensions: usize,
    pub gravity: Vector,
    pub flights: Vec<Flight>,
    pub masses_and_spins: Vec<MassAndSpin>,
    pub walls: Vec<Wall>,
    pub scales: Scales,
    /// The scene's index of each ball, and of each wall.
    given: [Vec<usize>; 2],
    /// The index here of each of the scene's balls.
    pub sorted: Vec<usize>,
    /// In 1D, the first and the last movable ball. No other can reach a wall.
    outermost: [usize; 2],
    pairs: HashMap<Pair, Coefficients>,
    defaults: (Restitution, Friction),
}

/// What only a collision needs to know of a ball.
#[derive(Clone, Copy)]
pub struct MassAndSpin {
    pub mass: Mass,
    pub inertia: Inertia,
    pub spin: Vector,
}

impl World {
    pub fn new(scene: &Scene) -> Result<Self, SceneError> {
        let scales = validate(scene)?;
        let Scene { balls, walls, .. } = scene;
        let given = [
            by_place(scene, scales.touching_gap()),
            sorted_indices(walls, |a, b| {
                compare(&a.normal.get(), &b.normal.get()).then(compare(&a.point, &b.point))
            }),
        ];
        let sorted = given.each_ref().map(|given| sorted_indices(given, usize::cmp));
        let flight = |ball: &Ball| {
            let is_movable = !ball.body.mass.is_infinite();
            Flight {
                start: Time::START,
                position: ball.position,
                velocity: ball.body.velocity,
                acceleration: if is_movable { scene.gravity } else { Vector::zeros() },
                radius: ball.radius,
                version: 0,
                is_movable,
            }
        };
        let makeup = |&Ball { body: Body { mass, inertia, spin, .. }, .. }| MassAndSpin {
            mass,
            inertia,
            spin,
        };
        let in_order = || given[0].iter().map(|&index| &balls[index]);
        let is_movable = |ball: &Ball| !ball.body.mass.is_infinite();
        let outermost = [in_order().position(is_movable), in_order().rposition(is_movable)];
        Ok(Self {
            dimensions: scene.dimensions,
            gravity: scene.gravity,
            flights: in_order().map(flight).collect(),
            masses_and_spins: in_order().map(makeup).collect(),
            walls: given[1].iter().map(|&index| walls[index]).collect(),
            scales,
            outermost: outermost.map(Option::unwrap_or_default),
            pairs: scene
                .pairs
                .iter()
                .map(|&(pair, own)| (renumbered(pair, &sorted), own))
                .collect(),
            defaults: (scene.restitution, scene.friction),
            sorted: sorted[0].clone(),
            given,
        })
    }

    pub fn balls(&self) -> Range<usize> {
        0..self.flights.len()
    }

    /// The pair by the scene's indices, and whether that swaps A and B.
    pub fn as_given(&self, pair: Pair) -> (Pair, bool) {
        let given = renumbered(pair, &self.given);
        (given, given.a != self.given[0][pair.a])
    }

    #[inline(always)]
    pub fn ball(&self, index: usize, time: Time) -> Ball {
        let Flight { position, velocity, radius, .. } = self.flights[index].at(time);
        let MassAndSpin { mass, inertia, spin } = self.masses_and_spins[index];
        Ball::new(Body::new(mass, velocity).with_spin(inertia, spin), position, radius)
    }

    /// A wall is an immovable point.
    #[inline(always)]
    pub fn partner(&self, partner: Partner, time: Time) -> Ball {
        match partner {
            Partner::Ball(index) => self.ball(index, time),
            Partner::Wall(_) => {
                Ball::new(Body::new(Mass::INFINITE, Vector::zeros()), Vector::zeros(), 0.0)
            }
        }
    }

    /// The walls that a ball can meet.
    #[inline(always)]
    pub fn walls_of(&self, ball: usize) -> impl Iterator<Item = (usize, &Wall)> {
        let is_exposed = self.dimensions > 1 || !self.flights[ball].is_movable;
        let walls = self.walls.iter().enumerate();
        walls.filter(move |(_, wall)| {
            is_exposed || ball == self.outermost[usize::from(wall.normal.get().x < 0.0)]
        })
    }

    pub fn movable_balls(&self, pair: Pair) -> impl Iterator<Item = usize> {
        pair.balls().filter(|&ball| self.flights[ball].is_movable)
    }

    #[inline(always)]
    pub fn coefficients(&self, pair: Pair) -> (Restitution, Friction) {
        let of_wall = match pair.b {
            Partner::Wall(wall) => self.walls[wall].coefficients,
            Partner::Ball(_) => Coefficients::default(),
        };
        let own = self.pairs.get(&pair).copied().unwrap_or_default();
        (
            own.restitution.or(of_wall.restitution).unwrap_or(self.defaults.0),
            own.friction.or(of_wall.friction).unwrap_or(self.defaults.1),
        )
    }

    /// Starts a new flight from where the ball is now.
    #[inline(always)]
    pub fn redirect(&mut self, ball: usize, now: Time, velocity: Vector) {
        let flight = &mut self.flights[ball];
        *flight = Flight { velocity, version: flight.version.wrapping_add(1), ..flight.at(now) };
        self.scales.include_speed(length(&velocity));
    }
}

/// In 1D, points that touch are at one place, and so keep their order.
fn by_place(scene: &Scene, touching_gap: f64) -> Vec<usize> {
    let mut indices = sorted_indices(&scene.balls, |a, b| compare(&a.position, &b.position));
    let x = |index: &usize| scene.balls[*index].position.x;
    if scene.dimensions == 1 {
        indices.chunk_by_mut(|a, b| x(b) - x(a) <= touching_gap).for_each(<[usize]>::sort_unstable);
    }
    indices
}

/// Ties keep their order.
fn sorted_indices<T>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..items.len()).collect();
    indices.sort_by(|&a, &b| compare(&items[a], &items[b]));
    indices
}

fn renumbered(pair: Pair, [balls, walls]: &[Vec<usize>; 2]) -> Pair {
    let partner = match pair.b {
        Partner::Ball(ball) => Partner::Ball(balls[ball]),
        Partner::Wall(wall) => Partner::Wall(walls[wall]),
    };
    Pair::new(balls[pair.a], partner)
}
