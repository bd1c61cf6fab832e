//! Whether an answer changes much faster than the given values do. Every given number is assumed
//! to be uncertain.

use super::{
    given::{Given, Measure},
    knowns::Knowns,
};

/// How far the given values are moved: little for a root, and more for a fit, which has fewer digits.
pub const ROOT_NUDGE: f64 = 1e-7;
pub const FIT_NUDGE: f64 = 1e-4;

/// An answer that changes this many times faster than its inputs is ill-conditioned.
const AMPLIFICATION: f64 = 25.0;

/// The cosines of the multiples of these angles follow no simple pattern.
const PATTERNS: [f64; 2] = [2.399_963, 1.069_045];

/// The change of a given that counts as an error of 100%.
fn whole_step(given: &Given, givens: &[Given]) -> f64 {
    let is_of_same_vector = |other: &&Given| match (given.measure, other.measure) {
        (Measure::Component(own, _), Measure::Component(other, _)) => own == other,
        (Measure::Spin(own, _), Measure::Spin(other, _)) => own == other,
        (own, other) => own == other,
    };
    match given.measure {
        Measure::Angle(_) | Measure::Across(_) | Measure::Restitution => given.scale,
        _ => givens
            .iter()
            .filter(is_of_same_vector)
            .map(|other| other.value.abs())
            .fold(0.0, f64::max),
    }
}

/// `shift` finds the answer again, and tells how far it has moved. Moving all the numbers at once,
/// in two unrelated patterns, takes far fewer answers than moving each by itself.
pub fn is_ill_conditioned(
    knowns: &Knowns,
    givens: &[Given],
    size: f64,
    mut shift: impl FnMut(&Knowns, Vec<Given>) -> Option<f64>,
) -> bool {
    for turn in PATTERNS {
        let mut nudged = givens.to_vec();
        for (given, count) in nudged.iter_mut().zip(2..) {
            given.value += size * whole_step(given, givens) * (turn * f64::from(count)).cos();
        }
        let moved = shift(&knowns.with_givens(&nudged), nudged);
        if moved.is_none_or(|moved| moved > AMPLIFICATION * size) {
            return true;
        }
    }
    false
}
