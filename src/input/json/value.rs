//! One value of a JSON object, into its place in a record.

use jiter::{Jiter, JiterError, Peek};
use serde_json::Value as Json;

use super::syntax::compact;
use crate::scenario::{
    fault::{Checked, Fault, quoted},
    fields::{Kind, Part},
    names::{Target, is_same_name},
    numbers::Decimal,
    reading::Reader,
    record::{Record, Text},
    values::Value,
    vocabulary::Key,
};

/// Bad syntax ends the reading of a record. A bad value does not, and is the inner result.
pub type Syntax<T> = Result<T, JiterError>;

/// A key, and what it means.
pub struct Member {
    pub name: String,
    pub key: Checked<Key>,
}

pub struct Cursor<'t, 'r> {
    pub jiter: Jiter<'t>,
    text: &'t str,
    record: &'r mut Record,
}

impl<'t, 'r> Cursor<'t, 'r> {
    #[inline]
    pub fn new(text: &'t str, record: &'r mut Record) -> Self {
        Self { jiter: Jiter::new(text.as_bytes()), text, record }
    }

    /// Reads the next value, which stands `level` objects deep, as this member's.
    pub fn member(&mut self, member: &Member, level: usize) -> Syntax<Checked<()>> {
        let peek = self.jiter.peek()?;
        Ok(match &member.key {
            Ok(Key::Field(target)) => self.field(target, peek)?,
            Ok(Key::Other(other)) => compact(self.raw(peek)?, level)
                .and_then(|value| self.record.carry(&member.name, Text::Json(&value), *other)),
            Ok(Key::Replaced(field)) => {
                self.record.replaced.add_if(peek != Peek::Null, *field);
                self.raw(peek).map(|_| Ok(()))?
            }
            Err(fault) => self.raw(peek).map(|_| Err(fault.clone()))?,
        })
    }

