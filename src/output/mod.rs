//! Reports to bytes.

pub mod aligned;
mod explain;
mod json;
pub mod plot;
mod row;
pub mod selection;
pub mod style;
pub mod table;
pub mod text;

pub use self::row::{Failure, Row};
use self::{selection::Selection, style::Style, table::Layout};
use crate::scenario::fault::Checked;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Tsv,
}

impl Format {
    pub const NAMES: [(&str, Self); 5] = [
        ("text", Self::Text),
        ("json", Self::Json),
        ("jsonl", Self::Jsonl),
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|format| format.0.eq_ignore_ascii_case(name)).map(|format| format.1)
    }
}

/// How results follow one another.
pub enum Encoding {
    /// A block of text each, after a blank line.
    Blocks {
        explain: bool,
    },
    JsonLines,
    JsonArray,
    Table(Layout),
}

pub struct Writer {
    pub encoding: Encoding,
    pub selection: Selection,
    pub style: Style,
}

impl Writer {
    /// What stands before the first result.
    pub fn opening(&self) -> Vec<u8> {
        match &self.encoding {
            Encoding::Table(layout) => layout.header(&self.style),
            Encoding::JsonArray => b"[".into(),
            _ => Vec::new(),
        }
    }

    /// Every result starts with this, so that no thread needs to know which is the first. Whoever
    /// joins them drops the first one.
    pub fn separator(&self) -> &'static [u8] {
        match self.encoding {
            Encoding::Blocks { .. } => b"\n",
            Encoding::JsonArray => b",",
            _ => b"",
        }
    }

    pub fn closing(&self) -> &'static [u8] {
        if matches!(self.encoding, Encoding::JsonArray) { b"\n]\n" } else { b"" }
    }

    /// Appends one result, or nothing if it cannot be written whole.
    #[inline]
    pub fn result(&self, row: &Row<'_>, out: &mut Vec<u8>) -> Checked<()> {
        let start = out.len();
        let written = match &self.encoding {
            Encoding::Table(layout) => layout.result(row, &self.style, out),
            Encoding::Blocks { explain } => {
                text::result(row, &self.selection, &self.style, *explain)
                    .map(|text| self.block(&text, out))
            }
            _ => self.object(out, |out| json::result(row, &self.selection, &self.style, out)),
        };
        written.inspect_err(|_| out.truncate(start))
    }

    pub fn failure(&self, failure: &Failure<'_>, out: &mut Vec<u8>) {
        match &self.encoding {
            Encoding::Table(layout) => layout.failure(failure, &self.style, out),
            Encoding::Blocks { .. } => self.block(&text::failure(failure, &self.style), out),
            _ => self.object(out, |out| json::failure(failure, &self.selection, &self.style, out)),
        }
    }

    fn block(&self, text: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(self.separator());
        out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn object<T>(&self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        let is_element = matches!(self.encoding, Encoding::JsonArray);
        if is_element {
            out.extend_from_slice(b",\n");
        }
        let written = write(out);
        if !is_element {
            out.push(b'\n');
        }
        written
    }
}
