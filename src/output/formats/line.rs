//! One line of a table: numbers and text, quoted as they need to be.

use std::borrow::Cow;

use crate::{
    output::settings::{Scale, Settings},
    value::{Result, Text, escape_controls, is_number, looks_like_formula, significant},
};

#[derive(Clone, Copy, PartialEq)]
pub enum TableStyle {
    Delimited(u8),
    /// For a spreadsheet, which needs a byte order mark and the decimal mark of its language.
    Excel {
        delimiter: u8,
        has_decimal_comma: bool,
    },
    /// For people. Cells are separated by tabs until `text::align` lines them up.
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

/// Whether it is a name or a time, which needs neither quotes nor a guard under any delimiter.
#[inline(never)]
fn is_plain_label(text: &str) -> bool {
    let is_inner = |byte: &u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-' | b'.' | b'/' | b':' | b'_')
    };
    let bytes = text.as_bytes();
    bytes.first().is_some_and(u8::is_ascii_alphanumeric)
        && bytes.last() != Some(&b' ')
        && bytes.iter().all(is_inner)
}

impl<'a> Line<'a> {
    pub fn new(style: TableStyle, settings: &'a Settings, out: &'a mut Vec<u8>) -> Self {
        let delimiter = match style {
            TableStyle::Delimited(delimiter) | TableStyle::Excel { delimiter, .. } => delimiter,
            TableStyle::Aligned => b'\t',
        };
        Self { start: out.len(), out, style, delimiter, settings }
    }

    #[inline(always)]
    pub fn number(&mut self, value: f64, scale: &Scale) -> Result<()> {
        if matches!(self.style, TableStyle::Delimited(_)) && scale.keeps(value) {
            self.cell(zmij::Buffer::new().format_finite(value + 0.0));
            return Ok(());
        }
        self.styled_number(value, scale)
    }

    #[inline(never)]
    fn styled_number(&mut self, value: f64, scale: &Scale) -> Result<()> {
        let number = scale.apply(value)?;
        if self.style == TableStyle::Aligned {
            self.cell(&significant(number, self.settings.text_digits()));
        } else {
            self.numeral(zmij::Buffer::new().format(number));
        }
        Ok(())
    }

    /// A copied value. A number of JSON or of a workbook gets the table's decimal mark.
    #[inline(always)]
    pub fn copied(&mut self, text: &Text) {
        match text {
            Text::Plain(text) => self.text(text),
            Text::Json(json) if is_number(json) => self.numeral(json),
            _ => self.text(&text.plain()),
        }
    }

    fn numeral(&mut self, numeral: &str) {
        match self.style {
            TableStyle::Excel { has_decimal_comma: true, .. } => {
                self.text(&numeral.replace('.', ","))
            }
            _ => self.cell(numeral),
        }
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit()) || is_plain_label(text);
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
        // So is a comma that has a formula after it.
        let hides_formula =
            text.split(',').skip(1).any(|piece| looks_like_formula(piece.trim_start_matches(' ')));
        let needs_quotes =
            text.bytes().any(is_special) || hides_formula || text.trim().len() < text.len();
        match if looks_like_formula(&text) { "'" } else { "" } {
            guard if needs_quotes => format!("\"{guard}{}\"", text.replace('"', "\"\"")).into(),
            "" => text,
            guard => format!("{guard}{text}").into(),
        }
    }
}
