//! A run of whole records, which one thread can parse by itself.

use std::{borrow::Cow, ops::Range, sync::Arc};

use super::dialect::Dialect;
use crate::value::Decimal;

/// Where one record lies in its chunk.
#[derive(Clone, Debug)]
pub struct Frame {
    pub range: Range<usize>,
    pub line: u64,
    pub decimal: Decimal,
    /// What is wrong with it, if framing has already shown that.
    pub error: Option<&'static str>,
}

pub struct Chunk {
    /// The name of the file.
    pub name: Arc<str>,
    pub dialect: Dialect,
    pub frames: Vec<Frame>,
    /// What the user should be told once about how the input was understood.
    pub notes: Vec<String>,
    /// The bytes are kept as they are if they are not UTF-8.
    pub(super) text: Result<String, Vec<u8>>,
}

impl Chunk {
    /// It is owned only if it is not UTF-8, and has had bytes replaced.
    pub fn text(&self, frame: &Frame) -> Cow<'_, str> {
        match &self.text {
            Ok(text) => text.get(frame.range.clone()).unwrap_or_default().into(),
            Err(bytes) => String::from_utf8_lossy(&bytes[frame.range.clone()]),
        }
    }

    pub fn longest_record(&self) -> usize {
        self.frames.iter().map(|frame| frame.range.len()).max().unwrap_or(0)
    }

    pub fn size(&self) -> usize {
        self.text.as_ref().map_or_else(Vec::len, String::len)
    }
}
