//! Functions of symmetric matrices that have no negative eigenvalues, but may be singular.

use nalgebra::{DMatrix, Dyn, SMatrix, SymmetricEigen};

use super::error::Error;

/// Eigenvalues under this share of the largest are rounding.
const NEGLIGIBLE: f64 = 1e-14;

/// Finite matrices of this size take a few dozen; this only bounds the time.
const MAX_ITERATIONS: usize = 1_000;

/// Applies `function` to each eigenvalue that is not zero. `f64::recip` gives the pseudo-inverse.
pub fn map<const N: usize>(
    matrix: SMatrix<f64, N, N>,
    function: impl Fn(f64) -> f64,
) -> Result<SMatrix<f64, N, N>, Error> {
    let mut eigen = decompose(matrix)?;
    let least = NEGLIGIBLE * eigen.eigenvalues.max();
    eigen.eigenvalues.apply(|value| *value = if *value > least { function(*value) } else { 0.0 });
    Ok(SMatrix::from_column_slice(eigen.recompose().as_slice()))
}

pub fn largest_eigenvalue<const N: usize>(matrix: SMatrix<f64, N, N>) -> Result<f64, Error> {
    Ok(decompose(matrix)?.eigenvalues.max())
}

fn decompose<const N: usize>(
    matrix: SMatrix<f64, N, N>,
) -> Result<SymmetricEigen<f64, Dyn>, Error> {
    DMatrix::from_column_slice(N, N, matrix.as_slice())
        .try_symmetric_eigen(f64::EPSILON, MAX_ITERATIONS)
        .filter(|eigen| eigen.eigenvalues.sum().is_finite())
        .ok_or(Error::Overflow)
}
