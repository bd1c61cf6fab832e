//! The error that one record is allowed: the tolerance, lowered where it would hide the impact, and
//! raised where the user asks to allow for rounding.

use collide::{Vector, length};

use super::{rules::Tolerance, valid::ValidResult};
use crate::analysis::{
    input::Input,
    setup::{Setup, resolution::Resolution},
};

/// A few roundings in single precision, as a share of the largest speed.
const SINGLE_PRECISION: f64 = 1e-6;

/// An error may be this many tolerances of the impact itself, up to `MAX_SHARE` of it.
const IMPACT_TOLERANCES: f64 = 100.0;
const MAX_SHARE: f64 = 0.5;

/// An impact below this share of the bodies' relative speed is the rounding of a resting contact.
const RESTING: f64 = 1e-5;

/// How many standard deviations of the inputs' rounding are allowed for.
const DEVIATIONS: f64 = 4.0;

/// How far printing may have moved the numbers.
#[derive(Default)]
pub struct Rounding {
    /// Of each vector afterwards.
    pub velocity: f64,
    pub spin: f64,
    pub position: f64,
    /// Whether the velocities and spins afterwards are all whole numbers.
    pub is_whole: bool,
    pub inputs: Vec<RoundedInput>,
}

/// One number of an input that seems rounded.
pub struct RoundedInput {
    pub input: Input,
    /// The input's value with that number at each end of its range.
    pub ends: Vec<Vector>,
}

/// Relative to the setup's speeds. `rounding` is slow, and seldom needed.
pub fn for_motion(
    setup: &Setup,
    valid: &ValidResult,
    tolerance: Tolerance,
    rounding: &dyn Fn() -> Rounding,
) -> f64 {
    let fraction = tolerance.fraction();
    let top = valid.observed.speed_scale;
    let impact = impact_size(valid).max(valid.expected.impact.closing_speed.abs() / top);
    let share = (IMPACT_TOLERANCES * fraction).min(MAX_SHARE);
    let lowered = if impact > SINGLE_PRECISION {
        fraction.min(share * impact + SINGLE_PRECISION)
    } else {
        fraction
    };
    if lowered == fraction && tolerance != Tolerance::Printed || top == 0.0 {
        return fraction;
    }
    let rounding = rounding();
    let of_results = rounding.velocity.max(rounding.spin * valid.observed.max_reach());
    if tolerance == Tolerance::Printed {
        lowered + (of_results + effect_of_inputs(setup, &rounding.inputs, valid)) / top
    } else if rounding.is_whole {
        // Whole numbers are more often exact than rounded.
        lowered
    } else {
        fraction.min(lowered + of_results / top)
    }
}

/// A distance, on top of the tolerance.
pub fn for_positions(tolerance: Tolerance, rounding: &dyn Fn() -> Rounding) -> f64 {
    if tolerance != Tolerance::Printed {
        return 0.0;
    }
    // Both positions before and both after may be rounded, and the overlap is what they leave.
    4.0 * rounding().position
}

/// Whether an engine that did nothing would pass, though there is an impact to speak of.
pub fn hides_impact(valid: &ValidResult, allowance: f64) -> bool {
    let [a, b] = valid.expected.collision.bodies;
    let passing =
        length(&valid.expected.impact.relative_velocity).max(length(&(b.velocity - a.velocity)));
    let impact = impact_size(valid);
    impact <= allowance && impact * valid.observed.speed_scale > RESTING * passing
}

/// The largest change of motion that should be seen, relative to the setup's speeds.
fn impact_size(ValidResult { expected, observed, .. }: &ValidResult) -> f64 {
    observed.distance(&expected.collision.bodies, &expected.bodies_after()) / observed.speed_scale
}

/// How far rounding of the setup may have moved the right result, to first order.
fn effect_of_inputs(setup: &Setup, inputs: &[RoundedInput], valid: &ValidResult) -> f64 {
    let result = |setup: &Setup| Some(Resolution::by_pure_law(setup).ok()?.bodies_after());
    let Some(right) = result(setup) else { return 0.0 };
    let mut sum = 0.0;
    let mut root = 0.0_f64;
    for RoundedInput { input, ends } in inputs {
        let effects = ends.iter().filter_map(|&end| {
            let mut nudged = setup.clone();
            nudged.set(*input, end);
            Some(valid.observed.distance(&right, &result(&nudged)?))
        });
        // One side may cross a threshold, or take the bodies out of contact.
        let effect = effects.reduce(f64::min).unwrap_or(0.0);
        sum += effect;
        root = effect.hypot(root);
    }
    // Each error is uniform, with a standard deviation of 1/√3 of its bound.
    sum.min(DEVIATIONS * root / 3_f64.sqrt())
}
