//! Parses a frame of any format into a record.

use std::borrow::Cow;

use super::{
    chunk::{Chunk, Frame},
    dialect::Dialect,
    json::object::JsonReader,
    plain_number::PaddedRecord,
    table::read_row,
};
use crate::{
    record::{Field, KeyResolver, KeySet, Record, without_flags},
    value::{Result, Value, is_same_name, listed, quoted},
};

/// What a spreadsheet calls a row that sums up the others.
const TOTALS: [&str; 4] = ["total", "sum", "mean", "average"];

pub struct RecordReader<'a> {
    json: JsonReader<'a>,
    padded: PaddedRecord,
    preset: KeySet,
    /// What the user should be told about the records read since these were last taken.
    pub notes: Vec<String>,
}

impl<'a> RecordReader<'a> {
    pub fn new(resolver: &'a KeyResolver) -> Self {
        Self {
            json: JsonReader::new(resolver),
            padded: PaddedRecord::default(),
            preset: resolver.preset_keys(),
            notes: Vec::new(),
        }
    }

    /// Reads as much as it can even of a bad record, so that its error can show its id.
    pub fn read(&mut self, chunk: &Chunk, frame: &Frame, record: &mut Record) -> Result<()> {
        if !chunk.rows.is_empty() {
            return frame
                .error
                .map_or_else(|| self.read_bodies(chunk, record), |error| Err(error.into()));
        }
        let text = chunk.text(frame);
        if matches!(text, Cow::Owned(_)) {
            self.note(format!("{}: text that is not UTF-8 is read as Windows-1252", chunk.name));
        }
        // Files that were joined with `cat` have a byte order mark at each joint.
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
        let read = match &chunk.dialect {
            Dialect::Table(header) => {
                read_row(text, header, frame.decimal, &mut self.padded, record)
                    .and_then(|()| record.read_geometry(self.preset, frame.decimal, true))
            }
            _ => self.json.read(text, frame.line, record, &mut self.notes),
        };
        frame.error.map_or(read, |error| Err(error.into()))?;
        if let Some(note) = record.apply_stated_units()? {
            self.note(note);
        }
        Ok(())
    }

    #[cold]
    fn read_bodies(&mut self, table: &Chunk, scene: &mut Record) -> Result<()> {
        let mut row = Box::<Record>::default();
        for (chunk, frame) in
            table.rows.iter().flat_map(|chunk| chunk.frames.iter().map(move |frame| (chunk, frame)))
        {
            row.clear();
            let added = self.read(chunk, frame, &mut row).and_then(|()| scene.add_row(&mut row));
            added.map_err(|error| without_flags(&error).at(format!("line {}", frame.line)))?;
        }
        if let Some(Value::Text(name)) = row.get(Field::Name)
            && TOTALS
                .iter()
                .any(|word| is_same_name(word, name.plain().trim_end_matches([':', 's'])))
        {
            let name = quoted(&name.plain());
            return Err(format!(
                "the last row, {name}, looks like a total and not a ball; remove it, or rename it"
            )
            .into());
        }
        let unknown = row.passthrough().iter().filter(|(column, _)| column.is_unknown);
        let unknown = listed(unknown.map(|(column, _)| quoted(&column.name)), "or");
        if !unknown.is_empty() {
            self.note(format!(
                "{}: a body has no {unknown}, so that is not read; --map reads a column as another",
                table.name
            ));
        }
        Ok(())
    }

    #[cold]
    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
