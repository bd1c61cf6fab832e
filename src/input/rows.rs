//! Framing the rows of a table, which takes knowing its columns: comments, a row of units, ditto
//! marks, and the wait for a decimal mark.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use memchr::memchr2;

use super::{
    comment::HashLine,
    decode::decode_text,
    frame::{self, MAX_RECORD_BYTES, Scan},
    header::Header,
    labels::{is_skipped, note_on_total},
    marks::Marks,
    options::ReadOptions,
    window::Window,
};
use crate::value::Decimal;

/// How far an ambiguous number waits for another that shows the decimal mark.
const LOOK_AHEAD_BYTES: usize = 4 << 20;

/// A row with this many more quoted cells than the header has is taken to have a stray quote.
const SURPLUS_CELLS: usize = 64;

const SWALLOWS_ROWS: &str = "a quoted cell here holds what looks like a whole row; close its quote on this line, and write a quote inside it as two";

const OTHER_HEADER: &str = "this comment is another header, but the rows below it are read under the first; give each file as its own argument";

pub struct Rows {
    pub header: Arc<Header>,
    /// `--decimal`
    stated: Option<Decimal>,
    /// `--skip`
    skip: Vec<String>,
    marks: Marks,
    /// No row before this line waits, as a look ahead has found no proof up to there.
    looked_until: u64,
    is_waiting: bool,
    expects_units: bool,
    has_comments: bool,
    /// The note on the first row that looks like a total.
    total: Option<String>,
    /// Those of the notes that have been given.
    noted: [bool; 3],
}

impl Rows {
    pub fn new(header: Arc<Header>, options: &ReadOptions) -> Self {
        Self {
            marks: Marks::new(&header),
            header,
            stated: options.decimal,
            skip: options.skip.clone(),
            looked_until: 0,
            is_waiting: false,
            expects_units: true,
            has_comments: false,
            total: None,
            noted: [false; 3],
        }
    }

    #[inline(always)]
    pub fn scan(&mut self, rest: &[u8], ended: bool) -> Scan {
        if frame::is_comment(rest) {
            match frame::line(rest, ended) {
                Scan::Line(length) if length > MAX_RECORD_BYTES => {}
                Scan::Line(length) => {
                    match HashLine::of(&decode_text(&rest[..length]), &self.header) {
                        HashLine::Row => {}
                        HashLine::OtherHeader => return Scan::Malformed(length, OTHER_HEADER),
                        HashLine::Comment => {
                            self.has_comments = true;
                            return Scan::Blank(length);
                        }
                    }
                }
                Scan::Incomplete => return Scan::Incomplete,
                _ => {}
            }
        }
        let (delimiter, columns) = (self.header.delimiter, self.header.columns.len());
        match frame::row(rest, ended, delimiter, columns + SURPLUS_CELLS) {
            Scan::Line(length) | Scan::Multiline(length) | Scan::Malformed(length, _)
                if !self.skip.is_empty() && is_skipped(&rest[..length], delimiter, &self.skip) =>
            {
                Scan::Blank(length)
            }
            Scan::Multiline(length)
                if memchr2(b'\n', b'\r', &rest[..length]).is_some()
                    && self.swallows_rows(&rest[..length]) =>
            {
                frame::line_with_stray_quote(rest, ended, delimiter, SWALLOWS_ROWS)
            }
            scan => scan,
        }
    }

    /// Whether a record's first line is a whole row by itself, and so is one of its others.
    #[cold]
    fn swallows_rows(&self, record: &[u8]) -> bool {
        // Without its quotes, each line has the cells that it would have by itself.
        let text = decode_text(record);
        let is_row = |line: &str| {
            self.header.looks_like_row(&line.replace('"', "")) || self.header.looks_like_row(line)
        };
        let mut lines = text.split(['\n', '\r']);
        lines.next().is_some_and(is_row) && lines.any(is_row)
    }

    /// Takes the first row, which may be in a comment, for units if it is a row of them.
    pub fn read_units(&mut self, window: &mut Window, notes: &mut Vec<String>) -> Result<()> {
        while self.expects_units {
            let (rest, ended) = window.ahead(0);
            let length = match frame::line(rest, window.ended) {
                Scan::Incomplete if !ended => {
                    window.fill()?;
                    continue;
                }
                Scan::Blank(length) | Scan::Line(length) if length <= MAX_RECORD_BYTES => length,
                _ => break,
            };
            let (line, number) = (decode_text(&rest[..length]), window.line);
            let with_units = self.header.with_units(line.strip_prefix('#').unwrap_or(&line));
            if let Some(header) =
                with_units.map_err(|error| anyhow!("line {number}: {}", error.describe(false)))?
            {
                notes.push(format!("line {number} gives the units of the columns"));
                (self.header, self.expects_units) = (Arc::new(header), false);
            } else if !matches!(self.scan(&rest[..length], true), Scan::Blank(_)) {
                break;
            }
            window.advance(length);
        }
        self.expects_units = false;
        Ok(())
    }

    /// The decimal mark of a row on this line, or `None` if it has to wait for [`Self::look_ahead`].
    #[inline(always)]
    pub fn decimal(&mut self, row: &[u8], line: u64, has_quotes: bool) -> Option<Decimal> {
        if self.total.is_none() {
            self.total = note_on_total(row, self.header.delimiter, line);
        }
        let known = self.stated.or_else(|| self.marks.at_a_glance(row, has_quotes));
        known.or_else(|| {
            let shown = self.marks.learn(&self.header, row);
            self.is_waiting = self.marks.needs_proof(&shown) && line >= self.looked_until;
            (!self.is_waiting).then(|| self.marks.decide(&shown))
        })
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Reads on without consuming anything, until some row proves the mark, and returns that.
    pub fn look_ahead(&mut self, window: &mut Window) -> std::io::Result<Option<Decimal>> {
        let (mut at, mut rows) = (0, 0);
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
        (self.looked_until, self.is_waiting) = (window.line + rows.max(1), false);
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
        ];
        for ((applies, note), noted) in all.into_iter().zip(&mut self.noted) {
            if applies && !std::mem::replace(noted, true) {
                notes.push(note.into());
            }
        }
        notes.extend(self.marks.take_mixed_columns().iter().map(|key| {
            format!("{key} has plain numbers, but a cell like 2,5 above them was read as a vector; if that is a decimal, write it with a point")
        }));
    }
}
