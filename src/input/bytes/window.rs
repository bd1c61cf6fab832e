//! A buffer of unread input that counts lines.

use std::{io::ErrorKind, ops::Range};

use memchr::memchr2_iter;

use super::decode::Bytes;
use crate::input::frame::MAX_RECORD_BYTES;

const READ_SIZE: usize = 256 << 10;

pub struct Window {
    bytes: Bytes,
    buffer: Vec<u8>,
    unread: Range<usize>,
    pub ended: bool,
    /// The line that the unread bytes start on.
    pub line: u64,
    after_carriage_return: bool,
}

impl Window {
    pub fn new(bytes: Bytes) -> Self {
        let buffer = vec![0; 2 * READ_SIZE];
        Self { bytes, buffer, unread: 0..0, ended: false, line: 1, after_carriage_return: false }
    }

    /// Where the unread bytes start. Positions hold until the next [`Self::fill`].
    pub fn position(&self) -> usize {
        self.unread.start
    }

    pub fn since(&self, position: usize) -> &[u8] {
        &self.buffer[position..self.unread.start]
    }

    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Reads once, so that a line from a pipe is passed on without waiting for the next.
    pub fn fill(&mut self) -> std::io::Result<()> {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        let space = self.unread.end..self.unread.end + READ_SIZE;
        self.buffer.resize(self.buffer.len().max(space.end), 0);
        let count = loop {
            match self.bytes.read(&mut self.buffer[space.clone()]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.unread.end += count;
        self.ended = count == 0;
        Ok(())
    }

    /// The unread bytes from `offset` on, and whether they are all that a record there can have.
    pub fn ahead(&self, offset: usize) -> (&[u8], bool) {
        let rest = &self.rest()[offset..];
        (rest, self.ended || rest.len() > MAX_RECORD_BYTES)
    }

    /// Moves on by `length` bytes, counting LF, CR and CRLF as one line end each.
    pub fn advance(&mut self, length: usize) {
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

    /// Like [`Self::advance`], for bytes that are known to hold no line end.
    pub fn advance_in_line(&mut self, length: usize) {
        self.after_carriage_return &= length == 0;
        self.unread.start += length;
        // Taking a plain line end now saves scanning it as a blank line.
        if length > 0 && self.rest().first() == Some(&b'\n') {
            self.unread.start += 1;
            self.line += 1;
        }
    }
}
