//! A run of whole records, which one thread can parse by itself.

use std::{borrow::Cow, ops::Range, sync::Arc};

use super::{decode::decode_text, dialect::Dialect};
use crate::value::{Decimal, has_uncertainty};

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
    pub fn text(&self, frame: &Frame) -> Cow<'_, str> {
        match &self.text {
            Ok(text) => text.get(frame.range.clone()).unwrap_or_default().into(),
            Err(bytes) => decode_text(&bytes[frame.range.clone()]),
        }
    }

    /// Whether some value may be written with an uncertainty.
    pub fn may_be_uncertain(&self, frame: &Frame) -> bool {
        has_uncertainty(&self.text(frame))
    }

    pub fn longest_record(&self) -> usize {
        self.frames.iter().map(|frame| frame.range.len()).max().unwrap_or(0)
    }

    pub fn size(&self) -> usize {
        self.text.as_ref().map_or_else(Vec::len, String::len)
    }
}
