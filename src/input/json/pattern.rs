//! A short cut for records that are laid out like the one before, as a program's output is.
//!
//! The text between the values of a record that the parser accepted is kept. Where the next record
//! has the same text between its values, its keys need no reading. Anything else, and any fault,
//! sends the record to the parser, so the short cut never changes a result or a message.

use std::{ops::Range, rc::Rc};

use super::value::{Cursor, Member};
use crate::scenario::{
    fields::Kind,
    names::Target,
    numbers::{LOOKAHEAD, short_decimal},
    record::Record,
    vocabulary::Key,
};

/// Longer records are not worth the memory.
const MOST_VALUES: usize = 256;

#[derive(Default)]
pub struct Pattern {
    /// Where each value stood in `model`, and whose it was.
    values: Vec<(Range<usize>, Rc<Member>)>,
    /// Empty while there is no pattern.
    model: Vec<u8>,
    padded: Vec<u8>,
}

impl Pattern {
    pub fn forget(&mut self) {
        self.values.clear();
        self.model.clear();
    }

    pub fn add(&mut self, place: Range<usize>, member: Rc<Member>) {
        if self.values.len() < MOST_VALUES {
            self.values.push((place, member));
        }
    }

    pub fn complete(&mut self, text: &str) {
        if self.values.len() < MOST_VALUES {
            self.model.extend_from_slice(text.as_bytes());
        }
    }

    /// `None` if the record does not fit, in which case part of it may have been read.
    #[inline]
    pub fn read(&mut self, text: &str, record: &mut Record) -> Option<()> {
        self.padded.clear();
        self.padded.extend_from_slice(text.as_bytes());
        self.padded.extend_from_slice(&[0; LOOKAHEAD]);
        let (mut at, mut model_at) = (0, 0);
        for (place, member) in &self.values {
            let between = self.model.get(model_at..place.start)?;
            let rest = self.padded.get(at..)?.strip_prefix(between)?;
            (at, model_at) = (at + between.len(), place.end);
            let quick = match &member.key {
                Ok(Key::Field(target)) => short_numbers(rest, target, record),
                _ => None,
            };
            at += match quick {
                Some(length) => length,
                None => any_value(text.get(at..)?, member, record)?,
            };
        }
        (!self.model.is_empty() && text.as_bytes().get(at..)? == self.model.get(model_at..)?)
            .then_some(())
    }
}

/// Reads a short decimal or a vector of them, and gives its length.
#[inline(always)]
fn short_numbers(text: &[u8], target: &Target, record: &mut Record) -> Option<usize> {
    if text.first() != Some(&b'[') {
        let is_numeric = matches!(
            target.field.spec().kind,
            Kind::Number(_) | Kind::Vector | Kind::Spin | Kind::Inertia
        );
        let (number, length) = short_number(text).filter(|_| is_numeric)?;
        return record.set_number(target, number).ok().map(|()| length);
    }
    let (mut numbers, mut at) = ([0.0; 3], 1);
    for count in 1..=numbers.len() {
        let (number, length) = short_number(text.get(at..)?)?;
        (numbers[count - 1], at) = (number, at + length);
        match text.get(at..)? {
            [b']', ..] => {
                return record.set_numbers(target, &mut numbers[..count]).ok().map(|()| at + 1);
            }
            [b',', next, ..] => at += 1 + usize::from(*next == b' '),
            _ => break,
        }
    }
    None
}

/// A short decimal that JSON allows: it has no leading zero, and a digit after its point.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<(f64, usize)> {
    let text = text.first_chunk()?;
    let (number, length) = short_decimal(text, b'.')?;
    let digits = usize::from(text[0] == b'-');
    let is_json = (text[digits] != b'0') | (text[digits + 1] == b'.');
    (is_json & (text[length - 1] != b'.') & matches!(text[length], b',' | b']' | b'}'))
        .then_some((number, length))
}

/// Reads any value but an object under a key of the user's, which might be a body or the units.
#[inline(never)]
fn any_value(text: &str, member: &Member, record: &mut Record) -> Option<usize> {
    if matches!(member.key, Ok(Key::Other(_))) && text.trim_ascii_start().starts_with('{') {
        return None;
    }
    let mut cursor = Cursor::new(text, record);
    // At the deeper of the two levels, so that a value near the limit of nesting goes to the parser.
    cursor.member(member, 2).ok()?.ok()?;
    Some(cursor.jiter.current_index())
}
