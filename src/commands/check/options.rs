//! Reading the values of `check`'s own options.

use std::fmt;

use collide::{Vector, length};

use crate::{
    analysis::{
        audit::rules::{Gravity, Tolerance},
        heading,
    },
    record::{Field, Key},
    value::{
        Decimal, InputError, Kind, Parsed, Value, ValueType, dimensions_needed, shortest,
        split_number,
    },
};

pub fn parse_tolerance(text: &str) -> Result<Tolerance, &'static str> {
    match split_number(text) {
        Some((fraction @ 0.0..1.0, "")) => Ok(Tolerance::Fraction(fraction)),
        Some((percent @ 0.0..100.0, "%")) => Ok(Tolerance::Fraction(percent / 100.0)),
        _ if text.eq_ignore_ascii_case("printed") => Ok(Tolerance::Printed),
        _ => Err("it must be from 0 to below 1; write one such as 1e-4 or 2%, or printed"),
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fraction(fraction) => f.write_str(&shortest(fraction)),
            Self::Printed => f.write_str("printed"),
        }
    }
}

pub fn parse_gravity(text: &str) -> Result<Parsed<Gravity>, String> {
    let of_size = Key::from(Field::Gravity).value_type();
    let parsed = ValueType { kind: Kind::Vector, ..of_size }.exact(text, Decimal::Point);
    let Parsed { value, notation } = parsed.map_err(|error| with_example(error, "0,-9.81"))?;
    let gravity = match value {
        Value::Vector(parts) => Gravity {
            vector: match parts.magnitude().zip(parts.angle()) {
                Some(((_, size), angle)) => heading(angle) * size,
                None => parts.cartesian(),
            },
            dimension: dimensions_needed(parts.given()),
        },
        other => Gravity { vector: Vector::x() * other.as_number().unwrap_or(0.0), dimension: 1 },
    };
    if length(&gravity.vector).is_finite() {
        Ok(Parsed { value: gravity, notation })
    } else {
        Err("it must be finite; write one such as 0,-9.81".into())
    }
}

pub fn parse_step(text: &str) -> Result<Parsed<f64>, String> {
    Key::from(Field::Dt).parse_positive(text).map_err(|error| with_example(error, "1/60 or 16ms"))
}

fn with_example(error: InputError, example: &str) -> String {
    error.with_advice(&format!("This option takes one such as {example}")).describe(true)
}
