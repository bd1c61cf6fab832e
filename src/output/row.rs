//! One scenario with its report, as the values of columns.

use std::borrow::Cow;

use collide::{Vector, length};

use super::selection::{Column, Source};
use crate::{
    jobs::{Report, results::Cell},
    scenario::{
        fields::{Field, Kind, Part, SHAPES},
        names::is_same_name,
        record::{Record, Text},
        values::{Value, angle_of, heading},
        vocabulary::Other,
    },
};

pub struct Row<'a> {
    pub record: &'a Record,
    pub dimension: usize,
    pub report: &'a Report<'a>,
    pub line: Option<u64>,
}

/// A scenario that has no result.
pub struct Failure<'a> {
    pub record: &'a Record,
    pub line: Option<u64>,
    pub message: &'a str,
}

pub enum Numbers {
    One(f64),
    Two([f64; 2]),
    Three([f64; 3]),
}

impl<'a> Row<'a> {
    /// A column's value if it is a whole result whose numbers are written as they are, which
    /// is nearly all that a large batch writes.
    #[inline(always)]
    pub fn plain_numbers(&self, column: &Column) -> Option<Numbers> {
        match (self.report.get(column.plain_result?)?, self.dimension) {
            (Cell::Number(value), _) => Some(Numbers::One(value)),
            (Cell::Vector(vector), 2) => Some(Numbers::Two([vector.x, vector.y])),
            (Cell::Vector(vector), 3) => Some(Numbers::Three(vector.into())),
            _ => None,
        }
    }

    #[inline(never)]
    pub fn cell(&self, column: &Column) -> Option<Cell<'a>> {
        match column.source {
            Source::Result(output) => part_of(self.report.get(output)?, column.part),
            Source::Warnings => Some(self.report.warnings())
                .filter(|warnings| !warnings.is_empty())
                .map(Cell::Warnings),
            Source::Error | Source::AllCarried => None,
            _ => input_cell(self.record, self.line, column),
        }
    }
}

impl<'a> Failure<'a> {
    /// What tells the user which scenario it was, and why it failed.
    pub fn cell(&self, column: &Column) -> Option<Cell<'a>> {
        match column.source {
            Source::Error => Some(Cell::Text(Text::Plain(self.message))),
            Source::Given(field) if field != Field::Id && !column.is_swept => None,
            _ => input_cell(self.record, self.line, column),
        }
    }
}

#[inline]
fn input_cell<'a>(record: &'a Record, line: Option<u64>, column: &Column) -> Option<Cell<'a>> {
    match column.source {
        Source::Given(Field::Id) => record.id().map(Cell::Text),
        Source::Given(field) => given(record, field, column.part),
        Source::Carried => carried(record)
            .find(|(name, _)| is_same_name(name, &column.name))
            .map(|(_, text)| Cell::Text(text)),
        Source::Line => line.map(Cell::Count),
        _ => None,
    }
}

/// A scenario's field as a result would show it.
#[inline]
pub fn given(record: &Record, field: Field, part: Option<Part>) -> Option<Cell<'_>> {
    if !record.given().has(field) {
        return None;
    }
    let whole = match (field.spec().kind, record.get(field)?) {
        (Kind::Inertia, Value::Vector(_)) | (_, Value::Tensor(_)) => {
            Cell::Moments(record.values.moments(field))
        }
        (_, Value::Vector(parts)) => {
            match (part.and_then(|part| parts.get(part)), parts.get(Part::Angle)) {
                (Some(number), _) => return Some(Cell::Number(number)),
                (None, Some(angle)) => {
                    Cell::Vector(heading(angle) * parts.get(Part::Speed).unwrap_or(1.0))
                }
                (None, None) => Cell::Vector(parts.cartesian()),
            }
        }
        (Kind::Vector, Value::Number(x)) => Cell::Vector(Vector::x() * x),
        (Kind::Spin, Value::Number(z)) => Cell::Vector(Vector::z() * z),
        (_, Value::Number(number)) => Cell::Number(number),

        (Kind::Switch, Value::Word(index)) => Cell::Switch(index == 1),
        (Kind::Choice(words), Value::Word(index)) => Cell::Word(words[index]),
        (_, Value::Word(index)) => Cell::Word(SHAPES[index].0),
    };
    part_of(whole, part)
}

#[inline(always)]
fn part_of(whole: Cell<'_>, part: Option<Part>) -> Option<Cell<'_>> {
    let (Some(part), Cell::Vector(vector)) = (part, whole) else { return Some(whole) };
    Some(Cell::Number(match part {
        Part::Speed => length(&vector),
        Part::Angle => angle_of(&vector),
        axis => vector[axis as usize],
    }))
}

/// The name that one of the user's own keys is written under, given all of their names.
#[inline]
pub fn carried_name<'a>(
    name: &'a str,
    other: Other,
    all: impl Iterator<Item = &'a str> + Clone,
) -> Cow<'a, str> {
    let mut written = Cow::Borrowed(name);
    while other.collides && (written == name || all.clone().any(|taken| taken == written)) {
        written = format!("input_{written}").into();
    }
    written
}

/// The user's own values, under the names that they are written with.
#[inline]
pub fn carried(record: &Record) -> impl Iterator<Item = (Cow<'_, str>, Text<'_>)> {
    let names = record.carried().map(|(name, ..)| name);
    record
        .carried()
        .map(move |(name, text, other)| (carried_name(name, other, names.clone()), text))
}

/// The user's text without JSON's quotes and escapes. JSON's null is no text.
#[inline]
pub fn plain(text: Text<'_>) -> Cow<'_, str> {
    match text {
        Text::Json("null") => "".into(),
        Text::Json(json) if json.starts_with('"') && json.contains('\\') => {
            serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned)
        }
        Text::Json(json) => json
            .strip_prefix('"')
            .and_then(|inside| inside.strip_suffix('"'))
            .unwrap_or(json)
            .into(),
        Text::Plain(text) => text.into(),
    }
}
