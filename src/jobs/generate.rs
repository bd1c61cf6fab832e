//! `generate`: scenarios on which the usual mistakes all give different answers.
//!
//! That rules out unit or equal masses, a unit distance, a normal along an axis, a head-on course,
//! and a restitution of 0, ½ or 1.

use collide::{Normal, Vector};

use crate::scenario::{
    fault::Checked,
    fields::{BODIES, Field},
    names::Target,
    reading::Notation,
    record::{Record, Text},
    values::{Parts, Value},
};

/// Unit vectors whose components are short decimals, for 1D, 2D and 3D.
const NORMALS: [&[[f64; 3]]; 3] = [
    &[[1.0, 0.0, 0.0]],
    &[[0.6, 0.8, 0.0], [0.28, 0.96, 0.0], [0.352, 0.936, 0.0]],
    &[[0.36, 0.48, 0.8], [0.48, 0.6, 0.64], [0.168, 0.576, 0.8], [0.224, 0.6, 0.768]],
];

/// Above the 1 m/s under which several engines do not bounce.
const LEAST_CLOSING_SPEED: f64 = 1.5;
const LEAST_SLIP_SPEED: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Recipe {
    pub seed: u64,
    pub dimension: usize,
    pub friction: bool,
    pub spin: bool,
    pub walls: bool,
    pub overlap: bool,
}

/// SplitMix64. It is written out because a seed must give the same scenarios in every release,
/// which no random-number crate promises for its ranges.
struct Dice(u64);

impl Dice {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, count: usize) -> usize {
        (self.next() % count as u64) as usize
    }

    /// From `low` to `high` in steps of `step`.
    fn between(&mut self, low: f64, high: f64, step: f64) -> f64 {
        short(low + step * self.below(((high - low) / step).round() as usize + 1) as f64)
    }

    fn vector(&mut self, dimension: usize, reach: f64) -> Vector {
        Vector::from_fn(
            |axis, _| if axis < dimension { self.between(-reach, reach, 0.1) } else { 0.0 },
        )
    }

    fn until<T>(&mut self, roll: impl Fn(&mut Self) -> T, accept: impl Fn(&T) -> bool) -> T {
        loop {
            let value = roll(self);
            if accept(&value) {
                return value;
            }
        }
    }
}

/// Drops the binary noise from a sum or product of short decimals.
fn short(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

impl Recipe {
    /// Writes scenario number `index`, which depends on nothing but the recipe and that number.
    pub fn fill(&self, index: u64, record: &mut Record) -> Checked<()> {
        let dice = &mut Dice(Dice(Dice(self.seed).next().wrapping_add(index)).next());
        let normal = self.normal(dice);
        let wall = (self.walls && dice.below(4) == 0).then(|| usize::from(dice.below(4) > 0));
        let differ = |first: f64, second: f64| first.max(second) > 1.15 * first.min(second);
        let masses = dice.until(
            |dice| [(); 2].map(|()| dice.between(0.3, 9.0, 0.1)),
            |&[ma, mb]| {
                differ(ma, mb) && differ(ma, 1.0) && differ(mb, 1.0) && differ(ma * mb, 1.0)
            },
        );
        let depth = if self.overlap { dice.between(0.06, 0.3, 0.02) } else { 0.0 };
        let radii = [(); 2].map(|()| dice.between(0.8, 1.8, 0.1));
        let contact = dice.vector(self.dimension, 2.0);
        let off_centre = self.spin && dice.below(4) > 0;
        let arms = [(radii[0], 1.0), (radii[1], -1.0)].map(|(radius, side)| {
            let sideways =
                if off_centre { dice.vector(self.dimension, 0.4) } else { Vector::zeros() };
            normal * (side * (radius - depth / 2.0)) + sideways
        });
        let motions = self.motions(dice, &normal, &arms, wall, index);

        record.set_id(Text::Json(&(index + 1).to_string()))?;
        let mut set = |field: Field, value: Value| {
            record.set(&Target::whole(field), value, Notation::default())
        };
        let vector = |vector: Vector| {
            Value::Vector(Parts::components(&vector.map(short).as_slice()[..self.dimension]))
        };
        for (side, body) in BODIES.iter().enumerate() {
            let mass = if wall == Some(side) { f64::INFINITY } else { masses[side] };
            let (velocity, spin) = motions[side];
            set(body.mass, Value::Number(mass))?;
            set(body.velocity, vector(velocity))?;
            set(body.position, vector(contact - arms[side]))?;
            if !self.spin {
                set(body.radius, Value::Number(radii[side]))?;
            }
            // Friction would turn a body, unless the scenario says that nothing can.
            if self.spin || self.friction {
                let share = if self.spin { dice.between(0.3, 0.8, 0.1) } else { f64::INFINITY };
                let inertia = mass * radii[side] * radii[side] * share;
                set(body.inertia, Value::Number((inertia * 100.0).round() / 100.0))?;
                set(
                    body.spin,
                    if self.dimension == 2 { Value::Number(spin.z) } else { vector(spin) },
                )?;
            }
        }
        set(Field::Normal, vector(normal))?;
        set(Field::Contact, vector(contact))?;
        let restitution = dice.until(|dice| dice.between(0.1, 0.9, 0.05), |&e| e != 0.5);
        set(Field::Restitution, Value::Number(restitution))?;
        if self.friction {
            set(Field::Friction, Value::Number(dice.between(0.05, 0.8, 0.05)))?;
        }
        set(Field::Penetration, Value::Number(depth))
    }

    fn normal(&self, dice: &mut Dice) -> Vector {
        let choices = NORMALS[self.dimension - 1];
        let mut components = choices[dice.below(choices.len())];
        for axis in 0..self.dimension {
            components.swap(axis, axis + dice.below(self.dimension - axis));
            components[axis] *= [1.0, -1.0][dice.below(2)];
        }
        components.into()
    }

    /// Each body's velocity and spin. One pair in eight is parting.
    fn motions(
        &self,
        dice: &mut Dice,
        normal: &Vector,
        arms: &[Vector; 2],
        wall: Option<usize>,
        index: u64,
    ) -> [(Vector, Vector); 2] {
        let sign = if index % 8 == 7 { 1.0 } else { -1.0 };
        let motion = |dice: &mut Dice, side: usize| {
            let spin = match (self.spin, self.dimension) {
                (false, _) => Vector::zeros(),
                (true, 2) => Vector::z() * dice.between(-3.0, 3.0, 0.1),
                (true, _) => dice.vector(3, 3.0),
            };
            if wall == Some(side) {
                Default::default()
            } else {
                (dice.vector(self.dimension, 5.0), spin)
            }
        };
        dice.until(
            |dice| [0, 1].map(|side| motion(dice, side)),
            |[(va, wa), (vb, wb)]| {
                let relative = vb + wb.cross(&arms[1]) - va - wa.cross(&arms[0]);
                let slip =
                    Normal::new(*normal).map_or(0.0, |normal| normal.tangential(&relative).norm());
                sign * relative.dot(normal) >= LEAST_CLOSING_SPEED
                    && (self.dimension == 1 || slip >= LEAST_SLIP_SPEED)
            },
        )
    }
}
