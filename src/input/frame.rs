//! Record framing for lines and table rows: finding where each ends, without parsing it.
//!
//! A parser gives up at the first error. Framing finds the next record after one, so that a
//! truncated line or an unclosed quote loses only that line.

use memchr::{memchr, memchr2, memchr3};
use wide::u8x16;

use crate::record::RecordLimit;

/// The most bytes that a row, or a line before the records, may have.
pub const MAX_RECORD_BYTES: usize = RecordLimit::USUAL.bytes;

/// As a delimiter, any run of spaces and tabs.
pub const SPACES: u8 = b' ';

const UNCLOSED_QUOTE: &str =
    "a quoted cell is not closed where it ends; close it, and write a quote inside it as two";

/// What the unread bytes start with. Each length is in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scan {
    /// Bytes that belong to no record.
    Blank(usize),
    /// A record with no line end inside it.
    Line(usize),
    /// A record that may span lines.
    Multiline(usize),
    /// A record, and what is wrong with it.
    Malformed(usize, &'static str),
    /// It takes more bytes to tell.
    Incomplete,
}

/// `ended` says that no bytes follow `rest`.
pub fn line(rest: &[u8], ended: bool) -> Scan {
    finish_line(rest, memchr2(b'\n', b'\r', rest), ended, SPACES)
}

fn finish_line(rest: &[u8], end: Option<usize>, ended: bool, delimiter: u8) -> Scan {
    let Some(end) = end.or((ended && !rest.is_empty()).then_some(rest.len())) else {
        return Scan::Incomplete;
    };
    // 0x1A is the end-of-file mark of DOS.
    let is_blank =
        rest[..end].iter().all(|&byte| matches!(byte, b' ' | b'\t' | 0x1a) || byte == delimiter);
    if is_blank { Scan::Blank(end.max(1)) } else { Scan::Line(end) }
}

/// Whether a line starts as a comment does. A row may too, if its first cell is `#3` or `#N/A`.
pub fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"#")
}

/// A row with a quote is `Multiline`, on however many lines. One that would have `max_cells`
/// quoted cells has a stray quote, and is not followed any further.
pub fn row(rest: &[u8], ended: bool, delimiter: u8, max_cells: usize) -> Scan {
    match memchr3(b'\n', b'\r', b'"', rest) {
        Some(_) if delimiter == SPACES => line(rest, ended),
        Some(at) if rest[at] == b'"' => quoted_row(rest, ended, delimiter, max_cells),
        end => finish_line(rest, end, ended, delimiter),
    }
}

/// The first line as a row by itself, where a quote in it does not enclose a cell. That is ordinary
/// text in TSV, and so are ditto marks anywhere. Otherwise the row has this error.
pub fn line_with_stray_quote(rest: &[u8], ended: bool, delimiter: u8, error: &'static str) -> Scan {
    let has_only_dittos = |line: &[u8]| {
        line.split(|&byte| byte == delimiter)
            .all(|cell| !cell.contains(&b'"') || cell.trim_ascii() == b"\"")
    };
    match line(rest, ended) {
        Scan::Line(length) if delimiter != b'\t' && !has_only_dittos(&rest[..length]) => {
            Scan::Malformed(length, error)
        }
        other => other,
    }
}

fn quoted_row(rest: &[u8], ended: bool, delimiter: u8, mut cells_left: usize) -> Scan {
    let give_up = || line_with_stray_quote(rest, ended, delimiter, UNCLOSED_QUOTE);
    let after_spaces = |at: usize| at + rest[at..].iter().take_while(|&&byte| byte == b' ').count();
    let mut at = 0;
    loop {
        at = after_spaces(at);
        if rest.get(at) == Some(&b'"') {
            match end_of_quoted_cells(rest, at, delimiter, &mut cells_left) {
                Some(closing) if closing < MAX_RECORD_BYTES && cells_left > 0 => {
                    at = after_spaces(closing + 1)
                }
                None if !ended && rest.len() <= MAX_RECORD_BYTES => return Scan::Incomplete,
                _ => return give_up(),
            }
        } else {
            at += memchr3(delimiter, b'\n', b'\r', &rest[at..]).unwrap_or(rest.len() - at);
        }
        match rest.get(at) {
            None if !ended => return Scan::Incomplete,
            Some(&byte) if byte == delimiter => at += 1,
            None | Some(b'\n' | b'\r')
                if rest[..at].iter().all(|&byte| b"\" ".contains(&byte) || byte == delimiter) =>
            {
                return Scan::Blank(at);
            }
            None | Some(b'\n' | b'\r') => return Scan::Multiline(at),
            Some(_) => return give_up(),
        }
    }
}

/// The last closing quote of the quoted cells that follow each other from `start`.
fn end_of_quoted_cells(
    rest: &[u8],
    start: usize,
    delimiter: u8,
    cells_left: &mut usize,
) -> Option<usize> {
    let mut inside = &rest[start + 1..];
    *cells_left -= 1;
    loop {
        match &inside[find_byte(b'"', inside)?..] {
            [_, byte, b'"', next @ ..] if *byte == delimiter && *cells_left > 0 => {
                *cells_left -= 1;
                inside = next;
            }
            [_, b'"', next @ ..] => inside = next,
            closing => return Some(rest.len() - closing.len()),
        }
    }
}

/// The first quote that is not one of a pair.
pub fn closing_quote(inside: &[u8]) -> Option<usize> {
    let mut at = find_byte(b'"', inside)?;
    while inside.get(at + 1) == Some(&b'"') {
        at += 2 + find_byte(b'"', &inside[at + 2..])?;
    }
    Some(at)
}

/// Most cells are too short to repay a call to `memchr`.
#[inline(always)]
pub fn find_byte(byte: u8, bytes: &[u8]) -> Option<usize> {
    let matches = |start: &[u8; 16]| u8x16::new(*start).simd_eq(u8x16::splat(byte)).to_bitmask();
    match bytes.first_chunk().map(matches) {
        None | Some(0) => memchr(byte, bytes),
        Some(found) => Some(found.trailing_zeros() as usize),
    }
}
