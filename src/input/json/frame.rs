//! Record framing for JSON arrays, and for objects that are not one on each line.

use crate::input::frame::Scan;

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
    Truncated,
}

impl JsonFramer {
    /// Call this after discarding the bytes of an incomplete record.
    pub fn forget_scanned(&mut self) {
        if let Some(record) = &mut self.record {
            record.scanned = 0;
        }
    }

    pub fn scan(&mut self, rest: &[u8], ended: bool) -> Scan {
        if let Some(record) = &mut self.record {
            let end = record.scan(rest);
            let Some(length) = end.or(ended.then_some(rest.len())) else { return Scan::Incomplete };
            let last = if record.depth == 0 { Last::Value } else { Last::Truncated };
            self.array = self.array.map(|_| last);
            self.record = None;
            return Scan::Multiline(length);
        }
        let spaces =
            rest.iter().take_while(|byte| byte.is_ascii_whitespace() || **byte == 0x1a).count();
        let (array, scan) = match (rest.first(), self.array) {
            _ if spaces > 0 => return Scan::Blank(spaces),
            (None, Some(last)) if ended && last != Last::Truncated => {
                (None, Scan::Malformed(0, "the array is cut off; close it with ]"))
            }
            (None, _) => return Scan::Incomplete,
            (Some(b'['), None) => (Some(Last::Bracket), Scan::Blank(1)),
            (Some(b']'), Some(Last::Comma)) => {
                (None, Scan::Malformed(1, "JSON allows no trailing comma before ]; remove it"))
            }
            (Some(b']'), Some(_)) => (None, Scan::Blank(1)),
            (Some(b','), Some(Last::Value | Last::Truncated)) => {
                (Some(Last::Comma), Scan::Blank(1))
            }
            (Some(b','), array) => (
                array,
                Scan::Malformed(
                    1,
                    "this comma separates nothing; remove it, or put [ and ] around the objects",
                ),
            ),
            (Some(b'{'), Some(Last::Value)) => (
                Some(Last::Comma),
                Scan::Malformed(0, "a comma is missing between two objects of the array; add it"),
            ),
            (Some(b'{' | b'['), _) => {
                self.record = Some(Nesting::default());
                return self.scan(rest, ended);
            }
            // A comment or a stray value: the reader will say which.
            (Some(first), array) => {
                let is_value = array.is_some() && !b"/#".contains(first);
                let end = rest
                    .iter()
                    .position(|byte| b"\n\r".contains(byte) || is_value && b",]".contains(byte));
                let Some(length) = end.or(ended.then_some(rest.len())) else {
                    return Scan::Incomplete;
                };
                (
                    array.map(|last| if is_value { Last::Truncated } else { last }),
                    Scan::Line(length),
                )
            }
        };
        self.array = array;
        scan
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
    /// Continues from where it stopped, and returns the value's length once that is known.
    pub fn scan(&mut self, bytes: &[u8]) -> Option<usize> {
        for (at, &byte) in bytes.iter().enumerate().skip(self.scanned) {
            match byte {
                // No string holds a line end, so one that seems to was cut off.
                b'\n' | b'\r' => {
                    self.in_string = false;
                    self.escaped = false;
                    self.on_new_line = true;
                }
                _ if self.in_string => {
                    self.in_string = self.escaped || byte != b'"';
                    self.escaped = !self.escaped && byte == b'\\';
                }
                b' ' | b'\t' => {}
                b'{' if self.on_new_line && !self.expects_value() => return Some(at),
                _ => {
                    self.last_token = byte;
                    self.on_new_line = false;
                    self.in_string = byte == b'"';
                    match byte {
                        b'{' | b'[' => {
                            self.depth += 1;
                            self.arrays = self.arrays << 1 | u128::from(byte == b'[');
                        }
                        b'}' | b']' => {
                            self.depth = self.depth.saturating_sub(1);
                            self.arrays >>= 1;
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

    pub fn expects_value(&self) -> bool {
        matches!(self.last_token, b':' | b'[') || self.last_token == b',' && self.arrays & 1 == 1
    }
}
