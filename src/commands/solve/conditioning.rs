//! Whether an answer changes much faster than the given values do. Every given number is assumed
//! to be uncertain, and is nudged as one with a stated uncertainty is.

use super::{
    given::{self, Given},
    knowns::Knowns,
};
use crate::{
    commands::pair::fields::{MASSES, VELOCITIES},
    record::{BODIES, Field, Key, Scenario, Step, TOTALS},
    value::{DIRECTIONS, Kind, Part, Value},
};

/// How far the given values are moved: little for a root, and more for a fit, which has fewer digits.
pub const ROOT_NUDGE: f64 = 1e-7;
const FIT_NUDGE: f64 = 1e-4;

/// An answer that changes this many times faster than its inputs is ill-conditioned.
const AMPLIFICATION: f64 = 25.0;

/// The order decides which way each number moves, and so the warning where it is a near thing.
fn measured_keys() -> impl Iterator<Item = Key> {
    let contact = [Field::Restitution, Field::Normal].into_iter().chain(TOTALS).map(Key::from);
    MASSES
        .into_iter()
        .chain(VELOCITIES)
        .chain(contact)
        .chain(BODIES.map(|body| Field::SpinAfter.of(body)))
}

/// For each number of a key, the step that counts as an error of 100%.
fn whole_steps(key: Key, value: &Value, dimension: usize) -> Vec<Step> {
    let mut steps = match value {
        Value::Number(0.0) if key.field.spec().kind == Kind::Vector => {
            vec![Step::new(key, 0.0); dimension]
        }
        _ => Step::to_each(key, value),
    };
    let is_angle = |step: &Step| step.key.part.is_some_and(|part| DIRECTIONS.contains(part));
    let sizes = steps.iter().filter(|step| !is_angle(step)).map(|step| step.length);
    let size = match key.field {
        Field::Normal => sizes.fold(0.0, f64::hypot),
        _ => sizes.map(f64::abs).filter(|size| size.is_finite()).fold(0.0, f64::max),
    };
    for step in &mut steps {
        step.length = match step.key.part {
            Some(Part::Angle) => 1.0_f64.to_degrees(),
            Some(Part::Bearing) => -1.0_f64.to_degrees(),
            // A speed goes as the root of its distance.
            Some(Part::Height | Part::Skid) => 2.0 * size,
            _ if key.field == Field::Restitution => 1.0,
            _ => size,
        };
    }
    steps
}

/// `shift` finds the answer again, and tells how far it has moved. Moving all the numbers at once,
/// in two unrelated patterns, takes far fewer answers than moving each by itself.
pub fn is_ill_conditioned(
    scenario: &Scenario<'_>,
    knowns: &Knowns,
    size: f64,
    mut shift: impl FnMut(&Scenario<'_>, &Knowns) -> Option<f64>,
) -> bool {
    // Beside `stick`, a restitution of 0 is no measurement.
    let is_measured = |key: &Key| !(knowns.stick && key.field == Field::Restitution);
    let given = measured_keys()
        .filter(is_measured)
        .filter_map(|key| Some((key, scenario.record.get(key)?)));
    let whole: Vec<Step> =
        given.flat_map(|(key, value)| whole_steps(key, value, scenario.dimension)).collect();
    // The cosines of multiples of an angle follow no simple pattern.
    [2.399_963, 1.069_045].into_iter().any(|turn: f64| {
        let weigh = |(step, count): (&Step, u32)| Step {
            length: step.length * (turn * f64::from(count)).cos(),
            ..*step
        };
        let steps: Vec<Step> = whole.iter().zip(2..).map(weigh).collect();
        let record = scenario.record.nudged(&steps, size, scenario.dimension);
        let nudged = Scenario { record: &record, ..*scenario };
        let moved = knowns.again(&nudged).ok().and_then(|knowns| shift(&nudged, &knowns));
        moved.is_none_or(|moved| moved > AMPLIFICATION * size)
    })
}

/// Likewise for a fit, whose givens keep their weights.
pub fn is_fit_ill_conditioned(
    scenario: &Scenario<'_>,
    knowns: &Knowns,
    givens: &[Given],
    mut shift: impl FnMut(&Scenario<'_>, &Knowns, Vec<Given>) -> Option<f64>,
) -> bool {
    is_ill_conditioned(scenario, knowns, FIT_NUDGE, |scenario, knowns| {
        let moved = given::all(scenario, knowns).into_iter().zip(givens);
        shift(
            scenario,
            knowns,
            moved.map(|(moved, own)| Given { error: own.error, ..moved }).collect(),
        )
    })
}
