//! Values that are given in another way: a mass by its inverse, a coefficient by each body's own.

use super::{
    choice::COMBINE_RULES,
    field::{Field, STAND_INS},
    key::{BODIES, Key},
    store::Record,
    warning::{Warning, Warnings},
};
use crate::value::{InputError, Notation, Parsed, Result, Value, listed};

/// Sets the fields that the record's stand-ins give, so that no command has to know of them.
#[cold]
pub fn derive(record: &mut Record) -> Result<Warnings> {
    let given = record.given();
    for stand_in in given.iter() {
        if let Some(key) = stand_in.stands_for().filter(|&key| given.has(key)) {
            return Err(format!("`{stand_in}` and `{key}` give the same value; keep one").into());
        }
    }
    if let Some(key) = record.written(Notation::Unknown).find(|key| STAND_INS.contains(key.field)) {
        let whole = key.stands_for().unwrap_or(key);
        return Err(key.error(format!("cannot be an unknown; mark `{whole}` with ? in its place")));
    }
    for body in BODIES {
        let inverse = record.parsed(Field::InverseMass.of(body));
        // A negative one is left for validation to refuse, under its own name.
        if let Some(&Parsed { value: Value::Number(inverse @ 0.0..), notation }) = inverse {
            let value = Value::Number(inverse.abs().recip());
            record.replace(Field::Mass.of(body), Parsed { value, notation });
        }
    }
    let mut warnings = Warnings::empty();
    for rule in STAND_INS {
        if let Some((each, whole)) = rule.combines().zip(rule.stands_for()) {
            match combined(record, rule.into(), BODIES.map(|body| each.of(body)))? {
                Some(number) => record.replace(whole.into(), Value::Number(number).into()),
                None => warnings |= Warning::CombineIgnored.when(given.has(rule)),
            }
        }
    }
    Ok(warnings)
}

fn combined(record: &Record, rule: Key, [a, b]: [Key; 2]) -> Result<Option<f64>> {
    let lacks = |given: Key, missing: Key| {
        InputError::new(format!("`{given}` is given without `{missing}`; give one for each body"))
    };
    match ([a, b].map(|key| record.get(key).and_then(Value::as_number)), record.get(rule)) {
        ([None, None], _) => Ok(None),
        ([Some(_), None], _) => Err(lacks(a, b)),
        ([None, Some(_)], _) => Err(lacks(b, a)),
        ([Some(a), Some(b)], Some(Value::Word(word))) => {
            Ok(Some(COMBINE_RULES.meaning(Some(word))(a, b)))
        }
        ([Some(a), Some(b)], _) if COMBINE_RULES.meanings().all(|rule| rule(a, b) == a) => {
            Ok(Some(a))
        }
        _ => Err(InputError::new(format!(
            "`{rule}` is missing, and engines differ in how they combine `{a}` and `{b}`; set {} to {}",
            rule.flag(),
            listed(COMBINE_RULES.words, "or")
        ))),
    }
}
