//! From a scenario to a problem.

use collide::{Mass, Vector};
use enumset::enum_set;

use super::{errors, givens};
use crate::{
    analysis::{
        Input, SIDES, Side, VELOCITIES, VelocityId, Warning,
        inverse::{
            knowns::{Components, Knowns, PartialVector},
            problem::Problem,
            totals::Totals,
        },
        setup::Setup,
    },
    commands::pair::{
        inputs::{input_of, velocity_key},
        read,
    },
    record::{Field, Fields, Key, Record, Scenario},
    value::{AXES, DIRECTIONS, DISTANCES, Part, Result, Value, shortest},
};

/// What a `?` finds afterwards, as it changes no velocity.
pub const DERIVED: Fields =
    enum_set!(Field::Duration | Field::StoppingDistance | Field::Drag | Field::BodyDrag);

pub fn problem(scenario: &Scenario<'_>) -> Result<Problem> {
    read(scenario, false)
}

/// One of many trials, which are all fitted by their whole setups.
pub fn trial(scenario: &Scenario<'_>) -> Result<Problem> {
    read(scenario, true)
}

fn read(scenario: &Scenario<'_>, is_trial: bool) -> Result<Problem> {
    let record = scenario.record;
    let marked = marked(scenario)?;
    let totals = totals(scenario)?;
    let open = record.unknown | VELOCITIES.into_iter().map(velocity_key).collect();
    let mut setup = read::partial_impact(scenario, open)?;
    let absent = absent(scenario);
    if let Some(side) = absent {
        setup.bodies[side].mass = Some(Mass::INFINITE);
    }
    let mut velocities = [PartialVector::default(); 4];
    for id in VELOCITIES {
        velocities[id] = velocity(scenario, &setup, id)?;
    }
    let describe = |error| errors::describe(error, scenario);
    let knowns = Knowns {
        totals,
        figures: givens::figures(scenario),
        absent,
        wants_mass: record.unknown.body_fields().contains(Field::Mass),
        has_distances: !record.parts_given().is_disjoint(DISTANCES),
        has_errors: record.is_uncertain(),
        ..Knowns::new(&setup, velocities).map_err(describe)?
    };
    let spins_after = SIDES.map(|side| components(scenario, Field::SpinAfter.of(side)));
    let mut problem =
        Problem::new(setup, knowns, spins_after, marked, is_trial).map_err(describe)?;
    if !problem.is_rough() {
        problem.knowns.warnings -= Warning::AtIgnored;
        // Such a spin is passed on as it is, and so has to be whole.
        for side in SIDES {
            scenario.spin(Field::SpinAfter.of(side))?;
        }
    }
    problem.givens = givens::all(scenario, &problem);
    Ok(problem)
}

/// The body of which nothing is said, where a blow on the other is described and no bounce.
fn absent(scenario: &Scenario<'_>) -> Option<Side> {
    let named = scenario.record.given() | scenario.record.unknown;
    let has_span = !named.fields().is_disjoint(Field::Duration | Field::StoppingDistance);
    let is_blow =
        !named.fields().is_disjoint(Field::BodyImpulse | Field::Impulse | Field::AverageForce)
            || has_span && named.fields().is_superset(Field::Velocity | Field::VelocityAfter);
    let has_bounce = !named.fields().is_disjoint(
        Field::Restitution
            | Field::Stick
            | Field::Weld
            | Field::Friction
            | Field::ClosingSpeed
            | Field::PartingSpeed,
    );
    Side::find(|side| {
        is_blow && !has_bounce && named.of(side).is_empty() && !named.of(side.other()).is_empty()
    })
}

