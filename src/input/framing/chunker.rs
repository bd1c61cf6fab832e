//! Splits one input into chunks, in bounded memory.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::{
    chunk::{Chunk, Frame},
    dialect::Dialect,
    opening::{Opening, Search},
};
use crate::{
    input::{
        bytes::{
            decode::{Bytes, Decoded, decode},
            window::Window,
        },
        frame::{self, MAX_RECORD_BYTES, Scan},
        json::{frame::JsonFramer, log::Log},
        options::ReadOptions,
        table::rows::{RowKind, Rows},
    },
    record::{RecordKind, RecordLimit, Vocabulary},
    value::{Decimal, listed, quoted},
};

/// Results can be far longer than their records, so a chunk is limited in records as well as bytes.
const MAX_FRAMES: usize = 1024;

/// A record that has not ended after this many bytes ends the run.
const MAX_SKIPPED_BYTES: u64 = 1 << 30;

enum Framer {
    Lines,
    Table(Box<Rows>),
    Json(JsonFramer),
}

impl Framer {
    fn scan(&mut self, rest: &[u8], ended: bool) -> Scan {
        match self {
            Self::Lines => frame::line(rest, ended),
            Self::Table(rows) => rows.scan(rest, ended),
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
    pub kind: RecordKind,
    window: Window,
    framer: Framer,
    log: Log,
    max_frames: usize,
    limit: RecordLimit,
    /// How much of a record that is too long has been discarded.
    skipped: Option<u64>,
    notes: Vec<String>,
}

impl Chunker {
    /// Reads as far as it takes to tell the format.
    pub fn open(
        name: &str,
        raw: Bytes,
        vocabulary: &Vocabulary,
        options: &ReadOptions,
    ) -> Result<Self> {
        let Decoded { bytes, sheets } = decode(raw, options)?;
        let mut window = Window::new(bytes);
        let of_tables = &vocabulary.for_tables();
        let opening = Search::new(of_tables, &options.columns, sheets.is_some()).run(&mut window);
        let sheet_note = match sheets {
            Some(names) if options.sheet.is_none() => note_on_sheets(&names),
            _ => None,
        };
        let Opening { dialect, has_titles, is_log } =
            opening.map_err(|error| match &sheet_note {
                Some(note) => anyhow!("{error}. Only {note}"),
                None => error,
            })?;
        let mut notes = Vec::from_iter(sheet_note.map(|note| format!("only {note}")));
        let mut max_frames = MAX_FRAMES;
        if has_titles {
            let is_header = matches!(dialect, Dialect::Table(_)) && options.columns.is_empty();
            let start = if is_header { "the header is" } else { "the first record is on" };
            notes.push(format!("{start} line {}; the text above it is not read", window.line));
        }
        let vocabulary = if matches!(dialect, Dialect::Table(_)) { of_tables } else { vocabulary };
        let limit = vocabulary.record_limit();
        let framer = match &dialect {
            // A first line this long was not seen to its end, so the object may go on after it.
            Dialect::JsonLines if limit.bytes.min(window.rest().len()) > MAX_RECORD_BYTES => {
                Framer::Json(JsonFramer::default())
            }
            Dialect::JsonLines => Framer::Lines,
            Dialect::JsonStream | Dialect::JsonArray => Framer::Json(JsonFramer::default()),
            Dialect::Table(header) => {
                notes.extend(header.notes.iter().cloned());
                // Written as JSON, every row repeats the header.
                let length: usize = header.columns.iter().map(|column| column.name.len() + 1).sum();
                max_frames = (MAX_RECORD_BYTES / length.max(1)).clamp(1, MAX_FRAMES);
                Framer::Table(Box::new(Rows::new(header.clone(), vocabulary, options)))
            }
        };
        Ok(Self {
            limit,
            kind: vocabulary.kind,
            name: name.into(),
            dialect,
            window,
            framer,
            log: Log::new(is_log),
            max_frames,
            skipped: None,
            notes,
        })
    }

    /// The decimal mark that the start of a table proves, if it proves any.
    pub fn decimal_mark(&mut self) -> Result<Option<Decimal>> {
        let Framer::Table(rows) = &mut self.framer else { return Ok(None) };
        rows.read_first_row(&mut self.window, &mut self.notes)?;
        Ok(rows.look_ahead(&mut self.window)?)
    }

    /// The records that have arrived, waiting only if there are none. The last chunk may have
    /// only notes.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        loop {
            if let Framer::Table(rows) = &mut self.framer {
                rows.read_first_row(&mut self.window, &mut self.notes)?;
                self.dialect = Dialect::Table(rows.header.clone());
            }
            self.skip_long_record()?;
            let start = self.window.position();
            let mut next_header = None;
            let frames = if self.skipped.is_none() {
                self.find_frames(&mut next_header)
            } else {
                Vec::new()
            };
            if !frames.is_empty() {
                return Ok(Some(self.chunk(self.window.since(start).to_vec(), frames)));
            }
            match &mut self.framer {
                Framer::Table(rows) if next_header.is_some() => {
                    let (names, line) = next_header.unwrap_or_default();
                    rows.start_anew(names, line, &mut self.notes)?;
                }
                Framer::Table(rows) if rows.is_waiting() => {
                    _ = rows.look_ahead(&mut self.window)?
                }
                _ if self.window.ended => {
                    let chunk = self.chunk(Vec::new(), frames);
                    return Ok((!chunk.notes.is_empty()).then_some(chunk));
                }
                _ => self.window.fill()?,
            }
        }
    }

