//! What a thread has to tell about its rows, for the messages on standard error.

use std::collections::BTreeMap;

use enumset::EnumSet;

use crate::{
    analysis::{Warning, Warnings},
    record::{KeySet, Record},
    value::Part,
};

pub const MAX_ERRORS: usize = 10;
pub const MAX_UNKNOWN_NAMES: usize = 24;

#[derive(Default)]
pub struct Tally {
    pub results: u64,
    pub failures: u64,
    /// The messages of the first few failures.
    pub errors: Vec<String>,
    pub warnings: BTreeMap<Warning, u64>,
    pub notes: Vec<String>,
    /// The first few keys or columns that are neither fields nor results, each with the number of
    /// the result that first had it.
    pub unknown_names: Vec<(u64, String)>,
    /// The keys whose values in the input were replaced by flags.
    pub replaced: KeySet,
    /// The parts that vectors were given by, if a flag depends on them.
    pub parts: EnumSet<Part>,
}

impl Tally {
    pub fn add_result(&mut self, record: &Record, warnings: Warnings) {
        self.results += 1;
        for warning in warnings.iter() {
            *self.warnings.entry(warning).or_default() += 1;
        }
        self.replaced |= record.replaced;
        for (column, _) in record.passthrough() {
            if column.is_unknown
                && self.unknown_names.len() < MAX_UNKNOWN_NAMES
                && !self.unknown_names.iter().any(|(_, known)| *known == column.name)
            {
                self.unknown_names.push((self.results, column.name.to_string()));
            }
        }
    }

    pub fn add_failure(&mut self, message: impl FnOnce() -> String) {
        self.failures += 1;
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(message());
        }
    }
}
