//! A value that several names give. That is an error, unless they agree.

use collide::{Vector, length};

use super::store::Record;
use crate::{
    analysis::heading,
    record::fields::key::{Key, SCOPES},
    value::{CARTESIAN, DIRECTIONS, InputError, Kind, Parsed, Part, Parts, Result, Value},
};

/// Numbers agree to this share of their size, which allows for six digits and single precision.
const TOLERANCE: f64 = 1e-5;

pub fn numbers_agree(first: f64, second: f64) -> bool {
    first == second || (first - second).abs() <= TOLERANCE * first.abs().min(second.abs())
}

pub fn values_agree(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (&Value::Number(first), &Value::Number(second)) => numbers_agree(first, second),
        (Value::List(first), Value::List(second)) => {
            first.len() == second.len()
                && first.iter().zip(second.iter()).all(|(x, y)| values_agree(x, y))
        }
        (Value::Text(first), Value::Text(second)) => first.plain() == second.plain(),
        (Value::Vector(_), _) | (_, Value::Vector(_)) => {
            let vectors = as_vector(first, Kind::Vector).zip(as_vector(second, Kind::Vector));
            vectors.is_some_and(|(first, second)| {
                length(&(first - second)) <= TOLERANCE * length(&first)
            })
        }
        _ => first == second,
    }
}

impl Record {
    /// Takes a value for a key that has one already.
    #[cold]
    pub fn set_again(&mut self, key: Key, new: Parsed) -> Result<()> {
        let old = self.slot(key).clone();
        if let Some(parts) = speed_with_direction(key, &old.value, &new.value) {
            *self.slot(key) = Parsed { value: parts.into(), notation: old.notation | new.notation };
            return Ok(());
        }
        let agrees = match (&old.value, key.part) {
            (_, Some(_)) => {
                new.value.as_number().is_some_and(|number| self.has_part(&old.value, key, number))
            }
            (Value::Vector(parts), None) if !parts.is_whole => {
                let agrees = parts
                    .iter()
                    .all(|(part, number)| self.has_part(&new.value, key.with_part(part), number));
                if agrees {
                    *self.slot(key) = new;
                }
                agrees
            }
            (_, None) => values_agree(&old.value, &new.value),
        };
        if agrees { Ok(()) } else { Err(disagreement(key, &old.value)) }
    }

    /// Drops the speed and the direction of a vector whose components give the same. Returns
    /// whether there was any such.
    #[cold]
    pub fn drop_repeated_parts(&mut self) -> bool {
        let mut has_any = false;
        for scope in SCOPES {
            for key in self.given().of(scope).iter().map(|field| field.of(scope)) {
                let Some(&Value::Vector(parts)) = self.get(key) else { continue };
                let repeated = parts.given() - CARTESIAN;
                let mut components = parts;
                components.remove(repeated);
                let agrees =
                    |(part, number)| self.has_part(&components.into(), key.with_part(part), number);
                if !repeated.is_empty() && parts.iter().all(agrees) {
                    self.slot(key).value = components.into();
                    has_any = true;
                }
            }
        }
        has_any
    }

    /// Whether the key's part of a vector is this number.
    fn has_part(&self, value: &Value, key: Key, number: f64) -> bool {
        let Some(part) = key.part else { return false };
        if let Value::Vector(parts) = value
            && let Some(own) = parts.get(part)
        {
            return numbers_agree(own, number);
        }
        let Some(vector) = as_vector(value, key.field.spec().kind) else { return false };
        let Some(own) = part.of(&vector, || self.deceleration(part, key.scope).ok()) else {
            return false;
        };
        if DIRECTIONS.contains(part) {
            vector == Vector::zeros() || length(&(heading(own) - heading(number))) <= TOLERANCE
        } else if CARTESIAN.contains(part) {
            (own - number).abs() <= TOLERANCE * length(&vector)
        } else {
            numbers_agree(own, number)
        }
    }
}

/// Beside a direction, a vector's plain number is its size: `va` of 5 with `va_angle` of 30.
fn speed_with_direction(key: Key, old: &Value, new: &Value) -> Option<Parts> {
    let (speed, mut parts) = match (old, key.part, new) {
        (&Value::Number(speed), Some(part), &Value::Number(degrees)) => {
            let mut parts = Parts::NONE;
            parts.set(part, degrees);
            (speed, parts)
        }
        (&Value::Vector(parts), None, &Value::Number(speed)) if !parts.is_whole => (speed, parts),
        _ => return None,
    };
    if speed < 0.0 || !parts.given().is_subset(DIRECTIONS) {
        return None;
    }
    parts.set(Part::Speed, speed);
    Some(parts)
}

/// The vector, if the value has all of it.
fn as_vector(value: &Value, kind: Kind) -> Option<Vector> {
    match value {
        &Value::Number(z) if kind == Kind::Spin => Some(Vector::z() * z),
        &Value::Number(x) => Some(Vector::x() * x),
        Value::Vector(parts) if !parts.given().is_subset(CARTESIAN) => {
            Some(heading(parts.angle()?) * parts.get(Part::Speed)?)
        }
        Value::Vector(parts) if parts.is_whole || parts.given().is_superset(Part::X | Part::Y) => {
            Some(parts.cartesian())
        }
        _ => None,
    }
}

fn disagreement(key: Key, old: &Value) -> InputError {
    let is_same_key = key.part.is_none_or(|part| old.parts().contains(part));
    let cause = if is_same_key {
        format!("`{key}` is given twice, with different values")
    } else {
        format!("`{key}` disagrees with the value that `{}` has already", key.whole())
    };
    InputError::new(format!("{cause}; keep one")).about_a_repeat()
}
