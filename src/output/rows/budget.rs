//! What the uncertainties of a row say beyond their sizes: where they come from, whether first
//! order is enough, and whether a balance holds within them.

use super::row::{Nudged, Rerun, Row};
use crate::{
    analysis::{Warning, Warnings},
    output::{
        cell::Cell,
        column::{ColumnSpec, Listing},
        slope::{MOVES, combined},
        text::page::{CAUTION, FAINT, GOOD, PLAIN, Page},
    },
    record::Key,
    value::{Quantity, listed, significant},
};

/// A step is far from linear if it misses the line by this share of the result's standard deviation.
const NONLINEAR: f64 = 0.3;

/// A miss below this share of the largest result of its quantity does not matter.
const NEGLIGIBLE: f64 = 1e-3;

/// A number below this share of the largest result of its quantity is the solver's own error.
const NOISE: f64 = 1e-7;

/// A balance holds if it is off by no more standard deviations than this, as 95% of right ones are.
const WITHIN_ERROR: f64 = 2.0;

pub struct Budget<'a> {
    row: &'a Row<'a>,
    entries: Vec<Entry>,
}

/// One result that is written by default.
struct Entry {
    index: usize,
    spec: ColumnSpec,
    numbers: Vec<f64>,
    /// For each input, the slope of each number.
    slopes: Vec<Vec<f64>>,
}

impl Entry {
    fn size(&self) -> f64 {
        combined(self.slopes.iter().flatten().copied())
    }
}

impl<'a> Budget<'a> {
    pub fn new(row: &'a Row<'a>) -> Self {
        let mut entries = Vec::new();
        for (index, spec) in row.report.specs().into_iter().enumerate() {
            if spec.listing != Listing::OnRequest {
                let numbers = |row: &Row<'_>| Some(row.report.cell(index)?.numbers());
                let slopes = row.slopes(&numbers);
                entries.push(Entry {
                    index,
                    spec,
                    numbers: numbers(row).unwrap_or_default(),
                    slopes,
                });
            }
        }
        Self { row, entries }
    }

    /// The report's own, without those that the errors explain.
    pub fn warnings(&self) -> Warnings {
        let kept = self
            .balances()
            .filter(|&(.., miss)| miss <= WITHIN_ERROR)
            .map(|(_, warning, _)| warning);
        let own = self.row.report.warnings() - kept.collect::<Warnings>();
        let is_explained = |warning: Warning| {
            let excess = |row: &Row<'_>| Some(vec![row.report.excess(warning)?]);
            let error = combined(self.row.slopes(&excess).concat());
            let is_balance = self.balances().any(|(_, of_balance, _)| of_balance == warning);
            !is_balance
                && self
                    .row
                    .report
                    .excess(warning)
                    .is_some_and(|excess| excess.abs() <= WITHIN_ERROR * error)
        };
        own.iter().filter(|&warning| !is_explained(warning)).collect::<Warnings>()
            | Warning::UncertaintyNonlinear.when(self.nonlinear_inputs().next().is_some())
    }

    fn nonlinear_inputs(&self) -> impl Iterator<Item = Key> {
        let is_nonlinear = |&(input, nudged): &(usize, &Nudged)| {
            let mut whole = nudged.reruns.iter().zip(MOVES).filter(|(_, times)| times.abs() == 1.0);
            nudged.loses_answer
                || whole.any(|(rerun, sign)| {
                    rerun.as_ref().is_some_and(|rerun| !self.predicts(rerun, input, sign))
                })
        };
        self.row.nudged().iter().enumerate().filter(is_nonlinear).map(|(_, nudged)| nudged.key)
    }

