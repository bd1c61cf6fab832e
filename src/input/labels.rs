//! Rows that their first cell marks as no record: a total, or a footnote.

use super::{cells::cells, decode::decode_text};
use crate::value::{is_total, quoted};

/// Only this much of a row is searched for its label.
const MAX_LABEL_BYTES: usize = 256;

/// The first cell that has anything in it.
fn label(row: &[u8], delimiter: u8) -> String {
    let start = decode_text(&row[..row.len().min(MAX_LABEL_BYTES)]);
    cells(&start, delimiter).find(|cell| !cell.is_empty()).unwrap_or_default().into()
}

/// Whether the label starts with one of the words of `--skip`, in any case.
pub fn is_skipped(row: &[u8], delimiter: u8, words: &[String]) -> bool {
    let label = label(row, delimiter).to_lowercase();
    let starts = |word: &String| {
        let rest = label.strip_prefix(&word.trim().to_lowercase());
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    !label.is_empty() && words.iter().any(starts)
}

/// A note, if the row seems to sum up the others. It is read all the same, as `mean` may be an id.
#[inline(always)]
pub fn note_on_total(row: &[u8], delimiter: u8, line: u64) -> Option<String> {
    let mut start = row.iter().filter(|&&byte| byte != delimiter && byte != b'"');
    let start = [start.next()?, start.next()?].map(u8::to_ascii_lowercase);
    let label = matches!(&start, b"to" | b"su" | b"me" | b"av").then(|| label(row, delimiter));
    let label = quoted(label.filter(|label| is_total(label))?.trim_end_matches(':'));
    Some(format!(
        "line {line}, {label}, is read like any other row; if it sums up the others, add --skip {label}"
    ))
}
