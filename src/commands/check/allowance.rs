//! The error that one record is allowed: the tolerance, lowered where it would hide the impact, and
//! raised where the user asks to allow for rounding.

use collide::length;

use super::{rules::Tolerance, valid::ValidResult};
use crate::{
    commands::pair::resolution::Resolution,
    record::{Field, Fields, Key, KeySet, MACHINE_DIGITS, OBSERVED, Record, Scenario},
    value::Value,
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

/// Relative to the scenario's speeds.
pub fn for_motion(scenario: &Scenario<'_>, valid: &ValidResult, tolerance: Tolerance) -> f64 {
    let (fraction, top) = (tolerance.fraction(), valid.observed.speed_scale);
    let impact = impact_size(valid).max(valid.expected.impact.closing_speed.abs() / top);
    let share = (IMPACT_TOLERANCES * fraction).min(MAX_SHARE);
    let lowered = match impact > SINGLE_PRECISION {
        true => fraction.min(share * impact + SINGLE_PRECISION),
        false => fraction,
    };
    if lowered == fraction && tolerance != Tolerance::Printed || top == 0.0 {
        return fraction;
    }
    let precision = Precision::of(scenario.record, Field::VelocityAfter | Field::SpinAfter);
    let reach = valid.observed.max_reach();
    let rounding = precision
        .error(scenario, Field::VelocityAfter)
        .max(precision.error(scenario, Field::SpinAfter) * reach);
    match tolerance {
        Tolerance::Printed => {
            lowered + (rounding + precision.effect_of_inputs(scenario, valid)) / top
        }
        // Whole numbers are more often exact than rounded.
        _ if precision.last_place >= 0 => lowered,
        _ => fraction.min(lowered + rounding / top),
    }
}

/// A distance, on top of the tolerance.
pub fn for_positions(scenario: &Scenario<'_>, tolerance: Tolerance) -> f64 {
    if tolerance != Tolerance::Printed {
        return 0.0;
    }
    // Both positions before and both after may be rounded, and the overlap is what they leave.
    let precision = Precision::of(scenario.record, Field::PositionAfter.into());
    4.0 * precision.error(scenario, Field::PositionAfter)
}

/// Whether an engine that did nothing would pass, though there is an impact to speak of.
pub fn hides_impact(valid: &ValidResult, allowance: f64) -> bool {
    let [a, b] = valid.expected.collision.bodies;
    let passing =
        length(&valid.expected.impact.relative_velocity).max(length(&(b.velocity - a.velocity)));
    let impact = impact_size(valid);
    impact <= allowance && impact * valid.observed.speed_scale > RESTING * passing
}

/// The largest change of motion that should be seen, relative to the scenario's speeds.
fn impact_size(ValidResult { expected, observed, .. }: &ValidResult) -> f64 {
    observed.distance(&expected.collision.bodies, &expected.bodies_after()) / observed.speed_scale
}

/// How numbers were printed: to a number of decimals, or of significant digits. Zeros at the end are
/// lost, so this is the finest of each that some number shows.
struct Precision {
    /// The power of ten of the last digit.
    last_place: i32,
    digits: i32,
}

impl Precision {
    fn of(record: &Record, fields: Fields) -> Self {
        let numbers = record.numbers().filter(|(key, _)| fields.contains(key.field));
        let each = numbers.filter_map(|(key, number)| Self::of_number(record, key, number));
        each.fold(Self { last_place: 0, digits: 1 }, |all, one| Self {
            last_place: all.last_place.min(one.last_place),
            digits: all.digits.max(one.digits),
        })
    }

    fn of_number(record: &Record, key: Key, number: f64) -> Option<Self> {
        let digits = record.digits(key, number);
        (digits > 0)
            .then(|| Self { last_place: first_place(record, key, number) + 1 - digits, digits })
    }

    /// The power of ten of the last digit that this precision gives a number.
    fn place(&self, record: &Record, key: Key, number: f64) -> i32 {
        let by_digits = first_place(record, key, number).saturating_add(1 - self.digits);
        self.last_place.max(by_digits)
    }

    /// How far rounding may have moved a vector of this field.
    fn error(&self, scenario: &Scenario<'_>, field: Field) -> f64 {
        let record = scenario.record;
        let numbers = record.numbers().filter(|(key, _)| key.field == field);
        let errors = numbers.map(|(key, x)| half_unit(record, key, self.place(record, key, x)));
        errors.fold(0.0, f64::max) * (scenario.dimension as f64).sqrt()
    }

    /// The scenario's numbers that seem rounded, each with its largest error. A value with fewer digits
    /// than this precision is exact, unless most have them all: then it only happens to end in 0.
    fn rounded_inputs(&self, record: &Record) -> Vec<(Key, f64, f64)> {
        let is_input = |(key, x): &(Key, f64)| !OBSERVED.contains(key.field) && x.is_finite();
        let inputs: Vec<_> = record.numbers().filter(is_input).collect();
        let own = |key, x| Self::of_number(record, key, x).map_or(i32::MAX, |own| own.last_place);
        let full = inputs.iter().filter(|&&(key, x)| own(key, x) <= self.place(record, key, x));
        let are_most = 2 * full.clone().count() > inputs.iter().filter(|(_, x)| *x != 0.0).count();
        let full: KeySet = full.map(|(key, _)| key.whole()).collect();
        let error = |key, x| half_unit(record, key, own(key, x).min(self.place(record, key, x)));
        let rounded = inputs.iter().filter(|(key, _)| are_most || full.has(key.whole()));
        rounded.map(|&(key, x)| (key, x, error(key, x))).collect()
    }

    /// How far rounding of the scenario may have moved the right result, to first order.
    fn effect_of_inputs(&self, scenario: &Scenario<'_>, valid: &ValidResult) -> f64 {
        let result = |record: &Record| {
            Some(Resolution::by_pure_law(&Scenario { record, ..*scenario }).ok()?.bodies_after())
        };
        let Some(right) = result(scenario.record).filter(|_| self.digits < MACHINE_DIGITS) else {
            return 0.0;
        };
        let effect = |(key, number, error): (Key, f64, f64)| {
            let nudged = [number - error, number + error].map(|nudged| {
                let mut record = scenario.record.clone();
                record.replace(key, Value::Number(nudged).into());
                Some(valid.observed.distance(&right, &result(&record)?))
            });
            // One side may cross a threshold, or take the bodies out of contact.
            nudged.into_iter().flatten().reduce(f64::min)
        };
        let effects = self.rounded_inputs(scenario.record).into_iter().filter_map(effect);
        let (sum, root) = effects.fold((0.0, 0.0), |(sum, root), x| (sum + x, x.hypot(root)));
        // Each error is uniform, with a standard deviation of 1/√3 of its bound.
        sum.min(DEVIATIONS * root / 3_f64.sqrt())
    }
}

fn first_place(record: &Record, key: Key, number: f64) -> i32 {
    (number / record.unit_size(key)).abs().log10().floor() as i32
}

fn half_unit(record: &Record, key: Key, place: i32) -> f64 {
    0.5 * record.unit_size(key) * 10_f64.powi(place)
}