    /// Whether the rerun has the same kind of outcome, and each number is near where its slope points.
    fn predicts(&self, rerun: &Rerun, input: usize, sign: f64) -> bool {
        self.entries.iter().all(|entry| {
            let moved = match (self.row.report.cell(entry.index), rerun.report.cell(entry.index)) {
                (Some(Cell::Word(own)), Some(Cell::Word(other))) => return own == other,
                (_, moved) => moved.map(|cell| cell.numbers()).unwrap_or_default(),
            };
            let expected =
                entry.numbers.iter().zip(&entry.slopes[input]).map(|(x, slope)| x + sign * slope);
            let misses =
                moved.iter().zip(expected).map(|(x, y)| x - y).filter(|miss| !miss.is_nan());
            moved.len() == entry.numbers.len()
                && combined(misses)
                    <= (NONLINEAR * entry.size()).max(NEGLIGIBLE * self.scale(entry.spec.quantity))
        })
    }

    fn scale(&self, quantity: Quantity) -> f64 {
        let alike = self.entries.iter().filter(|entry| entry.spec.quantity == quantity);
        let sizes = alike.flat_map(|entry| {
            entry.numbers.iter().map(|number| number.abs()).chain([entry.size()])
        });
        sizes.filter(|size| size.is_finite()).fold(0.0, f64::max)
    }

    /// What each balance is of, its warning, and by how many standard deviations it is off. One that
    /// the answer was found from is exact, and is left out.
    fn balances(&self) -> impl Iterator<Item = (&'static str, Warning, f64)> {
        self.entries.iter().filter_map(|entry| {
            let (label, warning) = entry.spec.balance?;
            let noise = NOISE * self.scale(entry.spec.quantity);
            let miss = |(axis, number): (usize, &f64)| {
                number.abs() / combined(entry.slopes.iter().map(|slopes| slopes[axis])).max(noise)
            };
            let worst = entry.numbers.iter().enumerate().map(miss).fold(0.0, f64::max);
            (entry.size() > noise).then_some((label, warning, worst))
        })
    }

    pub fn describe(&self, page: &mut Page) {
        for (label, _, miss) in self.balances() {
            page.blank();
            let (verdict, style) =
                if miss <= WITHIN_ERROR { ("kept", GOOD) } else { ("not kept", CAUTION) };
            let miss = if miss < 10.0 { format!("{miss:.1}") } else { significant(miss, 2) };
            let text = format!("{verdict} within the error (off by {miss} standard deviations)");
            page.row([(label, PLAIN), (&text, style)]);
        }
        let mut nonlinear: Vec<String> =
            self.nonlinear_inputs().map(|key| key.to_string()).collect();
        nonlinear.dedup();
        if !nonlinear.is_empty() {
            page.blank();
            page.row([("Far from linear in", PLAIN), (&listed(nonlinear, "and"), CAUTION)]);
        }
        let sources: Vec<_> = self
            .entries
            .iter()
            .filter_map(|entry| Some((entry, self.main_source(entry)?)))
            .collect();
        if !sources.is_empty() {
            page.blank();
            page.row([("Error in", FAINT), ("comes most from", FAINT)]);
        }
        for (entry, (key, share)) in sources {
            page.line(entry.spec.name, &format!("{key} ({:.0}% of the variance)", 100.0 * share));
        }
    }

    /// For a main result that is more than a given value, the input with the largest share of its variance.
    fn main_source(&self, entry: &Entry) -> Option<(Key, f64)> {
        let size = entry.size();
        let mut shares = Vec::<(Key, f64)>::new();
        if entry.spec.listing != Listing::Headline
            || size <= NOISE * self.scale(entry.spec.quantity)
        {
            return None;
        }
        for (nudged, slopes) in self.row.nudged().iter().zip(&entry.slopes) {
            let share = (combined(slopes.iter().copied()) / size).powi(2);
            match shares.iter_mut().find(|(key, _)| *key == nudged.key) {
                Some((_, sum)) => *sum += share,
                None => shares.push((nudged.key, share)),
            }
        }
        let (key, share) = shares.into_iter().max_by(|x, y| x.1.total_cmp(&y.1))?;
        (Key::named(entry.spec.name) != Some(key.whole())).then_some((key, share))
    }
}
