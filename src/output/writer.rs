//! Rows in any format, and what stands before, between and after them.

use super::{
    block,
    json::{self, Json},
    report::{Failure, Report, Row},
    selected::Selected,
    selection::Selection,
    settings::Settings,
    table::Table,
};
use crate::value::Result;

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
pub enum Layout {
    /// A block of text each, with blank lines between them.
    Blocks {
        explain: bool,
    },
    JsonLines,
    JsonArray,
    Table(Box<Table>),
}

pub struct Writer {
    pub layout: Layout,
    pub selection: Selection,
    settings: Settings,
    /// For a row without an uncertainty, and for one with.
    json_columns: [JsonColumns; 2],
}

/// Columns, and the key of each.
struct JsonColumns(Vec<Selected>, Vec<Vec<u8>>);

impl Writer {
    pub fn new(layout: Layout, selection: Selection, settings: Settings) -> Self {
        let both =
            [selection.columns.clone(), selection.if_uncertain(&selection.columns, &settings)];
        let json_columns = both.map(|columns| {
            let keys = columns.iter().map(|column| json::key(&column.name)).collect();
            JsonColumns(columns, keys)
        });
        Self { layout, selection, settings, json_columns }
    }

    /// Whether the result of this name is written.
    pub fn shows(&self, name: &str) -> bool {
        let columns = if let Layout::Table(table) = &self.layout {
            table.columns()
        } else {
            &self.selection.columns
        };
        columns.iter().any(|column| column.name == name)
    }

    /// What stands before the first row.
    pub fn opening(&self) -> Vec<u8> {
        match &self.layout {
            Layout::Table(table) => table.header(),
            Layout::JsonArray => b"[".into(),
            _ => Vec::new(),
        }
    }

    /// Every row starts with this, so that no thread needs to know which row is the first. The
    /// first separator is dropped when the rows are joined.
    pub fn separator(&self) -> &'static [u8] {
        match self.layout {
            Layout::Blocks { .. } => b"\n",
            Layout::JsonArray => b",",
            _ => b"",
        }
    }

    pub fn closing(&self) -> &'static [u8] {
        if matches!(self.layout, Layout::JsonArray) { b"\n]\n" } else { b"" }
    }

    /// Appends one row, or nothing if it cannot be written whole.
    pub fn row<R: Report>(&self, row: &Row<'_, R>, out: &mut Vec<u8>) -> Result<()> {
        let json = Json { settings: &self.settings, dimension: row.scenario.dimension };
        self.framed(out, |out| match &self.layout {
            Layout::Table(table) => table.row(row, out),
            Layout::Blocks { explain } => {
                block::row(row, &self.selection, &self.settings, *explain)
                    .map(|text| out.extend(text.bytes()))
            }
            Layout::JsonLines | Layout::JsonArray => {
                let JsonColumns(columns, keys) =
                    &self.json_columns[usize::from(row.uncertainty.is_some())];
                json.row(row, columns, keys, &self.selection.renaming, out)
            }
        })
    }

    pub fn failure(&self, failure: &Failure<'_>, out: &mut Vec<u8>) {
        let json = Json { settings: &self.settings, dimension: 1 };
        // A failure leaves out any value that cannot be written, so this does not fail.
        _ = self.framed(out, |out| {
            match &self.layout {
                Layout::Table(table) => table.failure(failure, out),
                Layout::Blocks { .. } => {
                    out.extend(block::failure(failure, &self.settings).bytes())
                }
                Layout::JsonLines | Layout::JsonArray => {
                    json.failure(failure, &self.selection.columns, out)?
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
        if matches!(self.layout, Layout::JsonArray) {
            out.push(b'\n');
        }
        write(out).inspect_err(|_| out.truncate(start))?;
        if matches!(self.layout, Layout::JsonLines) {
            out.push(b'\n');
        }
        Ok(())
    }
}
