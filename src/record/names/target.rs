//! A name with a unit, such as `ma (g)`: where its values go, and how they are parsed.

use std::fmt;

use super::phrase::Phrase;
use crate::{
    record::fields::{
        field::{Field, Fields},
        key::Key,
    },
    value::{
        Bounds, DIRECTIONS, InputError, Kind, Part, Quantity, Result, Unit, ValueType, nearest,
        quoted, to_ascii_signs,
    },
};

/// What follows a name to make that of its standard deviation.
pub const SD: &str = "_sd";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub key: Key,
    pub value_type: ValueType,
    /// Whether it is the key's standard deviation, and not its value.
    pub is_sd: bool,
}

impl Target {
    pub fn new(key: Key, unit: Option<Unit>) -> Self {
        Self { key, value_type: ValueType { unit, ..key.value_type() }, is_sd: false }
    }

    /// The standard deviation of this value, if it has numbers.
    pub fn sd(self) -> Option<Self> {
        let kind = match self.value_type.kind {
            Kind::Number(_) | Kind::Bearing => Kind::Number(Bounds::Any),
            kind => Some(kind).filter(|kind| kind.has_unit())?,
        };
        let value_type =
            ValueType { kind, is_observed: false, is_reversed: false, ..self.value_type };
        Some(Self { value_type, is_sd: true, ..self })
    }

    /// The same, in the unit of this name.
    pub fn in_unit(&self, unit: Option<&str>) -> Result<Self> {
        let mut value = Self::with_unit(self.key, unit)?;
        value.value_type.is_reversed = self.value_type.is_reversed;
        Ok(if self.is_sd { value.sd().unwrap_or(value) } else { value })
    }

    pub fn flag(&self) -> String {
        self.key.flag() + if self.is_sd { "-sd" } else { "" }
    }

    /// Parses a name that must be of one of these fields, and may have a unit.
    pub fn parse(text: &str, fields: Fields) -> Result<Self> {
        let (name, unit) = split_unit(text);
        if let Some(sd) = without_sd(name).and_then(|stem| Self::parse(stem, fields).ok()?.sd()) {
            return sd.in_unit(unit);
        }
        let key = Key::named_among(name, fields).ok_or_else(|| {
            let names: Vec<String> = Key::all(fields).map(|key| key.to_string()).collect();
            let remedy = nearest(name, names.iter().map(String::as_str)).map_or_else(
                || "--help lists them".into(),
                |guess| format!("did you mean {guess}?"),
            );
            InputError::new(format!("{} is not a field of this command; {remedy}", quoted(name)))
        })?;
        Self::with_unit(key, unit)
    }

    pub fn with_unit(key: Key, unit: Option<&str>) -> Result<Self> {
        let unit = unit.map(to_ascii_signs);
        // `restitution (e)` only repeats the name.
        let is_unit = |unit: &&str| {
            !matches!(*unit, "" | "-" | "1")
                && Key::named(unit).map(Key::whole) != Some(key.whole())
        };
        let unit = match unit.as_deref().filter(is_unit) {
            Some(unit) if key.value_type().kind.has_unit() => unit,
            _ => return Ok(Self::new(key, None)),
        };
        // `normal (deg)` is the normal's angle.
        let is_angle = Unit::parse(unit).is_some_and(|unit| unit.quantity == Quantity::Angle);
        let key =
            if is_angle && key == Field::Normal.into() { key.with_part(Part::Angle) } else { key };
        Ok(Self::new(key, Some(Unit::of(key.quantity(), unit)?)))
    }

    /// Its part or standard deviation, if the phrase names those and nothing else.
    pub(super) fn extended(&self, phrase: &Phrase) -> Option<Self> {
        let says_more = phrase.field.is_some() || phrase.body.is_some() || phrase.moment.is_some();
        if says_more || phrase.has_surplus || phrase.part.is_none() && !phrase.is_sd {
            return None;
        }
        let target = phrase.part.map_or(Some(*self), |part| self.part(part))?;
        if phrase.is_sd { target.sd() } else { Some(target) }
    }

    /// That part of a whole vector. The vector's unit applies to the parts of its own quantity.
    pub fn part(&self, part: Part) -> Option<Self> {
        let unit =
            self.value_type.unit.filter(|unit| part.quantity(unit.quantity) == unit.quantity);
        let mut value = Self::new(self.key.checked_part(part)?, unit);
        value.value_type.is_reversed = self.value_type.is_reversed && !DIRECTIONS.contains(part);
        if self.is_sd { value.sd() } else { Some(value) }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.key, if self.is_sd { SD } else { "" })
    }
}

/// The `ma` of `ma_sd` or `ma SD`. An uncertainty has none of its own.
pub fn without_sd(name: &str) -> Option<&str> {
    let split = |name| {
        str::rsplit_once(name, ['_', '-', '.', ' '])
            .filter(|(_, end)| end.eq_ignore_ascii_case("sd"))
    };
    split(name).map(|(stem, _)| stem).filter(|stem| split(stem).is_none())
}

/// Splits `ma (g)`, `va_x [km/h]` or `ma / g` into its name and unit.
pub fn split_unit(text: &str) -> (&str, Option<&str>) {
    let text = text.trim();
    let inside = |open: [char; 2], close: [char; 2]| text.strip_suffix(close)?.split_once(open);
    let after_slash = || text.split_once(" / ").filter(|(_, unit)| Unit::parse(unit).is_some());
    match inside(['(', '（'], [')', '）'])
        .or_else(|| inside(['[', '［'], [']', '］']))
        .or_else(after_slash)
    {
        Some((name, unit)) => (name.trim(), Some(unit.trim())),
        None => (text, None),
    }
}
