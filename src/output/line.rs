//! One line of a table: numbers and text, quoted as they need to be.

use std::borrow::Cow;

use super::settings::Settings;
use crate::value::{escape_controls, looks_like_formula, significant};

#[derive(Clone, Copy, PartialEq)]
pub enum TableStyle {
    Delimited(u8),
    /// For people. Cells are separated by tabs until [`super::align`] lines them up.
    Aligned,
}

/// Appends cells, each with a delimiter after it.
pub struct Line<'a> {
    out: &'a mut Vec<u8>,
    start: usize,
    style: TableStyle,
    delimiter: u8,
    settings: &'a Settings,
}

impl<'a> Line<'a> {
    pub fn new(style: TableStyle, settings: &'a Settings, out: &'a mut Vec<u8>) -> Self {
        let delimiter =
            if let TableStyle::Delimited(delimiter) = style { delimiter } else { b'\t' };
        Self { start: out.len(), out, style, delimiter, settings }
    }

    #[inline(always)]
    pub fn number(&mut self, number: f64) {
        match self.style {
            TableStyle::Aligned => self.cell(&significant(number, self.settings.text_digits())),
            TableStyle::Delimited(_) => self.cell(zmij::Buffer::new().format(number)),
        }
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_plain { self.cell(text) } else { self.cell(&self.escaped(text)) }
    }

    /// Turns the last delimiter into a line end. A row of one empty cell must not look like a blank line.
    pub fn end(&mut self) {
        self.out.truncate(self.out.len().saturating_sub(1).max(self.start));
        if self.out.len() == self.start {
            self.out.extend_from_slice(b"\"\"");
        }
        self.out.push(b'\n');
    }

    #[inline(always)]
    fn cell(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
        self.out.push(self.delimiter);
    }

    #[inline(never)]
    fn escaped<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.style == TableStyle::Aligned {
            return escape_controls(text);
        }
        let text = if self.settings.terminal { escape_controls(text) } else { text.into() };
        // A semicolon is quoted too, as a spreadsheet may split there and find a formula after it.
        let is_special = |byte: u8| byte == self.delimiter || b"\";\t\n\r".contains(&byte);
        let needs_quotes = text.bytes().any(is_special) || text.trim().len() < text.len();
        match if looks_like_formula(&text) { "'" } else { "" } {
            guard if needs_quotes => format!("\"{guard}{}\"", text.replace('"', "\"\"")).into(),
            "" => text,
            guard => format!("{guard}{text}").into(),
        }
    }
}
