//! What the uncertainties of a row say beyond their sizes: where they come from, whether first
//! order is enough, and whether a balance holds within them.

use super::row::Row;
use crate::{
    analysis::{Warning, Warnings, turn_between},
    output::{
        cell::Cell,
        column::{ColumnSpec, Listing},
        layout::selected::{Selected, Source},
        slope::{MOVES, Scatter, combined},
        text::{
            page::{CAUTION, FAINT, GOOD, PLAIN, Page},
            printer::Printer,
        },
    },
    record::Key,
    value::{Quantity, significant},
};

/// A step is far from linear if it misses the line by this share of the result's standard deviation.
const NONLINEAR: f64 = 0.3;

/// A miss below this share of the largest result of its quantity does not matter.
const NEGLIGIBLE: f64 = 1e-3;

/// A number below this share of the largest result of its quantity is the solver's own error.
const NOISE: f64 = 1e-7;

/// More samples than this without the result's own outcome get a warning.
const STRAY_SHARE: f64 = 0.05;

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
        let strays = self.row.stray_shares().map_or(0.0, |[failed, other]| failed + other);
        own.iter().filter(|&warning| !is_explained(warning)).collect::<Warnings>()
            | Warning::SamplesDiffer.when(strays > STRAY_SHARE)
    }

    /// Whether first order holds for the main results, and for these columns: with any input moved by
    /// its whole error, the outcome is of the same kind, and each number is near where its slope points.
    pub fn is_linear(&self, columns: &[Selected]) -> bool {
        let keeps_word = |entry: &Entry| {
            let word = |row: &Row<'_>| match row.report.cell(entry.index)? {
                Cell::Word(word) => Some(word.to_owned()),
                _ => None,
            };
            let own = word(self.row);
            let moved = self.row.sides(word).into_iter().flatten().flatten();
            own.is_none_or(|own| moved.into_iter().all(|other| other == own))
        };
        let follows_slopes = |entry: &Entry| {
            let numbers = |row: &Row<'_>| {
                Some(row.report.cell(entry.index).map_or(Vec::new(), |cell| cell.numbers()))
            };
            self.is_straight(&numbers, &entry.slopes, entry.spec.quantity)
        };
        let is_straight = |column: &Selected| {
            let numbers =
                |row: &Row<'_>| Some(row.cell(column).map_or(Vec::new(), |cell| cell.numbers()));
            self.is_straight(&numbers, &self.row.slopes(&numbers), column.scale.quantity)
        };
        let named = columns.iter().map(|column| column.measured.as_deref().unwrap_or(column));
        let mut named =
            named.filter(|column| column.is_named && matches!(column.source, Source::Result(..)));
        self.row.nudged().iter().all(|nudged| !nudged.loses_answer)
            && self.entries.iter().all(|entry| {
                if entry.spec.is_word { keeps_word(entry) } else { follows_slopes(entry) }
            })
            && named.all(is_straight)
    }

    fn is_straight(
        &self,
        numbers: &dyn Fn(&Row<'_>) -> Option<Vec<f64>>,
        slopes: &[Vec<f64>],
        quantity: Quantity,
    ) -> bool {
        let own = numbers(self.row).unwrap_or_default();
        let size = combined(slopes.iter().flatten().copied());
        let limit = (NONLINEAR * size).max(NEGLIGIBLE * self.scale(quantity));
        let difference = |(x, y): (&f64, f64)| match quantity {
            Quantity::Angle => turn_between(y, *x),
            _ => x - y,
        };
        for (moves, slopes) in self.row.sides(numbers).iter().zip(slopes) {
            for (moved, times) in moves.iter().zip(MOVES).filter(|(_, times)| times.abs() == 1.0) {
                let Some(moved) = moved else { continue };
                let expected = own.iter().zip(slopes).map(|(x, slope)| x + times * slope);
                let misses =
                    moved.iter().zip(expected).map(difference).filter(|miss| !miss.is_nan());
                if moved.len() != own.len() || combined(misses) > limit {
                    return false;
                }
            }
        }
        true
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

    pub fn describe(&self, print: &Printer<'_>, page: &mut Page) {
        for (label, _, miss) in self.balances() {
            page.blank();
            let (verdict, style) =
                if miss <= WITHIN_ERROR { ("kept", GOOD) } else { ("not kept", CAUTION) };
            let miss = if miss < 10.0 { format!("{miss:.1}") } else { significant(miss, 2) };
            let text = format!("{verdict} within the error (off by {miss} standard deviations)");
            page.row([(label, PLAIN), (&text, style)]);
        }
        if self.row.samples.is_some() {
            return self.describe_samples(print, page);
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

    fn describe_samples(&self, print: &Printer<'_>, page: &mut Page) {
        page.blank();
        page.row([("Middle 95% of", FAINT), ("from", FAINT), ("to", FAINT)]);
        let print = Printer { digits: print.settings.precision.unwrap_or(3), ..*print };
        for entry in self.entries.iter().filter(|entry| entry.spec.listing == Listing::Headline) {
            let ColumnSpec { name, quantity, .. } = entry.spec;
            let numbers = |row: &Row<'_>| Some(row.report.cell(entry.index)?.numbers());
            let scatters = self.row.scatters(&numbers, quantity == Quantity::Angle);
            let is_shown =
                scatters.iter().any(|scatter| scatter.deviation > NOISE * self.scale(quantity))
                    && (print.has_mass_unit || !quantity.has_mass());
            let text = |end: fn(&Scatter) -> f64| {
                let mut ends = scatters.iter().map(end);
                match self
                    .row
                    .report
                    .cell(entry.index)?
                    .map(&mut |_| ends.next().unwrap_or_default())
                {
                    Cell::Number(number) => Some(print.number(number, quantity)),
                    Cell::Vector(vector) => Some(print.vector(&vector, quantity)),
                    Cell::Spin(spin) => Some(print.spin(&spin, quantity)),
                    _ => None,
                }
            };
            if let (true, Some(low), Some(high)) =
                (is_shown, text(|ends| ends.low), text(|ends| ends.high))
            {
                page.pair(name, &low, &high);
            }
        }
        let mut summary = self.row.samples.map_or(0, |samples| samples.count).to_string();
        let shares = self.row.stray_shares().unwrap_or_default();
        for (share, what) in shares.into_iter().zip(["no answer", "another outcome"]) {
            if share > 0.0 {
                summary += &format!("; {}% have {what}", significant(100.0 * share, 2));
            }
        }
        page.blank();
        page.line("Samples", &summary);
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
