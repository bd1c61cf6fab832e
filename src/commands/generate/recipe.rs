//! Scenarios on which the usual mistakes all give different answers.
//!
//! That rules out unit or equal masses, a unit distance, a normal along an axis, a head-on course,
//! and a restitution of 0, ½ or 1, unless edge cases are asked for.
//!
//! A seed must give the same scenarios in every release. So a feature draws random numbers only if
//! it is asked for, and the order of the draws is fixed.

use collide::{
    Vector,
    nalgebra::{Matrix3, UnitQuaternion},
};

use super::{
    features::{
        Edge,
        Feature::{self, *},
        Features,
    },
    layout::{self, LayoutSpec, Positions},
    motion::{MotionSpec, motions},
    rng::Rng,
    shape::{self, RandomShape, points, vector},
};
use crate::{
    commands::pair::fields::TOUCHING_DEPTH,
    record::{BODIES, Field, Key, Record},
    value::{Parsed, Parts, Result, Text, Value, rounded},
};

/// Bodies that are apart and are not to meet have this gap, or pass at this distance.
const GAP: f64 = 0.5;
const BYPASS: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub dimension: usize,
    pub features: Features,
}

impl Recipe {
    fn has(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    /// Writes scenario number `index`, which depends on nothing but the recipe and that number.
    pub fn fill(&self, index: u64, record: &mut Record) -> Result<()> {
        let rng = &mut Rng::new(self.seed, index);
        let dimension = self.dimension;
        let edge = if self.has(EdgeCases) { rng.pick(&Edge::ALL) } else { Edge::None };
        let is_rolling = self.has(Rolling) && rng.below(2) == 0;
        let is_on_axis = edge == Edge::NormalOnAxis;
        let normal = layout::normal(rng, dimension, is_on_axis);
        let wall = if self.has(Walls) && rng.below(4) == 0 {
            Some(usize::from(rng.below(4) > 0))
        } else {
            None
        };
        let masses = masses(rng, edge, wall);
        let least_depth = if self.has(Shapes) { TOUCHING_DEPTH } else { 0.0 };
        let depth = if self.has(Overlap) { rng.between(0.06, 0.3, 0.02) } else { least_depth };
        let radii = [(); 2].map(|()| rng.between(0.8, 1.8, 0.1));
        let contact = rng.vector(dimension, 2.0);
        let are_balls = !self.has(Shapes) && (!self.has(Spin) || self.has(Apart));
        let layout = if self.has(Shapes) {
            Positions::of_shapes(
                rng,
                &LayoutSpec { dimension, depth, wall, is_on_axis, is_rolling },
            )
        } else {
            let off_centre = !are_balls && !is_rolling && rng.below(4) > 0;
            let arms = [(radii[0], 1.0), (radii[1], -1.0)].map(|(radius, side)| {
                let sideways =
                    if off_centre { rng.vector(dimension, 0.4) } else { Vector::zeros() };
                normal * (side * (radius - depth / 2.0)) + sideways
            });
            Positions { normal, arms, points: vec![Vector::zeros()], shapes: None }
        };
        let spec = MotionSpec {
            dimension,
            has_spin: self.has(Spin) || self.has(Rolling),
            wall,
            wall_moves: self.has(MovingWalls) && rng.below(4) > 0,
            is_parting: index % 8 == 7,
            is_rolling,
            edge,
        };
        let motions = motions(rng, &layout, &spec);
        let mut positions = layout.arms.map(|arm| contact - arm);
        // Only now, so that the motions are those of balls that touch exactly.
        let extra_depth = if are_balls && depth == 0.0 { TOUCHING_DEPTH } else { 0.0 };
        positions[0] += layout.normal * (extra_depth / 2.0);
        positions[1] -= layout.normal * (extra_depth / 2.0);
        if self.has(Apart) {
            let velocities = motions.map(|(velocity, _)| velocity);
            positions = apart(rng, positions, velocities, &layout.normal, &spec, index % 8 == 3);
        }

        let mut set = |key: Key, value: Value| record.set(&key, Parsed::from(value));
        set(Field::Id.into(), Value::Text(Text::Json((index + 1).to_string().into())))?;
        for (side, body) in BODIES.into_iter().enumerate() {
            let (velocity, spin) = motions[side];
            let mass = masses[side];
            let shape = layout.shapes.as_ref().map(|shapes| &shapes[side]);
            set(Field::Mass.of(body), Value::Number(mass))?;
            set(Field::Velocity.of(body), vector(velocity, dimension))?;
            // The overlap of balls has 8 decimals, and their line of centres is to be the normal exactly.
            let exact = positions[side].map(|x| (x * 1e8).round() / 1e8 + 0.0);
            let position = if extra_depth > 0.0 {
                Value::Vector(Parts::components(&exact.as_slice()[..dimension]))
            } else {
                vector(positions[side], dimension)
            };
            set(Field::Position.of(body), position)?;
            if let Some(shape) = shape {
                let (field, turn) = self.turn(&shape.orientation);
                set(Field::Shape.of(body), shape.to_value())?;
                set(field.of(body), turn)?;
            } else if are_balls {
                set(Field::Radius.of(body), Value::Number(radii[side]))?;
            }
            // Friction would turn a body, unless the scenario says that nothing can.
            if !self.features.is_disjoint(Spin | Friction | Shapes) {
                set(Field::Inertia.of(body), self.inertia(rng, mass, radii[side], shape))?;
                let spin = if dimension == 2 { Value::Number(spin.z) } else { vector(spin, 3) };
                set(Field::Spin.of(body), spin)?;
            }
        }
        if !self.has(Apart) {
            set(Field::Normal.into(), vector(layout.normal, dimension))?;
            if self.has(Shapes) {
                let all = layout.points.iter().map(|point| contact + point);
                set(Field::Contacts.into(), points(all, dimension))?;
            } else {
                set(Field::Contact.into(), vector(contact, dimension))?;
            }
            set(Field::Penetration.into(), Value::Number(depth + extra_depth))?;
        }
        let restitution = match edge {
            Edge::Plastic => 0.0,
            Edge::Elastic => 1.0,
            _ => rng.until(|rng| rng.between(0.1, 0.9, 0.05), |&e| e != 0.5),
        };
        set(Field::Restitution.into(), Value::Number(restitution))?;
        if self.has(Friction) {
            set(Field::Friction.into(), Value::Number(rng.between(0.05, 0.8, 0.05)))?;
        }
        Ok(())
    }

    fn turn(&self, orientation: &UnitQuaternion<f64>) -> (Field, Value) {
        if self.dimension == 2 {
            return (
                Field::Angle,
                Value::Number(orientation.euler_angles().2.to_degrees().round()),
            );
        }
        let components = [orientation.w, orientation.i, orientation.j, orientation.k];
        (Field::Orientation, Value::List(components.map(Value::Number).into()))
    }

    /// A shape's is that of a uniform body: in 3D, its three moments or its tensor in the world's axes.
    fn inertia(&self, rng: &mut Rng, mass: f64, radius: f64, shape: Option<&RandomShape>) -> Value {
        let (second_moments, orientation) = match shape {
            Some(shape) => (shape.second_moments(), shape.orientation),
            None if self.has(Tensors) => {
                let shares = Vector::from_fn(|_, _| rng.between(0.05, 0.45, 0.05));
                (shares * (radius * radius), shape::orientation(rng, 3))
            }
            None if self.has(Rolling) && !self.has(Spin) => {
                let share = if self.dimension == 2 { 0.5 } else { 0.4 };
                return Value::Number(rounded(mass * radius * radius * share, 9));
            }
            None => {
                let share = if self.has(Spin) { rng.between(0.3, 0.8, 0.1) } else { f64::INFINITY };
                return Value::Number((mass * radius * radius * share * 100.0).round() / 100.0);
            }
        };
        let moments = (Vector::repeat(second_moments.sum()) - second_moments) * mass;
        let number = |moment: &f64| Value::Number(rounded(*moment, 7));
        if mass.is_infinite() {
            return Value::Number(mass);
        } else if self.dimension == 2 {
            return number(&moments.z);
        } else if !self.has(Tensors) {
            return Value::List(moments.iter().map(number).collect());
        }
        let rotation = orientation.to_rotation_matrix().into_inner();
        let tensor = rotation * Matrix3::from_diagonal(&moments) * rotation.transpose();
        let tensor = (tensor + tensor.transpose()).map(|twice| (twice * 5e5).round() / 1e6);
        let row = |axis: usize| Value::List(tensor.row(axis).iter().map(|&x| x.into()).collect());
        Value::List((0..3).map(row).collect())
    }
}

/// Where bodies that touch were a moment before. Those that would not meet head-on get a gap, and if
/// `misses`, B is moved across its course.
fn apart(
    rng: &mut Rng,
    [pa, pb]: [Vector; 2],
    [va, vb]: [Vector; 2],
    normal: &Vector,
    spec: &MotionSpec,
    misses: bool,
) -> [Vector; 2] {
    let time = rng.between(0.3, 1.5, 0.1);
    let relative = vb - va;
    if spec.is_parting || relative.dot(normal) > -GAP {
        return [pa, pb + normal * GAP];
    }
    let across = normal - relative * (normal.dot(&relative) / relative.norm_squared());
    let aside = across.try_normalize(1e-6).filter(|_| misses).unwrap_or_default() * BYPASS;
    [pa - va * time, pb - vb * time + aside.map(|x| (x * 100.0).round() / 100.0)]
}

fn masses(rng: &mut Rng, edge: Edge, wall: Option<usize>) -> [f64; 2] {
    let differ = |first: f64, second: f64| first.max(second) > 1.15 * first.min(second);
    let mut masses = rng.until(
        |rng| [(); 2].map(|()| rng.between(0.3, 9.0, 0.1)),
        |&[ma, mb]| differ(ma, mb) && differ(ma, 1.0) && differ(mb, 1.0) && differ(ma * mb, 1.0),
    );
    if edge == Edge::MassRatio {
        let heavy = &mut masses[rng.below(2)];
        *heavy = (*heavy * rng.pick(&[1e3, 1e4, 1e5, 1e6])).round();
    }
    if let Some(side) = wall {
        masses[side] = f64::INFINITY;
    }
    masses
}
