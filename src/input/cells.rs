//! The cells of one row.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::scenario::numbers::{LOOKAHEAD, leading_number, short_decimal};

/// Takes the quotes off cells.
pub struct Unquoter {
    delimiter: u8,
    /// Slow to build, so built for the first quoted cell and then kept.
    parser: Option<csv_core::Reader>,
    /// The row with delimiters after it, so that its last number ends like any other.
    padded: Vec<u8>,
}

impl Unquoter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, parser: None, padded: Vec::new() }
    }

    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    #[inline]
    pub fn cells<'a>(&'a mut self, row: &'a str) -> Cells<'a> {
        self.padded.clear();
        self.padded.extend_from_slice(row.as_bytes());
        self.padded.extend_from_slice(&[self.delimiter; LOOKAHEAD]);
        Cells {
            row,
            padded: &self.padded,
            at: 0,
            missing: 0,
            delimiter: self.delimiter,
            parser: &mut self.parser,
        }
    }
}

/// Yields each cell without its quotes, or without the spaces around it if it has none.
pub struct Cells<'a> {
    row: &'a str,
    padded: &'a [u8],
    /// Beyond the row's end once its last cell is taken.
    at: usize,
    missing: usize,
    delimiter: u8,
    parser: &'a mut Option<csv_core::Reader>,
}

impl<'a> Cells<'a> {
    /// Takes the next cell if it is a plain number. Parsing it finds its end, which saves a pass.
    #[inline(always)]
    pub fn next_number(&mut self, mark: u8) -> Option<f64> {
        let rest = self.padded.get(self.at..)?;
        let window = rest.first_chunk()?;
        let (number, length) = match short_decimal(window, mark) {
            Some((number, length)) if window[length] == self.delimiter => (number, length),
            _ => Self::long_number(rest, mark, self.delimiter)?,
        };
        self.at += length + 1;
        Some(number)
    }

    /// The next cell, which the header says should be there.
    #[inline]
    pub fn next_due(&mut self) -> Option<Cow<'a, str>> {
        let cell = self.next();
        self.missing += usize::from(cell.is_none());
        cell
    }

    /// How many cells were due and not there, if any.
    pub fn shortfall(&self) -> Option<usize> {
        (self.missing > 0).then_some(self.missing)
    }

    #[inline(never)]
    fn long_number(rest: &[u8], mark: u8, delimiter: u8) -> Option<(f64, usize)> {
        let is_whole_cell = |length: usize| rest.get(length) == Some(&delimiter);
        leading_number(rest).filter(|&(_, length)| {
            is_whole_cell(length) && (mark == b'.' || !rest[..length].contains(&b'.'))
        })
    }

    #[inline(never)]
    fn quoted(&mut self, rest: &str) -> (String, usize) {
        let parser = self
            .parser
            .get_or_insert_with(|| ReaderBuilder::new().delimiter(self.delimiter).build());
        let (mut cell, mut taken, mut piece) = (Vec::new(), 0, [0; 256]);
        parser.reset();
        let length = loop {
            let (result, read, written) = parser.read_field(&rest.as_bytes()[taken..], &mut piece);
            cell.extend_from_slice(&piece[..written]);
            taken += read;
            match result {
                ReadFieldResult::Field { record_end: false } => break taken - 1,
                ReadFieldResult::Field { .. } | ReadFieldResult::End => break rest.len(),
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };
        let spaces_after_quote =
            rest.bytes().take(length).rev().take_while(|&byte| byte == b' ').count();
        cell.truncate(cell.len().saturating_sub(spaces_after_quote));
        (String::from_utf8(cell).unwrap_or_default(), length)
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cow<'a, str>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.at +=
            self.row.as_bytes().get(self.at..)?.iter().take_while(|&&byte| byte == b' ').count();
        let rest = self.row.get(self.at..)?;
        let (cell, length) = if rest.starts_with('"') {
            let (cell, length) = self.quoted(rest);
            (cell.into(), length)
        } else {
            let length = rest.bytes().position(|byte| byte == self.delimiter).unwrap_or(rest.len());
            (rest[..length].trim_ascii().into(), length)
        };
        self.at += length + 1;
        Some(cell)
    }
}
