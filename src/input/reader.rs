//! Parses a frame of any format into a record.

use std::borrow::Cow;

use super::{
    bytes::decode::NOT_UTF_8,
    framing::{
        chunk::{Chunk, Frame},
        dialect::Dialect,
    },
    json::object::JsonReader,
    plain_number::PaddedRecord,
    table::row::read_row,
};
use crate::{
    record::{Field, Record, Vocabulary},
    value::{Result, Text, Value},
};

pub struct RecordReader<'a> {
    vocabulary: &'a Vocabulary,
    json: JsonReader<'a>,
    padded: PaddedRecord,
    /// What the user should be told about the records read since these were last taken.
    pub notes: Vec<String>,
}

impl<'a> RecordReader<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self {
            vocabulary,
            json: JsonReader::new(Cow::Borrowed(vocabulary)),
            padded: PaddedRecord::default(),
            notes: Vec::new(),
        }
    }

    /// Reads as much as it can even of a bad record, so that its error can show its id.
    #[inline(always)]
    pub fn read(&mut self, chunk: &Chunk, frame: &Frame, record: &mut Record) -> Result<()> {
        self.read_run(chunk, frame, 0, record)
    }

    /// Likewise for one of the runs that stand side by side in a row. The record gets its name.
    pub fn read_run(
        &mut self,
        chunk: &Chunk,
        frame: &Frame,
        run: usize,
        record: &mut Record,
    ) -> Result<()> {
        let text = chunk.text(frame);
        let error = if matches!(text, Cow::Owned(_)) { Some(NOT_UTF_8) } else { frame.error };
        // Files that were joined with `cat` have a byte order mark at each joint.
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
        let read = match &chunk.dialect {
            Dialect::Table(header) => {
                let mut header = &**header;
                if let Some((name, own)) = header.runs.get(run) {
                    record.set_default(Field::Name, Value::Text(Text::Plain(name.into())));
                    header = own;
                }
                read_row(text, header, frame.decimal, &mut self.padded, record)
            }
            _ => self.json.read(text, frame.line, record, &mut self.notes),
        };
        error.map_or(read, |error| Err(error.into()))?;
        if let Some(note) = record.apply_stated_units()? {
            self.note(note);
        }
        if self.vocabulary.counts_zeros {
            record.note_zeros(text, frame.decimal);
        }
        record.apply_default_units(&self.vocabulary.units)?;
        record.drop_derived()
    }

    #[cold]
    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
