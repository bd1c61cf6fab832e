//! Rows that their first cell marks as no record: a total, or a footnote.

use super::cells::cells;
use crate::value::normalise;

/// Only this much of a row is searched for its label.
const MAX_LABEL_BYTES: usize = 256;

/// What a spreadsheet calls a row that sums up the others, normalised and in the singular.
const SUMMARIES: [&str; 7] = ["total", "grandtotal", "subtotal", "sum", "mean", "average", "avg"];

/// These do so only below one of those, as they may also name a scenario.
#[rustfmt::skip]
const STATISTICS: [&str; 15] = [
    "sd", "std", "stdev", "stddev", "standarddeviation", "se", "sem", "standarderror", "variance",
    "median", "min", "minimum", "max", "maximum", "count",
];

/// The first cell that has anything in it.
fn label(row: &[u8], delimiter: u8) -> String {
    let start = String::from_utf8_lossy(&row[..row.len().min(MAX_LABEL_BYTES)]);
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

/// The label of a row that sums up the others. `is_in_footer` says that the row above does.
#[inline(always)]
pub fn summary_label(row: &[u8], delimiter: u8, is_in_footer: bool) -> Option<String> {
    // A digit or two letters rule out most rows without splitting them.
    if row.first().is_some_and(u8::is_ascii_digit) {
        return None;
    }
    let mut letters = row.iter().filter(|&&byte| byte != delimiter && byte != b'"' && byte != b' ');
    let start = [letters.next()?, letters.next()?].map(u8::to_ascii_lowercase);
    if !is_in_footer && !SUMMARIES.iter().any(|word| word.as_bytes().starts_with(&start)) {
        return None;
    }
    let label = label(row, delimiter);
    let word = normalise(label.trim_end_matches(':'));
    let is_summary = SUMMARIES.contains(&word.trim_end_matches('s'));
    (is_summary || is_in_footer && STATISTICS.contains(&word.as_str())).then_some(label)
}
