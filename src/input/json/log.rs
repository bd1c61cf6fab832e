//! JSON lines in a program's log, among banners and behind prefixes.

use memchr::{memchr, memmem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogLine {
    /// An object that starts here, after a prefix such as a time and a level.
    Prefixed(usize),
    /// A record, or what is left of a damaged one.
    Record,
    /// Text that cannot be a record or any part of one.
    Banner,
}

impl LogLine {
    pub fn of(line: &[u8]) -> Self {
        let text = line.trim_ascii();
        let has_key = |text: &[u8]| memmem::find(text, b"\":").is_some();
        match text {
            [b'{', ..] => return Self::Record,
            // `#12` is a counter, and not a comment.
            [b'#', b'0'..=b'9', ..] => {}
            [b'#', ..] | [b'/', b'/', ..] => return Self::Banner,
            _ => {}
        }
        if let Some((prefix, object)) = memchr(b'{', line).map(|at| line.split_at(at))
            && object[1..].trim_ascii_start().starts_with(b"\"")
            && prefix.iter().any(|byte| !b"[],:".contains(byte) && byte.is_ascii_graphic())
            && !has_key(prefix)
            && !prefix.contains(&b'}')
        {
            return Self::Prefixed(prefix.len());
        }
        let is_like_json = has_key(text) || matches!(text, [.., b'{' | b'}'] | [.., b'}', b',']);
        if is_like_json { Self::Record } else { Self::Banner }
    }
}

/// Passes over the text around the records.
pub struct Log {
    /// Otherwise a line of text is a bad record, as it may be a program's last words.
    allows_banners: bool,
    has_noted: bool,
}

impl Log {
    pub fn new(allows_banners: bool) -> Self {
        Self { allows_banners, has_noted: false }
    }

    /// How much of the line comes before its record, or `None` if it has no record.
    pub fn prefix_length(
        &mut self,
        line: &[u8],
        number: u64,
        notes: &mut Vec<String>,
    ) -> Option<usize> {
        let length = match LogLine::of(line) {
            LogLine::Prefixed(length) => Some(length),
            LogLine::Banner if self.allows_banners => None,
            LogLine::Banner | LogLine::Record => return Some(0),
        };
        if !std::mem::replace(&mut self.has_noted, true) {
            notes.push(format!("the text around the JSON, first on line {number}, is not read"));
        }
        length
    }
}
