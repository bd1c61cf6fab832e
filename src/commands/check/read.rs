//! From a scenario to what an audit takes: the engine's values, and how they were rounded.

use collide::Vector;

use crate::{
    analysis::{
        Input, SIDES,
        audit::{
            allowance::{RoundedInput, Rounding},
            detection::Margins,
            error::AuditError,
            observed::Reported,
            rules::{Rules, Tolerance},
        },
        setup::Setup,
    },
    commands::pair::{errors, inputs::input_of, precision::Precision},
    record::{Field, Fields, Key, KeySet, MACHINE_DIGITS, OBSERVED, RESULTS, Scenario},
    value::{InputError, Result, Value},
};

pub fn reported(scenario: &Scenario<'_>, setup: &Setup) -> Result<Reported> {
    let mut reported = Reported::default();
    for side in SIDES {
        reported.velocities[side] = value_after(scenario, Field::VelocityAfter.of(side))?;
        reported.spins[side] = value_after(scenario, Field::SpinAfter.of(side))?;
        // Of a body that cannot turn, a null is no spin at all.
        let body = &setup.bodies[side];
        let turns = !body.cannot_turn() || body.shape.is_some() && !body.is_immovable();
        if !turns && scenario.record.blank.has(Field::SpinAfter.of(side)) {
            reported.spins[side] = None;
        }
        reported.positions[side] = value_after(scenario, Field::PositionAfter.of(side))?;
    }
    Ok(reported)
}

/// NaN throughout, if any part of it is not finite.
pub fn value_after(scenario: &Scenario<'_>, key: Key) -> Result<Option<Vector>> {
    let value =
        if key.field == Field::SpinAfter { scenario.spin(key) } else { scenario.vector(key) };
    // JavaScript and serde write a NaN as null.
    let is_null = scenario.record.with_null.has(key) && !matches!(value, Ok(Some(_)));
    if is_null || scenario.record.not_finite.has(key) {
        return Ok(Some(Vector::repeat(f64::NAN)));
    }
    value
}

pub fn margins(scenario: &Scenario<'_>, rules: &Rules) -> Margins {
    if rules.tolerance != Tolerance::Printed {
        return Margins { distance: rules.skin, time: 0.0 };
    }
    let half_unit = |fields: Fields| {
        let precision = Precision::printed(scenario.record, fields | OBSERVED);
        let numbers = scenario.record.numbers().filter(|(key, _)| fields.contains(key.field));
        numbers.map(|(key, number)| precision.half_unit(key, number)).fold(0.0, f64::max)
    };
    let lengths = Field::Position | Field::Normal | Field::Penetration | Field::Contact;
    // Both positions, both sizes and the value itself may be rounded.
    Margins {
        distance: rules.skin + 5.0 * half_unit(lengths),
        time: half_unit(Field::ImpactTime.into()),
    }
}

pub fn rounding(scenario: &Scenario<'_>, tolerance: Tolerance) -> Rounding {
    let motion = Precision::printed(scenario.record, Field::VelocityAfter | Field::SpinAfter);
    let positions = Precision::printed(scenario.record, Field::PositionAfter.into());
    let largest = |precision: &Precision<'_>, field: Field| {
        let numbers = scenario.record.numbers().filter(|(key, _)| key.field == field);
        let errors = numbers.map(|(key, number)| precision.half_unit(key, number));
        errors.fold(0.0, f64::max) * (scenario.dimension as f64).sqrt()
    };
    let has_rounded_inputs =
        tolerance == Tolerance::Printed && motion.most_digits() < MACHINE_DIGITS;
    Rounding {
        velocity: largest(&motion, Field::VelocityAfter),
        spin: largest(&motion, Field::SpinAfter),
        position: largest(&positions, Field::PositionAfter),
        is_whole: motion.has_only_whole_numbers(),
        inputs: if has_rounded_inputs { rounded_inputs(scenario, &motion) } else { Vec::new() },
    }
}

/// A value with fewer digits than the results have is exact, unless most values have them all: then
/// it only happens to end in 0.
fn rounded_inputs(scenario: &Scenario<'_>, precision: &Precision<'_>) -> Vec<RoundedInput> {
    let is_input = |(key, number): &(Key, f64)| {
        !(OBSERVED | RESULTS).contains(key.field) && number.is_finite()
    };
    let numbers: Vec<(Key, f64)> = scenario.record.numbers().filter(is_input).collect();
    let full: Vec<Key> = numbers
        .iter()
        .filter(|&&(key, number)| {
            precision.own_half_unit(key, number) <= precision.half_unit(key, number)
        })
        .map(|(key, _)| key.whole())
        .collect();
    let are_most = 2 * full.len() > numbers.iter().filter(|(_, number)| *number != 0.0).count();
    let full = KeySet::from_iter(full);

    let mut inputs = Vec::new();
    for (key, number) in numbers {
        let Some(input) = input_of(key) else { continue };
        if are_most || full.has(key.whole()) {
            let error = precision.own_half_unit(key, number).min(precision.half_unit(key, number));
            let ends =
                [number - error, number + error].map(|end| with_number(scenario, key, input, end));
            inputs.push(RoundedInput { input, ends: ends.into_iter().flatten().collect() });
        }
    }
    inputs
}

/// The input's value if one of its numbers were another.
fn with_number(scenario: &Scenario<'_>, key: Key, input: Input, number: f64) -> Option<Vector> {
    match (scenario.record.get(key)?, key.part) {
        (&Value::Vector(mut parts), Some(part)) => {
            parts.set(part, number);
            match input {
                Input::Spin(_) => Some(parts.cartesian()),
                _ => scenario.vector_of(key.whole(), &parts).ok(),
            }
        }
        _ if matches!(input, Input::Spin(_)) => Some(Vector::z() * number),
        _ => Some(Vector::x() * number),
    }
}

pub fn describe(error: AuditError, scenario: &Scenario<'_>) -> InputError {
    match error {
        AuditError::Setup(error) => errors::describe(error, scenario),
        AuditError::NoRestitution => {
            scenario.missing(Field::Restitution, "give the one that the engine used")
        }
        AuditError::Pivot => InputError::new(
            "check has no model of an engine's joints; give the body on a pivot a mass of inf, its position at the pivot and its inertia about that",
        ),
        AuditError::NoVelocityAfter(side) => scenario
            .missing(Field::VelocityAfter.of(side), "give the velocity that the engine computed"),
        AuditError::NoPositionBefore(side) => scenario.missing(
            Field::Position.of(side),
            "checking a position afterwards needs the position before",
        ),
        AuditError::GravityDimension(given) => {
            let example = match scenario.dimension {
                1 => "-9.81",
                2 => "0,-9.81",
                _ => "0,-9.81,0",
            };
            InputError::new(format!(
                "--gravity is {given}D, but the scenario is {}D; give it with its direction, such as {example}",
                scenario.dimension
            ))
        }
    }
}
