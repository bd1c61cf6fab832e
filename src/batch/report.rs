//! What a run says on standard error: the first errors, notes once each, and counts at the end.

use std::{io::Write, sync::atomic::Ordering};

use anstyle::Style;

use super::{Input, Plan, Status, progress::Progress};
use crate::{
    jobs::{Job, check::summary::Summary},
    output::{
        Encoding, Writer,
        selection::Source,
        text::{
            self,
            page::{BAD, CAUTION, STRONG},
        },
    },
    scenario::{
        fault::{flag, listed, name_fields, printable, quoted},
        fields::Fields,
        names::is_same_name,
        record::Record,
        set::Row,
        warning::{WARNINGS, Warnings},
    },
};

const MOST_ERRORS: usize = 10;
const MOST_NAMES: usize = 24;

/// What one piece of work has to tell, beside its results.
#[derive(Default)]
pub struct Tally {
    results: u64,
    failures: u64,
    /// The first few.
    pub errors: Vec<String>,
    warnings: [u64; WARNINGS.len()],
    pub verdicts: Summary,
    pub notes: Vec<String>,
    unexpected: Vec<String>,
    replaced: Fields,
}

impl Tally {
    #[inline]
    pub fn count_result(&mut self, warnings: Warnings) {
        self.results += 1;
        warnings.iter().for_each(|warning| self.warnings[warning.index()] += 1);
    }

    pub fn count_error(&mut self, message: impl FnOnce() -> String) {
        self.failures += 1;
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(message());
        }
    }

    /// Notes the keys that are not ours, and the values that flags replaced.
    #[inline]
    pub fn notice(&mut self, record: &Record) {
        self.replaced |= record.replaced;
        for (name, _, other) in record.carried() {
            if other.is_unexpected
                && self.unexpected.len() < MOST_NAMES
                && !self.unexpected.iter().any(|known| known == name)
            {
                self.unexpected.push(name.into());
            }
        }
    }
}

/// Writes one line to standard error. If that is closed there is nobody left to tell.
pub fn say(label: &str, style: Style, message: &str) {
    _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

pub struct Reporter<'a> {
    plan: &'a Plan,
    progress: &'a Progress,
    /// Whether a lone result shows its own warnings.
    shows_warnings: bool,
    total: Tally,
}

impl<'a> Reporter<'a> {
    pub fn new(plan: &'a Plan, writer: &Writer, progress: &'a Progress) -> Self {
        let is_text = matches!(writer.encoding, Encoding::Blocks { .. });
        let shows_warnings =
            plan.selection.has(&Source::Warnings) && !(is_text && plan.selection.is_chosen);
        Self { plan, progress, shows_warnings, total: Tally::default() }
    }

    fn note(&self, message: &str) {
        if !self.plan.style.quiet {
            self.progress.suspend(|| say("note", STRONG, message));
        }
    }

    pub fn add(&mut self, mut tally: Tally) {
        for note in tally.notes {
            if !self.total.notes.contains(&note) {
                self.note(&note);
                self.total.notes.push(note);
            }
        }
        let is_chosen = |name: &str| {
            self.plan.selection.columns.iter().any(|column| is_same_name(&column.name, name))
        };
        tally.unexpected.retain(|name| !self.total.unexpected.contains(name) && !is_chosen(name));
        tally.unexpected.truncate(MOST_NAMES - self.total.unexpected.len());
        if !tally.unexpected.is_empty() {
            let fate = if self.plan.selection.has(&Source::AllCarried) {
                "carried into the results"
            } else {
                "written only if --fields says so"
            };
            let verb = if tally.unexpected.len() == 1 {
                "is no field, and is"
            } else {
                "are no fields, and are"
            };
            self.note(&format!(
                "{} {verb} {fate}",
                listed(tally.unexpected.iter().map(|name| quoted(name)), "and")
            ));
            self.total.unexpected.extend(tally.unexpected);
        }
        for field in (tally.replaced - self.total.replaced).iter() {
            self.note(&format!("{} replaces the input's own values", flag(field.name())));
        }
        self.total.replaced |= tally.replaced;

        for message in
            tally.errors.iter().take(MOST_ERRORS.saturating_sub(self.total.failures as usize))
        {
            self.progress.suspend(|| _ = writeln!(std::io::stderr(), "{message}"));
        }
        self.total.results += tally.results;
        self.total.failures += tally.failures;
        self.total
            .warnings
            .iter_mut()
            .zip(tally.warnings)
            .for_each(|(total, count)| *total += count);
        self.total.verdicts.merge(tally.verdicts);
        self.progress.update(self.rows());
    }

    fn rows(&self) -> u64 {
        self.total.results + self.total.failures
    }

    pub fn reached_the_end(&self) -> bool {
        !(self.plan.fail_fast && self.total.failures > 0)
    }

    pub fn status(&self) -> Status {
        match (self.total.failures, self.total.verdicts.wrong) {
            (1.., _) => Status::Failed,
            (_, 1..) => Status::Wrong,
            _ => Status::Fine,
        }
    }

    pub fn conclude(&self) -> Status {
        let (plan, rows, failures) = (self.plan, self.rows(), self.total.failures);
        let counted = WARNINGS.iter().zip(self.total.warnings).filter(|&(_, count)| count > 0);
        for ((_, code, advice), count) in
            counted.filter(|_| !(plan.style.quiet || plan.is_single() && self.shows_warnings))
        {
            let share =
                if rows > 1 { format!("in {count} of {rows} scenarios, ") } else { String::new() };
            say(
                "warning",
                CAUTION,
                &format!("{share}{} [{code}]", name_fields(advice, plan.style.names_flags)),
            );
        }
        for map in plan
            .vocabulary
            .maps
            .iter()
            .filter(|map| !map.was_used.load(Ordering::Relaxed) && !plan.style.quiet)
        {
            say(
                "warning",
                CAUTION,
                &format!(
                    "--map takes {} from {}, but no record has that key; check its spelling",
                    map.target,
                    quoted(&map.own)
                ),
            );
        }
        let is_check = matches!(plan.job, Job::Check { .. });
        if is_check && !plan.is_single() {
            _ = writeln!(
                std::io::stderr(),
                "{}",
                text::check::summary(&self.total.verdicts, failures)
            );
        }
        let complaint = match plan.expected_count {
            _ if !self.reached_the_end() => {
                Some("--fail-fast stopped the run at its first bad scenario".into())
            }
            Some(expected) if expected != rows => Some(format!(
                "--expect-count is {expected}, but the input has {rows}; see whether the engine stopped early or printed something else"
            )),
            _ if rows == 0 && is_check => Some(
                "the input is empty, so nothing was checked; see whether the engine ran".into(),
            ),
            _ if failures > MOST_ERRORS as u64 => Some(format!(
                "{failures} of {rows} scenarios failed; the first {MOST_ERRORS} are shown above"
            )),
            _ if failures > 0 && rows > 1 => Some(format!("{failures} of {rows} scenarios failed")),
            _ => None,
        };
        if rows == 0 && complaint.is_none() && matches!(plan.input, Input::Files(_)) {
            self.note("the input holds no scenarios; --help shows how to give one");
        }
        complaint
            .inspect(|complaint| say("error", BAD, complaint))
            .map_or(self.status(), |_| Status::Failed)
    }
}
