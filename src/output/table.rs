//! Results as the rows of a table, whose columns are fixed before the first is written.

use std::{borrow::Cow, collections::HashMap};

use super::{
    json,
    row::{Failure, Numbers, Row, carried, carried_name, plain},
    selection::{Column, Selection, Source},
    style::{Style, write_plain},
};
use crate::{
    jobs::{
        Job,
        results::{Cell, Output, Shape},
    },
    scenario::{
        fault::{Checked, Fault, printable, quoted},
        fields::{Field, Fields, Part},
        guard::looks_like_formula,
        numbers::significant,
        record::Record,
        units::Quantity,
        vocabulary::Other,
    },
};

/// What the columns follow from: a header, or the first valid record.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub given: Fields,
    pub dimension: usize,
    carried: Vec<(String, Other)>,
    pub has_units: bool,
}

impl Outline {
    pub fn add_carried<'a>(&mut self, names: impl Iterator<Item = (&'a str, Other)>) {
        let known: std::collections::HashSet<String> =
            self.carried.iter().map(|(name, _)| name.clone()).collect();
        self.carried.extend(
            names
                .filter(|(name, _)| !known.contains(*name))
                .map(|(name, other)| (name.to_owned(), other)),
        );
    }

    /// The user's own columns, under the names that they are written with.
    pub fn carried_names(&self) -> Vec<String> {
        let names = self.carried.iter().map(|(name, _)| name.as_str());
        self.carried
            .iter()
            .map(|(name, other)| carried_name(name, *other, names.clone()).into_owned())
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Delimited(u8),
    /// Cells for people, separated by tabs until [`super::aligned`] lines them up.
    Aligned,
}

pub struct Layout {
    kind: Kind,
    delimiter: u8,
    columns: Vec<Column>,
    /// The columns that were left out because they did not apply, and the fields that showed that.
    left_out: Vec<Column>,
    given: Fields,
    dimension: usize,
    has_vectors: bool,
    has_units: bool,
    carried: Vec<String>,
    carried_index: HashMap<String, usize>,
}

/// The results that a table for people has room for.
fn is_headline(job: Job, output: Output) -> bool {
    use Output::*;
    match job {
        Job::Resolve => matches!(
            output,
            Impulse
                | Slip
                | VaAfter
                | VbAfter
                | WaAfter
                | WbAfter
                | EnergyLost
                | PaAfter
                | PbAfter
                | ImpactTime
                | AverageForce
        ),
        Job::Closing => {
            matches!(output, ClosingSpeed | Distance | ClosestTime | ClosestDistance | ImpactTime)
        }
        Job::Solve => {
            matches!(output, Ma | Mb | Va | Vb | VaAfter | VbAfter | Restitution | EnergyLost)
        }
        _ => matches!(output, Verdict | Deviation | Diagnosis),
    }
}

impl Layout {
    pub fn new(kind: Kind, selection: &Selection, outline: &Outline) -> Self {
        let possible = selection.job.possible_outputs(outline.given);
        let is_wanted = |column: &&Column| match column.source {
            Source::Result(output) if kind == Kind::Aligned && !selection.is_chosen => {
                is_headline(selection.job, output)
            }
            Source::Warnings if kind == Kind::Aligned => column.is_named,
            _ => true,
        };
        let applies = |column: &Column| match column.source {
            Source::Result(output) => column.is_named || possible.has(output),
            Source::Given(field) => column.is_named || outline.given.has(field),
            _ => true,
        };
        let (columns, left_out): (Vec<_>, Vec<_>) =
            selection.columns.iter().filter(is_wanted).cloned().partition(applies);
        let carried = outline.carried_names();
        Self {
            kind,
            delimiter: if let Kind::Delimited(delimiter) = kind { delimiter } else { b'\t' },
            has_vectors: columns.iter().any(|column| column.shape != Shape::Single),
            has_units: outline.has_units,
            columns,
            left_out,
            given: outline.given,
            dimension: outline.dimension,
            carried_index: carried.iter().cloned().zip(0..).collect(),
            carried,
        }
    }

    pub fn is_aligned(&self) -> bool {
        self.kind == Kind::Aligned
    }

