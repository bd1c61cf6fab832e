//! Why no root of the equations is a collision.

use crate::analysis::inverse::{
    answer::{Answer, Defect},
    knowns::Knowns,
    unsolved::{Cause, Unsolved},
};

/// For just enough givens, all of whose real roots are known.
pub fn proved(knowns: &Knowns, roots: &[Answer]) -> Unsolved {
    let totals = knowns.totals.iter().map(|(total, _)| total).collect();
    Unsolved::Impossible { cause: cause(knowns, roots), totals }
}

/// The most telling reason why one of these roots is no collision.
pub fn cause(knowns: &Knowns, roots: &[Answer]) -> Option<Cause> {
    let defects = roots.iter().filter_map(|answer| Some((answer.defect(knowns)?, answer)));
    let (defect, answer) = defects.max_by_key(|(defect, _)| *defect)?;
    Some(match defect {
        Defect::NothingHappens => Cause::NothingHappens,
        Defect::Mass(side) => Cause::Mass(side, answer.masses[side]),
        Defect::Backwards(id) => Cause::Backwards(id),
        Defect::Pulls => Cause::Pulls,
    })
}
