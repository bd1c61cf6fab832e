//! The `'` that keeps a table's text from running as a spreadsheet formula.

use super::number::is_number;

/// Whether a cell needs a `'` in front. Text like `'=1` needs a second one, because
/// reading removes the first.
pub fn looks_like_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let is_numeric = || text.split(',').all(|item| is_number(item.trim()));
    bare.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && (text.starts_with(['\t', '\r']) || !is_numeric())
}

/// The cell without the `'` that writing put in front of it.
pub fn without_formula_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| looks_like_formula(text)).unwrap_or(cell)
}
