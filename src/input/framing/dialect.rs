//! The formats that an input can have, and which layout of JSON some bytes start.

use std::sync::Arc;

use memchr::memchr2;

use crate::input::{frame::MAX_RECORD_BYTES, json::frame::Nesting, table::header::Header};

#[derive(Clone, Debug)]
pub enum Dialect {
    JsonLines,
    /// Objects that span lines, or share one.
    JsonStream,
    JsonArray,
    Table(Arc<Header>),
}

impl Dialect {
    /// How many records stand side by side in a row.
    pub fn run_count(&self) -> usize {
        if let Self::Table(header) = self { header.runs.len().max(1) } else { 1 }
    }
}

/// It takes more bytes to tell.
pub struct Incomplete;

/// The layout of the JSON that `bytes` start with, if they do. They start with no blank line.
pub fn json_layout(
    bytes: &[u8],
    ended: bool,
    is_first_line: bool,
) -> Result<Option<Dialect>, Incomplete> {
    let indent = bytes.iter().take_while(|byte| b" \t".contains(byte)).count();
    match &bytes[indent..] {
        object @ [b'{', ..] => objects(object, ended).map(Some),
        array @ [b'[', inside @ ..] => {
            let is_array = match inside.trim_ascii_start().first() {
                None if !ended => return Err(Incomplete),
                None | Some(b'{' | b'[' | b']' | b'/') => true,
                // `[1, 2]` is an array of the wrong things, and `[12:00] start` a line of a log.
                Some(first) if is_first_line && !first.is_ascii_alphabetic() => {
                    let line = split_line(array, ended)?.0.trim_ascii_end();
                    line.iter().position(|&byte| byte == b']').is_none_or(|at| at + 1 == line.len())
                }
                Some(_) => false,
            };
            Ok(is_array.then_some(Dialect::JsonArray))
        }
        _ => Ok(None),
    }
}

/// The first line, and what follows its line ends.
fn split_line(bytes: &[u8], ended: bool) -> Result<(&[u8], &[u8]), Incomplete> {
    let length = memchr2(b'\n', b'\r', bytes).or(ended.then_some(bytes.len())).ok_or(Incomplete)?;
    let (line, rest) = bytes.split_at(length);
    Ok((line, &rest[rest.iter().take_while(|byte| b"\r\n".contains(byte)).count()..]))
}

/// Tells JSON Lines from objects in any other layout.
fn objects(bytes: &[u8], ended: bool) -> Result<Dialect, Incomplete> {
    let (first, _) = split_line(bytes, true)?;
    let mut nesting = Nesting::default();
    if let Some(length) = nesting.scan(first) {
        return match first[length..].trim_ascii_start().first() {
            Some(b'{') => Ok(Dialect::JsonStream),
            _ => split_line(bytes, ended).map(|_| Dialect::JsonLines),
        };
    }
    // If the second line is a whole object, the first is a truncated JSON line; unless that object
    // is a value in the first, which then goes on.
    let (second, rest) = split_line(split_line(bytes, ended)?.1, ended)?;
    let second = second.trim_ascii_end();
    let is_whole =
        second.starts_with(b"{") && Nesting::default().scan(second) == Some(second.len());
    let goes_on = match rest.trim_ascii_start().first() {
        _ if !is_whole || !nesting.expects_value() => false,
        None if !ended => return Err(Incomplete),
        next => next.is_some_and(|byte| b",}]".contains(byte)),
    };
    Ok(if is_whole && !goes_on || first.len() > MAX_RECORD_BYTES {
        Dialect::JsonLines
    } else {
        Dialect::JsonStream
    })
}
