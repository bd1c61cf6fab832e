//! One input, as a stream of chunks in bounded memory.

use std::{borrow::Cow, io::ErrorKind, ops::Range, sync::Arc};

use anyhow::{Result, anyhow, bail};
use encoding_rs::WINDOWS_1252;
use memchr::memchr2_iter;

use super::{
    Dialect,
    decode::Bytes,
    frame::{Cut, Framer, JsonFramer, RECORD_LIMIT},
    sniff::sniff,
};
use crate::scenario::{numbers::Decimal, vocabulary::Vocabulary};

const READ_SIZE: usize = 256 << 10;

/// Results can be far longer than their records, so a chunk is limited in records as well as bytes.
const MOST_FRAMES: usize = 1024;

/// A refused record that has not ended after this many bytes never will.
const ENDLESS: u64 = 1 << 30;

const TOO_LONG: &str = "the record is longer than the limit of 1 MiB; put one scenario on each line, or in each element of an array";

/// Where one record lies in its chunk.
#[derive(Clone, Debug)]
pub struct Frame {
    range: Range<usize>,
    pub line: u64,
    /// What is wrong with it, where finding its end has already shown that.
    pub flaw: Option<&'static str>,
}

pub struct Chunk {
    pub name: Arc<str>,
    pub dialect: Dialect,
    pub decimal: Decimal,
    pub frames: Vec<Frame>,
    /// What the user should be told once about how the input was understood.
    pub notes: Vec<String>,
    text: Result<String, Vec<u8>>,
}

impl Chunk {
    #[inline]
    pub fn text(&self, frame: &Frame) -> Cow<'_, str> {
        match &self.text {
            Ok(text) => text.get(frame.range.clone()).unwrap_or_default().into(),
            Err(bytes) => decode_text(&bytes[frame.range.clone()]),
        }
    }

    pub fn longest_record(&self) -> usize {
        self.frames.iter().map(|frame| frame.range.len()).max().unwrap_or(0)
    }

    pub fn size(&self) -> usize {
        self.text.as_ref().map_or_else(Vec::len, String::len)
    }
}

/// Text that is not UTF-8 was, as a rule, saved by a Western copy of Windows.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// The bytes that have been read and not yet cut, and the number of the line they start on.
struct Window {
    bytes: Bytes,
    buffer: Vec<u8>,
    unread: Range<usize>,
    ended: bool,
    line: u64,
    after_carriage_return: bool,
}

