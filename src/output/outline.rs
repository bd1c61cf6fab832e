//! What the input's header or first valid record tells about the columns of the output.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
};

use enumset::EnumSet;

use crate::{
    record::{KeySet, Passthrough, Record},
    value::{Notation, Text},
};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub given: KeySet,
    pub unknown: KeySet,
    pub dimension: usize,
    pub notation: EnumSet<Notation>,
    pub passthrough: Vec<Passthrough>,
}

impl Outline {
    pub fn add(&mut self, record: &Record) {
        self.given |= record.given();
        self.unknown |= record.unknown;
        self.notation = record.notation();
        let known: HashSet<_> = self.passthrough.iter().map(|column| column.name.clone()).collect();
        let columns = record.passthrough().iter().map(|(column, _)| column);
        self.passthrough.extend(columns.filter(|column| !known.contains(&column.name)).cloned());
    }

    /// The names that the passthrough columns are written under.
    pub fn passthrough_names(&self) -> Vec<String> {
        output_names(self.passthrough.iter()).map(String::from).collect()
    }
}

/// A record's passthrough values, with the names that they are written under.
pub fn passthrough(record: &Record) -> impl Iterator<Item = (Cow<'_, str>, &Text)> {
    let values = record.passthrough().iter();
    output_names(values.clone().map(|(column, _)| column)).zip(values.map(|(_, text)| text))
}

/// A name that clashes with a result gets `input_` in front, as often as it takes to be unique.
fn output_names<'a>(
    columns: impl Iterator<Item = &'a Passthrough> + Clone,
) -> impl Iterator<Item = Cow<'a, str>> {
    // Only these can be in the way, and most records have none.
    let names = columns.clone().map(|column| column.name.as_str());
    let prefixed = names.filter(|name| name.starts_with("input_"));
    let mut taken: Option<BTreeSet<&str>> = None;
    columns.map(move |column| {
        if !column.clashes {
            return Cow::Borrowed(column.name.as_str());
        }
        let taken = taken.get_or_insert_with(|| prefixed.clone().collect());
        let mut name = format!("input_{}", column.name);
        while taken.contains(name.as_str()) {
            name.insert_str(0, "input_");
        }
        name.into()
    })
}
