//! What the verdicts of a batch add up to.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    example::command_line,
    judgement::Judgement,
    mistakes::{MISTAKES, Mistake},
};
use crate::{
    command::Summary,
    output::Row,
    value::{listed, significant},
};

/// A deviation below this may be nothing but results printed to two or three digits.
const ROUNDED_OUTPUT: f64 = 0.01;

/// The ids of the mistakes that explain a wrong result.
type Diagnosis = Vec<&'static str>;

#[derive(Default)]
pub struct Verdicts {
    right: u64,
    wrong: u64,
    /// How many scenarios called for an impulse.
    impacts: u64,
    /// Of the wrong results that no mistake explains: the largest deviation, and how many break each law.
    worst_unexplained: f64,
    broken: BTreeMap<&'static str, u64>,
    /// How many wrong results have each diagnosis, and the simplest of them.
    groups: BTreeMap<Diagnosis, (u64, Example)>,
}

/// A failing scenario. The lesser of two is the simpler.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Example {
    /// One that points at a single mistake teaches more than a shorter one.
    is_ambiguous: bool,
    length: usize,
    command: String,
}

struct Ranked {
    mistake: &'static Mistake,
    /// How many wrong results it explains.
    count: u64,
    /// It explains as many as the first does, or some that none above it does.
    is_notable: bool,
}

impl Summary<Judgement> for Verdicts {
    fn add(&mut self, row: &Row<'_, Judgement>) {
        let judgement = row.report;
        self.impacts += u64::from(judgement.expected.impact.acted);
        if judgement.is_right() {
            self.right += 1;
            return;
        }
        self.wrong += 1;
        let diagnosis: Diagnosis = judgement.diagnosis.iter().map(|mistake| mistake.id).collect();
        if diagnosis.is_empty() {
            self.worst_unexplained = self.worst_unexplained.max(judgement.deviation);
            for violation in &judgement.violations {
                *self.broken.entry(violation.invariant.name).or_default() += 1;
            }
        }
        let command = command_line(row.scenario, judgement.tolerance);
        let example = Example { is_ambiguous: diagnosis.len() > 1, length: command.len(), command };
        self.add_group(diagnosis, (1, example));
    }

    fn merge(&mut self, later: Self) {
        self.right += later.right;
        self.wrong += later.wrong;
        self.impacts += later.impacts;
        self.worst_unexplained = self.worst_unexplained.max(later.worst_unexplained);
        later
            .broken
            .into_iter()
            .for_each(|(name, count)| *self.broken.entry(name).or_default() += count);
        later.groups.into_iter().for_each(|(diagnosis, group)| self.add_group(diagnosis, group));
    }

    fn has_wrong_result(&self) -> bool {
        self.wrong > 0
    }

    fn text(&self, failed: u64) -> Option<String> {
        let (wrong, total) = (self.wrong, self.right + self.wrong);
        let verb =
            |count: u64, one: &'static str, many: &'static str| if count == 1 { one } else { many };
        let mut text = match wrong {
            0 => format!("{total} of {total} {} right.", verb(total, "is", "are")),
            _ => format!("{wrong} of {total} {} wrong.", verb(wrong, "is", "are")),
        };
        if failed > 0 {
            text += &format!(" {failed} more could not be checked.");
        }
        if self.impacts == 0 && total > 1 {
            text += "\nThe bodies never approach, so no impulse was tested; see whether the adapter overwrites va and vb.";
        }
        let leads = self.leader().is_some();
        let (leading, others): (Vec<_>, Vec<_>) =
            self.ranking().into_iter().partition(|ranked| leads && ranked.is_notable);
        for Ranked { mistake, count, .. } in leading {
            let subject = if count == wrong && count > 1 {
                format!("All {count}")
            } else {
                count.to_string()
            };
            text += &format!(
                "\n{subject} {} {}: {}.\n  {}.",
                verb(count, "matches", "match"),
                mistake.id,
                mistake.explanation,
                mistake.remedy
            );
        }
        if let count @ 1.. = self.unexplained() {
            text += &format!("\n{count} {} no known mistake.", verb(count, "matches", "match"));
            let worst = self.worst_unexplained;
            let hint = if worst < ROUNDED_OUTPUT {
                " If the engine's output is rounded, raise --tolerance."
            } else {
                ""
            };
            text += &format!("\n  The largest deviation is {}.{hint}", significant(worst, 2));
            if !self.broken.is_empty() {
                text += &format!(
                    "\n  Violations: {}.",
                    listed(
                        self.broken.iter().map(|(name, count)| format!("{name} ({count})")),
                        "and"
                    )
                );
            }
        }
        if !others.is_empty() {
            let others =
                others.iter().map(|ranked| format!("{} ({})", ranked.mistake.id, ranked.count));
            text += &format!("\nSome match {}, perhaps by chance.", listed(others, "or"));
        }
        if let Some(example) = self.simplest() {
            text += &format!("\nThe simplest failing scenario:\n  {}", example.command);
        }
        Some(text)
    }
}

impl Verdicts {
    fn add_group(&mut self, diagnosis: Diagnosis, (count, example): (u64, Example)) {
        let group = match self.groups.remove(&diagnosis) {
            Some((earlier, simplest)) => (earlier + count, simplest.min(example)),
            None => (count, example),
        };
        self.groups.insert(diagnosis, group);
    }

    fn count(&self, test: impl Fn(&Diagnosis) -> bool) -> u64 {
        self.groups
            .iter()
            .filter(|(diagnosis, _)| test(diagnosis))
            .map(|(_, (count, _))| count)
            .sum()
    }

    fn unexplained(&self) -> u64 {
        self.count(Vec::is_empty)
    }

    /// The mistakes that explain any wrong result, those that explain most first.
    fn ranking(&self) -> Vec<Ranked> {
        let counted = MISTAKES
            .iter()
            .map(|mistake| (mistake, self.count(|found| found.contains(&mistake.id))));
        let mut counted: Vec<_> = counted.filter(|&(_, count)| count > 0).collect();
        counted.sort_by_key(|&(_, count)| Reverse(count));
        let ranked = |(rank, &(mistake, count)): (usize, &(&'static Mistake, u64))| {
            let is_first_for = |found: &Diagnosis| {
                counted.iter().position(|(other, _)| found.contains(&other.id)) == Some(rank)
            };
            Ranked {
                mistake,
                count,
                is_notable: count == counted[0].1 || self.count(is_first_for) > 0,
            }
        };
        counted.iter().enumerate().map(ranked).collect()
    }

    /// The mistake that explains the most wrong results, unless more are unexplained.
    fn leader(&self) -> Option<&'static Mistake> {
        self.ranking()
            .first()
            .filter(|first| first.count >= self.unexplained())
            .map(|first| first.mistake)
    }

    /// The simplest wrong result of the commonest kind.
    fn simplest(&self) -> Option<&Example> {
        let leader = self.leader();
        let shows_it = |diagnosis: &Diagnosis| {
            leader.map_or(diagnosis.is_empty(), |leader| diagnosis.contains(&leader.id))
        };
        self.groups
            .iter()
            .filter(|(diagnosis, _)| shows_it(diagnosis))
            .map(|(_, (_, example))| example)
            .min()
    }
}
