//! The mistakes that account for a batch's wrong results.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::analysis::audit::{
    diagnosis::Diagnosis,
    mistake::{Mistake, Mistakes},
};

/// Mistakes are named together only if one in this many of their results needs them all.
const NEEDED_ONE_IN: u64 = 10;

/// How many wrong results have each diagnosis, and the simplest of them.
#[derive(Default)]
pub struct Ranking {
    groups: BTreeMap<Diagnosis, (u64, Example)>,
    /// For each mistake, how many unexplained results it would have changed.
    refuted: BTreeMap<Mistake, u64>,
}

/// A failing scenario. The lesser of two is the simpler.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Example {
    /// One that points at a single explanation teaches more than a shorter one.
    is_ambiguous: bool,
    length: usize,
    command: String,
}

impl Ranking {
    /// `visible` are the mistakes that would have changed the result.
    pub fn add(&mut self, diagnosis: &Diagnosis, visible: Mistakes, command: String) {
        if diagnosis.explanations.is_empty() {
            visible.iter().for_each(|mistake| *self.refuted.entry(mistake).or_default() += 1);
        }
        let is_ambiguous = diagnosis.explanations.len() > 1;
        self.add_group(
            diagnosis.clone(),
            (1, Example { is_ambiguous, length: command.len(), command }),
        );
    }

    fn add_group(&mut self, diagnosis: Diagnosis, (count, example): (u64, Example)) {
        let group = match self.groups.remove(&diagnosis) {
            Some((earlier, simplest)) => (earlier + count, simplest.min(example)),
            None => (count, example),
        };
        self.groups.insert(diagnosis, group);
    }

    pub fn merge(&mut self, later: Self) {
        for (mistake, count) in later.refuted {
            *self.refuted.entry(mistake).or_default() += count;
        }
        for (diagnosis, group) in later.groups {
            self.add_group(diagnosis, group);
        }
    }

    fn count(&self, test: impl Fn(&Diagnosis) -> bool) -> u64 {
        self.groups
            .iter()
            .filter(|(diagnosis, _)| test(diagnosis))
            .map(|(_, (count, _))| count)
            .sum()
    }

    pub fn unexplained(&self) -> u64 {
        self.count(|found| found.explanations.is_empty())
    }

    pub fn partly_explained(&self) -> u64 {
        self.count(|found| found.is_partial)
    }

    /// How many wrong results these mistakes explain, singly or together.
    pub fn explained_by(&self, mistakes: Mistakes) -> u64 {
        self.count(|found| found.is_within(mistakes))
    }

    /// The sets of mistakes that explain the most, each then for the results that are left. One
    /// is left out as chance if it fails to explain more of the results that would show it.
    pub fn leading(&self) -> Vec<Mistakes> {
        let mut candidates: Vec<_> = self.groups.keys().flat_map(Diagnosis::simplest).collect();
        candidates.sort_by_key(|mistakes| (mistakes.len(), Vec::from_iter(*mistakes)));
        candidates.dedup();
        candidates.retain(|&mistakes| {
            let needed = self.count(|found| found.explanations.contains(&mistakes));
            needed * NEEDED_ONE_IN >= self.explained_by(mistakes)
        });
        candidates.retain(|&set| {
            let refuted =
                set.iter().map(|mistake| self.refuted.get(&mistake).copied().unwrap_or(0));
            self.explained_by(set) >= refuted.max().unwrap_or(0)
        });
        let mut leading = Vec::new();
        loop {
            let is_left = |found: &Diagnosis| !leading.iter().any(|&set| found.is_within(set));
            let gain = |set: Mistakes| self.count(|found| is_left(found) && found.is_within(set));
            let Some(&best) = candidates.iter().min_by_key(|&&set| Reverse(gain(set))) else {
                break;
            };
            let most = gain(best);
            if most == 0 {
                break;
            }
            // The results cannot tell apart those that tie for the lead.
            let ties = |&set: &Mistakes| {
                set == best || leading.is_empty() && set.len() == best.len() && gain(set) == most
            };
            let found: Vec<_> = candidates.iter().copied().filter(ties).collect();
            leading.extend(found);
        }
        leading
    }

    /// The mistakes that are named for the results that the leading ones do not explain.
    pub fn others(&self, leading: &[Mistakes]) -> Vec<(&'static str, u64)> {
        let is_left = |found: &Diagnosis| !leading.iter().any(|&set| found.is_within(set));
        let named: Mistakes =
            self.groups.keys().filter(|found| is_left(found)).map(|found| found.named).sum();
        let others = named - leading.iter().copied().sum::<Mistakes>();
        let counted = |mistake| {
            (mistake, self.count(|found| is_left(found) && found.named.contains(mistake)))
        };
        let mut others: Vec<_> = others.iter().map(counted).collect();
        others.sort_by_key(|&(_, count)| Reverse(count));
        others.into_iter().map(|(mistake, count)| (mistake.id(), count)).collect()
    }

    /// The simplest wrong result of the commonest kind.
    pub fn simplest(&self, leader: Option<Mistakes>) -> Option<&str> {
        let shows_it = |found: &Diagnosis| {
            leader.map_or(found.explanations.is_empty(), |leader| {
                found.explanations.contains(&leader)
            })
        };
        let groups = self.groups.iter().map(|(found, (_, example))| (!shows_it(found), example));
        groups.min().map(|(_, example)| example.command.as_str())
    }
}
