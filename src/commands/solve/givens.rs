//! Each number that a scenario gives, with its error.

use collide::{Normal, Vector, length};

use crate::{
    analysis::{
        Figure, Input, SIDES, Total, VELOCITIES, VelocityId,
        inverse::{
            given::{Facet, Given, Measure},
            knowns::{Knowns, tangents},
            problem::Problem,
        },
    },
    commands::pair::{
        inputs::{key_of, velocity_key},
        precision::Precision,
    },
    record::{FIGURES, Field, Key, Scenario},
    value::{AXES, DIRECTIONS, Kind, MAGNITUDES, Part, Parts, Value},
};

/// A body that is exactly at rest is not among them.
pub fn all(scenario: &Scenario<'_>, problem: &Problem) -> Vec<Given> {
    let knowns = &problem.knowns;
    let precision = Precision::typed(scenario.record);
    let given = |measure: Measure, value: f64, scale: f64| {
        weighed(scenario, &precision, key_of(measure.input()), (measure, value), scale)
    };
    let mut givens = Vec::new();
    for side in SIDES {
        if let Some(mass) = knowns.masses[side].filter(|mass| !mass.is_infinite()) {
            givens.push(given(Measure::Mass(side), mass.get(), mass.get()));
        }
    }
    givens.extend(velocities(scenario, knowns, &precision));
    for side in SIDES {
        let after = problem.spins_after[side];
        let scale = problem.spin_scale(side);
        for (axis, spin) in after.into_iter().enumerate() {
            givens.extend(spin.map(|spin| given(Measure::Spin(side, axis), spin, scale)));
        }
    }
    if !knowns.stick {
        if let Some(normal) = knowns.normal {
            givens.extend(across(scenario, normal, &precision));
        }
        givens.extend(knowns.restitution.map(|e| given(Measure::Restitution, e, 1.0)));
    }
    if problem.is_rough() {
        for (input, scale) in other_inputs(problem) {
            let key = key_of(input);
            let value = problem
                .setup
                .get(input)
                .filter(|_| scenario.has(key) && !problem.is_marked(input))
                .unwrap_or_default();
            for (axis, &number) in value.iter().enumerate().filter(|(_, number)| number.is_normal())
            {
                givens.push(given(
                    Measure::Input(input, axis),
                    number,
                    scale.unwrap_or(value.amax()),
                ));
            }
        }
    }
    givens.extend(&knowns.figures);
    let energy = knowns.finite_mass().map_or(1.0, |(_, mass)| mass) * knowns.speed_scale().powi(2);
    for (total, value) in knowns.totals.iter() {
        let scale = match (total, value) {
            (Total::FractionLost, _) => 1.0,
            (_, 0.0) => energy,
            _ => value.abs(),
        };
        givens.push(given(Measure::Total(total, problem.setup.contact.span), value, scale));
    }
    givens
}

/// The key's number with its error. A zero shows no digits, so `scale` stands for its size.
fn weighed(
    scenario: &Scenario<'_>,
    precision: &Precision<'_>,
    key: Key,
    (measure, value): (Measure, f64),
    scale: f64,
) -> Given {
    let is_stated = scenario.record.stated_deviation(key).is_some();
    let error = if value == 0.0 && !is_stated {
        scale * precision.roughest()
    } else {
        precision.error(key, value)
    };
    Given { measure, value, error, is_stated, scale }
}

/// The other inputs of a setup that have errors, each with the miss that counts as 100% if that is not its size.
fn other_inputs(problem: &Problem) -> Vec<(Input, Option<f64>)> {
    let mut inputs = vec![
        (Input::Friction, Some(1.0)),
        (Input::TangentialRestitution, Some(1.0)),
        (Input::Contact, None),
    ];
    for side in SIDES {
        inputs.extend([
            (Input::Spin(side), Some(problem.spin_scale(side))),
            (Input::Inertia(side), None),
        ]);
        // A shape's place only tells when it touches.
        if !problem.setup.has_shape() {
            inputs.extend([(Input::Radius(side), None), (Input::Position(side), None)]);
        }
    }
    inputs
}

/// Each number of the results that are given, beside the totals.
pub fn figures(scenario: &Scenario<'_>) -> Vec<Given> {
    let record = scenario.record;
    let mut givens = Vec::new();
    if record.given().fields().is_disjoint(FIGURES) {
        return givens;
    }
    let precision = Precision::typed(record);
    for figure in Figure::all() {
        let key = key_of(Input::Figure(figure));
        let numbers: Vec<(Option<Part>, Facet, f64)> = match record.get(key) {
            Some(&Value::Number(z)) if key.field.spec().kind == Kind::Spin => {
                vec![(None, Facet::Axis(2), z)]
            }
            Some(&Value::Number(0.0)) if figure.is_vector() => {
                (0..scenario.dimension).map(|axis| (None, Facet::Axis(axis), 0.0)).collect()
            }
            // Bodies that collide approach, whichever sign is written for that.
            Some(&Value::Number(speed)) if figure == Figure::ClosingSpeed => {
                vec![(None, Facet::Axis(0), -speed.abs())]
            }
            Some(&Value::Number(number)) => vec![(None, Facet::Axis(0), number)],
            Some(Value::Vector(parts)) => {
                let number = |(part, number): (Part, f64)| match part {
                    _ if DIRECTIONS.contains(part) => {
                        (Some(part), Facet::Angle, parts.angle().unwrap_or_default())
                    }
                    _ if MAGNITUDES.contains(part) => (Some(part), Facet::Size, number),
                    axis => (Some(part), Facet::Axis(axis as usize), number),
                };
                parts.iter().map(number).collect()
            }
            _ => continue,
        };
        let size = numbers
            .iter()
            .filter(|(_, facet, _)| *facet != Facet::Angle)
            .map(|(.., value)| value.abs())
            .fold(0.0, f64::max);
        for &(part, facet, value) in &numbers {
            let (key, measure) = (Key { part, ..key }, Measure::Figure(figure, facet));
            let scale = if measure.is_angle() {
                1.0_f64.to_degrees()
            } else if size > 0.0 {
                size
            } else {
                1.0
            };
            let given = weighed(scenario, &precision, key, (measure, value), scale);
            givens.push(Given { error: given.error.max(1e-14 * scale), ..given });
        }
    }
    givens
}

