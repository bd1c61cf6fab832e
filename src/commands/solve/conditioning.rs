//! Whether an answer changes much faster than the given values do. Every given number is assumed
//! to be uncertain, and is nudged as one with a stated uncertainty is.

use enumset::enum_set_union;

use super::{
    given::{self, Given},
    knowns::Knowns,
};
use crate::{
    record::{Field, Fields, RESERVES, Record, Scenario, Step},
    value::{DIRECTIONS, DISTANCES},
};

/// How far the given values are moved: little for a root, and more for a fit, which has fewer digits.
pub const ROOT_NUDGE: f64 = 1e-7;
const FIT_NUDGE: f64 = 1e-4;

/// An answer that changes this many times faster than its inputs is ill-conditioned.
const AMPLIFICATION: f64 = 25.0;

const MEASURED: Fields = enum_set_union!(
    Field::Mass,
    Field::Velocity,
    Field::VelocityAfter,
    Field::SpinAfter,
    Field::Normal,
    Field::Restitution,
    RESERVES
);

/// For each given number, the step that counts as an error of 100%.
fn whole_steps(record: &Record) -> impl Iterator<Item = Step> {
    record.entries().filter(|(key, _)| MEASURED.contains(key.field)).flat_map(|(key, parsed)| {
        let steps = Step::to_each(key, &parsed.value);
        let is_angle = |step: &Step| step.key.part.is_some_and(|part| DIRECTIONS.contains(part));
        let sizes = steps.iter().filter(|step| !is_angle(step)).map(|step| step.length.abs());
        let size = sizes.filter(|size| size.is_finite()).fold(0.0, f64::max);
        steps.into_iter().map(move |step| {
            let length = match step.key.part {
                _ if is_angle(&step) => 1.0_f64.to_degrees(),
                _ if key.field == Field::Restitution => 1.0,
                // A speed goes as the root of its distance.
                Some(part) if DISTANCES.contains(part) => 2.0 * size,
                _ => size,
            };
            Step { length, ..step }
        })
    })
}

/// `shift` finds the answer again, and tells how far it has moved. Moving all the numbers at once,
/// in two unrelated patterns, takes far fewer answers than moving each by itself.
pub fn is_ill(
    scenario: &Scenario<'_>,
    knowns: &Knowns,
    size: f64,
    mut shift: impl FnMut(&Scenario<'_>, &Knowns) -> Option<f64>,
) -> bool {
    // The cosines of multiples of an angle follow no simple pattern.
    [2.399_963, 1.069_045].into_iter().any(|turn: f64| {
        let weigh = |(step, count): (Step, u32)| Step {
            length: step.length * (turn * f64::from(count)).cos(),
            ..step
        };
        let steps: Vec<Step> = whole_steps(scenario.record).zip(2..).map(weigh).collect();
        let record = scenario.record.nudged(&steps, size, scenario.dimension);
        let nudged = Scenario { record: &record, ..*scenario };
        let moved = knowns.again(&nudged).ok().and_then(|knowns| shift(&nudged, &knowns));
        moved.is_none_or(|moved| moved > AMPLIFICATION * size)
    })
}

/// Likewise for a fit, whose givens keep their weights.
pub fn is_fit_ill(
    scenario: &Scenario<'_>,
    knowns: &Knowns,
    givens: &[Given],
    mut shift: impl FnMut(Vec<Given>) -> Option<f64>,
) -> bool {
    is_ill(scenario, knowns, FIT_NUDGE, |scenario, knowns| {
        let moved = given::all(scenario, knowns).into_iter().zip(givens);
        shift(moved.map(|(moved, own)| Given { error: own.error, ..moved }).collect())
    })
}
