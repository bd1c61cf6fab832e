//! A shape with its place and motion.

use nalgebra::{Matrix3, Rotation3, UnitQuaternion};

use super::shape::Shape;
use crate::physics::vector::Vector;

/// A shape that moves at a constant velocity, and spins at a constant rate about a fixed axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider<'a> {
    /// In its own axes.
    pub shape: &'a Shape,
    /// Of the centroid, or of any point on a plane, in m.
    pub position: Vector,
    /// From the shape's axes to the world's. In 2D it turns about z.
    pub orientation: UnitQuaternion<f64>,
    /// Of the centroid, in m/s.
    pub velocity: Vector,
    /// In world axes, in rad/s.
    pub spin: Vector,
}

impl<'a> Collider<'a> {
    /// At rest, and not turned.
    pub fn new(shape: &'a Shape, position: Vector) -> Self {
        let (velocity, spin) = (Vector::zeros(), Vector::zeros());
        Self { shape, position, orientation: UnitQuaternion::identity(), velocity, spin }
    }

    /// The same collider, with this orientation.
    #[must_use]
    pub fn oriented(self, orientation: UnitQuaternion<f64>) -> Self {
        Self { orientation, ..self }
    }

    /// The same collider, with this motion.
    #[must_use]
    pub fn moving(self, velocity: Vector, spin: Vector) -> Self {
        Self { velocity, spin, ..self }
    }

    /// Where it is `time` seconds later.
    #[must_use]
    pub fn after(&self, time: f64) -> Self {
        let turn = UnitQuaternion::from_scaled_axis(self.spin * time);
        let position = self.position + self.velocity * time;
        Self { position, orientation: turn * self.orientation, ..*self }
    }

    /// The orientation as a matrix, in which a right angle is exact.
    pub fn rotation(&self) -> Rotation3<f64> {
        let exact = |entry: f64| match entry.abs() {
            size if size <= 4.0 * f64::EPSILON => 0.0,
            size if size >= 1.0 - 4.0 * f64::EPSILON => entry.signum(),
            _ => entry,
        };
        let matrix: Matrix3<f64> = self.orientation.to_rotation_matrix().into_inner();
        Rotation3::from_matrix_unchecked(matrix.map(exact))
    }
}