/// The record with the speed that a braking speed and its skid leave for the impact, where both are given.
pub fn with_braked_speeds(scenario: &Scenario<'_>) -> Result<Option<Record>> {
    let mut braked: Option<Record> = None;
    for side in SIDES {
        let key = Field::BrakingSpeed.of(side);
        let Some(speed) = scenario.number(key) else { continue };
        let Some(skid) = scenario.number(Field::BrakingSkid.of(side)) else {
            return Err(scenario.missing(
                Field::BrakingSkid.of(side),
                &format!("`{key}` needs the length of the skid before the impact"),
            ));
        };
        let left =
            speed * speed - 2.0 * scenario.record.deceleration(Part::Skid, side.into())? * skid;
        if left < 0.0 {
            return Err(key.error(
                "is too low for this skid, as the body would have stopped before the impact",
            ));
        }
        let velocity = Field::Velocity.of(side);
        if scenario
            .record
            .get(velocity)
            .is_none_or(|value| value.parts().is_subset(DIRECTIONS) && !value.parts().is_empty())
        {
            let record = braked.get_or_insert_with(|| scenario.record.clone());
            record.replace(velocity.with_part(Part::Speed), Value::Number(left.sqrt()).into());
        }
    }
    Ok(braked)
}

/// The inputs with a `?`. It is refused on a value that cannot be found.
fn marked(scenario: &Scenario<'_>) -> Result<Vec<(Input, Components)>> {
    let mut marked = Vec::new();
    if scenario.record.unknown.is_empty() {
        return Ok(marked);
    }
    for key in scenario.record.unknown.iter().filter(|key| !DERIVED.contains(key.field)) {
        match input_of(key) {
            None | Some(Input::Penetration | Input::CorrectionFactor | Input::Slop | Input::Dt) => {
                return Err(key.error("solve cannot find this value; give it, or leave it out"));
            }
            Some(input) => marked.push((input, components(scenario, key))),
        }
    }
    Ok(marked)
}

/// One number is a spin about z.
fn components(scenario: &Scenario<'_>, key: Key) -> Components {
    match scenario.record.get(key) {
        Some(Value::Vector(parts)) => AXES.map(|axis| parts.get(axis)),
        Some(&Value::Number(z)) => [None, None, Some(z)],
        _ => [None; 3],
    }
}

/// An immovable body with no velocity is at rest.
fn velocity(scenario: &Scenario<'_>, setup: &Setup, id: VelocityId) -> Result<PartialVector> {
    let record = scenario.record;
    let key = velocity_key(id);
    let named = (record.given() | record.unknown).of(key.scope);
    let is_at_rest = setup.bodies[id.side()].is_immovable()
        && named.is_disjoint(Field::Velocity | Field::VelocityAfter);
    Ok(match record.get(key) {
        Some(&Value::Number(x)) => PartialVector::known(Vector::new(x, 0.0, 0.0)),
        Some(Value::Vector(parts)) => {
            let speed = record.speed(key, parts)?;
            PartialVector::new(components(scenario, key), speed, parts.angle(), scenario.dimension)
        }
        _ if is_at_rest => PartialVector::known(Vector::zeros()),
        _ => PartialVector::unknown(scenario.dimension),
    })
}

fn totals(scenario: &Scenario<'_>) -> Result<Totals> {
    for field in [Field::Impulse, Field::AverageForce] {
        if let Some(size) = scenario.number(field).filter(|&size| size < 0.0) {
            return Err(Key::from(field).error(format!(
                "must be 0 or more, but is {}; give its size, as the velocities show its direction",
                shortest(size)
            )));
        }
    }
    let fraction_lost = scenario.number(Field::FractionLost);
    if let Some(fraction) = fraction_lost.filter(|&fraction| fraction > 1.0) {
        let found = shortest(fraction);
        return Err(Key::from(Field::FractionLost).error(format!(
            "must be at most 1, but is {found}; if you meant {found}%, write {found}%"
        )));
    }
    let force = scenario.number(Field::AverageForce);
    let span = read::span(scenario);
    let finds_span =
        !scenario.record.unknown.fields().is_disjoint(Field::Duration | Field::StoppingDistance);
    if force.is_some() && span.is_none() && !finds_span {
        return Err(scenario.missing(
            Field::Duration,
            "`average_force` needs that or `stopping_distance`, and either may be ? to find it",
        ));
    }
    Ok(Totals {
        impulse: scenario.number(Field::Impulse),
        force: force.zip(span),
        energy_lost: scenario.number(Field::EnergyLost),
        fraction_lost,
    })
}
