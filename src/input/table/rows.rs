//! Framing the rows of a table, which takes knowing its columns: comments, a row of units, ditto
//! marks, and the wait for a decimal mark.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use memchr::memchr2;

use super::{
    candidate::HeaderCandidate,
    cells::cells,
    comment,
    header::{Header, Role},
    labels::{is_skipped, summary_label},
    marks::Marks,
};
use crate::{
    input::{
        bytes::{decode::NOT_UTF_8, window::Window},
        frame::{self, MAX_RECORD_BYTES, SPACES, Scan},
        options::ReadOptions,
    },
    record::{RecordKind, Vocabulary},
    value::{Decimal, quoted},
};

/// How far an ambiguous number waits for another that shows the decimal mark.
const LOOK_AHEAD_BYTES: usize = 4 << 20;

/// A row with this many more quoted cells than the header has is taken to have a stray quote.
const SURPLUS_CELLS: usize = 64;

const SWALLOWS_ROWS: &str = "a quoted cell here holds what looks like a whole row; close its quote on this line, and write a quote inside it as two";

const MIXED_COLUMN: &str = "a column that has a plain number here had a cell like 2,5 far above, which was read as a vector; set --decimal to point or comma";

/// What a framed row turns out to be.
pub enum RowKind {
    Record(Decimal),
    /// It has to wait for [`Rows::look_ahead`].
    Waiting,
    LeftOut,
    /// The header of the rows below it.
    Header(Vec<String>),
    Bad(&'static str),
}

pub struct Rows {
    pub header: Arc<Header>,
    /// The same, before any row of units.
    bare_header: Arc<Header>,
    /// `None` where `--columns` names the columns of every row.
    vocabulary: Option<Vocabulary>,
    /// `--decimal`
    stated: Option<Decimal>,
    /// `--skip`
    skip: Vec<String>,
    marks: Marks,
    /// No row before this line waits, as a look ahead has found no proof up to there.
    looked_until: u64,
    is_waiting: bool,
    expects_first_row: bool,
    has_comments: bool,
    records: u64,
    is_in_footer: bool,
    /// Whether the rows are samples, around which loggers write whatever they like.
    skips_strays: bool,
    /// Whether another table has begun below the samples.
    is_past_samples: bool,
    /// The note on the first line that is no sample.
    stray: Option<String>,
    /// The note on the first row that sums up the others.
    total: Option<String>,
    /// Those of the notes that have been given.
    noted: [bool; 4],
}

impl Rows {
    pub fn new(mut header: Arc<Header>, vocabulary: &Vocabulary, options: &ReadOptions) -> Self {
        if options.decimal.is_some() {
            Arc::make_mut(&mut header).has_stated_mark = true;
        }
        Self {
            vocabulary: if options.columns.is_empty() { Some(vocabulary.clone()) } else { None },
            records: 0,
            is_in_footer: false,
            marks: Marks::new(&header),
            bare_header: header.clone(),
            header,
            stated: options.decimal,
            skip: options.skip.clone(),
            looked_until: 0,
            is_waiting: false,
            expects_first_row: true,
            has_comments: false,
            total: None,
            noted: [false; 4],
            skips_strays: vocabulary.kind == RecordKind::Sample,
            is_past_samples: false,
            stray: None,
        }
    }

    #[inline(always)]
    pub fn scan(&mut self, rest: &[u8], ended: bool) -> Scan {
        if frame::is_comment(rest) {
            match frame::line(rest, ended) {
                Scan::Line(length) if length > MAX_RECORD_BYTES => {}
                Scan::Line(length) => {
                    let line = String::from_utf8_lossy(&rest[..length]);
                    if !comment::is_row(&line, &self.header) && self.other_header(&line).is_none() {
                        self.has_comments = true;
                        return Scan::Blank(length);
                    }
                }
                Scan::Incomplete => return Scan::Incomplete,
                _ => {}
            }
        }
        let delimiter = self.header.delimiter;
        let columns = self.header.columns.len();
        match frame::row(rest, ended, delimiter, columns + SURPLUS_CELLS) {
            Scan::Line(length) | Scan::Multiline(length) | Scan::Malformed(length, _)
                if !self.skip.is_empty() && is_skipped(&rest[..length], delimiter, &self.skip) =>
            {
                Scan::Blank(length)
            }
            Scan::Multiline(length) if memchr2(b'\n', b'\r', &rest[..length]).is_none() => {
                Scan::Line(length)
            }
            Scan::Multiline(length) if self.swallows_rows(&rest[..length]) => {
                frame::line_with_stray_quote(rest, ended, delimiter, SWALLOWS_ROWS)
            }
            scan => scan,
        }
    }

