//! Whether an answer changes much faster than the given values do.

use super::given::Given;

/// How far the given values are moved: little for a root, and more for a fit, which has fewer digits.
pub const ROOT_NUDGE: f64 = 1e-7;
const FIT_NUDGE: f64 = 1e-4;

/// An answer that changes this many times faster than its inputs is ill-conditioned.
pub const AMPLIFICATION: f64 = 25.0;

/// Two unrelated patterns of numbers up to `size`.
pub fn patterns(size: f64) -> impl Iterator<Item = impl FnMut() -> f64> {
    // The cosines of multiples of an angle, by Chebyshev's recurrence, follow no simple pattern.
    [2.399_963, 1.069_045].into_iter().map(move |turn: f64| {
        let (cosine, mut previous, mut current) = (turn.cos(), 1.0, turn.cos());
        move || {
            (previous, current) = (current, 2.0 * cosine * current - previous);
            size * current
        }
    })
}

/// Whether a fit is ill-conditioned. `shift` tells how far it moves for other givens.
pub fn is_fit_ill(givens: &[Given], mut shift: impl FnMut(Vec<Given>) -> Option<f64>) -> bool {
    patterns(FIT_NUDGE).any(|mut nudge| {
        let nudged = givens
            .iter()
            .map(|given| Given { value: given.value + given.scale * nudge(), ..*given });
        shift(nudged.collect()).is_none_or(|shift| shift > AMPLIFICATION * FIT_NUDGE)
    })
}
