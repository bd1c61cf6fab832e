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
    record::{DefaultUnits, KeyResolver, KeySet, Record},
    value::Result,
};

pub struct RecordReader<'a> {
    units: &'a DefaultUnits,
    json: JsonReader<'a>,
    padded: PaddedRecord,
    preset: KeySet,
    /// What the user should be told about the records read since these were last taken.
    pub notes: Vec<String>,
}

impl<'a> RecordReader<'a> {
    pub fn new(resolver: &'a KeyResolver) -> Self {
        Self {
            units: &resolver.units,
            json: JsonReader::new(resolver),
            padded: PaddedRecord::default(),
            preset: resolver.preset_keys(),
            notes: Vec::new(),
        }
    }

    /// Reads as much as it can even of a bad record, so that its error can show its id.
    pub fn read(&mut self, chunk: &Chunk, frame: &Frame, record: &mut Record) -> Result<()> {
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
        record.apply_default_units(self.units)?;
        record.drop_derived()
    }

    #[cold]
    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
