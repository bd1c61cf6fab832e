//! Detects the format of an input from its first bytes.

use std::sync::Arc;

use super::{
    decode::decode_text,
    frame::{self, MAX_RECORD_BYTES, Scan},
    header::Header,
    json::frame::Nesting,
};
use crate::{
    record::KeyResolver,
    value::{InputError, Result, quoted},
};

const DELIMITERS: [u8; 4] = *b",;\t|";
const MAX_TITLE_LINES: usize = 100;

#[derive(Clone, Debug)]
pub enum Dialect {
    JsonLines,
    /// Objects that span lines, or share one.
    JsonStream,
    JsonArray,
    Table(Arc<Header>),
}

pub struct Opening {
    pub dialect: Dialect,
    /// The bytes before the first record, and how many title lines are among them.
    pub length: usize,
    pub title_lines: usize,
}

/// What the input is, or `None` if it takes more bytes to tell.
pub fn sniff(bytes: &[u8], ended: bool, resolver: &KeyResolver) -> Result<Option<Opening>> {
    let ended = ended || bytes.len() > MAX_RECORD_BYTES;
    let (mut at, mut title_lines, mut first_line, mut stated) = (0, 0, None, None);
    while title_lines < MAX_TITLE_LINES {
        let rest = &bytes[at..];
        let json = match rest.trim_ascii_start() {
            [] if ended && first_line.is_none() => Some(Dialect::JsonLines),
            object @ [b'{', ..] => objects(object, ended),
            [b'[', inside @ ..] => match inside.trim_ascii_start().first() {
                None if !ended => return Ok(None),
                None | Some(b'{' | b'[' | b']' | b'/') => Some(Dialect::JsonArray),
                Some(_)
                    if first_line.is_none()
                        && !inside.trim_ascii_start()[0].is_ascii_alphabetic() =>
                {
                    Some(Dialect::JsonArray)
                }
                Some(_) => None,
            },
            _ => None,
        };
        // Lines above JSON are not titles: each becomes a bad record.
        if json.is_some() || rest.trim_ascii_start().starts_with(b"{") {
            return Ok(json.map(|dialect| Opening { dialect, length: 0, title_lines: 0 }));
        }
        let length = match frame::line(rest, ended) {
            Scan::Incomplete if !ended => return Ok(None),
            Scan::Line(length) => length,
            Scan::Blank(length) => {
                at += length;
                continue;
            }
            _ => break,
        };
        first_line.get_or_insert(&rest[..length]);
        if let Some(delimiter) = stated_delimiter(&rest[..length]) {
            stated = Some([delimiter]);
        } else {
            let delimiters = stated.as_ref().map_or(&DELIMITERS[..], |stated| &stated[..]);
            let rows =
                delimiters.iter().map(|&delimiter| (delimiter, frame::row(rest, ended, delimiter)));
            let mut candidates = Vec::new();
            for (delimiter, row) in rows {
                match row {
                    Scan::Incomplete if !ended => return Ok(None),
                    Scan::Line(length) | Scan::Multiline(length) => {
                        let names = Header::names(&decode_text(&rest[..length]), delimiter);
                        candidates.extend(
                            Header::field_count(&names, resolver)
                                .map(|field_count| (field_count, delimiter, names, length)),
                        );
                    }
                    _ => {}
                }
            }
            // On a tie `max_by_key` takes the last, so the commonest delimiter goes last.
            if let Some((_, delimiter, names, length)) =
                candidates.into_iter().rev().max_by_key(|candidate| candidate.0)
            {
                let dialect = Dialect::Table(Arc::new(Header::new(names, delimiter, resolver)?));
                return Ok(Some(Opening { dialect, length: at + length, title_lines }));
            }
            title_lines += 1;
        }
        at += length;
    }
    let first_line = first_line.unwrap_or_default();
    Err(InputError::new(if first_line.len() > MAX_RECORD_BYTES {
        "the first line is longer than the limit of 1 MiB, and is not a JSON array; put one scenario on each line".into()
    } else {
        format!(
            "this is neither JSON nor a table whose header names fields such as ma, va, mb and vb; it starts with {}. \
             Add a header, or name your columns with --map ma=NAME",
            quoted(&decode_text(first_line))
        )
    }))
}

/// Excel's `sep=;` line.
fn stated_delimiter(line: &[u8]) -> Option<u8> {
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    let (start, rest) = line.split_at_checked(4)?;
    rest.first().copied().filter(|delimiter| {
        start.eq_ignore_ascii_case(b"sep=") && b",;\t|:^~!#".contains(delimiter)
    })
}

/// Tells JSON Lines from objects in any other layout.
fn objects(bytes: &[u8], ended: bool) -> Option<Dialect> {
    let line_length =
        |bytes: &[u8]| memchr::memchr2(b'\n', b'\r', bytes).or(ended.then_some(bytes.len()));
    let first = &bytes[..line_length(bytes).unwrap_or(bytes.len())];
    if let Some(length) = Nesting::default().scan(first) {
        return match first[length..].trim_ascii_start().first() {
            Some(b'{') => Some(Dialect::JsonStream),
            _ => line_length(bytes).map(|_| Dialect::JsonLines),
        };
    }
    // If the second line is a whole object, the first is a truncated JSON line.
    let rest = &bytes[line_length(bytes)?..];
    let rest = &rest[rest.iter().take_while(|byte| b"\r\n".contains(byte)).count()..];
    let second = rest[..line_length(rest)?].trim_ascii_end();
    let is_whole =
        second.starts_with(b"{") && Nesting::default().scan(second) == Some(second.len());
    Some(if is_whole || first.len() > MAX_RECORD_BYTES {
        Dialect::JsonLines
    } else {
        Dialect::JsonStream
    })
}
