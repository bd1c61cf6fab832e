//! What the options say about judging a result, and how they are parsed.

use std::fmt;

use collide::{Vector, length};

use super::mistakes::Mistakes;
use crate::{
    record::{Field, Key},
    value::{
        Decimal, InputError, Kind, Value, ValueType, dimensions_needed, heading, shortest,
        split_number,
    },
};

const DEFAULT_FRACTION: f64 = 1e-4;
pub const DEFAULT_TOLERANCE: Tolerance = Tolerance::Fraction(DEFAULT_FRACTION);

#[derive(Clone, Copy)]
pub struct Rules {
    pub tolerance: Tolerance,
    pub allowed: Mistakes,
    pub step: Option<f64>,
    pub gravity: Option<Gravity>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    Fraction(f64),
    /// The default fraction, and what rounding to the record's digits may add.
    Printed,
}

#[derive(Clone, Copy)]
pub struct Gravity {
    pub vector: Vector,
    /// How many components it was given with.
    pub dimension: usize,
}

impl Tolerance {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        match split_number(text) {
            Some((fraction @ 0.0..1.0, "")) => Ok(Self::Fraction(fraction)),
            Some((percent @ 0.0..100.0, "%")) => Ok(Self::Fraction(percent / 100.0)),
            _ if text.eq_ignore_ascii_case("printed") => Ok(Self::Printed),
            _ => Err("it must be from 0 to below 1; write one such as 1e-4 or 2%, or printed"),
        }
    }

    pub fn fraction(self) -> f64 {
        if let Self::Fraction(fraction) = self { fraction } else { DEFAULT_FRACTION }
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

impl Gravity {
    pub fn parse(text: &str) -> Result<Self, String> {
        let of_size = Key::from(Field::Gravity).value_type();
        let parsed = ValueType { kind: Kind::Vector, ..of_size }.exact(text, Decimal::Point);
        let gravity = match parsed.map_err(|error| with_example(&error, "0,-9.81"))?.value {
            Value::Vector(parts) => Self {
                vector: match parts.magnitude().zip(parts.angle()) {
                    Some(((_, size), angle)) => heading(angle) * size,
                    None => parts.cartesian(),
                },
                dimension: dimensions_needed(parts.given()),
            },
            other => Self { vector: Vector::x() * other.as_number().unwrap_or(0.0), dimension: 1 },
        };
        let is_finite = length(&gravity.vector).is_finite();
        is_finite.then_some(gravity).ok_or("it must be finite; write one such as 0,-9.81".into())
    }
}

pub fn parse_step(text: &str) -> Result<f64, String> {
    Key::from(Field::Dt).parse_positive(text).map_err(|error| with_example(&error, "1/60 or 16ms"))
}

/// An error keeps its cause, and gets a remedy that fits the option.
fn with_example(error: &InputError, example: &str) -> String {
    let message = error.describe(true);
    format!("{}; write one such as {example}", message.split(';').next().unwrap_or_default())
}
