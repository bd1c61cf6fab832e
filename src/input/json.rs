//! One JSON object to a record.

use std::collections::HashMap;

use jiter::{Jiter, JiterError, Peek};

use super::json_syntax::{compact, explain};
use crate::scenario::{
    fault::{Checked, Fault, quoted},
    fields::{Kind, Part},
    names::{Key, Other, Target, Vocabulary, is_same_name},
    numbers::Decimal,
    record::{Record, Text},
    units::Unit,
    values::Reader,
};

/// Bounds on the memory for remembered keys.
const MOST_KEYS: usize = 1024;
const LONGEST_KEY: usize = 256;

type Syntax<T> = Result<T, JiterError>;

struct Entry {
    written: Box<[u8]>,
    name: String,
    key: Checked<Key>,
    /// The entry that came next last time. Records mostly repeat their keys in order, so one
    /// comparison does the work of a hash.
    follower: usize,
}

pub struct JsonReader<'a> {
    vocabulary: &'a Vocabulary,
    /// The first stands for the start of a record.
    entries: Vec<Entry>,
    by_key: HashMap<Box<[u8]>, usize>,
    last: usize,
}

/// One record's reading. A bad value does not stop it, but bad syntax does.
struct Pass<'t, 'r> {
    jiter: Jiter<'t>,
    text: &'t str,
    record: &'r mut Record,
    first_fault: Option<Fault>,
    units: Option<&'t str>,
}

impl<'a> JsonReader<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let start = Entry {
            written: Box::default(),
            name: String::new(),
            key: vocabulary.key(""),
            follower: 0,
        };
        Self { vocabulary, entries: vec![start], by_key: HashMap::new(), last: 0 }
    }

    #[inline]
    pub fn read(&mut self, text: &str, line: u64, record: &mut Record) -> Checked<()> {
        let mut pass = Pass {
            jiter: Jiter::new(text.as_bytes()),
            text,
            record,
            first_fault: None,
            units: None,
        };
        self.last = 0;
        self.object(&mut pass, None)
            .and_then(|()| pass.jiter.finish())
            .map_err(|error| explain(&error, text, line))?;
        match (pass.first_fault, pass.units) {
            (Some(fault), _) => Err(fault),
            (None, Some(units)) => {
                self.apply_units(units, record).map_err(|fault| fault.placed("units"))
            }
            (None, None) => Ok(()),
        }
    }

    /// The scenario's keys, or with `body` those of the object nested under that key.
    fn object(&mut self, pass: &mut Pass<'_, '_>, body: Option<&str>) -> Syntax<()> {
        let mut next = pass.jiter.next_object_bytes()?.map(|key| self.look_up(body, key));
        while let Some(index) = next {
            let peek = pass.jiter.peek()?;
            let Entry { name, key, .. } = &self.entries[index];
            let read = match key {
                Ok(Key::Field(target)) => pass.field(target, peek)?,
                Ok(Key::Other(other))
                    if peek == Peek::Object
                        && other.is_unexpected
                        && body.is_none()
                        && is_body(name) =>
                {
                    let body = name.clone();
                    self.object(pass, Some(&body)).map(Ok)?
                }
                Ok(Key::Other(_))
                    if peek == Peek::Object
                        && is_same_name(name, "units")
                        && !self.vocabulary.ignores(name) =>
                {
                    pass.units = Some(pass.raw(peek)?);
                    Ok(())
                }
                Ok(Key::Other(other)) => {
                    let value = compact(pass.raw(peek)?, 1 + usize::from(body.is_some()));
                    value.map(|value| pass.record.carry(name, Text::Json(&value), *other))
                }
                Ok(Key::Replaced(field)) => {
                    pass.record.replaced.add_if(peek != Peek::Null, *field);
                    pass.raw(peek).map(|_| Ok(()))?
                }
                Err(fault) => pass.raw(peek).map(|_| Err(fault.clone()))?,
            };
            if let Err(fault) = read {
                pass.first_fault.get_or_insert_with(|| {
                    fault.placed(format!("key {}", quoted(&self.entries[index].name)))
                });
            }
            next = pass.jiter.next_key_bytes()?.map(|key| self.look_up(body, key));
        }
        Ok(())
    }

    #[inline]
    fn look_up(&mut self, body: Option<&str>, key: &[u8]) -> usize {
        let expected = self.entries[self.last].follower;
        self.last = if body.is_none() && *self.entries[expected].written == *key {
            expected
        } else {
            self.find(body, key)
        };
        self.last
    }

    fn find(&mut self, body: Option<&str>, key: &[u8]) -> usize {
        let written: Box<[u8]> =
            body.map_or_else(|| key.into(), |body| [body.as_bytes(), b".", key].concat().into());
        let index = self.by_key.get(&written).copied().unwrap_or_else(|| {
            if self.entries.len() >= MOST_KEYS
                || self.entries.last().is_some_and(|entry| entry.written.len() > LONGEST_KEY)
            {
                *self = Self::new(self.vocabulary);
            }
            let name: String = serde_json::from_slice(&[b"\"", &*written, b"\""].concat())
                .unwrap_or_else(|_| String::from_utf8_lossy(&written).into());
            self.by_key.insert(written.clone(), self.entries.len());
            self.entries.push(Entry {
                key: self.vocabulary.key(&name),
                written,
                name,
                follower: 0,
            });
            self.entries.len() - 1
        });
        self.entries[self.last].follower = index;
        index
    }

    /// Applies an object such as `{"va": "mph"}`, which results written with `--to` have.
    fn apply_units(&self, units: &str, record: &mut Record) -> Checked<()> {
        let form = || {
            Fault::new(
                "it must give fields their units, as {\"va\": \"mph\"} does; if it is your own, add --ignore units",
            )
        };
        let entries: std::collections::BTreeMap<String, String> =
            serde_json::from_str(units).map_err(|_| form())?;
        let mut describes_carried = false;
        for (name, unit) in &entries {
            match self.vocabulary.key(
                name.split_once(".")
                    .filter(|(list, _)| *list == "violations")
                    .map_or(name, |(list, _)| list),
            )? {
                Key::Field(target) => {
                    record.apply_unit(&target, Unit::of(target.quantity(), unit)?)?
                }
                Key::Other(other)
                    if other.is_unexpected && !record.carried().any(|(own, ..)| own == name) =>
                {
                    return Err(form());
                }
                Key::Other(_) => describes_carried = true,
                Key::Replaced(_) => {}
            }
        }
        if describes_carried {
            record.carry("input_units", Text::Json(&compact(units, 1)?), Other::default());
        }
        Ok(())
    }
}

