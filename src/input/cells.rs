//! The cells of one row.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::scenario::numbers::leading_number;

/// Takes the quotes off cells. Building one is slow, so it is kept from row to row.
pub struct Unquoter {
    delimiter: u8,
    parser: csv_core::Reader,
}

impl Unquoter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, parser: ReaderBuilder::new().delimiter(delimiter).build() }
    }

    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    pub fn cells<'a>(&'a mut self, row: &'a str) -> Cells<'a> {
        Cells { rest: Some(row), unquoter: self }
    }
}

/// Yields each cell without its quotes, or without the spaces around it if it has none.
pub struct Cells<'a> {
    rest: Option<&'a str>,
    unquoter: &'a mut Unquoter,
}

impl<'a> Cells<'a> {
    /// Takes the next cell if it is a plain number. Parsing it finds its end, which saves a pass.
    #[inline]
    pub fn next_number(&mut self) -> Option<f64> {
        let rest = self.rest?;
        let (number, length) = leading_number(rest.as_bytes())?;
        rest.as_bytes().get(length).is_none_or(|&byte| byte == self.unquoter.delimiter).then(|| {
            self.rest = rest.get(length + 1..);
            number
        })
    }

    fn quoted(&mut self, rest: &'a str) -> Cow<'a, str> {
        let (mut cell, mut taken, mut piece) = (Vec::new(), 0, [0; 256]);
        self.unquoter.parser.reset();
        self.rest = loop {
            let (result, read, written) =
                self.unquoter.parser.read_field(&rest.as_bytes()[taken..], &mut piece);
            cell.extend_from_slice(&piece[..written]);
            taken += read;
            match result {
                ReadFieldResult::Field { record_end: false } => break rest.get(taken..),
                ReadFieldResult::Field { .. } | ReadFieldResult::End => break None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };
        let written = &rest.as_bytes()[..taken - usize::from(self.rest.is_some())];
        let spaces_after_quote = written.iter().rev().take_while(|&&byte| byte == b' ').count();
        cell.truncate(cell.len().saturating_sub(spaces_after_quote));
        String::from_utf8(cell).unwrap_or_default().into()
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cow<'a, str>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest?.trim_start_matches(' ');
        if rest.starts_with('"') {
            return Some(self.quoted(rest));
        }
        let end =
            rest.bytes().position(|byte| byte == self.unquoter.delimiter).unwrap_or(rest.len());
        self.rest = rest.get(end + 1..);
        Some(rest[..end].trim().into())
    }
}
