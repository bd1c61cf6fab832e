//! What a run says on standard error: the first errors, each note once, and counts at the end.

use std::{collections::HashSet, io::Write};

use anstyle::Style;

use super::{
    plan::Plan,
    progress::Progress,
    tally::{MAX_ERRORS, MAX_UNKNOWN_NAMES, Tally},
};
use crate::{
    output::{CAUTION, STRONG, Source},
    record::{Field, idle_slowing},
    value::{escape_controls, is_same_name, listed, quoted},
};

/// Writes one labelled line to standard error. If that is closed there is nobody left to tell.
pub fn say(label: &str, style: Style, message: &str) {
    _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", escape_controls(message));
}

pub(super) struct Messages<'a> {
    plan: &'a Plan,
    progress: &'a Progress,
    total: Tally,
    noted: HashSet<String>,
    unknown_names: Vec<String>,
}

impl<'a> Messages<'a> {
    pub fn new(plan: &'a Plan, progress: &'a Progress) -> Self {
        Self {
            plan,
            progress,
            total: Tally::default(),
            noted: HashSet::new(),
            unknown_names: Vec::new(),
        }
    }

    pub fn rows(&self) -> u64 {
        self.total.results + self.total.failures
    }

    pub fn failures(&self) -> u64 {
        self.total.failures
    }

    pub fn note(&self, message: &str) {
        if !self.plan.settings.quiet {
            self.progress.suspend(|| say("note", STRONG, message));
        }
    }

    pub fn add(&mut self, tally: Tally) {
        for note in tally.notes {
            if self.noted.insert(note.clone()) {
                self.note(&note);
            }
        }
        // One note for each record that brings new names, wherever the pieces end.
        for names in tally.unknown_names.chunk_by(|first, second| first.0 == second.0) {
            self.note_unknown(names.iter().map(|(_, name)| name.clone()).collect());
        }
        for key in (tally.replaced - self.total.replaced).iter() {
            self.note(&format!("{} replaces the values in the input", key.flag()));
        }
        self.total.replaced |= tally.replaced;
        self.total.parts |= tally.parts;
        for message in
            tally.errors.iter().take(MAX_ERRORS.saturating_sub(self.total.failures as usize))
        {
            self.progress.suspend(|| _ = writeln!(std::io::stderr(), "{message}"));
        }
        self.total.results += tally.results;
        self.total.failures += tally.failures;
        for (warning, count) in tally.warnings {
            *self.total.warnings.entry(warning).or_default() += count;
        }
        self.progress.update(self.rows());
    }

    fn note_unknown(&mut self, mut names: Vec<String>) {
        let layout = &self.plan.layout;
        let is_chosen =
            |name: &str| layout.columns.iter().any(|column| is_same_name(&column.name, name));
        names.retain(|name| !self.unknown_names.contains(name) && !is_chosen(name));
        names.truncate(MAX_UNKNOWN_NAMES - self.unknown_names.len());
        if names.is_empty() {
            return;
        }
        let (columns, are) = if names.len() == 1 { ("column", "is") } else { ("columns", "are") };
        let outcome = if layout.has(Source::AllPassthrough) {
            "copied to the output"
        } else {
            "left out, unless named in --fields"
        };
        let list = listed(names.iter().map(|name| quoted(name)), "and");
        self.note(&format!("unknown {columns} {list} {are} {outcome}"));
        self.unknown_names.extend(names);
    }

    /// Says how often each warning came up.
    pub fn count_warnings(&self) {
        let rows = self.rows();
        for (warning, count) in &self.total.warnings {
            let share =
                if rows > 1 { format!("in {count} of {rows} scenarios, ") } else { String::new() };
            self.warn(&(share + &warning.describe(self.plan.settings.names_flags)));
        }
    }

    /// An error, if `--map` names a key that no record has had.
    pub fn unused_mapping(&self) -> Option<String> {
        let mut mappings = self.plan.vocabulary.mappings.iter();
        let unused = mappings.find(|mapping| !mapping.was_used())?;
        if self.rows() > 0 {
            Some(unused.unused("no record has that key").describe(false))
        } else {
            None
        }
    }

    /// Only the whole of a file shows whether it has a height or a skid for a flag to act on.
    pub fn warn_of_unused_slowing(&self) {
        let parts = self.total.parts | self.plan.layout.distances();
        let idle = idle_slowing(parts);
        let is_known = !self.plan.files().is_empty() && self.total.results > 0;
        for key in
            self.plan.vocabulary.replaced.iter().filter(|key| is_known && idle.contains(key.field))
        {
            let needs = if key.field == Field::Gravity { "a height or a skid" } else { "a skid" };
            self.warn(&format!(
                "{} has no effect, as no scenario has {needs}; leave it out",
                key.flag()
            ));
        }
    }

    /// The number of failures, unless the only scenario's own message says it all.
    pub fn count_failures(&self) -> Option<String> {
        let failures = self.failures();
        let rows = self.rows();
        let shown = if failures > MAX_ERRORS as u64 {
            format!("; the first {MAX_ERRORS} are shown above")
        } else {
            String::new()
        };
        if failures > 0 && rows > 1 {
            Some(format!("{failures} of {rows} scenarios failed{shown}"))
        } else {
            None
        }
    }

    fn warn(&self, message: &str) {
        if !self.plan.settings.quiet {
            say("warning", CAUTION, message);
        }
    }
}
