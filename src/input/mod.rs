//! Bytes to records.
//!
//! One thread decodes a [`Source`] and cuts it into [`Chunk`]s of whole records, looking at no more
//! than it takes to find their ends. Any number of threads then read those with a [`Reader`].

mod cells;
mod decode;
mod frame;
pub mod header;
mod json;
mod sniff;
mod source;
mod table;

use std::{borrow::Cow, sync::Arc};

pub use self::{
    decode::decode,
    source::{Chunk, Frame, Source},
};
use self::{header::Header, json::JsonReader, table::TableReader};
use crate::scenario::{
    fault::{Checked, Fault},
    record::Record,
    vocabulary::Vocabulary,
};

/// What an input turned out to be.
#[derive(Clone, Debug)]
pub enum Dialect {
    JsonLines,
    /// Objects that span lines, or share one.
    JsonStream,
    JsonArray,
    Table(Arc<Header>),
}

/// Fills a record from each frame of a chunk.
pub struct Reader<'a> {
    json: JsonReader<'a>,
    table: TableReader,
    /// Whether any record was not UTF-8, and so was read as Windows-1252.
    pub met_legacy_text: bool,
}

impl<'a> Reader<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self {
            json: JsonReader::new(vocabulary),
            table: TableReader::default(),
            met_legacy_text: false,
        }
    }

    /// Reads as much as it can even of a bad record, so that the error can be given its id.
    #[inline]
    pub fn read(&mut self, chunk: &Chunk, frame: &Frame, record: &mut Record) -> Checked<()> {
        let text = chunk.text(frame);
        self.met_legacy_text |= matches!(text, Cow::Owned(_));
        // Files that were joined with `cat` have a byte order mark at each joint.
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
        let read = match &chunk.dialect {
            Dialect::Table(header) => self.table.read(text, header, chunk.decimal, record),
            _ => self.json.read(text, frame.line, record),
        };
        frame.flaw.map_or(read, |flaw| Err(Fault::new(flaw)))
    }
}

#[cfg(test)]
mod replay;
#[cfg(test)]
mod tests;
