//! What the line above a table adds to the names of its columns.

use std::collections::{HashMap, HashSet};

use super::{
    phrase::Phrase,
    samples::is_run,
    target::split_unit,
    vocabulary::{RecordKind, Vocabulary},
};
use crate::{record::fields::field::Field, value::Result};

impl Vocabulary {
    /// Gives the names of `--columns` the units of the header that they replace.
    pub fn add_units_of_header(&self, names: &mut [String], header: &[String]) -> Result<()> {
        if names.len() != header.len() {
            return Ok(());
        }
        for (name, replaced) in names.iter_mut().zip(header) {
            if split_unit(name).1.is_none()
                && let Some(key) = self.key_named(name)
                && let Some(unit) = self.unit_of_replaced(replaced, key)?
            {
                *name = format!("{name} ({unit})");
            }
        }
        Ok(())
    }

    /// Tells the repeated names of a track apart by the run or the body that is written above them.
    /// A heading holds up to the next.
    pub fn add_headings(&self, names: &mut [String], headings: &[String]) {
        if self.kind != RecordKind::Sample || headings.len() > names.len() {
            return;
        }
        let mut counts = HashMap::<String, usize>::new();
        for name in names.iter() {
            *counts.entry(name.clone()).or_default() += 1;
        }
        let distinct: HashSet<&String> =
            headings.iter().filter(|heading| !heading.is_empty()).collect();
        // One heading is a title.
        if distinct.len() < 2 {
            return;
        }
        let mut heading = "";
        for (index, name) in names.iter_mut().enumerate() {
            if let Some(own) = headings.get(index).filter(|own| !own.is_empty()) {
                heading = own;
            }
            if counts[name] == 1 {
                continue;
            }
            let is_position = self.key_named(name).is_some_and(|key| key.field == Field::Position);
            if is_run(heading) {
                *name = format!("{heading}: {name}");
            } else if let Some(body) = Phrase::parse(heading).body()
                && is_position
            {
                let (stem, unit) = split_unit(name);
                let unit = unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
                *name = format!("{stem} {}{unit}", body.letter());
            }
        }
    }
}
