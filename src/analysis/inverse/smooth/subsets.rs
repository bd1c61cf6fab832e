//! The ways to leave out the surplus givens, so that just enough remain.
//!
//! Rounding can make surplus equations pick a false root, or lose the true one. Each subset has
//! none, so its roots include one near the truth.

use collide::nalgebra::DMatrix;

use crate::analysis::inverse::{knowns::Knowns, model::Model, momentum};

/// A given adds nothing if less than this of its gradient is left beside those of the others.
const DEPENDENT: f64 = 1e-4;

/// Whether the givens would settle a typical collision, whatever their values.
pub fn are_enough(model: &Model<'_>) -> bool {
    let jacobian = model.jacobian(&momentum::arbitrary(model.knowns, 0));
    independent(&jacobian, 0..model.givens.len()).len() == model.freedom()
}

/// Several sets of just enough givens. Each given comes first in the choice of one, and so last in
/// the choice of another.
pub fn subsets(model: &Model<'_>) -> Vec<Knowns> {
    let jacobian = model.jacobian(&momentum::arbitrary(model.knowns, 0));
    let count = model.givens.len();
    let mut sets: Vec<Vec<usize>> =
        (0..count).map(|first| independent(&jacobian, (first..count).chain(0..first))).collect();
    sets.sort();
    sets.dedup();
    let knowns = |set: &Vec<usize>| {
        model.knowns.with_givens(&Vec::from_iter(set.iter().map(|&index| model.givens[index])))
    };
    sets.iter().filter(|set| set.len() == model.freedom()).map(knowns).collect()
}

/// The rows, in ascending order, that add to the span of those before them in `order` (Gram–Schmidt).
fn independent(jacobian: &DMatrix<f64>, order: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut span = Vec::new();
    let mut rows = Vec::new();
    for index in order {
        let row = jacobian.row(index).into_owned();
        let rest = span.iter().fold(row, |rest, unit| &rest - unit * rest.dot(unit));
        if let Some(unit) = rest.try_normalize(DEPENDENT) {
            span.push(unit);
            rows.push(index);
        }
    }
    rows.sort_unstable();
    rows
}
