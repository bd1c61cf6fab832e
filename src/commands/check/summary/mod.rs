//! What the verdicts of a batch add up to, in memory that does not grow with it.

mod components;
mod conditions;
mod example;
mod figures;
mod ranking;

use std::{any::Any, collections::BTreeMap};

pub use self::figures::figure;
use self::{
    components::WrongComponents, conditions::Conditions, example::command_line, figures::Figures,
    ranking::Ranking,
};
use super::{
    checked::{BaselineStatus, Checked, NO_RESPONSE, faults},
    mistakes::advice,
};
use crate::{
    analysis::audit::{
        diagnosis::Diagnosis,
        judgement::{Judgement, Verdict},
        mistake::{Mistake, Mistakes},
        rules::{Rules, Tolerance},
        symptoms::{self, Fault},
    },
    command::Summary,
    output::Row,
    record::{Field, Scenario},
    value::{listed, rounded, significant},
};

/// A deviation below this may be nothing but results printed to two or three digits.
const ROUNDED_OUTPUT: f64 = 0.01;

#[derive(Default)]
pub struct Verdicts {
    /// By [`Verdict`], and by [`BaselineStatus`].
    verdicts: [u64; 3],
    statuses: [u64; 4],
    /// How many scenarios called for an impulse.
    impacts: u64,
    /// How many records report velocities, and how many of the others seem to be as they were generated.
    with_motion: u64,
    asking_for_motion: u64,
    untouched: u64,
    rules: Option<Rules>,
    /// The mistakes that were allowed, and seen.
    allowed: Mistakes,
    /// The rest is about the wrong results that fail the run.
    failing: u64,
    ranking: Ranking,
    conditions: Conditions,
    components: WrongComponents,
    figures: Figures,
    unexplained: Unexplained,
}

/// The wrong results with a fault that no mistake explains.
#[derive(Default)]
struct Unexplained {
    figures: Figures,
    worst: f64,
    /// How many break each law.
    broken: BTreeMap<String, u64>,
}

impl Summary for Verdicts {
    fn check_row_count(&self, rows: u64, required: Option<u64>) -> Option<String> {
        match required {
            Some(expected) if expected != rows => Some(format!(
                "--expect-count is {expected}, but the input has {rows}; see whether the engine stopped early or printed something else"
            )),
            _ if rows == 0 => Some(
                "the input is empty, so nothing was checked; see whether the engine ran".into(),
            ),
            _ if self.untouched == rows || self.with_motion > 0 && self.asking_for_motion > 0 => {
                Some(format!(
                    "va_after is missing in {} of {rows}; {}",
                    self.asking_for_motion, NO_RESPONSE
                ))
            }
            _ => None,
        }
    }

    fn add(&mut self, row: &Row<'_>) {
        let Some(checked) = row.report.of_type::<Checked>() else { return };
        let judgement = &checked.judgement;
        self.rules = Some(judgement.rules);
        self.with_motion += u64::from(judgement.observed.has_motion);
        if checked.lacks_response {
            self.asking_for_motion += 1;
            let depth = row.scenario.number(Field::Penetration).unwrap_or(0.0);
            let is_typed = row.scenario.has(Field::Id) && rounded(depth, 3) == depth;
            self.untouched += u64::from(is_typed && judgement.verdict == Verdict::Ok);
        }
        self.impacts += u64::from(judgement.expected.impact.acted);
        self.verdicts[judgement.verdict as usize] += 1;
        if let Some(status) = checked.status {
            self.statuses[status as usize] += 1;
        }
        match judgement.verdict {
            Verdict::Ok => self.conditions.add(&judgement.expected, false),
            Verdict::Allowed => self.allowed |= judgement.diagnosis.named & judgement.rules.allowed,
            Verdict::Wrong if checked.fails() => self.add_failing(judgement, row.scenario),
            Verdict::Wrong => {}
        }
    }

    fn merge(&mut self, later: Box<dyn Any>) {
        let Ok(later) = later.downcast::<Self>() else { return };
        let later = *later;
        let counts = self.verdicts.iter_mut().chain(&mut self.statuses);
        let more = later.verdicts.into_iter().chain(later.statuses);
        for (count, more) in counts.zip(more) {
            *count += more;
        }
        self.impacts += later.impacts;
        self.with_motion += later.with_motion;
        self.asking_for_motion += later.asking_for_motion;
        self.untouched += later.untouched;
        self.rules = self.rules.or(later.rules);
        self.allowed |= later.allowed;
        self.failing += later.failing;
        self.ranking.merge(later.ranking);
        self.conditions.merge(later.conditions);
        self.components.merge(later.components);
        self.figures.merge(later.figures);
        let Unexplained { figures, worst, broken } = &mut self.unexplained;
        figures.merge(later.unexplained.figures);
        *worst = worst.max(later.unexplained.worst);
        for (name, n) in later.unexplained.broken {
            *broken.entry(name).or_default() += n;
        }
    }

    fn has_wrong_result(&self) -> bool {
        self.failing > 0
    }