    /// The next value as it is written.
    #[inline]
    pub fn raw(&mut self, peek: Peek) -> Syntax<&'t str> {
        let start = self.jiter.current_index();
        self.jiter.known_skip(peek)?;
        Ok(self.text.get(start..self.jiter.current_index()).unwrap_or_default())
    }

    #[inline]
    fn field(&mut self, target: &Target, peek: Peek) -> Syntax<Checked<()>> {
        let kind = target.field.spec().kind;
        Ok(match peek {
            Peek::Null => self.jiter.known_null().map(Ok)?,
            _ if matches!(kind, Kind::Text) => {
                compact(self.raw(peek)?, 1).and_then(|id| self.record.set_id(Text::Json(&id)))
            }
            Peek::String => match self.jiter.known_str()?.trim() {
                "" => Ok(()),
                text => self.record.set_text(target, text, Decimal::Point),
            },
            _ if matches!(kind, Kind::Choice(_) | Kind::Switch) => self.as_text(target, peek)?,
            Peek::Array => self.array(target)?,
            Peek::Object if target.part.is_none() && !kind.parts().is_empty() => {
                self.parts(target)?
            }
            Peek::Object | Peek::True | Peek::False => self.as_text(target, peek)?,
            _ => self.number(peek)?.and_then(|number| self.record.set_number(target, number)),
        })
    }

    fn as_text(&mut self, target: &Target, peek: Peek) -> Syntax<Checked<()>> {
        let text = self.raw(peek)?;
        Ok(self.record.set_text(target, text, Decimal::Point))
    }

    #[inline]
    fn number(&mut self, peek: Peek) -> Syntax<Checked<f64>> {
        let number = self.jiter.known_float(peek)?;
        Ok(if number.is_finite() { Ok(number) } else { Err(collide::Error::Overflow.into()) })
    }

    /// `[5, 0]`, `["3 km/h", null]`, or the rows of a tensor.
    #[inline]
    fn array(&mut self, target: &Target) -> Syntax<Checked<()>> {
        let start = self.jiter.current_index();
        let (mut numbers, mut count) = ([0.0; 3], 0);
        let mut next = self.jiter.known_array()?;
        while let Some(peek) = next {
            let is_plain = !matches!(
                peek,
                Peek::String | Peek::Null | Peek::Array | Peek::Object | Peek::True | Peek::False
            );
            if !is_plain || count == numbers.len() {
                return self.unusual_array(target, start, peek);
            }
            numbers[count] = self.jiter.known_float(peek)?;
            count += 1;
            next = self.jiter.array_step()?;
        }
        if !numbers.iter().all(|number| number.is_finite()) {
            return Ok(Err(collide::Error::Overflow.into()));
        }
        Ok(self.record.set_numbers(target, &mut numbers[..count]))
    }

    /// Finishes an array that began at `start` and has come to `peek`, and reads it as a whole.
    fn unusual_array(&mut self, target: &Target, start: usize, peek: Peek) -> Syntax<Checked<()>> {
        let mut next = Some(peek);
        while let Some(peek) = next {
            self.jiter.known_skip(peek)?;
            next = self.jiter.array_step()?;
        }
        let text = self.text.get(start..self.jiter.current_index()).unwrap_or_default();
        let mut read = || {
            let unfit = || {
                Fault::new(format!(
                    "{} is no list of numbers; write one such as [5, 0]",
                    quoted(text)
                ))
            };
            let mut items: Vec<Json> = serde_json::from_str(text).map_err(|_| unfit())?;
            if target.field.spec().kind == Kind::Inertia
                && items.iter().all(|row| matches!(row, Json::Array(row) if row.len() == 3))
                && items.len() == 3
            {
                items = items.iter().filter_map(Json::as_array).flatten().cloned().collect();
            }
            let mut reader = Reader::new(target, Decimal::Point);
            let number = |item: &Json| match item {
                Json::Null
                    if target.part.is_none()
                        && target.field.spec().kind == Kind::Vector
                        && items.len() <= 3 =>
                {
                    Ok(None)
                }
                Json::String(text) => reader.number(text).map(Some),
                _ => item.as_f64().map(|number| Some(reader.bare(number))).ok_or_else(unfit),
            };
            let numbers = items.iter().map(number).collect::<Checked<Vec<_>>>()?;
            if let Some(numbers) = numbers.iter().copied().collect::<Option<Vec<_>>>() {
                return self.record.set(target, reader.assemble(&numbers)?, reader.notation);
            }
            // A null is a component that `solve` is to find.
            self.record.room = self.record.room.max(numbers.len());
            let mut known = Part::AXES
                .into_iter()
                .zip(numbers)
                .filter_map(|(axis, number)| Some((axis, number?)));
            known.try_for_each(|(axis, number)| {
                self.record.set(
                    &Target { part: Some(axis), ..*target },
                    Value::Number(number),
                    reader.notation,
                )
            })
        };
        Ok(read())
    }

    /// `{"x": 5, "y": 0}` or `{"speed": 12, "angle": 60}`.
    fn parts(&mut self, target: &Target) -> Syntax<Checked<()>> {
        let parts = target.field.spec().kind.parts();
        let part = |name: &str| {
            let unknown = || {
                Fault::new(format!(
                    "{} is no part of it; use x, y and z, or speed and angle",
                    quoted(name)
                ))
            };
            parts.iter().copied().find(|part| is_same_name(part.name(), name)).ok_or_else(unknown)
        };
        let mut outcome = Ok(());
        let mut next = self.jiter.known_object()?.map(part);
        while let Some(named) = next {
            let peek = self.jiter.peek()?;
            let read = match named {
                Ok(part) => self.field(
                    &Target {
                        part: Some(part),
                        unit: target.unit.filter(|_| part != Part::Angle),
                        ..*target
                    },
                    peek,
                )?,
                Err(fault) => self.raw(peek).map(|_| Err(fault))?,
            };
            outcome = outcome.and(read);
            next = self.jiter.next_key()?.map(part);
        }
        Ok(outcome)
    }
}
