//! What the input's header and first record tell about the columns of the output.

use std::collections::HashSet;

use enumset::EnumSet;

use crate::{
    record::{KeySet, Passthrough, Record},
    value::Notation,
};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub given: KeySet,
    pub unknown: KeySet,
    pub dimension: usize,
    pub is_uncertain: bool,
    pub notation: EnumSet<Notation>,
    pub passthrough: Vec<Passthrough>,
}

impl Outline {
    pub fn add(&mut self, record: &Record) {
        self.given |= record.all_entries().map(|(key, _)| key).collect();
        self.unknown |= record.unknown;
        self.is_uncertain |= record.is_uncertain();
        self.notation = record.notation();
        self.add_columns(record.passthrough().iter().map(|(column, _)| column));
    }

    /// Adds those of the user's own columns that it lacks.
    pub fn add_columns<'a>(&mut self, columns: impl Iterator<Item = &'a Passthrough>) {
        let known: HashSet<_> = self.passthrough.iter().map(|column| column.name.clone()).collect();
        self.passthrough.extend(columns.filter(|column| !known.contains(&column.name)).cloned());
    }
}