    /// Whether a record's first line is a whole row by itself, and so is one of its others.
    #[cold]
    fn swallows_rows(&self, record: &[u8]) -> bool {
        // Without its quotes, each line has the cells that it would have by itself.
        let text = String::from_utf8_lossy(record);
        let is_row = |line: &str| {
            self.header.looks_like_row(&line.replace('"', "")) || self.header.looks_like_row(line)
        };
        let mut lines = text.split(['\n', '\r']);
        lines.next().is_some_and(is_row) && lines.any(is_row)
    }

    /// Learns from the first row under a header: it may be a row of units, perhaps in a comment,
    /// and it shows what a first column without a name holds.
    pub fn read_first_row(&mut self, window: &mut Window, notes: &mut Vec<String>) -> Result<()> {
        let mut has_units = false;
        while self.expects_first_row {
            let (rest, ended) = window.ahead(0);
            let length = match frame::line(rest, window.ended) {
                Scan::Incomplete if !ended => {
                    window.fill()?;
                    continue;
                }
                Scan::Blank(length) | Scan::Line(length) if length <= MAX_RECORD_BYTES => length,
                _ => break,
            };
            let line = String::from_utf8_lossy(&rest[..length]);
            let number = window.line;
            let row = line.strip_prefix('#').unwrap_or(&line);
            // Vernier writes a row of short names, such as `t`, above that of the units.
            let has_names = self.skips_strays && self.repeats_names(row);
            let with_units =
                if has_units || has_names { Ok(None) } else { self.bare_header.with_units(row) };
            if let Some(header) =
                with_units.map_err(|error| anyhow!("line {number}: {}", error.describe(false)))?
            {
                notes.push(format!("line {number} gives the units of the columns"));
                if str::from_utf8(&rest[..length]).is_err() {
                    return Err(anyhow!("line {number}: {NOT_UTF_8}"));
                }
                self.header = Arc::new(header);
                has_units = true;
            } else if !has_names && !matches!(self.scan(&rest[..length], true), Scan::Blank(_)) {
                notes.extend(Arc::make_mut(&mut self.header).settle_index(&line));
                break;
            }
            window.advance(length);
        }
        self.expects_first_row = false;
        Ok(())
    }

    /// Whether a line has no number, and names the first field as the header does.
    fn repeats_names(&self, line: &str) -> bool {
        let named = cells(line, self.header.delimiter).zip(&self.header.columns).find_map(
            |(cell, column)| match &column.role {
                Role::Number(target) => {
                    Some(self.vocabulary.as_ref()?.key_named(&cell) == Some(target.key))
                }
                _ => None,
            },
        );
        named == Some(true)
            && !self.header.has_number(line)
            && cells(line, self.header.delimiter).count() == self.header.columns.len()
    }

    /// Whether a line is no sample. After the header of another table, none is.
    #[inline(never)]
    fn is_stray(&mut self, row: &[u8], line: u64) -> bool {
        let text = String::from_utf8_lossy(row);
        if !self.is_past_samples && !self.header.is_stray(&text) {
            return false;
        }
        let names = cells(&text, self.header.delimiter).filter(|cell| !cell.is_empty()).count();
        let is_header = names > 1
            && self.header.delimiter != SPACES
            && !has_number_cell(row, self.header.delimiter);
        self.is_past_samples |= is_header && self.records > 1;
        let rest = if self.is_past_samples { "the lines below it" } else { "others like it" };
        self.stray.get_or_insert_with(|| {
            format!("line {line}, {}, is no sample, so it and {rest} are left out", quoted(&text))
        });
        true
    }

    #[inline(always)]
    pub fn examine(&mut self, row: &[u8], line: u64) -> RowKind {
        let delimiter = self.header.delimiter;
        if let Some(label) = summary_label(row, delimiter, self.is_in_footer) {
            // In rows labelled min, mean and max, the last is no statistic.
            self.is_in_footer = self.records > 1;
            self.total.get_or_insert_with(|| {
                format!("line {line}, {}, sums up other rows, and is left out; if it is a record, give it another label", quoted(&label))
            });
            return RowKind::LeftOut;
        }
        self.is_in_footer = false;
        // A table that is pasted from a chat ends in the fence of its code block.
        if row.starts_with(b"```") {
            return RowKind::LeftOut;
        }
        if !has_number_cell(row, delimiter)
            && let Some(names) = self.other_header(&String::from_utf8_lossy(row))
        {
            return if str::from_utf8(row).is_ok() {
                RowKind::Header(names)
            } else {
                RowKind::Bad(NOT_UTF_8)
            };
        }
        if self.skips_strays && self.is_stray(row, line) {
            return RowKind::LeftOut;
        }
        self.records += 1;
        match self.stated.or_else(|| self.marks.at_a_glance(row)) {
            Some(decimal) => RowKind::Record(decimal),
            None => self.learn_mark(row, line),
        }
    }

