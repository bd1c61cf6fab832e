//! What a batch of verdicts adds up to.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use super::{
    Judgement,
    diagnosis::{Diagnosis, Suspect},
    mistakes::MISTAKES,
};
use crate::scenario::set::Row;

/// A failing scenario as a command line.
#[derive(Clone, Debug)]
pub struct Example {
    /// Less is simpler.
    complexity: (bool, usize),
    pub command: String,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub right: u64,
    pub wrong: u64,
    /// How many scenarios called for an impulse.
    pub impacts: u64,
    /// Of the failures that no mistake explains: the largest deviation, and how many break each law.
    pub worst_unexplained: f64,
    pub broken: BTreeMap<&'static str, u64>,
    /// How many failures have each diagnosis, and the simplest of them.
    failures: HashMap<u64, Failures>,
}

#[derive(Clone, Debug)]
struct Failures {
    diagnosis: Diagnosis,
    count: u64,
    simplest: Example,
}

impl Summary {
    pub fn add(&mut self, judgement: &Judgement<'_>, command: impl FnOnce() -> String) {
        self.impacts += u64::from(judgement.expected.impact.acted);
        if judgement.is_right() {
            self.right += 1;
            return;
        }
        self.wrong += 1;
        let (diagnosis, command) = (judgement.diagnosis, command());
        if diagnosis.is_empty() {
            self.worst_unexplained = self.worst_unexplained.max(judgement.deviation);
            judgement
                .violations
                .iter()
                .for_each(|violation| *self.broken.entry(violation.law.key).or_default() += 1);
        }
        // A scenario that points at one mistake alone teaches more than a shorter one.
        let complexity = (diagnosis.iter().count() > 1, command.len());
        self.add_failures(Failures {
            diagnosis,
            count: 1,
            simplest: Example { complexity, command },
        });
    }

    pub fn merge(&mut self, other: Self) {
        self.right += other.right;
        self.wrong += other.wrong;
        self.impacts += other.impacts;
        self.worst_unexplained = self.worst_unexplained.max(other.worst_unexplained);
        other
            .broken
            .into_iter()
            .for_each(|(law, count)| *self.broken.entry(law).or_default() += count);
        other.failures.into_values().for_each(|failures| self.add_failures(failures));
    }

    fn add_failures(&mut self, new: Failures) {
        let key = new.diagnosis.iter().map(|suspect| 1 << suspect.index()).sum();
        match self.failures.get_mut(&key) {
            None => _ = self.failures.insert(key, new),
            Some(known) => {
                known.count += new.count;
                if new.simplest.complexity < known.simplest.complexity {
                    known.simplest = new.simplest;
                }
            }
        }
    }

    fn count(&self, test: impl Fn(Diagnosis) -> bool) -> u64 {
        self.failures
            .values()
            .filter(|failures| test(failures.diagnosis))
            .map(|failures| failures.count)
            .sum()
    }

    pub fn unexplained(&self) -> u64 {
        self.count(Diagnosis::is_empty)
    }

    /// The mistakes by how many failures each explains, and whether it is worth a look:
    /// it explains as many as the first, or some that none above it does.
    pub fn ranking(&self) -> Vec<(Suspect, u64, bool)> {
        let counted = (0..MISTAKES.len())
            .map(Suspect::at)
            .map(|suspect| (suspect, self.count(|found| found.has(suspect))));
        let mut ranked: Vec<_> = counted.filter(|&(_, count)| count > 0).collect();
        ranked.sort_by_key(|&(_, count)| Reverse(count));
        let (mut above, most) = (Diagnosis::default(), ranked.first().map(|first| first.1));
        let with_novelty = |(suspect, count): (Suspect, u64)| {
            let is_new = self.count(|found| found.has(suspect) && (found & above).is_empty()) > 0;
            above.add(suspect);
            (suspect, count, is_new || Some(count) == most)
        };
        ranked.into_iter().map(with_novelty).collect()
    }

    /// The mistake that explains the most failures, unless more are unexplained.
    pub fn leader(&self) -> Option<Suspect> {
        self.ranking()
            .first()
            .filter(|ranked| ranked.1 >= self.unexplained())
            .map(|ranked| ranked.0)
    }

    /// The simplest failure of the commonest kind.
    pub fn simplest(&self) -> Option<&Example> {
        let leader = self.leader();
        let shows_it = |failures: &&Failures| {
            leader.map_or(failures.diagnosis.is_empty(), |leader| failures.diagnosis.has(leader))
        };
        let examples = self.failures.values().filter(shows_it).map(|failures| &failures.simplest);
        examples.min_by_key(|example| (example.complexity, &example.command))
    }
}