    /// The components that a column is spread over, or `None` if it is one cell.
    #[inline]
    fn axes(&self, column: &Column) -> Option<&'static [Part]> {
        match column.shape {
            Shape::Vector => Some(&Part::AXES[..self.dimension]),
            Shape::Spin if self.dimension == 3 => Some(&Part::AXES),
            _ => None,
        }
    }

    pub fn header(&self, style: &Style) -> Vec<u8> {
        let mut out = Vec::new();
        for column in &self.columns {
            let is_labelled = self.is_aligned()
                && (self.has_units || style.converts() || column.quantity == Quantity::Angle);
            let base =
                Some(column.quantity.base_unit()).filter(|unit| is_labelled && !unit.is_empty());
            let unit = column.scale.unit.as_ref().map(|unit| unit.name.as_str()).or(base);
            let unit = unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
            let names = match (&column.source, self.axes(column)) {
                (Source::AllCarried, _) => self.carried.clone(),
                (Source::Error, _) if self.is_aligned() => vec![String::new()],
                (_, Some(axes)) if axes.len() > 1 || !self.is_aligned() => axes
                    .iter()
                    .map(|axis| format!("{}_{}{unit}", column.name, axis.name()))
                    .collect(),
                _ => vec![format!("{}{unit}", column.name)],
            };
            names.iter().for_each(|name| self.text(name, style, &mut out));
        }
        end_row(0, &mut out);
        out
    }

    #[inline(never)]
    pub fn result(&self, row: &Row<'_>, style: &Style, out: &mut Vec<u8>) -> Checked<()> {
        if row.dimension > self.dimension && self.has_vectors {
            return Err(no_room(&format!(
                "is {}D, but the columns are {}D",
                row.dimension, self.dimension
            )));
        }
        if !(row.record.given() - self.given).is_empty()
            && let Some(column) = self.left_out.iter().find(|column| row.cell(column).is_some())
        {
            return Err(no_room(&format!(
                "has {}, which the table has no column for",
                column.name
            )));
        }
        let start = out.len();
        let is_plain = !self.is_aligned() && row.dimension == self.dimension;
        for column in &self.columns {
            match row.plain_numbers(column).filter(|_| is_plain) {
                Some(Numbers::One(value)) => write_plain([value], self.delimiter, out)?,
                Some(Numbers::Two(values)) => write_plain(values, self.delimiter, out)?,
                Some(Numbers::Three(values)) => write_plain(values, self.delimiter, out)?,
                None if column.source == Source::AllCarried => {
                    self.carried_cells(row.record, style, out)?
                }
                None if column.source == Source::Given(Field::Id) => {
                    self.text(&row.record.id().map(plain).unwrap_or_default(), style, out)
                }
                None => self.cell(row.cell(column), column, row.dimension, style, out)?,
            }
        }
        end_row(start, out);
        Ok(())
    }

    pub fn failure(&self, failure: &Failure<'_>, style: &Style, out: &mut Vec<u8>) {
        let message = failure.line.map_or_else(
            || failure.message.to_owned(),
            |line| format!("line {line}: {}", failure.message),
        );
        let failure = Failure { message: &message, ..*failure };
        let start = out.len();
        for column in &self.columns {
            let length = out.len();
            if column.source == Source::AllCarried {
                _ = self.carried_cells(failure.record, style, out);
            } else if self.cell(failure.cell(column), column, 1, style, out).is_err() {
                out.truncate(length);
                _ = self.cell(None, column, 1, style, out);
            }
        }
        end_row(start, out);
    }

    /// Fills every carried column, even if it then finds a value that has none.
    #[inline]
    fn carried_cells(&self, record: &Record, style: &Style, out: &mut Vec<u8>) -> Checked<()> {
        let is_in_order = record.carried().len() == self.carried.len()
            && carried(record).zip(&self.carried).all(|((name, _), own)| name == *own);
        if is_in_order {
            carried(record).for_each(|(_, text)| self.text(&plain(text), style, out));
            return Ok(());
        }
        let (mut cells, mut outcome) = (vec![None::<Cow<'_, str>>; self.carried.len()], Ok(()));
        for (name, text) in carried(record).filter(|(_, text)| !plain(*text).is_empty()) {
            match self.carried_index.get(&*name).map(|&index| &mut cells[index]) {
                Some(cell @ None) => *cell = Some(plain(text)),
                _ => {
                    outcome = Err(no_room(&format!(
                        "has {}, which the table has no column for",
                        quoted(&name)
                    )))
                }
            }
        }
        cells.iter().for_each(|cell| self.text(cell.as_deref().unwrap_or_default(), style, out));
        outcome
    }

    /// Appends a value's cells, each followed by the delimiter.
    fn cell(
        &self,
        cell: Option<Cell<'_>>,
        column: &Column,
        dimension: usize,
        style: &Style,
        out: &mut Vec<u8>,
    ) -> Checked<()> {
        match (cell, self.axes(column)) {
            (Some(Cell::Number(value)), _) => self.number(value, column, style, out)?,
            (Some(Cell::Vector(spin)), None) => self.number(spin.z, column, style, out)?,
            (Some(Cell::Vector(vector)), Some(axes)) => {
                for axis in 0..axes.len() {
                    // A row with fewer dimensions leaves the other components empty.
                    let is_filled = if column.shape == Shape::Spin {
                        dimension == 3 || axis == 2
                    } else {
                        axis < dimension
                    };
                    if is_filled {
                        self.number(vector[axis], column, style, out)?;
                    } else {
                        out.push(self.delimiter);
                    }
                }
            }
            (Some(Cell::Word(word)), _) => self.text(word, style, out),
            (Some(Cell::Text(text)), _) => self.text(&plain(text), style, out),
            (Some(other), _) => self.text(&list(other, column, dimension, style)?, style, out),
            (None, axes) => out.resize(out.len() + axes.map_or(1, <[Part]>::len), self.delimiter),
        }
        Ok(())
    }

    fn number(&self, value: f64, column: &Column, style: &Style, out: &mut Vec<u8>) -> Checked<()> {
        if self.is_aligned() {
            out.extend(significant(column.scale.apply(value)?, style.text_digits()).bytes());
        } else {
            column.scale.write(value, b"inf", out)?;
        }
        out.push(self.delimiter);
        Ok(())
    }

    #[inline]
    fn text(&self, text: &str, style: &Style, out: &mut Vec<u8>) {
        let is_simple = !text.starts_with('-')
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
        if is_simple {
            out.extend_from_slice(text.as_bytes());
        } else if self.is_aligned() {
            out.extend_from_slice(printable(text).as_bytes());
        } else {
            self.guarded(&if style.terminal { printable(text) } else { text.into() }, out);
        }
        out.push(self.delimiter);
    }

    fn guarded(&self, text: &str, out: &mut Vec<u8>) {
        // A semicolon is quoted too, as a spreadsheet may split there and find a formula after it.
        let needs_quotes = text.trim() != text
            || text.bytes().any(|byte| byte == self.delimiter || b"\";\t\n\r".contains(&byte));
        let guard = if looks_like_formula(text) { "'" } else { "" };
        let cell = if needs_quotes {
            format!("\"{guard}{}\"", text.replace('"', "\"\""))
        } else {
            format!("{guard}{text}")
        };
        out.extend_from_slice(cell.as_bytes());
    }
}

/// A list in one cell: codes with spaces between them, and anything with structure as JSON.
pub fn list(cell: Cell<'_>, column: &Column, dimension: usize, style: &Style) -> Checked<String> {
    Ok(match cell {
        Cell::Warnings(warnings) => {
            warnings.iter().map(|warning| warning.code()).collect::<Vec<_>>().join(" ")
        }
        Cell::Diagnosis(diagnosis) => {
            diagnosis.iter().map(|suspect| suspect.mistake().id).collect::<Vec<_>>().join(" ")
        }
        Cell::Violations(violations) => {
            let items = violations.iter().map(|violation| {
                let scale = style.scale(violation.law.quantity);
                let mut amount = Vec::new();
                scale.write(violation.amount, b"", &mut amount)?;
                let unit = scale.unit.map(|unit| format!("({})", unit.name)).unwrap_or_default();
                Ok(format!("{}{unit}={}", violation.law.key, String::from_utf8_lossy(&amount)))
            });
            items.collect::<Checked<Vec<_>>>()?.join(" ")
        }
        _ => {
            let mut text = Vec::new();
            json::value(cell, column, dimension, style, &mut text)?;
            String::from_utf8_lossy(&text).into()
        }
    })
}

/// Turns the last delimiter into a line end. A row of one empty cell must not look like a blank line.
#[inline]
fn end_row(start: usize, out: &mut Vec<u8>) {
    out.truncate(out.len().saturating_sub(1).max(start));
    if out.len() == start {
        out.extend_from_slice(b"\"\"");
    }
    out.push(b'\n');
}

#[cold]
fn no_room(cause: &str) -> Fault {
    Fault::new(format!(
        "this scenario {cause}, as its columns follow from the header or the first valid record; \
         put such a scenario first, or use --format jsonl"
    ))
}