    fn text(&self, failed: u64) -> Option<String> {
        let mut lines = self.counts(failed);
        let leading = self.ranking.leading();
        for &mistakes in &leading {
            lines.extend(self.describe_mistakes(mistakes));
        }
        let unexplained = self.ranking.unexplained();
        let partial = self.ranking.partly_explained();
        if unexplained > 0 {
            lines.push(format!("{unexplained} {} no known mistake.", matches(unexplained)));
        }
        if partial > 0 {
            lines.push(format!("In {partial}, a second fault matches no known mistake."));
        }
        if let Some(rules) = self.rules.as_ref().filter(|_| unexplained + partial > 0) {
            let figures =
                if leading.is_empty() { &self.figures } else { &self.unexplained.figures };
            let details = self.unexplained.details(figures.statements(rules), rules);
            lines.extend(details.iter().map(|detail| format!("  {detail}")));
        }
        let others = self.ranking.others(&leading);
        if !others.is_empty() {
            let others = others.iter().map(|(id, count)| format!("{id} ({count})"));
            lines.push(format!("Some match {}, perhaps by chance.", listed(others, "or")));
        }
        lines.extend(self.conditions.statement());
        lines.extend(self.components.statements().map(String::from));
        if let Some(command) = self.ranking.simplest(leading.first().copied()) {
            lines.push(format!("The simplest failing scenario:\n  {command}"));
        }
        Some(lines.join("\n"))
    }
}

impl Verdicts {
    fn add_failing(&mut self, judgement: &Judgement, scenario: &Scenario<'_>) {
        let fault = Fault::new(judgement);
        self.failing += 1;
        // What was fitted to one result counts only as a figure that holds for many.
        let none = Diagnosis::default();
        let diagnosis = if judgement.diagnosis.is_fitted { &none } else { &judgement.diagnosis };
        self.ranking.add(diagnosis, judgement.visible, command_line(scenario, judgement));
        self.conditions.add(&judgement.expected, true);
        if !judgement.observed.is_finite() {
            return;
        }
        self.components.add(judgement, &fault);
        let measured = symptoms::measure(judgement);
        self.figures.add(&measured);
        if diagnosis.has_unexplained_fault() {
            let Unexplained { figures, worst, broken } = &mut self.unexplained;
            figures.add(&measured);
            *worst = worst.max(judgement.deviation());
            for name in faults(judgement) {
                *broken.entry(name).or_default() += 1;
            }
        }
    }

    fn counts(&self, failed: u64) -> Vec<String> {
        let [right, allowed, wrong] = self.verdicts;
        let total = right + allowed + wrong;
        let mut first = match wrong {
            0 => format!("{right} of {total} {} right.", are(right)),
            _ => format!("{wrong} of {total} {} wrong.", are(wrong)),
        };
        if allowed > 0 {
            let ids = listed(self.allowed.iter().map(Mistake::id), "and");
            first += &format!(" {allowed} more {} allowed, as {ids}.", are(allowed));
        }
        if failed > 0 {
            first += &format!(" {failed} more could not be checked.");
        }
        let mut lines = vec![first];
        if self.statuses != [0; 4] {
            let count = |status: BaselineStatus| self.statuses[status as usize];
            let [new, worse, known, fixed] = [
                BaselineStatus::New,
                BaselineStatus::Worse,
                BaselineStatus::Known,
                BaselineStatus::Fixed,
            ]
            .map(count);
            lines.push(format!(
                "Against the baseline: {new} new, {worse} worse, {known} known and {fixed} fixed."
            ));
        }
        if self.with_motion == 0 && total > 0 {
            lines.push(
                "No velocities afterwards are reported, so the response was not checked.".into(),
            );
        } else if self.impacts == 0 && total > 1 {
            lines.push("The bodies never approach, so no impulse was tested; see whether the adapter overwrites va and vb.".into());
        }
        lines
    }

    fn describe_mistakes(&self, mistakes: Mistakes) -> Vec<String> {
        let count = self.ranking.explained_by(mistakes);
        let all = if count == self.failing && count > 1 { "All " } else { "" };
        let subject = format!("{all}{count} {}", matches(count));
        let describe = |mistake: Mistake| {
            format!(
                "{}: {}.\n  {}.",
                mistake.id(),
                advice(mistake).explanation,
                advice(mistake).remedy
            )
        };
        if mistakes.len() == 1 {
            return mistakes
                .iter()
                .map(|mistake| format!("{subject} {}", describe(mistake)))
                .collect();
        }
        let ids = listed(mistakes.iter().map(Mistake::id), "and");
        let each = mistakes.iter().map(|mistake| format!("  {}", describe(mistake)));
        [format!("{subject} {ids}, singly or together.")].into_iter().chain(each).collect()
    }
}

impl Unexplained {
    fn details(&self, mut lines: Vec<String>, rules: &Rules) -> Vec<String> {
        let may_be_rounded = self.worst < ROUNDED_OUTPUT && rules.tolerance != Tolerance::Printed;
        let hint = if may_be_rounded && lines.is_empty() {
            " If the engine's output is rounded, use --tolerance printed."
        } else {
            ""
        };
        lines.push(format!("The largest deviation is {}.{hint}", significant(self.worst, 2)));
        if !self.broken.is_empty() {
            let counted = self.broken.iter().map(|(name, count)| format!("{name} ({count})"));
            lines.push(format!("Violations: {}.", listed(counted, "and")));
        }
        lines
    }
}

fn are(count: u64) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

fn matches(count: u64) -> &'static str {
    if count == 1 { "matches" } else { "match" }
}
