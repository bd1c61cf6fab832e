//! Finding where records end, without reading them.
//!
//! A parser gives up at the first fault. These scanners instead find the next record after it, so
//! that a cut-off line or an unclosed quote costs that line alone.

use memchr::{memchr, memchr2, memchr3};

/// The most bytes that a record may have.
pub const RECORD_LIMIT: usize = 1 << 20;

const UNCLOSED_QUOTE: &str =
    "a quoted cell is not closed where it ends; close it, and write a quote inside it as two";

/// What the unread bytes start with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// Bytes that belong to no record.
    Gap(usize),
    /// A record with no line end inside it.
    Line(usize),
    /// A record that may span lines.
    Block(usize),
    Flawed(usize, &'static str),
    /// It takes more bytes to tell.
    More,
}

pub enum Framer {
    Lines,
    Table { delimiter: u8 },
    Json(JsonFramer),
}

impl Framer {
    /// `ended` says that no bytes follow `rest`.
    #[inline]
    pub fn cut(&mut self, rest: &[u8], ended: bool) -> Cut {
        match self {
            Self::Lines => line(rest, ended),
            Self::Table { delimiter } => row(rest, ended, *delimiter),
            Self::Json(framer) => framer.cut(rest, ended),
        }
    }

    /// Like [`Self::cut`], for the rest of a record that was refused for its size. After
    /// [`Cut::More`] the bytes are thrown away, so that memory stays bounded.
    pub fn skip(&mut self, rest: &[u8], ended: bool) -> Cut {
        match self {
            Self::Json(framer) => {
                let cut = framer.cut(rest, ended);
                framer.record.iter_mut().for_each(|record| record.scanned = 0);
                cut
            }
            _ => memchr2(b'\n', b'\r', rest).map_or(Cut::More, Cut::Line),
        }
    }
}

#[inline]
pub fn line(rest: &[u8], ended: bool) -> Cut {
    finish_line(rest, memchr2(b'\n', b'\r', rest), ended, b' ')
}

#[inline]
fn finish_line(rest: &[u8], end: Option<usize>, ended: bool, delimiter: u8) -> Cut {
    let Some(end) = end.or((ended && !rest.is_empty()).then_some(rest.len())) else {
        return Cut::More;
    };
    // 0x1A is the end-of-file mark of DOS.
    let is_blank =
        rest[..end].iter().all(|&byte| matches!(byte, b' ' | b'\t' | 0x1a) || byte == delimiter);
    if is_blank { Cut::Gap(end.max(1)) } else { Cut::Line(end) }
}

#[inline]
pub fn row(rest: &[u8], ended: bool, delimiter: u8) -> Cut {
    match memchr3(b'\n', b'\r', b'"', rest) {
        Some(at) if rest[at] == b'"' => quoted_row(rest, ended, delimiter),
        end => finish_line(rest, end, ended, delimiter),
    }
}

fn quoted_row(rest: &[u8], ended: bool, delimiter: u8) -> Cut {
    let give_up = || match line(rest, ended) {
        Cut::Line(length) => Cut::Flawed(length, UNCLOSED_QUOTE),
        other => other,
    };
    let after_spaces = |at: usize| at + rest[at..].iter().take_while(|&&byte| byte == b' ').count();
    let mut at = 0;
    loop {
        at = after_spaces(at);
        if rest.get(at) == Some(&b'"') {
            match closing_quote(&rest[at + 1..]).map(|closing| at + 1 + closing) {
                Some(closing) if closing < RECORD_LIMIT => at = after_spaces(closing + 1),
                None if !ended && rest.len() <= RECORD_LIMIT => return Cut::More,
                _ => return give_up(),
            }
        } else {
            at += memchr3(delimiter, b'\n', b'\r', &rest[at..]).unwrap_or(rest.len() - at);
        }
        match rest.get(at) {
            None if !ended => return Cut::More,
            Some(&byte) if byte == delimiter => at += 1,
            None | Some(b'\n' | b'\r')
                if rest[..at].iter().all(|&byte| b"\" ".contains(&byte) || byte == delimiter) =>
            {
                return Cut::Gap(at);
            }
            None | Some(b'\n' | b'\r') => return Cut::Block(at),
            Some(_) => return give_up(),
        }
    }
}

/// The first quote that is not one of a pair.
fn closing_quote(inside: &[u8]) -> Option<usize> {
    let mut at = memchr(b'"', inside)?;
    while inside.get(at + 1) == Some(&b'"') {
        at += 2 + memchr(b'"', &inside[at + 2..])?;
    }
    Some(at)
}

