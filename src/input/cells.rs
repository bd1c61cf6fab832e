//! The cells of one table row.
//!
//! People write `"a", "b"` with spaces around the quotes, which CSV libraries read as part of the
//! cell. So cells are split here, by the same rule that frames the rows.

use std::borrow::Cow;

use super::frame::closing_quote;

pub fn cells(row: &str, delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let cell;
        (cell, position) = cell_at(row, position, delimiter)?;
        Some(cell)
    })
}

/// The cell at `position`, and where the next one starts. That is beyond the row after the last.
/// A quoted cell loses its quotes, and any other the spaces around it.
#[inline(always)]
pub fn cell_at(row: &str, position: usize, delimiter: u8) -> Option<(Cow<'_, str>, usize)> {
    let bytes = row.as_bytes();
    let start = position + bytes.get(position..)?.iter().take_while(|&&byte| byte == b' ').count();
    let end_from =
        |at: usize| at + bytes[at..].iter().take_while(|&&byte| byte != delimiter).count();
    if bytes.get(start) != Some(&b'"') {
        let end = end_from(start);
        return Some((row[start..end].trim_ascii().into(), end + 1));
    }
    let closing = closing_quote(&bytes[start + 1..]).map_or(row.len(), |length| start + 1 + length);
    let (inside, end) = (&row[start + 1..closing], end_from(closing));
    // Only a malformed row has text after a closing quote. Its error row still shows the cell.
    let stray = row.get(closing + 1..end).unwrap_or_default().trim_end_matches(' ');
    let is_verbatim = stray.is_empty() && !inside.contains('"');
    Some((
        if is_verbatim { inside.into() } else { (inside.replace("\"\"", "\"") + stray).into() },
        end + 1,
    ))
}