impl Window {
    fn rest(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Reads once, so that a line from a pipe is passed on without waiting for the next.
    fn fill(&mut self) -> std::io::Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        let room = self.unread.end..self.unread.end + READ_SIZE;
        self.buffer.resize(self.buffer.len().max(room.end), 0);
        let count = loop {
            match self.bytes.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.unread.end += count;
        self.ended = count == 0;
        Ok(())
    }

    /// Moves on by `length` bytes, counting LF, CR and CRLF as one line end each.
    #[inline]
    fn advance(&mut self, length: usize) {
        let passed = &self.buffer[self.unread.start..][..length];
        let follows_return =
            |at: usize| if at == 0 { self.after_carriage_return } else { passed[at - 1] == b'\r' };
        self.line += match passed {
            [b'\n'] => u64::from(!self.after_carriage_return),
            _ => memchr2_iter(b'\n', b'\r', passed)
                .filter(|&at| passed[at] == b'\r' || !follows_return(at))
                .count() as u64,
        };
        self.after_carriage_return =
            passed.last().map_or(self.after_carriage_return, |&last| last == b'\r');
        self.unread.start += length;
    }

    #[inline]
    fn advance_in_line(&mut self, length: usize) {
        self.after_carriage_return &= length == 0;
        self.unread.start += length;
    }
}

pub struct Source {
    pub name: Arc<str>,
    pub dialect: Dialect,
    window: Window,
    framer: Framer,
    decimal: Decimal,
    most_frames: usize,
    /// How much of a record that is too long has been thrown away.
    skipped: Option<u64>,
    notes: Vec<String>,
}

impl Source {
    /// Reads as far as it takes to tell the format. `decimal` is what `--decimal` says.
    pub fn open(
        name: &str,
        bytes: Bytes,
        vocabulary: &Vocabulary,
        decimal: Option<Decimal>,
    ) -> Result<Self> {
        let mut window = Window {
            bytes,
            buffer: vec![0; 2 * READ_SIZE],
            unread: 0..0,
            ended: false,
            line: 1,
            after_carriage_return: false,
        };
        let opening = loop {
            window.fill()?;
            window.advance(window.rest().iter().take_while(|byte| b"\r\n".contains(byte)).count());
            let opening = sniff(window.rest(), window.ended, vocabulary)
                .map_err(|fault| anyhow!(fault.describe(false)))?;
            if let Some(opening) = opening {
                break opening;
            }
        };
        window.advance(opening.length);
        let (mut notes, mut usual_decimal, mut most_frames) =
            (Vec::new(), Decimal::Point, MOST_FRAMES);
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
                if header.has_index() {
                    notes.push(format!("{name}: the first column has no name, so it is taken for a row index and left out"));
                }
                if header.delimiter != b',' {
                    usual_decimal = Decimal::Unsettled;
                }
                // Written as JSON, every row repeats the header.
                most_frames = (RECORD_LIMIT / opening.length.max(1)).clamp(1, MOST_FRAMES);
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
            most_frames,
            skipped: None,
            notes,
        })
    }

    /// The records that have arrived, waiting only if there are none.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        loop {
            self.skip_refused()?;
            let start = self.window.unread.start;
            let frames = if self.skipped.is_none() { self.cut_frames() } else { Vec::new() };
            if let Some(last) = frames.last() {
                let bytes = self.window.buffer[start..][..last.range.end].to_vec();
                return Ok(Some(self.chunk(bytes, frames)));
            }
            if self.window.ended {
                return Ok(None);
            }
            self.window.fill()?;
        }
    }

    fn cut_frames(&mut self) -> Vec<Frame> {
        let (window, mut frames) = (&mut self.window, Vec::new());
        let origin = window.unread.start;
        while frames.len() < self.most_frames {
            let (start, line) = (window.unread.start - origin, window.line);
            let cut = self.framer.cut(window.rest(), window.ended);
            let (length, flaw) = match cut {
                Cut::Gap(length) => {
                    window.advance(length);
                    continue;
                }
                Cut::More if window.unread.len() > RECORD_LIMIT => {
                    frames.push(Frame { range: start..start, line, flaw: Some(TOO_LONG) });
                    self.skipped = Some(0);
                    break;
                }
                Cut::More => break,
                Cut::Line(length) | Cut::Block(length) => (length, None),
                Cut::Flawed(length, flaw) => (length, Some(flaw)),
            };
            if matches!(cut, Cut::Line(_)) {
                window.advance_in_line(length);
            } else {
                window.advance(length);
            }
            frames.push(match length {
                0..=RECORD_LIMIT => Frame { range: start..start + length, line, flaw },
                _ => Frame { range: start..start, line, flaw: Some(TOO_LONG) },
            });
        }
        frames
    }

    /// Throws away what has arrived of a record that is too long.
    fn skip_refused(&mut self) -> Result<()> {
        let Some(skipped) = self.skipped else { return Ok(()) };
        let (length, has_ended) = match self.framer.skip(self.window.rest(), self.window.ended) {
            Cut::More => (self.window.unread.len(), false),
            Cut::Gap(length) | Cut::Line(length) | Cut::Block(length) | Cut::Flawed(length, _) => {
                (length, true)
            }
        };
        self.window.advance(length);
        self.skipped = (!has_ended).then_some(skipped + length as u64);
        if self.skipped > Some(ENDLESS) {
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
        if let (Dialect::Table(header), Decimal::Unsettled) = (&self.dialect, self.decimal) {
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