/// Cuts arrays of objects, and objects laid out in any way.
#[derive(Default)]
pub struct JsonFramer {
    /// Inside an array: what came last.
    array: Option<Last>,
    record: Option<Nesting>,
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Bracket,
    Value,
    Comma,
    /// After a record that was cut off, anything may follow.
    Wreck,
}

impl JsonFramer {
    fn cut(&mut self, rest: &[u8], ended: bool) -> Cut {
        if let Some(record) = &mut self.record {
            let end = record.scan(rest);
            let Some(length) = end.or(ended.then_some(rest.len())) else { return Cut::More };
            let last = if record.depth == 0 { Last::Value } else { Last::Wreck };
            (self.array, self.record) = (self.array.map(|_| last), None);
            return Cut::Block(length);
        }
        let spaces =
            rest.iter().take_while(|byte| byte.is_ascii_whitespace() || **byte == 0x1a).count();
        let (array, cut) = match (rest.first(), self.array) {
            _ if spaces > 0 => return Cut::Gap(spaces),
            (None, Some(last)) if ended && last != Last::Wreck => {
                (None, Cut::Flawed(0, "the array is cut off; close it with ]"))
            }
            (None, _) => return Cut::More,
            (Some(b'['), None) => (Some(Last::Bracket), Cut::Gap(1)),
            (Some(b']'), Some(Last::Comma)) => {
                (None, Cut::Flawed(1, "JSON allows no trailing comma before ]; remove it"))
            }
            (Some(b']'), Some(_)) => (None, Cut::Gap(1)),
            (Some(b','), Some(Last::Value | Last::Wreck)) => (Some(Last::Comma), Cut::Gap(1)),
            (Some(b','), array) => (
                array,
                Cut::Flawed(
                    1,
                    "this comma separates nothing; remove it, or put [ and ] around the objects",
                ),
            ),
            (Some(b'{'), Some(Last::Value)) => (
                Some(Last::Comma),
                Cut::Flawed(0, "a comma is missing between two objects of the array; add it"),
            ),
            (Some(b'{' | b'['), _) => {
                self.record = Some(Nesting::default());
                return self.cut(rest, ended);
            }
            // A comment or a stray value: the reader will say which.
            (Some(first), array) => {
                let is_value = array.is_some() && !b"/#".contains(first);
                let end = rest
                    .iter()
                    .position(|byte| b"\n\r".contains(byte) || is_value && b",]".contains(byte));
                let Some(length) = end.or(ended.then_some(rest.len())) else { return Cut::More };
                (array.map(|last| if is_value { Last::Wreck } else { last }), Cut::Line(length))
            }
        };
        self.array = array;
        cut
    }
}

/// How far into its brackets and strings a JSON value is.
#[derive(Default)]
pub struct Nesting {
    scanned: usize,
    depth: u64,
    /// One bit for each open bracket, set for an array; the innermost is lowest.
    arrays: u128,
    in_string: bool,
    escaped: bool,
    last_token: u8,
    on_new_line: bool,
}

impl Nesting {
    /// Goes on from where it stopped, and gives the value's length once that is known.
    pub fn scan(&mut self, bytes: &[u8]) -> Option<usize> {
        for (at, &byte) in bytes.iter().enumerate().skip(self.scanned) {
            match byte {
                // No string holds a line end, so one that seems to was cut off.
                b'\n' | b'\r' => {
                    (self.in_string, self.escaped, self.on_new_line) = (false, false, true)
                }
                _ if self.in_string => {
                    (self.in_string, self.escaped) =
                        (self.escaped || byte != b'"', !self.escaped && byte == b'\\')
                }
                b' ' | b'\t' => {}
                b'{' if self.on_new_line && !self.expects_value() => return Some(at),
                _ => {
                    (self.last_token, self.on_new_line, self.in_string) =
                        (byte, false, byte == b'"');
                    match byte {
                        b'{' | b'[' => {
                            (self.depth, self.arrays) =
                                (self.depth + 1, self.arrays << 1 | u128::from(byte == b'['))
                        }
                        b'}' | b']' => {
                            (self.depth, self.arrays) =
                                (self.depth.saturating_sub(1), self.arrays >> 1)
                        }
                        _ => continue,
                    }
                    if self.depth == 0 {
                        return Some(at + 1);
                    }
                }
            }
        }
        self.scanned = bytes.len();
        None
    }

    fn expects_value(&self) -> bool {
        matches!(self.last_token, b':' | b'[') || self.last_token == b',' && self.arrays & 1 == 1
    }
}