fn is_body(name: &str) -> bool {
    is_same_name(name, "a") || is_same_name(name, "b")
}

impl<'t> Pass<'t, '_> {
    /// The next value as it is written.
    #[inline]
    fn raw(&mut self, peek: Peek) -> Syntax<&'t str> {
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
        let mut reader = Reader::new(target, Decimal::Point);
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
            numbers[count] = reader.bare(self.jiter.known_float(peek)?);
            count += 1;
            next = self.jiter.array_step()?;
        }
        Ok(reader
            .assemble(&numbers[..count])
            .and_then(|value| self.record.set(target, value, reader.notation)))
    }

    /// Finishes an array that began at `start` and has come to `peek`, and reads it as a whole.
    fn unusual_array(&mut self, target: &Target, start: usize, peek: Peek) -> Syntax<Checked<()>> {
        use serde_json::Value::{self, Array, Null, String};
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
            let mut items: Vec<Value> = serde_json::from_str(text).map_err(|_| unfit())?;
            if target.field.spec().kind == Kind::Inertia
                && items.iter().all(|row| matches!(row, Array(row) if row.len() == 3))
                && items.len() == 3
            {
                items = items.iter().filter_map(Value::as_array).flatten().cloned().collect();
            }
            let mut reader = Reader::new(target, Decimal::Point);
            let number = |item: &Value| match item {
                Null if target.part.is_none()
                    && target.field.spec().kind == Kind::Vector
                    && items.len() <= 3 =>
                {
                    Ok(None)
                }
                String(text) => reader.number(text).map(Some),
                _ => item.as_f64().map(|number| Some(reader.bare(number))).ok_or_else(unfit),
            };
            let numbers = items.iter().map(number).collect::<Checked<Vec<_>>>()?;
            if let Some(numbers) = numbers.iter().copied().collect::<Option<Vec<_>>>() {
                return self.record.set(target, reader.assemble(&numbers)?, reader.notation);
            }
            // A null is a component that `solve` is to find.
            let mut known = Part::AXES
                .into_iter()
                .zip(numbers)
                .filter_map(|(axis, number)| Some((axis, number?)));
            known.try_for_each(|(axis, number)| {
                self.record.set(
                    &Target { part: Some(axis), ..*target },
                    crate::scenario::values::Value::Number(number),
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
