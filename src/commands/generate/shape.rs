//! A random shape. Its centre of mass is its origin, and its own axes are its principal ones.

use collide::{
    Vector,
    nalgebra::{Quaternion, UnitQuaternion},
};

use super::rng::{Rng, short};
use crate::value::{PLANE, Parts, Value};

/// Unit quaternions whose components are short decimals.
const QUATERNIONS: [[f64; 4]; 4] =
    [[0.2, 0.4, 0.4, 0.8], [0.1, 0.3, 0.3, 0.9], [0.1, 0.5, 0.5, 0.7], [0.02, 0.34, 0.38, 0.86]];

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Ball,
    Box,
    /// A triangle in 2D, and in 3D a prism on a rhombus. The top of each is flat.
    Polytope,
    Plane,
}

pub struct RandomShape {
    pub form: Form,
    pub dimension: usize,
    /// How far it reaches along each of its axes. A triangle's z is its reach to the left.
    pub reach: Vector,
    pub orientation: UnitQuaternion<f64>,
}

pub fn orientation(rng: &mut Rng, dimension: usize) -> UnitQuaternion<f64> {
    if dimension < 3 {
        return UnitQuaternion::new(Vector::z() * rng.between(-175.0, 180.0, 5.0).to_radians());
    }
    let mut components = rng.pick(&QUATERNIONS);
    rng.scramble(&mut components);
    UnitQuaternion::new_unchecked(Quaternion::from(components))
}

impl RandomShape {
    pub fn new(rng: &mut Rng, form: Form, dimension: usize, [least, most]: [f64; 2]) -> Self {
        let [x, z] = [(); 2].map(|()| rng.between(least, most, 0.1));
        let reach = Vector::new(x, rng.between(0.4, 0.7, 0.1), z);
        Self { form, dimension, reach, orientation: orientation(rng, dimension) }
    }

    /// From its centre to its top.
    pub fn height(&self) -> f64 {
        match self.form {
            Form::Ball => self.reach.x,
            Form::Plane => 0.0,
            _ => self.reach.y,
        }
    }

    fn corners(&self) -> Vec<Vector> {
        let [x, y, z] = self.reach.into();
        let ring = match (self.form, self.dimension) {
            (Form::Polytope, 2) => {
                return [[x, y], [-z, y], [z - x, -2.0 * y]]
                    .map(|[x, y]| Vector::new(x, y, 0.0))
                    .into();
            }
            (Form::Polytope, _) => vec![[x, 0.0], [0.0, z], [-x, 0.0], [0.0, -z]],
            (Form::Box, 2) => vec![[x, 0.0], [-x, 0.0]],
            (Form::Box, _) => vec![[x, z], [-x, z], [-x, -z], [x, -z]],
            _ => Vec::new(),
        };
        ring.into_iter().flat_map(|[x, z]| [y, -y].map(|y| Vector::new(x, y, z))).collect()
    }

    /// From its centre to each corner, with the furthest along `direction` first. A ball has that one alone.
    pub fn corners_toward(&self, direction: &Vector) -> Vec<Vector> {
        if self.form == Form::Ball {
            return vec![direction * self.reach.x];
        }
        let mut corners =
            Vec::from_iter(self.corners().iter().map(|corner| self.orientation * corner));
        // Rounding must not decide the order of corners that tie.
        corners.sort_by_key(|corner| (corner.dot(direction) * -1e6).round() as i64);
        corners
    }

    /// The means of x², y² and z² over a uniform body.
    pub fn second_moments(&self) -> Vector {
        let squared = |vector: &Vector| vector.component_mul(vector);
        let mut second_moments = match (self.form, self.dimension) {
            (Form::Ball, _) => Vector::repeat(self.reach.x.powi(2) / (self.dimension + 2) as f64),
            (Form::Polytope, 2) => self.corners().iter().map(squared).sum::<Vector>() / 12.0,
            (Form::Polytope, _) => squared(&self.reach).component_div(&Vector::new(6.0, 3.0, 6.0)),
            _ => squared(&self.reach) / 3.0,
        };
        second_moments.z *= f64::from(self.dimension == 3);
        second_moments
    }

    pub fn to_value(&self) -> Value {
        let (name, measures) = match (self.form, self.dimension) {
            (Form::Plane, _) => return Value::Word(PLANE),
            (Form::Ball, _) => ("ball", Value::Number(self.reach.x)),
            (Form::Box, _) => {
                let sizes = self.reach.iter().take(self.dimension);
                ("box", Value::List(sizes.map(|reach| Value::Number(2.0 * reach)).collect()))
            }
            (Form::Polytope, dimension) => {
                let name = if dimension == 2 { "polygon" } else { "hull" };
                (name, points(self.corners(), dimension))
            }
        };
        Value::List([Value::Word(name), measures].into())
    }
}

pub fn vector(vector: Vector, dimension: usize) -> Value {
    Value::Vector(Parts::components(&vector.map(short).as_slice()[..dimension]))
}

pub fn points(points: impl IntoIterator<Item = Vector>, dimension: usize) -> Value {
    Value::List(points.into_iter().map(|point| vector(point, dimension)).collect())
}
