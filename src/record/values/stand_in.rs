//! Values that are given in another way: a mass by its inverse, a coefficient by each body's own.

use collide::nalgebra::Matrix3;

use super::{
    repeats::{numbers_agree, values_agree},
    store::Record,
};
use crate::{
    analysis::{Warning, Warnings},
    record::fields::{
        bounds::{is_within, out_of_bounds},
        choice::COMBINE_RULES,
        field::{Field, STAND_INS},
        key::{BODIES, Key, SCOPES, Scope},
    },
    value::{BALL, Bounds, InputError, Notation, Parsed, Result, Value, listed},
};

const INFINITY: Value = Value::Number(f64::INFINITY);

/// Sets the fields that the record's stand-ins give, so that no command has to know of them.
#[cold]
pub fn derive(record: &mut Record) -> Result<Warnings> {
    if let Some(key) = record.written(Notation::Unknown).find(|key| STAND_INS.contains(key.field)) {
        let whole = key.stands_for().unwrap_or(key);
        return Err(key.error(format!("cannot be an unknown; mark `{whole}` with ? in its place")));
    }
    if record.given().fields().is_superset(Field::Duration | Field::StoppingDistance) {
        return Err("`stopping_distance` and `duration` give the same value; keep one".into());
    }
    for scope in SCOPES {
        derive_for_body(record, scope)?;
    }
    let mut warnings = Warnings::empty();
    for rule in [Field::RestitutionCombine, Field::FrictionCombine] {
        warnings |= combine(record, rule)?;
    }
    Ok(warnings)
}

/// Likewise for a ball of a scene, which keeps only the fields that its stand-ins give.
pub fn derive_for_ball(ball: &mut Record) -> Result<()> {
    let shape = Field::Shape.of(Scope::Scenario);
    derive(ball)?;
    if let Some(Parsed { value, notation }) = ball.take(shape) {
        let Some((BALL, Some(radius))) = value.as_shape() else {
            return Err(shape.error(
                "a scene has only balls; give its radius, or use resolve for other shapes",
            ));
        };
        give(
            ball,
            shape,
            Field::Radius.of(shape.scope),
            Parsed { value: radius.clone(), notation },
        )?;
    }
    for field in STAND_INS {
        ball.take(field.of(Scope::Scenario));
    }
    Ok(())
}

fn derive_for_body(record: &mut Record, body: Scope) -> Result<()> {
    for field in [Field::Diameter, Field::InverseMass, Field::InverseInertia] {
        let stand_in = field.of(body);
        let (Some(key), Some(parsed)) = (stand_in.stands_for(), record.parsed(stand_in)) else {
            continue;
        };
        let is_out = |number: &f64| !is_within(Bounds::NotNegative, *number, false);
        if let Some(number) = parsed.value.as_number().filter(is_out) {
            return Err(out_of_bounds(stand_in, Bounds::NotNegative, number));
        }
        let value = match parsed.value {
            Value::Number(diameter) if field == Field::Diameter => Value::Number(diameter / 2.0),
            ref value => inverse(value)
                .ok_or_else(|| stand_in.error("this has no inverse; give the inertia itself"))?,
        };
        let notation = parsed.notation;
        // Engines store 0 for both the mass of an immovable body and its inverse.
        if value == INFINITY && record.get(key) == Some(&Value::Number(0.0)) {
            record.take(key);
        }
        give(record, stand_in, key, Parsed { value, notation })?;
    }
    // Engines keep the mass of a static body, but do not use it.
    if record.get(Field::Static.of(body)) == Some(&Value::Switch(true)) {
        record.replace(Field::Mass.of(body), INFINITY.into());
        if record.given().has(Field::Inertia.of(body)) {
            record.replace(Field::Inertia.of(body), INFINITY.into());
        }
    }
    // A ball without a size adds nothing to the radius beside it.
    let shape = Field::Shape.of(body);
    if record.get(shape) == Some(&Value::Word(BALL)) {
        if !record.given().has(Field::Radius.of(body)) {
            return Err(shape.error(
                "a ball takes its radius, as in ball 0.5; in a shell, quote the whole shape",
            ));
        }
        record.take(shape);
    }
    Ok(())
}

/// Of a number, of three moments or of a tensor. That of zeros is infinite.
fn inverse(value: &Value) -> Option<Value> {
    let numbers = value.numbers();
    let list = |numbers: &[f64]| Value::List(numbers.iter().copied().map(Value::Number).collect());
    match numbers[..] {
        [_, ..] if numbers.iter().all(|&number| number == 0.0) => Some(INFINITY),
        [number] => Some(Value::Number(number.recip())),
        [x, y, z] => Some(list(&[x, y, z].map(f64::recip))),
        _ if numbers.len() == 9 => {
            let tensor = Matrix3::from_column_slice(&numbers).try_inverse()?;
            Some(Value::List(tensor.as_slice().chunks(3).map(list).collect()))
        }
        _ => None,
    }
}

/// Sets the key, unless it has a value. That must then be the same.
fn give(record: &mut Record, stand_in: Key, key: Key, parsed: Parsed) -> Result<()> {
    match record.get(key) {
        None => record.replace(key, parsed),
        Some(own) if values_agree(own, &parsed.value) => {}
        Some(_) => return Err(disagreement(&format!("`{stand_in}`"), key)),
    }
    Ok(())
}

fn disagreement(stand_ins: &str, key: Key) -> InputError {
    InputError::new(format!(
        "`{key}` disagrees with {stand_ins}; keep one, or name the other in --ignore"
    ))
}

fn combine(record: &mut Record, rule: Field) -> Result<Warnings> {
    let (Some(each), Some(whole)) = (rule.combines(), rule.stands_for()) else {
        return Ok(Warnings::empty());
    };
    let [key_a, key_b] = BODIES.map(|body| each.of(body));
    let lacks = |given: Key, missing: Key| {
        InputError::new(format!("`{given}` is given without `{missing}`; give one for each body"))
    };
    let number = |key: Key| record.get(key).and_then(Value::as_number);
    let (a, b) = match (number(key_a), number(key_b)) {
        (None, None) => return Ok(Warning::CombineIgnored.when(record.given().has(rule))),
        (Some(_), None) => return Err(lacks(key_a, key_b)),
        (None, Some(_)) => return Err(lacks(key_b, key_a)),
        (Some(a), Some(b)) => (a, b),
    };
    let possible: Vec<f64> = match record.get(rule) {
        Some(Value::Word(word)) => vec![COMBINE_RULES.meaning(Some(word))(a, b)],
        _ => COMBINE_RULES.meanings().map(|rule| rule(a, b)).collect(),
    };
    if let Some(given) = number(whole.into()) {
        if !possible.iter().any(|&combined| numbers_agree(combined, given)) {
            return Err(disagreement(&format!("`{key_a}` and `{key_b}`"), whole.into()));
        }
    } else if possible.iter().all(|&combined| combined == possible[0]) {
        record.replace(whole.into(), Value::Number(possible[0]).into());
    } else {
        let rule = Key::from(rule);
        return Err(InputError::new(format!(
            "`{rule}` is missing, and engines differ in how they combine `{key_a}` and `{key_b}`; set {} to {}",
            rule.flag(),
            listed(COMBINE_RULES.words, "or")
        )));
    }
    Ok(Warnings::empty())
}
