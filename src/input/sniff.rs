//! Telling the formats apart by content, from as few bytes as will do.

use std::sync::Arc;

use super::{
    Dialect,
    frame::{self, Cut, Nesting, RECORD_LIMIT},
    header::Header,
    source::decode_text,
};
use crate::scenario::{
    fault::{Checked, Fault, quoted},
    vocabulary::Vocabulary,
};

const DELIMITERS: [u8; 4] = *b",;\t|";
const MOST_TITLE_LINES: usize = 100;

pub struct Opening {
    pub dialect: Dialect,
    /// The bytes before the first record, and the lines of text among them that were passed over.
    pub length: usize,
    pub title_lines: usize,
}

/// What the input is, or `None` if it takes more bytes to tell.
pub fn sniff(bytes: &[u8], ended: bool, vocabulary: &Vocabulary) -> Checked<Option<Opening>> {
    let ended = ended || bytes.len() > RECORD_LIMIT;
    let (mut at, mut title_lines, mut first_line, mut stated) = (0, 0, None, None);
    while title_lines < MOST_TITLE_LINES {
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
        // Lines above JSON are no titles: each is left to become a bad record.
        if json.is_some() || rest.trim_ascii_start().starts_with(b"{") {
            return Ok(json.map(|dialect| Opening { dialect, length: 0, title_lines: 0 }));
        }
        let length = match frame::line(rest, ended) {
            Cut::More if !ended => return Ok(None),
            Cut::Line(length) => length,
            Cut::Gap(length) => {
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
                    Cut::More if !ended => return Ok(None),
                    Cut::Line(length) | Cut::Block(length) => {
                        let names = Header::names(&decode_text(&rest[..length]), delimiter);
                        candidates.extend(
                            Header::likeness(&names, vocabulary)
                                .map(|likeness| (likeness, delimiter, names, length)),
                        );
                    }
                    _ => {}
                }
            }
            // Of equals `max_by_key` takes the last, so the commonest delimiter goes last.
            if let Some((_, delimiter, names, length)) =
                candidates.into_iter().rev().max_by_key(|candidate| candidate.0)
            {
                let dialect = Dialect::Table(Arc::new(Header::new(names, delimiter, vocabulary)?));
                return Ok(Some(Opening { dialect, length: at + length, title_lines }));
            }
            title_lines += 1;
        }
        at += length;
    }
    let first_line = first_line.unwrap_or_default();
    Err(Fault::new(if first_line.len() > RECORD_LIMIT {
        "the first line is longer than the limit of 1 MiB, and is no JSON array; put one scenario on each line".into()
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

/// Whether objects stand one on a line.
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
    // A first line that is cut off shows itself by the whole object on the next.
    let rest = &bytes[line_length(bytes)?..];
    let rest = &rest[rest.iter().take_while(|byte| b"\r\n".contains(byte)).count()..];
    let second = rest[..line_length(rest)?].trim_ascii_end();
    let is_whole =
        second.starts_with(b"{") && Nesting::default().scan(second) == Some(second.len());
    Some(if is_whole || first.len() > RECORD_LIMIT {
        Dialect::JsonLines
    } else {
        Dialect::JsonStream
    })
}
