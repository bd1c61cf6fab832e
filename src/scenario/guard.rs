//! The `'` that keeps a table's text from running as a spreadsheet formula.

use super::numbers::is_number;

/// Whether a cell needs a `'` in front. Text that already starts so needs another, or reading
/// would take its own off.
#[inline]
pub fn looks_like_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let is_numeric = || text.split(',').all(|item| is_number(item.trim()));
    bare.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && (text.starts_with(['\t', '\r']) || !is_numeric())
}

/// The cell without the `'` that writing put in front of it.
#[inline]
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| looks_like_formula(text)).unwrap_or(cell)
}
