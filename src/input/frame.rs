//! Record framing for lines and table rows: finding where each ends, without parsing it.
//!
//! A parser gives up at the first error. Framing finds the next record after one, so that a
//! truncated line or an unclosed quote loses only that line.

use memchr::{memchr, memchr2, memchr3};
use wide::u8x16;

/// The most bytes that a record may have.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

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
    finish_line(rest, memchr2(b'\n', b'\r', rest), ended, b' ')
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

pub fn row(rest: &[u8], ended: bool, delimiter: u8) -> Scan {
    match memchr3(b'\n', b'\r', b'"', rest) {
        Some(at) if rest[at] == b'"' => quoted_row(rest, ended, delimiter),
        end => finish_line(rest, end, ended, delimiter),
    }
}

fn quoted_row(rest: &[u8], ended: bool, delimiter: u8) -> Scan {
    let give_up = || match line(rest, ended) {
        Scan::Line(length) => Scan::Malformed(length, UNCLOSED_QUOTE),
        other => other,
    };
    let after_spaces = |at: usize| at + rest[at..].iter().take_while(|&&byte| byte == b' ').count();
    let mut at = 0;
    loop {
        at = after_spaces(at);
        if rest.get(at) == Some(&b'"') {
            match end_of_quoted_cells(rest, at, delimiter) {
                Some(closing) if closing < MAX_RECORD_BYTES => at = after_spaces(closing + 1),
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
fn end_of_quoted_cells(rest: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    let mut inside = &rest[start + 1..];
    loop {
        match &inside[closing_quote(inside)? + 1..] {
            [byte, b'"', next @ ..] if *byte == delimiter => inside = next,
            after => return Some(rest.len() - after.len() - 1),
        }
    }
}

/// The first quote that is not one of a pair.
pub fn closing_quote(inside: &[u8]) -> Option<usize> {
    let mut at = next_quote(inside)?;
    while inside.get(at + 1) == Some(&b'"') {
        at += 2 + next_quote(&inside[at + 2..])?;
    }
    Some(at)
}

/// Most cells are too short to repay a call to `memchr`.
fn next_quote(bytes: &[u8]) -> Option<usize> {
    let quotes = |start: &[u8; 16]| u8x16::new(*start).simd_eq(u8x16::splat(b'"')).to_bitmask();
    match bytes.first_chunk().map(quotes) {
        None | Some(0) => memchr(b'"', bytes),
        Some(found) => Some(found.trailing_zeros() as usize),
    }
}
