//! Scenarios on which the usual mistakes all give different answers.
//!
//! That rules out unit or equal masses, a unit distance, a normal along an axis, a head-on course,
//! and a restitution of 0, ½ or 1.

use collide::{Normal, Vector};

use super::rng::{Rng, short};
use crate::{
    record::{BODIES, Field, Key, Record},
    value::{Parsed, Parts, Result, Text, Value},
};

/// Unit vectors whose components are short decimals, for 1D, 2D and 3D.
const NORMALS: [&[[f64; 3]]; 3] = [
    &[[1.0, 0.0, 0.0]],
    &[[0.6, 0.8, 0.0], [0.28, 0.96, 0.0], [0.352, 0.936, 0.0]],
    &[[0.36, 0.48, 0.8], [0.48, 0.6, 0.64], [0.168, 0.576, 0.8], [0.224, 0.6, 0.768]],
];

/// Above the 1 m/s under which several engines do not bounce.
const MIN_CLOSING_SPEED: f64 = 1.5;
const MIN_SLIP_SPEED: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub dimension: usize,
    pub friction: bool,
    pub spin: bool,
    pub walls: bool,
    pub overlap: bool,
}

impl Recipe {
    /// Writes scenario number `index`, which depends on nothing but the recipe and that number.
    pub fn fill(&self, index: u64, record: &mut Record) -> Result<()> {
        let rng = &mut Rng::new(self.seed, index);
        let normal = self.normal(rng);
        let wall = (self.walls && rng.below(4) == 0).then(|| usize::from(rng.below(4) > 0));
        let differ = |first: f64, second: f64| first.max(second) > 1.15 * first.min(second);
        let masses = rng.until(
            |rng| [(); 2].map(|()| rng.between(0.3, 9.0, 0.1)),
            |&[ma, mb]| {
                differ(ma, mb) && differ(ma, 1.0) && differ(mb, 1.0) && differ(ma * mb, 1.0)
            },
        );
        let depth = if self.overlap { rng.between(0.06, 0.3, 0.02) } else { 0.0 };
        let radii = [(); 2].map(|()| rng.between(0.8, 1.8, 0.1));
        let contact = rng.vector(self.dimension, 2.0);
        let off_centre = self.spin && rng.below(4) > 0;
        let arms = [(radii[0], 1.0), (radii[1], -1.0)].map(|(radius, side)| {
            let sideways =
                if off_centre { rng.vector(self.dimension, 0.4) } else { Vector::zeros() };
            normal * (side * (radius - depth / 2.0)) + sideways
        });
        let motions = self.motions(rng, &normal, &arms, wall, index);

        let mut set = |key: Key, value: Value| record.set(&key, Parsed::from(value));
        set(Field::Id.into(), Value::Text(Text::Json((index + 1).to_string().into())))?;
        let vector = |vector: Vector| {
            Value::Vector(Parts::components(&vector.map(short).as_slice()[..self.dimension]))
        };
        for (side, body) in BODIES.into_iter().enumerate() {
            let mass = if wall == Some(side) { f64::INFINITY } else { masses[side] };
            let (velocity, spin) = motions[side];
            set(Field::Mass.of(body), Value::Number(mass))?;
            set(Field::Velocity.of(body), vector(velocity))?;
            set(Field::Position.of(body), vector(contact - arms[side]))?;
            if !self.spin {
                set(Field::Radius.of(body), Value::Number(radii[side]))?;
            }
            // Friction would turn a body, unless the scenario says that nothing can.
            if self.spin || self.friction {
                let share = if self.spin { rng.between(0.3, 0.8, 0.1) } else { f64::INFINITY };
                let inertia = mass * radii[side] * radii[side] * share;
                set(Field::Inertia.of(body), Value::Number((inertia * 100.0).round() / 100.0))?;
                set(
                    Field::Spin.of(body),
                    if self.dimension == 2 { Value::Number(spin.z) } else { vector(spin) },
                )?;
            }
        }
        set(Field::Normal.into(), vector(normal))?;
        set(Field::Contact.into(), vector(contact))?;
        let restitution = rng.until(|rng| rng.between(0.1, 0.9, 0.05), |&e| e != 0.5);
        set(Field::Restitution.into(), Value::Number(restitution))?;
        if self.friction {
            set(Field::Friction.into(), Value::Number(rng.between(0.05, 0.8, 0.05)))?;
        }
        set(Field::Penetration.into(), Value::Number(depth))
    }

    fn normal(&self, rng: &mut Rng) -> Vector {
        let choices = NORMALS[self.dimension - 1];
        let mut components = choices[rng.below(choices.len())];
        for axis in 0..self.dimension {
            components.swap(axis, axis + rng.below(self.dimension - axis));
            components[axis] *= [1.0, -1.0][rng.below(2)];
        }
        components.into()
    }

    /// Each body's velocity and spin. One pair in eight is parting.
    fn motions(
        &self,
        rng: &mut Rng,
        normal: &Vector,
        arms: &[Vector; 2],
        wall: Option<usize>,
        index: u64,
    ) -> [(Vector, Vector); 2] {
        let sign = if index % 8 == 7 { 1.0 } else { -1.0 };
        let motion = |rng: &mut Rng, side: usize| {
            let spin = match (self.spin, self.dimension) {
                (false, _) => Vector::zeros(),
                (true, 2) => Vector::z() * rng.between(-3.0, 3.0, 0.1),
                (true, _) => rng.vector(3, 3.0),
            };
            if wall == Some(side) {
                Default::default()
            } else {
                (rng.vector(self.dimension, 5.0), spin)
            }
        };
        rng.until(
            |rng| [0, 1].map(|side| motion(rng, side)),
            |[(va, wa), (vb, wb)]| {
                let relative = vb + wb.cross(&arms[1]) - va - wa.cross(&arms[0]);
                let slip =
                    Normal::new(*normal).map_or(0.0, |normal| normal.tangential(&relative).norm());
                sign * relative.dot(normal) >= MIN_CLOSING_SPEED
                    && (self.dimension == 1 || slip >= MIN_SLIP_SPEED)
            },
        )
    }
}
