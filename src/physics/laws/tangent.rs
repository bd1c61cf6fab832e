//! Vectors and matrices in the plane of the contact.

use nalgebra::{Matrix2, Vector2};

use crate::physics::vector::{Vector, length};

pub type Tangent = Vector2<f64>;

/// A few roundings' worth of relative error.
pub const ROUNDING: f64 = 16.0 * f64::EPSILON;

pub fn size(vector: &Tangent) -> f64 {
    length(&Vector::new(vector.x, vector.y, 0.0))
}

pub fn direction(vector: &Tangent) -> Option<Tangent> {
    let size = size(vector);
    (size > 0.0).then(|| vector / size)
}

pub fn is_parallel(unit: &Tangent, other: &Tangent) -> bool {
    unit.perp(other).abs() <= ROUNDING * other.amax()
}

pub fn adjugate(matrix: &Matrix2<f64>) -> Matrix2<f64> {
    Matrix2::new(matrix.m22, -matrix.m12, -matrix.m21, matrix.m11)
}

/// `matrix⁻¹ vector`, for a positive definite matrix.
pub fn divide(vector: &Tangent, matrix: &Matrix2<f64>) -> Tangent {
    let ratio = matrix.m21 / matrix.m11;
    let y = (vector.y - ratio * vector.x) / (matrix.m22 - ratio * matrix.m12);
    Tangent::new((vector.x - matrix.m12 * y) / matrix.m11, y)
}
