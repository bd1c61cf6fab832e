//! A result as one JSON object on one line.

use std::io::Write;

use super::{
    row::{Failure, Numbers, Row, carried},
    selection::{Column, Selection, Source},
    style::{Style, write_plain},
};
use crate::{
    jobs::{
        results::{Cell, Shape},
        solve::{self, Answer},
    },
    scenario::{
        fault::{Checked, is_unprintable},
        fields::Field,
        record::Text,
    },
};

/// An object that is being written, and the units of the values in it that were converted.
struct Object<'a> {
    out: &'a mut Vec<u8>,
    style: &'a Style,
    dimension: usize,
    start: usize,
    units: Vec<u8>,
}

#[inline(never)]
pub fn result(
    row: &Row<'_>,
    selection: &Selection,
    style: &Style,
    out: &mut Vec<u8>,
) -> Checked<()> {
    let mut object = Object::open(out, style, row.dimension);
    for column in &selection.columns {
        if let Some(numbers) = row.plain_numbers(column) {
            object.plain_member(column, numbers)?;
        } else if let Some(cell) = row.cell(column) {
            object.member(column, cell)?;
        } else if column.source == Source::AllCarried {
            for (name, text) in carried(row.record) {
                object.key(&name);
                user_text(text, object.out);
            }
        }
    }
    object.close();
    Ok(())
}

pub fn failure(failure: &Failure<'_>, selection: &Selection, style: &Style, out: &mut Vec<u8>) {
    let mut object = Object::open(out, style, 1);
    let column = |source: Source| Column::new(source, None, style);
    let swept = selection.columns.iter().filter(|column| column.is_swept).cloned();
    for column in [column(Source::Given(Field::Id))]
        .into_iter()
        .chain(swept)
        .chain([Source::Line, Source::Error].map(column))
    {
        let length = object.out.len();
        if failure.cell(&column).is_some_and(|cell| object.member(&column, cell).is_err()) {
            object.out.truncate(length);
        }
    }
    object.close();
}

impl<'a> Object<'a> {
    #[inline]
    fn open(out: &'a mut Vec<u8>, style: &'a Style, dimension: usize) -> Self {
        Self { start: out.len(), out, style, dimension, units: Vec::new() }
    }

    fn key(&mut self, name: &str) {
        self.out.push(b',');
        string(name, self.out);
        self.out.push(b':');
    }

    #[inline(always)]
    fn plain_member(&mut self, column: &Column, numbers: Numbers) -> Checked<()> {
        let out = &mut *self.out;
        out.push(b',');
        out.extend_from_slice(&column.json_key);
        let is_list = !matches!(numbers, Numbers::One(_));
        out.extend(is_list.then_some(b'['));
        match numbers {
            Numbers::One(value) => write_plain([value], b',', out)?,
            Numbers::Two(values) => write_plain(values, b',', out)?,
            Numbers::Three(values) => write_plain(values, b',', out)?,
        }
        out.pop();
        out.extend(is_list.then_some(b']'));
        Ok(())
    }

    fn member(&mut self, column: &Column, cell: Cell<'_>) -> Checked<()> {
        self.out.push(b',');
        self.out.extend_from_slice(&column.json_key);
        if let Some(unit) = column.scale.unit.as_ref().filter(|_| !matches!(cell, Cell::Word(_))) {
            self.note_unit(&column.name, &unit.name);
        }
        if let Cell::Violations(violations) = cell {
            for violation in violations {
                if let Some(unit) = self.style.unit(violation.law.quantity) {
                    self.note_unit(&format!("violations.{}", violation.law.key), &unit.name);
                }
            }
        }
        value(cell, column, self.dimension, self.style, self.out)
    }

    fn note_unit(&mut self, name: &str, unit: &str) {
        self.units.push(b',');
        string(name, &mut self.units);
        self.units.push(b':');
        string(unit, &mut self.units);
    }

