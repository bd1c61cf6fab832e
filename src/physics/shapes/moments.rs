//! Centroids and moments of inertia of uniform solids, for a mass of 1.

use std::f64::consts::PI;

use nalgebra::Matrix3;

use crate::physics::vector::Vector;

/// `(h² + d²) / 12` about x, and so on. A rectangle or a rod has sizes of zero.
pub fn of_block(sizes: &[f64]) -> Matrix3<f64> {
    let squares = Vector::from_fn(|axis, _| sizes.get(axis).map_or(0.0, |size| size * size));
    let [x, y, z] = squares.into();
    Matrix3::from_diagonal(&(Vector::new(y + z, x + z, x + y) / 12.0))
}

/// About z, of a rectangle and two half discs.
pub fn of_flat_capsule(length: f64, radius: f64) -> f64 {
    let (middle, ends) = (2.0 * length, PI * radius);
    let of_middle = length * length / 12.0 + radius * radius / 3.0;
    let of_ends =
        radius * radius / 2.0 + length * length / 4.0 + 4.0 * length * radius / (3.0 * PI);
    (middle * of_middle + ends * of_ends) / (middle + ends)
}

/// Of a cylinder along x and two half balls.
pub fn of_capsule(length: f64, radius: f64) -> Matrix3<f64> {
    let (middle, ends, squared) = (length, 4.0 * radius / 3.0, radius * radius);
    let along = middle * squared / 2.0 + ends * 0.4 * squared;
    let across = middle * (length * length / 12.0 + squared / 4.0)
        + ends * (0.4 * squared + length * length / 4.0 + 3.0 * length * radius / 8.0);
    Matrix3::from_diagonal(&(Vector::new(along, across, across) / (middle + ends)))
}

/// The centroid, and the tensor about it, of triangles or tetrahedra that share a corner at the
/// origin. Each comes with its area or volume `V`, and its `N` other corners `p`, whose sum is `s`:
/// `∫ x xᵀ = V (Σ p pᵀ + s sᵀ) / ((N + 1)(N + 2))`.
pub fn of_simplices<const N: usize>(
    simplices: impl Iterator<Item = (f64, [Vector; N])>,
) -> (Vector, Matrix3<f64>) {
    let (mut total, mut first, mut second) = (0.0, Vector::zeros(), Matrix3::zeros());
    for (measure, corners) in simplices {
        let sum: Vector = corners.iter().sum();
        let squares: Matrix3<f64> = corners.iter().map(|corner| corner * corner.transpose()).sum();
        total += measure;
        first += sum * measure;
        second += (squares + sum * sum.transpose()) * measure;
    }
    let corners = (N + 1) as f64;
    let centroid = first / (total * corners);
    let spread = second / (total * corners * (corners + 1.0)) - centroid * centroid.transpose();
    (centroid, Matrix3::from_diagonal_element(spread.trace()) - spread)
}
