//! The cells of one table row.
//!
//! People write `"a", "b"` with spaces around the quotes, which CSV libraries read as part of the
//! cell. So cells are split here, by the same rule that frames the rows.

use std::borrow::Cow;

use crate::{
    input::frame::{SPACES, closing_quote, find_byte},
    value::without_formula_guard,
};

pub fn cells(row: &str, delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let cell;
        (cell, position) = cell_at(row, position, delimiter)?;
        Some(cell)
    })
}

/// The cells of a header.
pub fn names(row: &str, delimiter: u8) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for cell in cells(row, delimiter) {
        match names.last_mut() {
            // The unit of `ma (g)`.
            Some(name) if delimiter == SPACES && cell.starts_with(['(', '[']) => {
                *name += &format!(" {cell}")
            }
            _ => names.push(without_formula_guard(cell.trim()).into()),
        }
    }
    names
}

/// Whether a cell beyond the last column starts a comment, as it may between spaces.
pub fn starts_remark(cell: &str, delimiter: u8) -> bool {
    delimiter == SPACES && cell.starts_with('#')
}

/// The cell at `position`, and where the next one starts. That is beyond the row after the last.
/// A quoted cell loses its quotes, and any other the spaces around it.
#[inline(always)]
pub fn cell_at(row: &str, position: usize, delimiter: u8) -> Option<(Cow<'_, str>, usize)> {
    if delimiter == SPACES {
        return word_at(row, position);
    }
    let bytes = row.as_bytes();
    let start = position + bytes.get(position..)?.iter().take_while(|&&byte| byte == b' ').count();
    let end_from = |at: usize| at + find_byte(delimiter, &bytes[at..]).unwrap_or(bytes.len() - at);
    let as_written = || {
        let end = end_from(start);
        Some((row[start..end].trim_ascii().into(), end + 1))
    };
    if bytes.get(start) != Some(&b'"') {
        return as_written();
    }
    let closing = closing_quote(&bytes[start + 1..]).map_or(row.len(), |length| start + 1 + length);
    let inside = &row[start + 1..closing];
    let end = end_from(closing);
    let stray = row.get(closing + 1..end).unwrap_or_default().trim_end_matches(' ');
    // A quote that does not enclose its cell is text in TSV, and where it stands alone as a ditto
    // mark. Any other such row is malformed, but its error row still shows the cell.
    if (closing == row.len() || !stray.is_empty())
        && (delimiter == b'\t' || row[start..end_from(start)].trim_ascii() == "\"")
    {
        return as_written();
    }
    let is_verbatim = stray.is_empty() && !inside.contains('"');
    Some((
        if is_verbatim { inside.into() } else { (inside.replace("\"\"", "\"") + stray).into() },
        end + 1,
    ))
}

/// Like [`cell_at`], where any run of spaces and tabs outside quotes and brackets ends a cell.
#[inline(never)]
fn word_at(row: &str, position: usize) -> Option<(Cow<'_, str>, usize)> {
    let rest = row.get(position..)?.trim_ascii_start();
    let start = row.len() - rest.len();
    let mut depth = 0_usize;
    if let Some(inside) = rest.strip_prefix('"')
        && let Some(length) = closing_quote(inside.as_bytes())
    {
        return Some((inside[..length].replace("\"\"", "\"").into(), start + length + 2));
    }
    let ends_word = |byte: u8| {
        depth = (depth + usize::from(b"([{".contains(&byte)))
            .saturating_sub(usize::from(b")]}".contains(&byte)));
        depth == 0 && byte.is_ascii_whitespace()
    };
    let length = rest.bytes().position(ends_word).unwrap_or(rest.len());
    if length > 0 { Some((rest[..length].into(), start + length + 1)) } else { None }
}
