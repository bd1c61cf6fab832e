//! The lines of a table that start with `#`.

use super::{
    cells::{cells, names},
    header::{Header, InputColumn, Role},
};
use crate::{
    input::frame::SPACES,
    record::{Key, split_unit},
    value::is_same_name,
};

/// The names of such a line, if it gives the columns other fields, as where two files were joined.
pub fn other_names(line: &str, header: &Header) -> Option<Vec<String>> {
    let splits = [header.delimiter, SPACES, b','].map(|delimiter| names(text(line), delimiter));
    splits.into_iter().find(|names| renames(names, &header.columns))
}

/// What follows `#`, without a label such as `columns:`.
pub fn text(comment: &str) -> &str {
    let comment = comment.trim_start_matches('#');
    let labelled =
        comment.split_once(": ").filter(|(label, _)| label.trim().chars().all(char::is_alphabetic));
    labelled.map_or(comment, |(_, text)| text)
}

/// Whether such a line is a row whose first cell is like `#3` or `#N/A`.
pub fn is_row(line: &str, header: &Header) -> bool {
    let has_all_cells = cells(line, header.delimiter).count() == header.columns.len();
    let is_sheet_error = line[1..].starts_with(|c: char| c.is_ascii_uppercase() || c == '#');
    let is_counter = line[1..].starts_with(|c: char| c.is_ascii_digit());
    // Any remark may have as many words as there are columns.
    let is_delimited = has_all_cells && header.delimiter != SPACES;
    match header.columns.first().map(|first| &first.role) {
        // Here `#2` is a row that has been commented out.
        Some(Role::Number(_)) => is_sheet_error && (is_delimited || header.has_number(line)),
        _ if is_delimited && (is_sheet_error || is_counter) => true,
        _ => (has_all_cells || !line.starts_with("# ")) && header.has_number(line),
    }
}

/// Whether these are names for the columns, mostly of fields, and some field is not where it was.
fn renames(names: &[String], columns: &[InputColumn]) -> bool {
    let is_field = |name: &str| Key::named(split_unit(name).0).is_some();
    let is_moved = |(name, column): (&String, &InputColumn)| {
        !is_same_name(name, text(&column.name)) && is_field(name)
    };
    names.len() == columns.len()
        && 2 * names.iter().filter(|name| is_field(name)).count() > names.len()
        && names.iter().zip(columns).any(is_moved)
}