    /// Every member starts with a comma, and the first of those becomes the brace.
    #[inline]
    fn close(self) {
        if let Some(units) = self.units.strip_prefix(b",") {
            let member = [b",\"units\":{", units, b"}"].concat();
            self.out.extend(member);
        }
        match self.out.get_mut(self.start) {
            Some(first) => *first = b'{',
            None => self.out.push(b'{'),
        }
        self.out.push(b'}');
    }
}

pub fn value(
    cell: Cell<'_>,
    column: &Column,
    dimension: usize,
    style: &Style,
    out: &mut Vec<u8>,
) -> Checked<()> {
    let number = |value: &f64, out: &mut Vec<u8>| column.scale.write(*value, b"\"inf\"", out);
    let word = |word: &str, out: &mut Vec<u8>| {
        out.push(b'"');
        out.extend_from_slice(word.as_bytes());
        out.push(b'"');
        Ok(())
    };
    match cell {
        Cell::Number(value) => number(&value, out),
        Cell::Vector(spin) if column.shape == Shape::Spin && dimension < 3 => number(&spin.z, out),
        Cell::Vector(vector) => array(&vector.as_slice()[..dimension], out, number),
        Cell::Word(text) => word(text, out),
        Cell::Text(text) => {
            user_text(text, out);
            Ok(())
        }
        Cell::Warnings(warnings) => {
            array(warnings.iter(), out, |warning, out| word(warning.code(), out))
        }
        Cell::Diagnosis(diagnosis) => {
            array(diagnosis.iter(), out, |suspect, out| word(suspect.mistake().id, out))
        }
        Cell::Moments(moments @ [_, _, _]) => array(moments, out, number),
        // The entries are stored by columns.
        Cell::Moments(tensor) => {
            array(0..3, out, |row, out| array(tensor.iter().skip(row).step_by(3), out, number))
        }
        Cell::Switch(on) => Ok(_ = write!(out, "{on}")),
        Cell::Count(count) => Ok(_ = write!(out, "{count}")),
        Cell::Violations(violations) => enclosed(*b"{}", violations, out, |violation, out| {
            word(violation.law.key, out)?;
            out.push(b':');
            style.scale(violation.law.quantity).write(violation.amount, b"", out)
        }),
        Cell::Alternatives(answers) => {
            array(answers, out, |answer, out| alternative(answer, dimension, style, out))
        }
    }
}

#[inline(never)]
fn alternative(answer: &Answer, dimension: usize, style: &Style, out: &mut Vec<u8>) -> Checked<()> {
    let mut object = Object::open(out, style, dimension);
    for &output in solve::OUTPUTS {
        if let Some(cell) = answer.get(output) {
            object.member(&Column::new(Source::Result(output), None, style), cell)?;
        }
    }
    object.close();
    Ok(())
}

fn array<T>(
    items: impl IntoIterator<Item = T>,
    out: &mut Vec<u8>,
    write: impl Fn(T, &mut Vec<u8>) -> Checked<()>,
) -> Checked<()> {
    enclosed(*b"[]", items, out, write)
}

fn enclosed<T>(
    [open, close]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut Vec<u8>,
    write: impl Fn(T, &mut Vec<u8>) -> Checked<()>,
) -> Checked<()> {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(item, out)?;
    }
    out.push(close);
    Ok(())
}

#[inline]
fn user_text(text: Text<'_>, out: &mut Vec<u8>) {
    match text {
        Text::Json(json) => harmless(json, out),
        Text::Plain(text) => string(text, out),
    }
}

#[inline]
pub fn string(text: &str, out: &mut Vec<u8>) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        out.push(b'"');
    } else {
        harmless(&serde_json::Value::from(text).to_string(), out);
    }
}

/// Appends JSON with an escape for each character that JSON allows but a terminal would act on.
#[inline]
fn harmless(json: &str, out: &mut Vec<u8>) {
    if json.bytes().all(|byte| byte < 0x7f) {
        return out.extend_from_slice(json.as_bytes());
    }
    for character in json.chars() {
        _ = if is_unprintable(character) {
            write!(out, "\\u{:04x}", u32::from(character))
        } else {
            write!(out, "{character}")
        };
    }
}
