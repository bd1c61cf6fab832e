//! What a scene is made of.

use std::fmt;

use crate::physics::{
    body::Body,
    contact::{Friction, Restitution},
    vector::{Normal, Vector},
};

/// Balls and walls at time 0, and when to stop. [`Simulation`](crate::Simulation) runs it.
///
/// Start from [`Scene::new`] and set the fields that differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// 1, 2 or 3. In 1D only neighbours meet, and points at one place lie in the order given.
    /// Otherwise two points never meet.
    pub dimensions: usize,
    /// Their order changes no result.
    pub balls: Vec<Ball>,
    /// Their order changes no result.
    pub walls: Vec<Wall>,
    /// These coefficients outrank a wall's, which outrank the scene's.
    pub pairs: Vec<(Pair, Coefficients)>,
    /// Where nothing outranks it.
    pub restitution: Restitution,
    /// Where nothing outranks it.
    pub friction: Friction,
    /// In m/s². It does not move a ball of infinite mass.
    pub gravity: Vector,
    /// When to stop, in s. A collision exactly then happens.
    pub until: Option<f64>,
    /// Stop once there have been this many. Collisions that happen together are not split.
    pub max_collisions: u64,
}

impl Scene {
    /// Smooth balls, with no walls and no gravity, for up to 100,000 collisions.
    pub fn new(dimensions: usize, balls: Vec<Ball>, restitution: Restitution) -> Self {
        Self {
            dimensions,
            balls,
            walls: Vec::new(),
            pairs: Vec::new(),
            restitution,
            friction: Friction::NONE,
            gravity: Vector::zeros(),
            until: None,
            max_collisions: 100_000,
        }
    }
}

/// A round body at one instant. With an infinite mass it is a peg, or a piston if it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball {
    /// Its inertia should be the same about every axis, as its orientation is not followed.
    pub body: Body,
    /// Of its centre, in m.
    pub position: Vector,
    /// In m; 0 for a point.
    pub radius: f64,
}

impl Ball {
    /// A body with a place and a size.
    pub fn new(body: Body, position: Vector, radius: f64) -> Self {
        Self { body, position, radius }
    }

    /// `½ m v² + ½ I ω² − m g · p`, in J. An infinite mass or inertia adds nothing.
    pub fn energy(&self, gravity: &Vector) -> f64 {
        let mass = if self.body.mass.is_infinite() { 0.0 } else { self.body.mass.get() };
        self.body.kinetic_energy() - mass * gravity.dot(&self.position)
    }
}

/// A fixed plane without edges, which is solid on one side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Any point of it, in m.
    pub point: Vector,
    /// Toward its free side.
    pub normal: Normal,
    /// For any ball that meets it.
    pub coefficients: Coefficients,
}

impl Wall {
    /// A wall with the scene's coefficients.
    pub fn new(point: Vector, normal: Normal) -> Self {
        Self { point, normal, coefficients: Coefficients::default() }
    }

    /// How far a point is on its free side, in m.
    pub fn distance(&self, point: &Vector) -> f64 {
        (point - self.point).dot(&self.normal.get())
    }
}

/// Those that are `None` are left to the wall or the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Coefficients {
    /// How much of the approach comes back.
    pub restitution: Option<Restitution>,
    /// How much the surfaces resist sliding.
    pub friction: Option<Friction>,
}

/// What a ball can meet, by its index in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Partner {
    /// One of [`Scene::balls`].
    Ball(usize),
    /// One of [`Scene::walls`].
    Wall(usize),
}

/// A ball, and a later ball or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Pair {
    /// The index of body A in [`Scene::balls`].
    pub a: usize,
    /// Body B.
    pub b: Partner,
}

impl Pair {
    /// Of two balls, the earlier becomes A.
    pub fn new(ball: usize, partner: Partner) -> Self {
        match partner {
            Partner::Ball(other) if other < ball => Self { a: other, b: Partner::Ball(ball) },
            _ => Self { a: ball, b: partner },
        }
    }

    /// The one or two balls.
    pub fn balls(self) -> impl Iterator<Item = usize> {
        let other = if let Partner::Ball(other) = self.b { Some(other) } else { None };
        [self.a].into_iter().chain(other)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.b {
            Partner::Ball(ball) => write!(f, "ball {} and ball {ball}", self.a),
            Partner::Wall(wall) => write!(f, "ball {} and wall {wall}", self.a),
        }
    }
}
