//! Nonlinear least squares on residuals of any kind. The unknowns should be scaled to about 1.

use collide::nalgebra::{DMatrix, DVector};

pub type Numbers = DVector<f64>;

const STEP: f64 = 1e-7;
const ITERATIONS: usize = 60;

/// `None` where there are no residuals, as for a collision that cannot be calculated.
pub trait Residuals: FnMut(&Numbers) -> Option<Numbers> {}

impl<F: FnMut(&Numbers) -> Option<Numbers>> Residuals for F {}

/// By forward differences from `here`, the residuals at `point`.
pub fn jacobian(residuals: &mut impl Residuals, point: &Numbers, here: &Numbers) -> DMatrix<f64> {
    let mut jacobian = DMatrix::zeros(here.len(), point.len());
    let mut moved = point.clone();
    for (index, &value) in point.iter().enumerate() {
        moved[index] += STEP * value.abs().max(1.0);
        if let Some(there) = residuals(&moved).filter(|there| there.iter().all(|x| x.is_finite())) {
            jacobian.set_column(index, &((there - here) / (moved[index] - value)));
        }
        moved[index] = value;
    }
    jacobian
}

/// The local minimum that `point` leads to, by Levenberg–Marquardt.
pub fn minimise(residuals: &mut impl Residuals, mut point: Numbers) -> Option<Numbers> {
    let mut here = residuals(&point).filter(|here| here.norm().is_finite())?;
    let mut damping = 1e-6;
    if point.is_empty() || here.is_empty() {
        return Some(point);
    }
    for _ in 0..ITERATIONS {
        let jacobian = jacobian(residuals, &point, &here);
        let size = here.norm();
        let mut improve = |damping: f64| {
            let step = damped_step(&jacobian, &here, damping)?;
            let there = residuals(&(&point - &step)).filter(|there| there.norm() < size);
            // A step too small to matter ends the search, as a larger damping only shortens it.
            (there.is_some() || step.amax() < 1e-14).then_some((step, there))
        };
        let mut dampings =
            std::iter::successors(Some(damping), |damping| Some(damping * 10.0)).take(16);
        let Some((used, (step, Some(there)))) =
            dampings.find_map(|damping| Some((damping, improve(damping)?)))
        else {
            break;
        };
        point -= &step;
        here = there;
        damping = (used / 30.0).max(1e-24);
        if step.amax() < 1e-14 || here.norm() > size * (1.0 - 1e-8) {
            break;
        }
    }
    Some(point)
}

/// Minimises `|J·step − r|² + damping·|D·step|²`, where `D` holds the lengths of `J`'s columns.
fn damped_step(jacobian: &DMatrix<f64>, residuals: &Numbers, damping: f64) -> Option<Numbers> {
    let (rows, columns) = jacobian.shape();
    let mut matrix = jacobian.clone().resize_vertically(rows + columns, 0.0);
    let least = 1e-8 * jacobian.amax();
    for (index, column) in jacobian.column_iter().enumerate() {
        matrix[(rows + index, index)] = damping.sqrt() * column.norm().max(least);
    }
    let qr = matrix.qr();
    let mut right = residuals.clone().resize_vertically(rows + columns, 0.0);
    qr.q_tr_mul(&mut right);
    qr.unpack_r().solve_upper_triangular(&right.rows(0, columns))
}

/// Unit vectors that span what `matrix` shrinks below `negligible`.
pub fn null_space(matrix: &DMatrix<f64>, negligible: f64) -> Vec<Numbers> {
    let square = matrix.tr_mul(matrix);
    if square.is_empty() || !square.iter().all(|entry| entry.is_finite()) {
        return Vec::new();
    }
    let Some(eigen) = square.try_symmetric_eigen(f64::EPSILON, 500) else {
        return Vec::new();
    };
    let pairs = eigen.eigenvalues.iter().zip(eigen.eigenvectors.column_iter());
    pairs
        .filter(|(value, _)| **value <= negligible * negligible)
        .map(|(_, vector)| vector.into_owned())
        .collect()
}
