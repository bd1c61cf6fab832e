//! A fast path for a record that is laid out like the one before, as a program's output is.
//!
//! It keeps the text between the values of the last record that the parser accepted. If the next
//! has the same text there, its keys need not be read. Any difference or error sends the record to
//! the parser, so the fast path never changes a result or a message.

use std::{ops::Range, rc::Rc};

use jiter::Peek;

use super::{members::JsonKey, value::ValueReader};
use crate::{
    input::plain_number::{PaddedRecord, PlainNumbers},
    record::{Meaning, Record, Target},
    value::{Kind, Parsed, Text, Value},
};

/// Longer records are not worth the memory.
const MAX_VALUES: usize = 256;

#[derive(Default)]
pub struct RepeatedLayout {
    /// The record whose layout is known, or nothing.
    model: Vec<u8>,
    /// Where each value is in the model, how many levels deep, and its key.
    values: Vec<(Range<usize>, usize, Rc<JsonKey>)>,
    padded: PaddedRecord,
}

impl RepeatedLayout {
    pub fn forget(&mut self) {
        self.values.clear();
        self.model.clear();
    }

    pub fn add(&mut self, place: Range<usize>, level: usize, member: Rc<JsonKey>) {
        if self.values.len() < MAX_VALUES {
            self.values.push((place, level, member));
        }
    }

    /// Keeps the record whose values were added.
    pub fn complete(&mut self, text: &str) {
        if self.values.len() < MAX_VALUES {
            self.model.extend_from_slice(text.as_bytes());
        }
    }

    /// `None` if the record does not fit, in which case part of it may have been read.
    #[inline(never)]
    pub fn read(&mut self, text: &str, record: &mut Record) -> Option<()> {
        let numbers = self.padded.load(text, b' ');
        let bytes = text.as_bytes();
        let mut at = 0;
        let mut model_at = 0;
        for (place, level, member) in &self.values {
            let between = self.model.get(model_at..place.start)?;
            if !starts_with(bytes.get(at..)?, between) {
                return None;
            }
            at += between.len();
            model_at = place.end;
            let as_numbers = match &member.meaning {
                Ok(Meaning::Field(target))
                    if member.nested.is_none() || bytes.get(at) != Some(&b'{') =>
                {
                    plain_value(numbers, text, at, target, record)
                }
                _ => None,
            };
            at = as_numbers
                .or_else(|| Some(at + any_value(text.get(at..)?, member, *level, record)?))?;
        }
        (!self.model.is_empty() && bytes.get(at..)? == self.model.get(model_at..)?).then_some(())
    }
}

/// Most keys are too short to repay a call to `memcmp`.
#[inline(always)]
fn starts_with(bytes: &[u8], prefix: &[u8]) -> bool {
    let Some(start) = bytes.get(..prefix.len()) else { return false };
    match prefix.len() {
        4..=8 => {
            start.first_chunk::<4>() == prefix.first_chunk()
                && start.last_chunk::<4>() == prefix.last_chunk()
        }
        9..=16 => {
            start.first_chunk::<8>() == prefix.first_chunk()
                && start.last_chunk::<8>() == prefix.last_chunk()
        }
        _ => start == prefix,
    }
}

/// Reads a plain number or a vector of them, and returns the position after it.
#[inline(always)]
fn plain_value(
    numbers: PlainNumbers<'_>,
    text: &str,
    start: usize,
    target: &Target,
    record: &mut Record,
) -> Option<usize> {
    let bytes = text.as_bytes();
    let Target { key, value_type, .. } = target;
    if *bytes.get(start)? == b'{' {
        return plain_components(numbers, bytes, start, target, record);
    }
    if *bytes.get(start)? != b'[' {
        let (number, end) = numbers.json(start)?;
        if matches!(value_type.kind, Kind::Text) {
            let label = Value::Text(Text::Json(text.get(start..end)?.into()));
            return record.set(key, Parsed::from(label)).ok().map(|()| end);
        }
        if !value_type.kind.is_numeric() {
            return None;
        }
        return record.set_number(key, value_type.number(number).ok()?).ok().map(|()| end);
    }
    let mut at = start + 1;
    if matches!(value_type.kind, Kind::Vector) {
        let mut components = [0.0; 3];
        for count in 1..=3 {
            let (number, end) = numbers.json(at)?;
            components[count - 1] = number;
            match bytes.get(end..)? {
                [b']', ..] => {
                    let vector = value_type.vector(components, count).ok()?;
                    return record.set_vector(key, vector).ok().map(|()| end + 1);
                }
                [b',', next, ..] => at = end + 1 + usize::from(*next == b' '),
                _ => break,
            }
        }
    }
    None
}

/// Likewise `{"x": 1, "y": 2}`.
fn plain_components(
    numbers: PlainNumbers<'_>,
    bytes: &[u8],
    start: usize,
    Target { key, value_type, .. }: &Target,
    record: &mut Record,
) -> Option<usize> {
    if value_type.kind != Kind::Vector || record.given().has(*key) {
        return None;
    }
    let after_space = |at: usize| at + usize::from(bytes.get(at) == Some(&b' '));
    let mut components = [0.0; 3];
    let mut at = start + 1;
    for (axis, label) in [b"\"x\":", b"\"y\":", b"\"z\":"].into_iter().enumerate() {
        if bytes.get(at..)?.first_chunk() != Some(label) {
            break;
        }
        let (number, end) = numbers.json(after_space(at + label.len()))?;
        components[axis] = number;
        match bytes.get(end)? {
            b'}' => {
                let mut vector = value_type.vector(components, axis + 1).ok()?;
                // Another key may add a component.
                vector.value.is_whole = false;
                return record.set_vector(key, vector).ok().map(|()| end + 1);
            }
            b',' => at = after_space(end + 1),
            _ => break,
        }
    }
    None
}

/// Reads one value with the parser, and returns its length.
#[inline(never)]
fn any_value(text: &str, member: &JsonKey, level: usize, record: &mut Record) -> Option<usize> {
    let mut reader = ValueReader::new(text, record);
    let may_nest =
        |peek: Peek| member.nested.is_some() && matches!(peek, Peek::Object | Peek::Array);
    let peek = reader.jiter.peek().ok().filter(|&peek| !may_nest(peek))?;
    reader.read(&member.meaning, peek, level).ok()?.ok()?;
    Some(reader.jiter.current_index())
}
