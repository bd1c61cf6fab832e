//! The mistakes in a position correction.

use collide::{Mass, Split};

use crate::analysis::{
    audit::{
        mistake::{Mistake, Mistakes},
        shifts::Shifts,
    },
    setup::{Setup, resolution::Resolution},
    side::Side,
};

/// The mistakes that each reproduce the observed positions.
pub fn in_position(
    setup: &Setup,
    expected: &Resolution,
    shifts: &Shifts,
    tolerance: f64,
) -> Mistakes {
    let collision = &expected.collision;
    let Some(overlap) = collision.overlap else { return Mistakes::empty() };
    let normal = collision.contact.normal.get();
    let masses = collision.bodies.map(|body| body.mass);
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
            if setup.correction.factor.is_some() { overlap.correction() } else { fitted };
        let error = |correction: f64| shifts.error(moves.map(|unit| normal * (unit * correction)));
        error(correction).min(error(overlap.depth())) <= tolerance
    };
    let shares =
        [Split::Equal, Split::Mass].map(|split| split.shares(masses[Side::A], masses[Side::B]));
    let explains = |&mistake: &Mistake| {
        shares.iter().any(|&shares| position_forms(mistake, masses, shares).iter().any(fits))
    };
    Mistakes::all().iter().filter(explains).collect()
}

/// A's and B's moves along the normal, per unit of correction, from the masses and the right shares.
fn position_forms(mistake: Mistake, masses: [Mass; 2], [a, b]: [f64; 2]) -> Vec<[f64; 2]> {
    match mistake {
        Mistake::PulledTogether => vec![[a, -b]],
        Mistake::WholeOverlapEach => vec![[-1.0, 1.0]],
        Mistake::WallMoved if masses.iter().any(|mass| mass.is_infinite()) => {
            vec![[-0.5, 0.5], [-1.0, 1.0], [-b, a]]
        }
        _ => Vec::new(),
    }
}
