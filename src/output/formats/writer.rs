//! Rows in any format, and what stands before, between and after them.

use std::sync::OnceLock;

use super::{
    block,
    json::{self, Json},
    table::Table,
};
use crate::{
    output::{
        layout::{selected::Selected, selection::Layout},
        rows::row::{Failure, Row},
        settings::Settings,
    },
    value::Result,
};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Tsv,
}

/// How rows follow one another.
pub enum Sequence {
    /// A block of text each, with blank lines between them.
    Blocks {
        explain: bool,
    },
    JsonLines,
    JsonArray,
    Table(Box<Table>),
}

pub struct Writer {
    pub sequence: Sequence,
    pub layout: Layout,
    settings: Settings,
    /// For a row without an uncertainty, and for one with.
    json_columns: [OnceLock<JsonColumns>; 2],
}

/// Columns, and the key of each.
struct JsonColumns(Vec<Selected>, Vec<Vec<u8>>);

impl Writer {
    pub fn new(sequence: Sequence, layout: Layout, settings: Settings) -> Self {
        Self { sequence, layout, settings, json_columns: Default::default() }
    }

    fn json_columns(&self, is_uncertain: bool) -> &JsonColumns {
        self.json_columns[usize::from(is_uncertain)].get_or_init(|| {
            let mut columns = self.layout.columns.clone();
            if is_uncertain {
                columns = self.layout.if_uncertain(&columns, &self.settings);
            }
            let keys = columns.iter().map(|column| json::key(&column.name)).collect();
            JsonColumns(columns, keys)
        })
    }

    /// Whether the result of this name is written.
    pub fn shows(&self, name: &str) -> bool {
        let columns = if let Sequence::Table(table) = &self.sequence {
            table.columns()
        } else {
            &self.layout.columns
        };
        columns.iter().any(|column| column.name == name)
    }

    /// What stands before the first row.
    pub fn opening(&self) -> Vec<u8> {
        match &self.sequence {
            Sequence::Table(table) => table.header(),
            Sequence::JsonArray => b"[".into(),
            _ => Vec::new(),
        }
    }

    /// Every row starts with this, so that no thread needs to know which row is the first. The
    /// first separator is dropped when the rows are joined.
    pub fn separator(&self) -> &'static [u8] {
        match self.sequence {
            Sequence::Blocks { .. } => b"\n",
            Sequence::JsonArray => b",",
            _ => b"",
        }
    }

    pub fn closing(&self) -> &'static [u8] {
        if matches!(self.sequence, Sequence::JsonArray) { b"\n]\n" } else { b"" }
    }

    /// Appends one row, or nothing if it cannot be written whole.
    pub fn row(&self, row: &Row<'_>, out: &mut Vec<u8>) -> Result<()> {
        let json = Json { settings: &self.settings, dimension: row.scenario.dimension };
        self.framed(out, |out| match &self.sequence {
            Sequence::Table(table) => table.row(row, out),
            Sequence::Blocks { explain } => block::row(row, &self.layout, &self.settings, *explain)
                .map(|text| out.extend(text.bytes())),
            Sequence::JsonLines | Sequence::JsonArray => {
                let JsonColumns(columns, keys) = self.json_columns(row.uncertainty.is_some());
                json.row(row, columns, keys, &self.layout.renaming, out)
            }
        })
    }

    pub fn failure(&self, failure: &Failure<'_>, out: &mut Vec<u8>) {
        let json = Json { settings: &self.settings, dimension: 1 };
        // A failure leaves out any value that cannot be written, so this does not fail.
        _ = self.framed(out, |out| {
            match &self.sequence {
                Sequence::Table(table) => table.failure(failure, out),
                Sequence::Blocks { .. } => {
                    out.extend(block::failure(failure, &self.settings).bytes())
                }
                Sequence::JsonLines | Sequence::JsonArray => {
                    json.failure(failure, &self.layout.columns, out)?
                }
            }
            Ok(())
        });
    }

    fn framed(
        &self,
        out: &mut Vec<u8>,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let start = out.len();
        out.extend(self.separator());
        if matches!(self.sequence, Sequence::JsonArray) {
            out.push(b'\n');
        }
        write(out).inspect_err(|_| out.truncate(start))?;
        if matches!(self.sequence, Sequence::JsonLines) {
            out.push(b'\n');
        }
        Ok(())
    }
}
