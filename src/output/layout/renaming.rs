//! The names that the user's own columns are written under.

use std::{borrow::Cow, collections::BTreeSet};

use crate::{
    record::{KeySet, Passthrough, Record},
    value::Text,
};

/// A column gets `input_` in front if its name is a result's, or is otherwise taken.
#[derive(Clone, Debug, Default)]
pub struct Renaming {
    /// The names of the output that are not those of results.
    pub taken: Vec<String>,
    /// An echo is meant to be read again, so no other column may spell one of its keys.
    pub echoed: KeySet,
}

impl Renaming {
    /// A record's own values, with the names that they are written under.
    pub fn values<'a>(
        &'a self,
        record: &'a Record,
    ) -> impl Iterator<Item = (Cow<'a, str>, &'a Text)> {
        let values = record.passthrough().iter();
        self.names(values.clone().map(|(column, _)| column)).zip(values.map(|(_, text)| text))
    }

    /// The prefix is repeated for as long as it takes to be unique.
    pub fn names<'a>(
        &'a self,
        columns: impl Iterator<Item = &'a Passthrough> + Clone,
    ) -> impl Iterator<Item = Cow<'a, str>> {
        // Only these can be in the way, and most records have none.
        let prefixed = columns
            .clone()
            .map(|column| column.name.as_str())
            .filter(|name| name.starts_with("input_"));
        let mut in_use: Option<BTreeSet<&str>> = None;
        columns.map(move |column| {
            if !self.clashes(column) {
                return Cow::Borrowed(column.name.as_str());
            }
            let in_use = in_use.get_or_insert_with(|| prefixed.clone().collect());
            let mut name = format!("input_{}", column.name);
            while in_use.contains(name.as_str()) || self.taken.contains(&name) {
                name.insert_str(0, "input_");
            }
            name.into()
        })
    }

    fn clashes(&self, column: &Passthrough) -> bool {
        column.is_result
            || column.spells.is_some_and(|key| self.echoed.has(key))
            || self.taken.iter().any(|name| *name == column.name)
    }
}
