//! Splits one input into chunks, in bounded memory.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::{
    chunk::{Chunk, Frame},
    decode::Bytes,
    dialect::{Dialect, sniff},
    frame::{self, MAX_RECORD_BYTES, Scan},
    json::frame::JsonFramer,
    window::Window,
};
use crate::{record::KeyResolver, value::Decimal};

/// Results can be far longer than their records, so a chunk is limited in records as well as bytes.
const MAX_FRAMES: usize = 1024;

/// A record that has not ended after this many bytes ends the run.
const MAX_SKIPPED_BYTES: u64 = 1 << 30;

const TOO_LONG: &str = "the record is longer than the limit of 1 MiB; put one scenario on each line, or in each element of an array";

enum Framer {
    Lines,
    Table { delimiter: u8 },
    Json(JsonFramer),
}

impl Framer {
    fn scan(&mut self, rest: &[u8], ended: bool) -> Scan {
        match self {
            Self::Lines => frame::line(rest, ended),
            Self::Table { delimiter } => frame::row(rest, ended, *delimiter),
            Self::Json(framer) => framer.scan(rest, ended),
        }
    }

    /// Like [`Self::scan`], for the rest of a record that is too long. After [`Scan::Incomplete`]
    /// the caller discards the bytes.
    fn skip(&mut self, rest: &[u8], ended: bool) -> Scan {
        let Self::Json(framer) = self else {
            return memchr::memchr2(b'\n', b'\r', rest).map_or(Scan::Incomplete, Scan::Line);
        };
        let scan = framer.scan(rest, ended);
        framer.forget_scanned();
        scan
    }
}

pub struct Chunker {
    pub name: Arc<str>,
    pub dialect: Dialect,
    window: Window,
    framer: Framer,
    decimal: Decimal,
    max_frames: usize,
    /// How much of a record that is too long has been discarded.
    skipped: Option<u64>,
    notes: Vec<String>,
}

impl Chunker {
    /// Reads as far as it takes to tell the format. `decimal` is what `--decimal` says.
    pub fn open(
        name: &str,
        bytes: Bytes,
        resolver: &KeyResolver,
        decimal: Option<Decimal>,
    ) -> Result<Self> {
        let mut window = Window::new(bytes);
        let opening = loop {
            window.fill()?;
            window.advance(window.rest().iter().take_while(|byte| b"\r\n".contains(byte)).count());
            let opening = sniff(window.rest(), window.ended, resolver)
                .map_err(|error| anyhow!(error.describe(false)))?;
            if let Some(opening) = opening {
                break opening;
            }
        };
        window.advance(opening.length);
        let (mut notes, mut usual_decimal, mut max_frames) =
            (Vec::new(), Decimal::Point, MAX_FRAMES);
        let framer = match &opening.dialect {
            Dialect::JsonLines => Framer::Lines,
            Dialect::JsonStream | Dialect::JsonArray => Framer::Json(JsonFramer::default()),
            Dialect::Table(header) => {
                if opening.title_lines > 0 {
                    notes.push(format!(
                        "{name}: the header is line {}; the text above it is not read",
                        window.line
                    ));
                }
                notes.extend(header.notes.iter().cloned());
                if header.has_index() {
                    notes.push(format!("{name}: the first column has no name, so it is taken for a row index and left out"));
                }
                if header.delimiter != b',' {
                    usual_decimal = Decimal::Unknown;
                }
                // Written as JSON, every row repeats the header.
                max_frames = (MAX_RECORD_BYTES / opening.length.max(1)).clamp(1, MAX_FRAMES);
                Framer::Table { delimiter: header.delimiter }
            }
        };
        let decimal = decimal.unwrap_or(usual_decimal);
        Ok(Self {
            name: name.into(),
            dialect: opening.dialect,
            window,
            framer,
            decimal,
            max_frames,
            skipped: None,
            notes,
        })
    }

    /// The records that have arrived, waiting only if there are none.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        loop {
            self.skip_long_record()?;
            let start = self.window.position();
            let frames = if self.skipped.is_none() { self.find_frames() } else { Vec::new() };
            if !frames.is_empty() {
                return Ok(Some(self.chunk(self.window.since(start).to_vec(), frames)));
            }
            if self.window.ended {
                return Ok(None);
            }
            self.window.fill()?;
        }
    }

    fn find_frames(&mut self) -> Vec<Frame> {
        let (window, mut frames) = (&mut self.window, Vec::new());
        let origin = window.position();
        while frames.len() < self.max_frames {
            let (start, line) = (window.position() - origin, window.line);
            let scan = self.framer.scan(window.rest(), window.ended);
            let (length, error) = match scan {
                Scan::Blank(length) => {
                    window.advance(length);
                    continue;
                }
                Scan::Incomplete if window.rest().len() > MAX_RECORD_BYTES => {
                    frames.push(Frame { range: start..start, line, error: Some(TOO_LONG) });
                    self.skipped = Some(0);
                    break;
                }
                Scan::Incomplete => break,
                Scan::Line(length) | Scan::Multiline(length) => (length, None),
                Scan::Malformed(length, error) => (length, Some(error)),
            };
            if matches!(scan, Scan::Line(_)) {
                window.advance_in_line(length);
            } else {
                window.advance(length);
            }
            frames.push(match length {
                0..=MAX_RECORD_BYTES => Frame { range: start..start + length, line, error },
                _ => Frame { range: start..start, line, error: Some(TOO_LONG) },
            });
        }
        frames
    }

    /// Discards what has arrived of a record that is too long.
    fn skip_long_record(&mut self) -> Result<()> {
        let Some(skipped) = self.skipped else { return Ok(()) };
        let (length, has_ended) = match self.framer.skip(self.window.rest(), self.window.ended) {
            Scan::Incomplete => (self.window.rest().len(), false),
            Scan::Blank(length)
            | Scan::Line(length)
            | Scan::Multiline(length)
            | Scan::Malformed(length, _) => (length, true),
        };
        self.window.advance(length);
        self.skipped = (!has_ended).then_some(skipped + length as u64);
        if self.skipped > Some(MAX_SKIPPED_BYTES) {
            bail!(
                "a record has gone on for 1 GiB, so the rest is not read; check that this is the input you meant"
            );
        }
        Ok(())
    }

    fn chunk(&mut self, bytes: Vec<u8>, frames: Vec<Frame>) -> Chunk {
        let text = String::from_utf8(bytes).map_err(|error| error.into_bytes());
        let notes = std::mem::take(&mut self.notes);
        let mut chunk = Chunk {
            name: self.name.clone(),
            dialect: self.dialect.clone(),
            decimal: self.decimal,
            frames,
            notes,
            text,
        };
        if let (Dialect::Table(header), Decimal::Unknown) = (&self.dialect, self.decimal) {
            self.decimal =
                header.decimal_shown_by(chunk.frames.iter().map(|frame| chunk.text(frame)));
            chunk.decimal = self.decimal;
            if self.decimal == Decimal::Comma {
                chunk.notes.push(format!(
                    "{}: its numbers have decimal commas, so 2,5 is read as 2.5",
                    self.name
                ));
            }
        }
        chunk
    }
}
