//! A line that may be a table's header, and whether a row fits it.
//!
//! A line of delimited names is a header at once. A comment, or words with spaces between them, may
//! as well be a remark that mentions the fields, and so needs a row that fits it.

use std::borrow::Cow;

use super::{
    cells::{cells, names, starts_remark},
    comment,
};
use crate::{
    input::frame::SPACES,
    record::{Field, Key, Vocabulary},
    value::{Unit, is_number, starts_like_number},
};

#[derive(Clone, Default)]
pub struct HeaderCandidate {
    /// Without the mark of a comment.
    names: Vec<String>,
    is_field: Vec<bool>,
    delimiter: u8,
    /// In a comment, the first name as it is written, such as `# ma`.
    marked_name: Option<String>,
    /// Whether a row may have a label before its first cell, as those of R and pandas do. Their
    /// headers are indented or in quotes.
    may_have_labels: bool,
    /// Where it ends in the input, and how many titles are above it.
    pub end: usize,
    pub titles_above: usize,
}

/// The order to try delimiters in. A row that has any other can have commas and spaces in its cells.
pub fn rarest_first(delimiters: &[u8]) -> impl Iterator<Item = u8> {
    let rare = delimiters.iter().filter(|delimiter| ![b',', SPACES].contains(delimiter));
    rare.chain(delimiters).copied()
}

impl HeaderCandidate {
    /// The names of `--columns`.
    pub fn given(names: &[String], vocabulary: &Vocabulary) -> Self {
        let names: Vec<String> = names.iter().map(|name| name.trim().into()).collect();
        let is_field = names.iter().map(|name| vocabulary.is_field(name)).collect();
        Self { names, is_field, ..Self::default() }
    }

    /// A header names two fields. One is enough if flags give the rest, but not next to a number:
    /// `restitution,0.8` above a table is a remark.
    pub fn parse(row: &str, delimiter: u8, vocabulary: &Vocabulary) -> Option<Self> {
        let comment = row.strip_prefix('#').map(comment::text);
        let names = names(comment.unwrap_or(row), delimiter);
        let numbers = names.iter().filter(|name| is_number(name)).count();
        let is_field = |name: &String| vocabulary.is_field(name) && !vocabulary.is_title_word(name);
        let marked_name = comment.and_then(|_| cells(row, delimiter).next()).map(String::from);
        let found = Self {
            is_field: names.iter().map(is_field).collect(),
            names,
            delimiter,
            marked_name,
            may_have_labels: delimiter == SPACES && row.starts_with([' ', '"']),
            ..Self::default()
        };
        let fewest = if vocabulary.needs_one_column(found.len()) && numbers == 0 { 1 } else { 2 };
        // A title in merged cells says the same in each.
        let is_one_title =
            found.len() > 1 && found.names.iter().all(|name| *name == found.names[0]);
        let has_enough = found.field_count() >= fewest.max(numbers + 1);
        (has_enough && !is_one_title && !(numbers > 0 && delimiter == SPACES)).then_some(found)
    }

    pub fn ending_at(self, end: usize, titles_above: usize) -> Self {
        Self { end, titles_above, ..self }
    }

    pub fn text(&self) -> String {
        self.names.join(" ")
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn field_count(&self) -> usize {
        self.is_field.iter().filter(|&&is_field| is_field).count()
    }

    /// Of two readings, the one that ranks higher is the better.
    pub fn rank(&self) -> (bool, usize) {
        (self.delimiter != SPACES && self.len() > 1, self.field_count())
    }

    /// Itself and its delimiter, if that is not spaces.
    pub fn if_delimited(&self) -> Option<(Self, u8)> {
        if self.delimiter != SPACES { Some((self.clone(), self.delimiter)) } else { None }
    }

    /// Likewise, if it needs no row to confirm it.
    pub fn if_certain(&self) -> Option<(Self, u8)> {
        if self.marked_name.is_none() { self.if_delimited() } else { None }
    }

    /// The delimiter with which the row fits. NumPy's header need not have that of its rows.
    pub fn delimiter_of(&self, row: &str, delimiters: &[u8]) -> Option<u8> {
        let fits = |delimiter: &u8| self.fits(row, *delimiter, starts_like_number);
        let mut all = [self.delimiter]
            .into_iter()
            .filter(|own| delimiters.contains(own))
            .chain(rarest_first(delimiters));
        all.find(fits)
    }

    /// Itself with an unnamed first column, if this row starts with a label that has no name.
    pub fn with_label(&self, row: &str) -> Option<Self> {
        if !self.may_have_labels || row.starts_with(' ') {
            return None;
        }
        let mut labelled = self.clone();
        labelled.names.insert(0, String::new());
        labelled.is_field.insert(0, false);
        labelled.fits(row, SPACES, starts_like_number).then_some(labelled)
    }

    /// Like [`Self::delimiter_of`] where no header marks the start of the rows, so that a row of
    /// units, or of too few numbers, is not passed over as a title.
    pub fn delimiter_of_first_row(&self, row: &str, delimiters: &[u8]) -> Option<u8> {
        let is_unit = |cell: &str| Unit::parse(cell.trim_matches(['(', ')', '[', ']'])).is_some();
        let is_first_row = |delimiter: &u8| {
            let cells: Vec<_> = cells(row, *delimiter).collect();
            let is_unit_or_none = |(cell, is_field): (&Cow<'_, str>, &bool)| {
                !is_field || matches!(&**cell, "" | "-") || is_unit(cell)
            };
            self.fits(row, *delimiter, is_unit)
                && cells.iter().zip(&self.is_field).all(is_unit_or_none)
                || cells.len() > 1 && cells.iter().all(|cell| is_number(cell))
        };
        let found = self
            .delimiter_of(row, delimiters)
            .or_else(|| delimiters.iter().copied().find(is_first_row));
        if !row.starts_with('#') { found } else { None }
    }

    /// Whether the row has a cell for each name, and a value for at least half of the fields.
    fn fits(&self, row: &str, delimiter: u8, is_value: impl Fn(&str) -> bool) -> bool {
        let cells: Vec<_> = cells(row, delimiter).collect();
        let fields = || cells.iter().zip(&self.is_field).filter(|(_, is_field)| **is_field);
        let values = fields().filter(|(cell, _)| is_value(cell)).count();
        let blanks = fields().filter(|(cell, _)| cell.is_empty()).count();
        let has_all_cells = cells.len() == self.len()
            || cells.get(self.len()).is_some_and(|cell| starts_remark(cell, delimiter));
        has_all_cells && values > 0 && 2 * values + blanks >= self.field_count()
    }

    /// The names, for rows with this delimiter.
    pub fn names_for(mut self, delimiter: u8) -> Vec<String> {
        // `#` and `# id` are the user's own names for a column that holds no value of the scenario.
        let holds_value = self.is_field.first() == Some(&true)
            && Key::named(&self.names[0]) != Some(Field::Id.into());
        if delimiter == self.delimiter
            && delimiter != SPACES
            && !holds_value
            && let Some(name) = self.marked_name
        {
            self.names[0] = name;
        }
        self.names
    }
}
