//! Crowded scenes from a seed.

use collide::{
    Ball, Body, Coefficients, Friction, Inertia, Mass, Normal, Pair, Partner, Restitution, Scene,
    Vector, Wall,
};
use proptest::{
    prelude::*,
    test_runner::{RngAlgorithm, TestRng},
};

pub struct Random(TestRng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.random_range(0..count) == 0
    }

    pub fn vector(&mut self, dimensions: usize, size: f64) -> Vector {
        Vector::from_fn(|axis, _| if axis < dimensions { self.between(-size, size) } else { 0.0 })
    }
}

pub fn ball(mass: f64, position: Vector, velocity: Vector, radius: f64) -> Ball {
    Ball::new(Body::new(Mass::new(mass).unwrap(), velocity), position, radius)
}

pub fn box_walls(dimensions: usize, size: f64) -> Vec<Wall> {
    let both = |axis: usize| {
        let inward = Normal::new(Vector::ith(axis, 1.0)).unwrap();
        [Wall::new(Vector::zeros(), inward), Wall::new(inward.get() * size, inward.reversed())]
    };
    (0..dimensions).flat_map(both).collect()
}

/// The centres of a square or cubic lattice with `side` sites along each axis.
pub fn lattice(dimensions: usize, side: usize, spacing: f64) -> impl Iterator<Item = Vector> {
    (0..side.pow(dimensions as u32)).map(move |site| {
        let place = |axis: usize| ((site / side.pow(axis as u32) % side) as f64 + 0.5) * spacing;
        Vector::from_fn(|axis, _| if axis < dimensions { place(axis) } else { 0.0 })
    })
}

/// Balls on a lattice, which touch or are jittered, with any mix of the features.
pub fn scene(seed: u64) -> Scene {
    let random = &mut Random::new(seed);
    let dimensions = random.pick(&[1, 2, 2, 3]);
    let side = random.pick([&[3, 6, 12][..], &[2, 3, 6], &[2, 3]][dimensions - 1]);
    let (length, speed) =
        (random.pick(&[1.0, 1.0, 1e-6, 1e5]), random.pick(&[1.0, 1.0, 1e-3, 1e4]));
    let (touches, has_pegs, is_rough) =
        (random.one_in(3), random.one_in(4), dimensions > 1 && random.one_in(3));
    let (mass_range, has_points) = (random.pick(&[1.0001, 5.0, 5.0, 1e3]), random.one_in(6));

    let mut balls = Vec::new();
    for site in lattice(dimensions, side, length) {
        let radius = if touches {
            0.5
        } else if has_points && random.one_in(2) {
            0.0
        } else {
            random.between(0.25, 0.47)
        } * length;
        let position =
            if touches { site } else { site + random.vector(dimensions, 0.5 * length - radius) };
        let is_peg = has_pegs && random.one_in(5);
        let mass =
            if is_peg { f64::INFINITY } else { f64::powf(mass_range, random.between(0.0, 1.0)) };
        let rests = is_peg || touches && !random.one_in(3);
        let mut ball = ball(
            mass,
            position,
            if rests { Vector::zeros() } else { random.vector(dimensions, speed) },
            radius,
        );
        if is_rough && radius > 0.0 {
            let spin = random.vector(3, speed / length);
            let spin = if dimensions == 2 { Vector::z() * spin.z } else { spin };
            ball.body = ball.body.with_spin(
                Inertia::scalar(0.4 * mass * radius * radius).unwrap(),
                if is_peg { Vector::zeros() } else { spin },
            );
        }
        balls.extend((balls.len() < 2 || !random.one_in(8)).then_some(ball));
    }

    if dimensions > 1 && !touches && random.one_in(3) {
        let giant = ball(
            mass_range,
            Vector::from_fn(|axis, _| f64::from(axis < dimensions) * 0.5 * side as f64 * length),
            random.vector(dimensions, speed),
            0.3 * side as f64 * length,
        );
        balls.iter_mut().for_each(|small| small.radius /= 3.0);
        balls
            .retain(|small| (small.position - giant.position).norm() > small.radius + giant.radius);
        balls.push(giant);
    }

    let restitution = |random: &mut Random| {
        Restitution::new(random.pick(&[0.0, 0.1, 0.5, 0.9, 0.9, 1.0, 1.0])).unwrap()
    };
    let mut scene = Scene::new(dimensions, balls, restitution(random));
    if !random.one_in(4) {
        scene.walls = box_walls(dimensions, (side as f64 + random.pick(&[0.0, 0.5, 2.0])) * length);
    }
    if dimensions > 1 && !scene.walls.is_empty() && random.one_in(3) {
        let slope = Normal::new(Vector::new(random.between(0.1, 1.0), 1.0, 0.0)).unwrap();
        scene.walls[2] = Wall::new(Vector::zeros(), slope);
    }
    if random.one_in(3) {
        scene.gravity =
            Vector::ith(dimensions.min(2) - 1, -random.between(0.1, 3.0) * speed * speed / length);
    }
    if random.one_in(4) && scene.balls.len() > 1 {
        let mut own = Coefficients::default();
        own.restitution = Some(restitution(random));
        scene.pairs.push((Pair::new(0, Partner::Ball(1)), own));
    }
    scene.friction = Friction::new(if is_rough { random.between(0.05, 1.0) } else { 0.0 }).unwrap();
    scene.until = (!random.one_in(4)).then(|| random.pick(&[2.0, 10.0, 1e3]) * length / speed);
    scene.max_collisions = 1_500;
    scene
}

/// The deepest that any ball is in a ball or a wall. In 1D the balls must keep their order too.
pub fn deepest_overlap(scene: &Scene, balls: &[Ball]) -> f64 {
    let mut deepest = 0.0_f64;
    for (index, a) in balls.iter().enumerate() {
        for b in
            balls[index + 1..].iter().filter(|b| scene.dimensions == 1 || a.radius + b.radius > 0.0)
        {
            let offset = b.position - a.position;
            let distance = if scene.dimensions == 1 { offset.x } else { offset.norm() };
            deepest = deepest.max(a.radius + b.radius - distance);
        }
        for wall in &scene.walls {
            deepest = deepest.max(a.radius - (a.position - wall.point).dot(&wall.normal.get()));
        }
    }
    deepest
}
