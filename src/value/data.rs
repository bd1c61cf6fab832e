//! Values once they are parsed.

use std::{borrow::Cow, sync::Arc};

use compact_str::CompactString;
use enumset::EnumSet;

use super::{
    notation::Notation,
    vector::{Part, Parts},
};

/// A value, in base units.
#[derive(Clone, Debug, PartialEq)]
#[repr(u64)]
pub enum Value {
    /// In place of a vector, this is a vector in 1D; or, if it is 0, the zero vector of any size.
    Number(f64),
    Vector(Parts),
    List(Arc<[Value]>),
    Word(&'static str),
    Switch(bool),
    Text(Text),
    /// A value, and then that value with each uncertain number moved by its standard deviation. A
    /// record takes it apart.
    Measured(Arc<[Value]>),
}

/// The user's text, which is copied to the output unchanged.
#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    Plain(CompactString),
    /// A JSON value as written, without the white space between its tokens.
    Json(CompactString),
}

/// A value, and how it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed<T = Value> {
    pub value: T,
    pub notation: EnumSet<Notation>,
}

impl Value {
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The parts that a vector is given by.
    pub fn parts(&self) -> EnumSet<Part> {
        if let Self::Vector(parts) = self { parts.given() } else { EnumSet::empty() }
    }

    /// The name of a shape, and its measures unless it is a plane.
    pub fn as_shape(&self) -> Option<(&'static str, Option<&Self>)> {
        match self {
            Self::Word(name) => Some((name, None)),
            Self::List(items) => Some((items.first()?.as_shape()?.0, items.get(1))),
            _ => None,
        }
    }

    /// The numbers of a list, with nested lists and vectors flattened.
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::List(items) => items.iter().flat_map(Self::numbers).collect(),
            Self::Vector(parts) => parts.iter().map(|(_, number)| number).collect(),
            _ => self.as_number().into_iter().collect(),
        }
    }

    /// A value of geometry as JSON.
    pub fn to_json(&self) -> serde_json::Value {
        match (self, self.as_shape()) {
            (_, Some((name, None))) => name.into(),
            (_, Some((name, Some(measures)))) => serde_json::json!({ name: measures.to_json() }),
            (Self::List(items), _) => items.iter().map(Self::to_json).collect(),
            (&Self::Number(number), _) => number.into(),
            _ => self.numbers().into(),
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Parts> for Value {
    fn from(parts: Parts) -> Self {
        Self::Vector(parts)
    }
}

impl From<Value> for Parsed {
    fn from(value: Value) -> Self {
        Self { value, notation: EnumSet::empty() }
    }
}

impl Parsed {
    pub fn has_unit(&self) -> bool {
        Notation::has_unit(self.notation)
    }
}

impl Text {
    /// The text without JSON's quotes and escapes. JSON's null is empty.
    pub fn plain(&self) -> Cow<'_, str> {
        match self {
            Self::Json(json) if json == "null" => "".into(),
            Self::Json(json) if json.starts_with('"') => {
                serde_json::from_str::<String>(json).map_or(json.as_str().into(), Cow::Owned)
            }
            Self::Plain(text) | Self::Json(text) => text.as_str().into(),
        }
    }
}
