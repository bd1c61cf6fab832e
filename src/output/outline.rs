//! What the input's header or first valid record tells about the columns of the output.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
};

use enumset::EnumSet;

use crate::{
    record::{Extra, Key, KeySet, Passthrough, Record},
    value::{Notation, Text},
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
        let known: HashSet<_> = self.passthrough.iter().map(|column| column.name.clone()).collect();
        let columns = record.passthrough().iter().map(|(column, _)| column);
        self.passthrough.extend(columns.filter(|column| !known.contains(&column.name)).cloned());
    }

    pub fn extras(&self) -> EnumSet<Extra> {
        Extra::all_of(self.given, self.is_uncertain)
    }

    /// The names that the passthrough columns are written under.
    pub fn passthrough_names(&self) -> Vec<String> {
        output_names(self.passthrough.iter(), self.extras()).map(String::from).collect()
    }

    /// Whether a column that may give this key is copied.
    pub fn copies(&self, key: Key) -> bool {
        self.passthrough.iter().filter_map(Passthrough::geometry).any(|target| target.key == key)
    }
}

/// A record's passthrough values, with the names that they have beside the results of `extras`.
pub fn passthrough<'a>(
    record: &'a Record,
    extras: EnumSet<Extra>,
) -> impl Iterator<Item = (Cow<'a, str>, &'a Text)> + use<'a> {
    let values = record.passthrough().iter();
    output_names(values.clone().map(|(column, _)| column), extras).zip(values.map(|(_, text)| text))
}

/// A name that clashes with a result gets `input_` in front, as often as it takes to be unique.
fn output_names<'a, I: Iterator<Item = &'a Passthrough> + Clone>(
    columns: I,
    extras: EnumSet<Extra>,
) -> impl Iterator<Item = Cow<'a, str>> + use<'a, I> {
    // Only these can be in the way, and most records have none.
    let names = columns.clone().map(|column| column.name.as_str());
    let prefixed = names.filter(|name| name.starts_with("input_"));
    let mut taken: Option<BTreeSet<&str>> = None;
    columns.map(move |column| {
        if !column.clashes && column.clashes_with.is_disjoint(extras) {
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
