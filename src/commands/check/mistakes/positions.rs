//! The mistakes in a position correction.

use collide::{Mass, Split};

use super::{Mistake, Mistakes};
use crate::{
    commands::{
        check::{observed::SIGNS, shifts::Shifts},
        pair::resolution::Resolution,
    },
    record::{Field, Scenario},
};

/// The mistakes that each reproduce the observed positions.
pub fn in_position(
    scenario: &Scenario<'_>,
    expected: &Resolution,
    shifts: &Shifts,
    tolerance: f64,
) -> Mistakes {
    let collision = &expected.collision;
    let Some(overlap) = collision.overlap else { return Mistakes::empty() };
    let (normal, masses) = (collision.contact.normal.get(), collision.bodies.map(|body| body.mass));
    let fits = |moves: &[f64; 2]| {
        // An engine's factor, if not stated, is whichever fits best.
        let seen = shifts.corrections().into_iter().zip(moves);
        let seen = seen.filter_map(|(shift, unit)| Some((shift?.dot(&normal), unit)));
        let (along, size) = seen.fold((0.0, 0.0), |(along, size), (shift, unit)| {
            (along + shift * unit, size + unit * unit)
        });
        // Moving each body by up to half the overlap is a valid split, not this mistake.
        let least = if moves[1] - moves[0] > 1.5 { 0.51 * overlap.depth() } else { 0.0 };
        let fitted = (along / size).max(least).min(overlap.depth());
        let correction =
            if scenario.has(Field::CorrectionFactor) { overlap.correction() } else { fitted };
        let error = |correction: f64| shifts.error(moves.map(|unit| normal * (unit * correction)));
        error(correction).min(error(overlap.depth())) <= tolerance
    };
    let shares = [Split::Equal, Split::Mass].map(|split| split.shares(masses[0], masses[1]));
    let explains = |&mistake: &Mistake| {
        shares.iter().any(|&shares| position_forms(mistake, masses, shares).iter().any(fits))
    };
    Mistakes::all().iter().filter(explains).collect()
}

/// A's and B's moves along the normal, per unit of correction, from the masses and the right shares.
fn position_forms(mistake: Mistake, masses: [Mass; 2], [a, b]: [f64; 2]) -> Vec<[f64; 2]> {
    match mistake {
        Mistake::PulledTogether => vec![[a, -b]],
        Mistake::WholeOverlapEach => vec![SIGNS],
        Mistake::WallMoved if masses.iter().any(|mass| mass.is_infinite()) => {
            vec![[-0.5, 0.5], SIGNS, [-b, a]]
        }
        _ => Vec::new(),
    }
}
