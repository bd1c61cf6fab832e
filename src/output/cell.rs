//! One value of an output row.

use std::{borrow::Cow, rc::Rc};

use collide::Vector;

use crate::{
    analysis::heading,
    record::{Element, Key, Record, Scope},
    value::{Bounds, CARTESIAN, Kind, Parsed, Part, QUATERNION, Quantity, Text, Value},
};

/// Numbers are in base units.
#[derive(Clone, Debug)]
#[repr(u64)]
pub enum Cell<'a> {
    Number(f64),
    Vector(Vector),
    /// One number in 2D, and a vector in 3D.
    Spin(Vector),
    Word(&'a str),
    Switch(bool),
    Count(u64),
    Text(&'a Text),
    List(Rc<[Cell<'a>]>),
    Object(Rc<[Member<'a>]>),
    /// An object whose values are all in the column's own unit.
    Keyed(Rc<[(&'static str, Cell<'a>)]>),
}

#[derive(Clone, Debug)]
pub struct Member<'a> {
    pub name: Cow<'static, str>,
    pub quantity: Quantity,
    pub cell: Cell<'a>,
}

impl<'a> Cell<'a> {
    pub fn words(words: impl IntoIterator<Item = &'a str>) -> Self {
        Self::List(words.into_iter().map(Self::Word).collect())
    }

    /// A value of the scenario, in the form that a result would have.
    pub fn given(record: &'a Record, key: Key) -> Option<Self> {
        let value = record.get(key)?;
        if let Value::Text(text) = value {
            return Some(Self::Text(text));
        }
        if key.field.element_noun().is_some() {
            let own = record.elements.iter().filter(|element| element.list == key.field);
            return Some(Self::List(own.map(|element| Self::element(element, record)).collect()));
        }
        if let (Value::Vector(parts), Some(part)) = (value, key.part)
            && let Some(number) = parts.get(part)
        {
            return Some(Self::Number(number));
        }
        Self::whole(value, key, record)?.part(key.part, record, key.scope)
    }

    fn whole(value: &'a Value, key: Key, record: &Record) -> Option<Self> {
        Some(match value {
            Value::Vector(parts) if !parts.given().is_subset(CARTESIAN) => {
                let speed = record.speed(key, parts).ok()?.unwrap_or(1.0);
                Self::Vector(heading(parts.angle().unwrap_or(0.0)) * speed)
            }
            _ => Self::from_value(value, key.field.spec().kind),
        })
    }

    fn element(element: &'a Element, record: &Record) -> Self {
        let member = |(key, parsed): &'a (Key, Parsed)| {
            let cell = Self::whole(&parsed.value, *key, record)?;
            Some(Member { name: key.to_string().into(), quantity: key.quantity(), cell })
        };
        Self::Object(element.entries.iter().filter_map(member).collect())
    }

    pub fn from_value(value: &'a Value, kind: Kind) -> Self {
        if let Some((name, Some(measures))) = value.as_shape() {
            return Self::Keyed([(name, Self::from_value(measures, Kind::Points))].into());
        }
        match (value, kind) {
            (_, Kind::Orientation) => Self::Keyed(
                QUATERNION.into_iter().zip(value.numbers().into_iter().map(Self::Number)).collect(),
            ),
            (&Value::Number(count), Kind::Number(Bounds::Count)) if count < 2f64.powi(64) => {
                Self::Count(count as u64)
            }
            (&Value::Number(x), Kind::Vector) => Self::Vector(Vector::x() * x),
            (&Value::Number(z), Kind::Spin) => Self::Spin(Vector::z() * z),
            (&Value::Number(number), _) => Self::Number(number),
            (Value::Vector(parts), Kind::Spin) => Self::Spin(parts.cartesian()),
            (Value::Vector(parts), _) => Self::Vector(parts.cartesian()),
            (Value::List(items) | Value::Measured(items), _) => {
                Self::List(items.iter().map(|item| Self::from_value(item, kind)).collect())
            }
            (Value::Word(word), _) => Self::Word(word),
            (Value::Switch(on), _) => Self::Switch(*on),
            (Value::Text(text), _) => Self::Text(text),
        }
    }

    /// Every number in it.
    pub fn numbers(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        self.map(&mut |number| {
            numbers.push(number);
            number
        });
        numbers
    }

    /// A cell of the same shape, with each number changed.
    pub fn map(&self, change: &mut impl FnMut(f64) -> f64) -> Self {
        match self {
            Self::Number(number) => Self::Number(change(*number)),
            Self::Vector(vector) => Self::Vector(vector.map(change)),
            Self::Spin(spin) => Self::Spin(spin.map(change)),
            Self::List(items) => Self::List(items.iter().map(|item| item.map(change)).collect()),
            Self::Keyed(entries) => {
                Self::Keyed(entries.iter().map(|(key, item)| (*key, item.map(change))).collect())
            }
            Self::Object(members) => {
                let changed = |member: &Member<'a>| Member {
                    cell: member.cell.map(change),
                    ..member.clone()
                };
                Self::Object(members.iter().map(changed).collect())
            }
            Self::Word(_) | Self::Switch(_) | Self::Count(_) | Self::Text(_) => self.clone(),
        }
    }

    /// That part of a vector or spin, or with `None` the whole. The record has what slows `body`.
    pub fn part(self, part: Option<Part>, record: &Record, body: Scope) -> Option<Self> {
        match (part, &self) {
            (Some(part), Self::Vector(vector) | Self::Spin(vector)) => {
                part.of(vector, || record.deceleration(part, body).ok()).map(Self::Number)
            }
            _ => Some(self),
        }
    }
}
