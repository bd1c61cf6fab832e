//! Finding the mistakes that reproduce what was observed.

use collide::Split;

use super::{
    mistakes::{
        Formula::{self, Always, OnApproach, Position},
        MISTAKES, Mistake,
    },
    observed::Observed,
    trial::{Pair, Trial},
};
use crate::{
    commands::pair::resolution::Resolution,
    record::{Field, Scenario},
};

fn mistakes_where(fits: impl Fn(&Formula) -> bool) -> Vec<&'static Mistake> {
    MISTAKES.iter().filter(|mistake| fits(&mistake.formula)).collect()
}

/// The mistakes that reproduce the observed velocities and spins.
pub fn in_motion(
    scenario: &Scenario<'_>,
    expected: &Resolution,
    observed: &Observed,
    tolerance: f64,
) -> Vec<&'static Mistake> {
    let trial = Trial::new(scenario, expected);
    let is_finite = |bodies: &Pair| {
        bodies.iter().all(|body| (body.velocity.sum() + body.spin.sum()).is_finite())
    };
    let fits = |bodies: &Pair| is_finite(bodies) && observed.motion_error(bodies) <= tolerance;
    mistakes_where(|formula| match formula {
        OnApproach(run) => trial.u < 0.0 && run(&trial).iter().any(fits),
        Always(run) => run(&trial).iter().any(fits),
        Position(_) => false,
    })
}

/// The mistakes that reproduce the observed positions.
pub fn in_position(
    scenario: &Scenario<'_>,
    expected: &Resolution,
    observed: &Observed,
    tolerance: f64,
) -> Vec<&'static Mistake> {
    let collision = &expected.collision;
    let Some(overlap) = collision.overlap else { return Vec::new() };
    let (normal, masses) = (collision.contact.normal.get(), collision.bodies.map(|body| body.mass));
    let fits = |moves: &[f64; 2]| {
        // An engine's factor, if not stated, is whichever fits best.
        let seen = observed
            .shifts(expected)
            .into_iter()
            .zip(moves)
            .filter_map(|(shift, unit)| Some((shift?.dot(&normal), unit)));
        let (along, size) = seen.fold((0.0, 0.0), |(along, size), (shift, unit)| {
            (along + shift * unit, size + unit * unit)
        });
        // Moving each body by up to half the overlap is a valid split, not this mistake.
        let least = if moves[1] - moves[0] > 1.5 { 0.51 * overlap.depth() } else { 0.0 };
        let fitted = (along / size).max(least).min(overlap.depth());
        let correction =
            if scenario.has(Field::CorrectionFactor) { overlap.correction() } else { fitted };
        let error = |correction: f64| {
            observed.shift_error(expected, moves.map(|unit| normal * (unit * correction)))
        };
        error(correction).min(error(overlap.depth())) <= tolerance
    };
    mistakes_where(|formula| {
        let Position(run) = formula else { return false };
        [Split::Equal, Split::Mass]
            .iter()
            .any(|split| run(masses, split.shares(masses[0], masses[1])).iter().any(fits))
    })
}
