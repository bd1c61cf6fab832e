//! What the input's header or first valid record tells about the columns of the output.

use std::{borrow::Cow, collections::HashSet};

use enumset::EnumSet;

use crate::{
    record::{KeySet, Passthrough, Record},
    value::{Notation, Text},
};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub given: KeySet,
    pub dimension: usize,
    pub notation: EnumSet<Notation>,
    pub passthrough: Vec<Passthrough>,
}

impl Outline {
    pub fn add(&mut self, record: &Record) {
        self.given |= record.given();
        self.notation = record.notation();
        let known: HashSet<_> = self.passthrough.iter().map(|column| column.name.clone()).collect();
        let columns = record.passthrough().iter().map(|(column, _)| column);
        self.passthrough.extend(columns.filter(|column| !known.contains(&column.name)).cloned());
    }

    /// The names that the passthrough columns are written under.
    pub fn passthrough_names(&self) -> Vec<String> {
        self.passthrough
            .iter()
            .map(|column| output_name(column, self.passthrough.iter()).into())
            .collect()
    }
}

/// A record's passthrough values, with the names that they are written under.
pub fn passthrough(record: &Record) -> impl Iterator<Item = (Cow<'_, str>, &Text)> {
    let columns = record.passthrough().iter().map(|(column, _)| column);
    record
        .passthrough()
        .iter()
        .map(move |(column, text)| (output_name(column, columns.clone()), text))
}

/// A name that clashes with a result gets `input_` in front, as often as it takes to be unique.
fn output_name<'a>(
    column: &'a Passthrough,
    all: impl Iterator<Item = &'a Passthrough> + Clone,
) -> Cow<'a, str> {
    let mut name = Cow::Borrowed(column.name.as_str());
    while column.clashes && all.clone().any(|other| other.name == name) {
        name = format!("input_{name}").into();
    }
    name
}