/// What the scenario calls a given.
pub fn name(scenario: &Scenario<'_>, measure: Measure) -> Key {
    let key = key_of(measure.input());
    let parts = match scenario.record.get(key) {
        Some(Value::Vector(parts)) if !parts.is_whole => parts.given(),
        _ => return key,
    };
    let part = match measure {
        Measure::Component(_, axis) => Some(AXES[axis]),
        Measure::Speed(_) => (parts & MAGNITUDES).iter().next(),
        Measure::Angle(_) => (parts & DIRECTIONS).iter().next(),
        _ => None,
    };
    Key { part, ..key }
}

fn velocities(scenario: &Scenario<'_>, knowns: &Knowns, precision: &Precision<'_>) -> Vec<Given> {
    let mut givens = Vec::new();
    for id in VELOCITIES.into_iter().filter(|&id| !knowns.is_exactly_at_rest(id)) {
        for (measure, value, error) in numbers_of_velocity(scenario, knowns, precision, id) {
            givens.push(Given {
                measure,
                value,
                error,
                is_stated: scenario.record.stated_deviation(name(scenario, measure)).is_some(),
                scale: if matches!(measure, Measure::Angle(_)) {
                    1.0_f64.to_degrees()
                } else {
                    knowns.speed_scale()
                },
            });
        }
    }
    // A zero is as exact as the finest other number, and none is finer than the arithmetic.
    let is_speed = |given: &Given| !matches!(given.measure, Measure::Angle(_));
    let errors = givens
        .iter()
        .filter(|given| is_speed(given) && given.value != 0.0)
        .map(|given| given.error);
    let finest = errors.fold(knowns.speed_scale() * precision.roughest(), f64::min);
    for given in &mut givens {
        if is_speed(given) && given.value == 0.0 && !given.is_stated {
            given.error = finest;
        }
        given.error = given.error.max(1e-14 * given.scale);
    }
    givens
}

/// Each with its value and its error.
fn numbers_of_velocity(
    scenario: &Scenario<'_>,
    knowns: &Knowns,
    precision: &Precision<'_>,
    id: VelocityId,
) -> Vec<(Measure, f64, f64)> {
    let key = velocity_key(id);
    let known = &knowns.velocities[id];
    let mut numbers = Vec::new();
    let parts = match scenario.record.get(key) {
        Some(Value::Vector(parts)) if !known.is_at_rest() => parts,
        _ => {
            for (axis, component) in known.components.into_iter().enumerate().take(knowns.dimension)
            {
                numbers.extend(
                    component.map(|x| (Measure::Component(id, axis), x, precision.error(key, x))),
                );
            }
            return numbers;
        }
    };
    for (part, written) in parts.iter() {
        let error = |value: f64| precision.error(key.with_part(part), value);
        if DIRECTIONS.contains(part) {
            // Whole degrees are as exact at 0 or 5 as at 45.
            let size = if written.fract() == 0.0 { written.abs().max(10.0) } else { written };
            numbers.push((Measure::Angle(id), parts.angle().unwrap_or_default(), error(size)));
        } else if !MAGNITUDES.contains(part) {
            numbers.push((Measure::Component(id, part as usize), written, error(written)));
        } else if let Ok(Some(speed)) = scenario.record.speed(key, parts) {
            numbers.push((Measure::Speed(id), speed, error(speed)));
        }
    }
    numbers
}

/// The given normal, as having no part across itself.
fn across(scenario: &Scenario<'_>, normal: Normal, precision: &Precision<'_>) -> Vec<Given> {
    let key = Key::from(Field::Normal);
    let parts = if let Some(Value::Vector(parts)) = scenario.record.get(key) {
        *parts
    } else {
        Parts::NONE
    };
    let size = length(&parts.cartesian());
    let error_of = |part: Part| Some(precision.error(key, parts.get(part).filter(|&x| x != 0.0)?));
    let of_angle = DIRECTIONS.iter().find_map(error_of).map(f64::to_radians);
    let of_axes = Vector::from(
        AXES.map(|axis| error_of(axis).map_or(precision.roughest(), |error| error / size)),
    );
    let given = |tangent: Vector| Given {
        measure: Measure::Across(tangent),
        value: 0.0,
        error: of_angle.unwrap_or_else(|| tangent.abs().dot(&of_axes)),
        is_stated: scenario.record.stated_deviation(key).is_some(),
        scale: 1.0,
    };
    tangents(normal, scenario.dimension).map(|tangent| given(tangent.normalize())).collect()
}
