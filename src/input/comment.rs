//! The lines of a table that start with `#`.

use super::{
    cells::{cells, names},
    frame::SPACES,
    header::{Header, InputColumn, Role},
};
use crate::{
    record::{Key, split_unit},
    value::is_same_name,
};

/// What such a line is, below the header.
pub enum HashLine {
    Comment,
    /// Its first cell is like `#3` or `#N/A`.
    Row,
    /// It names other fields for the columns, as where two files were joined.
    OtherHeader,
}

impl HashLine {
    #[cold]
    pub fn of(line: &str, header: &Header) -> Self {
        let mut delimiters = [header.delimiter, SPACES, b','].into_iter();
        if is_row(line, header) {
            Self::Row
        } else if delimiters
            .any(|delimiter| renames(&names(text(line), delimiter), &header.columns))
        {
            Self::OtherHeader
        } else {
            Self::Comment
        }
    }
}

/// What follows `#`, without a label such as `columns:`.
pub fn text(comment: &str) -> &str {
    let comment = comment.trim_start_matches('#');
    let labelled =
        comment.split_once(": ").filter(|(label, _)| label.trim().chars().all(char::is_alphabetic));
    labelled.map_or(comment, |(_, text)| text)
}

fn is_row(line: &str, header: &Header) -> bool {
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
    let is_field = |name: &str| Key::spelt(split_unit(name).0).is_some();
    let is_moved = |(name, column): (&String, &InputColumn)| {
        !is_same_name(name, text(&column.name)) && is_field(name)
    };
    names.len() == columns.len()
        && 2 * names.iter().filter(|name| is_field(name)).count() > names.len()
        && names.iter().zip(columns).any(is_moved)
}
