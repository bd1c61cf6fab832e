//! The errors for a problem that is left open, or whose answer was not found.

use super::given::{Given, Motion};
use crate::value::{InputError, listed, significant};

/// No measurement tells a smaller relative miss from none.
const INDISTINCT: f64 = 1e-5;

/// `unknowns` names what is left open, and `remedy` says what to give.
pub fn too_little(unknowns: &str, remedy: &str) -> InputError {
    InputError::new(format!("too little is given to find {unknowns}; {remedy}"))
}

/// Names the givens that the nearest collision misses most.
pub fn none_found(givens: &[Given], nearest: Option<&Motion>, cause: Option<String>) -> InputError {
    let misses = |motion: &Motion| {
        let relative_residual = |given: &Given| given.relative_residual(motion);
        let most = givens.iter().map(relative_residual).fold(0.0, f64::max);
        if most < INDISTINCT {
            return Some("the given values depend on the unknowns too weakly to find them".into());
        }
        let mut names: Vec<String> = givens
            .iter()
            .filter(|given| relative_residual(given) > most / 4.0)
            .map(|given| format!("`{}`", given.key))
            .collect();
        names.dedup();
        let (names, most) = (listed(names, "and"), significant(100.0 * most, 2));
        (!names.is_empty()).then(|| format!("the given values disagree, and the nearest collision misses {names} by up to {most}%"))
    };
    let reason = match (nearest.and_then(misses), cause) {
        (Some(misses), _) => misses,
        (None, Some(cause)) => format!("by the equations, {cause}"),
        (None, None) => "nothing near the given values is a collision".into(),
    };
    InputError::new(format!(
        "no physical solution was found: {reason}; check the values, their signs and their directions"
    ))
}
