//! One record laid over another: the flags, or a scenario from a second file.

use super::{
    field::{Field, OBSERVED},
    key::Key,
    store::Record,
};
use crate::value::{Parsed, Value};

impl Record {
    /// Takes the scenario from another record, and keeps its own values afterwards and its columns.
    pub fn join(&mut self, scenario: &Self) {
        let is_taken = |key: &Key| key.field != Field::Id && !OBSERVED.contains(key.field);
        for (key, parsed) in scenario.entries().filter(|(key, _)| is_taken(key)) {
            self.replace(key, parsed.clone());
        }
        for entry @ (column, _) in &scenario.passthrough {
            if self.passthrough.iter().all(|(own, _)| own.name != column.name) {
                self.passthrough.push(entry.clone());
            }
        }
        self.replace_deviations(&scenario.deviations);
        self.copied |= scenario.copied;
        self.replaced |= scenario.replaced;
    }

    /// Overwrites this record's values with those of the flags, but for their elements.
    pub fn overlay(&mut self, flags: &Self) {
        for (key, flag) in flags.entries().filter(|(key, _)| key.field.element_noun().is_none()) {
            match &flag.value {
                Value::Vector(parts) if !parts.is_whole => {
                    if parts.given().iter().any(|part| self.is_taken(key.with_part(part))) {
                        self.replaced.insert(&key);
                    }
                    for (part, number) in parts.iter() {
                        self.replace(
                            key.with_part(part),
                            Parsed { value: Value::Number(number), ..*flag },
                        );
                    }
                }
                _ => self.replace(key, flag.clone()),
            }
        }
        self.replace_deviations(&flags.deviations);
    }
}