    /// It stops before another header. One that comes first goes into `next_header`, with its line.
    fn find_frames(&mut self, next_header: &mut Option<(Vec<String>, u64)>) -> Vec<Frame> {
        let window = &mut self.window;
        let mut frames = Vec::new();
        let origin = window.position();
        let RecordLimit { bytes: max_bytes, error: too_long } = self.limit;
        while frames.len() < self.max_frames && next_header.is_none() {
            let start = window.position() - origin;
            let line = window.line;
            let frame = |range, decimal, error| Frame { range, line, decimal, error };
            let scan = self.framer.scan(window.rest(), window.ended);
            let (length, error) = match scan {
                Scan::Blank(length) => {
                    window.advance(length);
                    continue;
                }
                Scan::Incomplete if window.rest().len() > max_bytes => {
                    frames.push(frame(start..start, Decimal::Point, Some(too_long)));
                    self.skipped = Some(0);
                    break;
                }
                Scan::Incomplete => break,
                Scan::Line(length) | Scan::Multiline(length) => (length, None),
                Scan::Malformed(length, error) => (length, Some(error)),
            };
            let record = &window.rest()[..length];
            let end = start + length;
            let is_line = matches!(scan, Scan::Line(_));
            match &mut self.framer {
                _ if length > max_bytes => {
                    frames.push(frame(start..start, Decimal::Point, Some(too_long)))
                }
                Framer::Table(rows) if error.is_none() => match rows.examine(record, line) {
                    RowKind::Record(decimal) => frames.push(frame(start..end, decimal, None)),
                    RowKind::Bad(error) => {
                        frames.push(frame(start..end, Decimal::Point, Some(error)))
                    }
                    RowKind::LeftOut => {}
                    RowKind::Header(names) if frames.is_empty() => {
                        *next_header = Some((names, line))
                    }
                    RowKind::Header(_) | RowKind::Waiting => break,
                },
                _ if is_line && !record.starts_with(b"{") => {
                    let prefix = self.log.prefix_length(record, line, &mut self.notes);
                    frames.extend(
                        prefix.map(|prefix| frame(start + prefix..end, Decimal::Point, None)),
                    );
                }
                _ => frames.push(frame(start..end, Decimal::Point, error)),
            }
            if is_line { window.advance_in_line(length) } else { window.advance(length) }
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
        if let Framer::Table(rows) = &mut self.framer {
            rows.take_notes(&mut self.notes);
        }
        Chunk {
            name: self.name.clone(),
            dialect: self.dialect.clone(),
            frames,
            notes: self.notes.drain(..).map(|note| format!("{}: {note}", self.name)).collect(),
            text: String::from_utf8(bytes).map_err(|error| error.into_bytes()),
        }
    }
}

/// The first name is that of the sheet that is read.
fn note_on_sheets(names: &[String]) -> Option<String> {
    let (read, others) = names.split_first().filter(|(_, others)| !others.is_empty())?;
    let others = listed(others.iter().map(|name| quoted(name)), "or");
    Some(format!("the sheet {} is read; for another, add --sheet {others}", quoted(read)))
}