    fn learn_mark(&mut self, row: &[u8], line: u64) -> RowKind {
        let shown = self.marks.learn(&self.header, row);
        self.is_waiting = self.marks.needs_proof(&shown) && line >= self.looked_until;
        if self.is_waiting {
            RowKind::Waiting
        } else if self.marks.take_mixed_columns().is_empty() {
            RowKind::Record(self.marks.decide(&shown))
        } else {
            RowKind::Bad(MIXED_COLUMN)
        }
    }

    /// The names of a line below the header, if it is a header itself.
    #[cold]
    fn other_header(&self, line: &str) -> Option<Vec<String>> {
        let vocabulary = self.vocabulary.as_ref()?;
        let line = line.trim_start_matches('\u{feff}');
        let delimiter = self.header.delimiter;
        if line.starts_with('#') {
            return comment::other_names(line, &self.header);
        }
        let found = HeaderCandidate::parse(line, delimiter, vocabulary)?;
        // Between spaces, any remark may mention two fields.
        let fits = found.len() == self.header.columns.len()
            || delimiter != SPACES && found.field_count() > 1;
        if fits { Some(found.names_for(delimiter)) } else { None }
    }

    /// Reads the following rows under these names.
    pub fn start_anew(
        &mut self,
        names: Vec<String>,
        line: u64,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let Some(vocabulary) = &self.vocabulary else { return Ok(()) };
        let is_repeat = names.iter().eq(self.header.columns.iter().map(|column| &column.name));
        // A repeated header keeps its units, unless a row of them follows again.
        if !is_repeat {
            let mut header = Header::new(names, self.header.delimiter, vocabulary)
                .map_err(|error| anyhow!("line {line}: {}", error.describe(false)))?;
            header.set_is_sheet(self.header.is_sheet);
            header.has_stated_mark = self.stated.is_some();
            notes.push(format!(
                "line {line} is another header, and the rows below it are read under it"
            ));
            notes.extend(header.notes.iter().cloned());
            self.marks = Marks::new(&header);
            self.header = Arc::new(header);
            self.bare_header = self.header.clone();
        }
        self.expects_first_row = true;
        self.is_past_samples = false;
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Reads on without consuming anything, until some row proves the mark, and returns that.
    pub fn look_ahead(&mut self, window: &mut Window) -> std::io::Result<Option<Decimal>> {
        let mut at = 0;
        let mut rows = 0;
        while self.stated.or(self.marks.proved()).is_none() && at < LOOK_AHEAD_BYTES {
            let (rest, is_all) = window.ahead(at);
            at += match self.scan(rest, window.ended) {
                Scan::Incomplete if !is_all => window.fill().map(|()| 0)?,
                Scan::Line(length) | Scan::Multiline(length) if length <= MAX_RECORD_BYTES => {
                    self.marks.learn(&self.header, &rest[..length]);
                    rows += 1;
                    length
                }
                Scan::Blank(length) | Scan::Malformed(length, _) if length <= MAX_RECORD_BYTES => {
                    length
                }
                _ => break,
            };
        }
        self.looked_until = window.line + rows.max(1);
        self.is_waiting = false;
        Ok(self.stated.or(self.marks.proved()))
    }

    /// Adds what there is to say about the rows so far.
    pub fn take_notes(&mut self, notes: &mut Vec<String>) {
        let all = [
            (
                self.marks.proved() == Some(Decimal::Comma),
                "its numbers have decimal commas, so 2,5 is read as 2.5",
            ),
            (self.has_comments, "lines that start with # are comments, and are not read"),
            (self.total.is_some(), self.total.as_deref().unwrap_or_default()),
            (self.stray.is_some(), self.stray.as_deref().unwrap_or_default()),
        ];
        for ((applies, note), noted) in all.into_iter().zip(&mut self.noted) {
            if applies && !std::mem::replace(noted, true) {
                notes.push(note.into());
            }
        }
    }
}

/// Whether some cell starts as a number does. No header has one, and most rows start with one.
#[inline(always)]
fn has_number_cell(row: &[u8], delimiter: u8) -> bool {
    let mut is_at_start = true;
    for &byte in row {
        match byte {
            b'0'..=b'9' if is_at_start => return true,
            _ if byte == delimiter => is_at_start = true,
            b' ' | b'\t' | b'"' | b'-' | b'+' | b'.' | b'(' | b'[' => {}
            _ => is_at_start = false,
        }
    }
    false
}
