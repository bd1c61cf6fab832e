//! One row of the output, and the value of each of its columns.

use super::report::Report;
use crate::{
    analysis::{Warning, Warnings},
    output::{
        cell::Cell,
        layout::selected::{DEVIATION_DIGITS, Selected, Source},
        slope::{Moves, Scatter, combined, slope},
    },
    record::{Field, Key, Record, Scenario},
    value::{Quantity, is_same_name, rounded},
};

pub struct Row<'a> {
    pub scenario: &'a Scenario<'a>,
    pub report: &'a dyn Report,
    pub line: Option<u64>,
    pub warnings: Warnings,
    /// One for each uncertain input, if the scenario states any uncertainty.
    pub uncertainty: Option<&'a [Nudged]>,
    /// Present where the errors come from these, and not from the slopes.
    pub samples: Option<&'a Samples>,
}

/// The results for random draws of the uncertain inputs.
pub struct Samples {
    pub count: usize,
    /// Of those that have an answer.
    pub reruns: Vec<Rerun>,
}

/// The middle 95% of a normal distribution reaches this many standard deviations.
const NORMAL_REACH: f64 = 1.959_963_984_540_054;

/// The row that stands in for a scenario with an error.
pub struct Failure<'a> {
    pub record: &'a Record,
    pub line: Option<u64>,
    pub message: &'a str,
}

/// One uncertain input, and the results of moving it.
pub struct Nudged {
    pub key: Key,
    pub reruns: Moves<Rerun>,
    /// Whether a move that keeps it in range has no answer.
    pub loses_answer: bool,
}

/// The result of one changed scenario.
pub struct Rerun {
    pub record: Box<Record>,
    pub dimension: usize,
    pub report: Box<dyn Report>,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn new(scenario: &'a Scenario<'a>, report: &'a dyn Report, line: Option<u64>) -> Self {
        Self {
            scenario,
            report,
            line,
            warnings: report.warnings(),
            uncertainty: None,
            samples: None,
        }
    }

    pub fn nudged(&self) -> &'a [Nudged] {
        self.uncertainty.unwrap_or_default()
    }

    /// For each uncertain input, what `read` makes of the rows with it moved.
    pub fn sides<T>(&self, read: impl Fn(&Row<'_>) -> Option<T>) -> Vec<Moves<T>> {
        let read = |rerun: &Option<Rerun>| self.read(rerun.as_ref()?, &read);
        self.nudged().iter().map(|nudged| nudged.reruns.each_ref().map(read)).collect()
    }

    /// What `read` makes of the row of each sample that has an answer.
    pub fn sampled<T>(&self, read: impl Fn(&Row<'_>) -> Option<T>) -> Option<Vec<T>> {
        Some(self.samples?.reruns.iter().filter_map(|rerun| self.read(rerun, &read)).collect())
    }

    fn read<T>(&self, rerun: &Rerun, read: &impl Fn(&Row<'_>) -> Option<T>) -> Option<T> {
        let Rerun { record, dimension, report } = rerun;
        let scenario = Scenario {
            record,
            dimension: *dimension,
            warnings: Warnings::empty(),
            ..*self.scenario
        };
        read(&Row::new(&scenario, &**report, self.line))
    }

    /// The shares of the samples that have no answer, and that have another word among their results.
    pub fn stray_shares(&self) -> Option<[f64; 2]> {
        let Samples { count, reruns } = self.samples?;
        let specs = self.report.specs();
        let words = Vec::from_iter((0..specs.len()).filter(|&index| specs[index].is_word));
        let differs = |rerun: &&Rerun| {
            words.iter().any(|&index| match (self.report.cell(index), rerun.report.cell(index)) {
                (Some(Cell::Word(own)), Some(Cell::Word(other))) => own != other,
                _ => false,
            })
        };
        let counts = [count - reruns.len(), reruns.iter().filter(differs).count()];
        Some(counts.map(|strays| strays as f64 / *count as f64))
    }

    fn sampling(&self) -> Option<Cell<'a>> {
        let [no_answer, other] = self.stray_shares()?.map(Cell::Number);
        let count = Cell::Count(self.samples?.count as u64);
        Some(Cell::Keyed(
            [("samples", count), ("no_answer", no_answer), ("other_outcome", other)].into(),
        ))
    }

    /// How each of some numbers is spread.
    pub fn scatters(
        &self,
        numbers: &dyn Fn(&Row<'_>) -> Option<Vec<f64>>,
        is_angle: bool,
    ) -> Vec<Scatter> {
        let own = numbers(self).unwrap_or_default();
        let samples = self.sampled(|row| numbers(row).filter(|drawn| drawn.len() == own.len()));
        let slopes = if samples.is_none() { self.slopes(numbers) } else { Vec::new() };
        let scatter = |(index, &centre): (usize, &f64)| match &samples {
            Some(samples) => {
                Scatter::of(centre, samples.iter().map(|drawn| drawn[index]), is_angle)
            }
            None => {
                let deviation = combined(slopes.iter().map(|slopes| slopes[index]));
                let reach = NORMAL_REACH * deviation;
                Scatter { deviation, low: centre - reach, high: centre + reach }
            }
        };
        own.iter().enumerate().map(scatter).collect()
    }

    /// For each uncertain input, how far its standard deviation moves each of some numbers.
    pub fn slopes(&self, numbers: &dyn Fn(&Row<'_>) -> Option<Vec<f64>>) -> Vec<Vec<f64>> {
        let own = numbers(self).unwrap_or_default();
        let mut slopes = Vec::new();
        for sides in self.sides(|row| numbers(row).filter(|moved| moved.len() == own.len())) {
            let at = |index: usize| sides.each_ref().map(|side| Some(side.as_ref()?[index]));
            slopes.push(
                own.iter().enumerate().map(|(index, &number)| slope(number, at(index))).collect(),
            );
        }
        slopes
    }

    /// The standard deviation of a column's numbers, in their shape.
    pub fn deviation(&self, column: &Selected) -> Option<Cell<'a>> {
        self.statistic(column, |scatter| scatter.deviation)
    }

    #[inline(never)]
    fn statistic(&self, column: &Selected, pick: fn(Scatter) -> f64) -> Option<Cell<'a>> {
        self.uncertainty?;
        let cell = self.cell(column)?;
        if cell.numbers().is_empty() {
            return None;
        }
        let is_angle = column.scale.quantity == Quantity::Angle;
        let mut scatters =
            self.scatters(&|row| Some(row.cell(column)?.numbers()), is_angle).into_iter();
        Some(
            cell.map(&mut |_| rounded(pick(scatters.next().unwrap_or_default()), DEVIATION_DIGITS)),
        )
    }

    #[inline(always)]
    pub fn cell(&self, column: &Selected) -> Option<Cell<'a>> {
        match column.source {
            Source::Result(index, None)
                if column.is_unconditional() && self.scenario.has_mass_unit() =>
            {
                self.report.cell(index)
            }
            Source::Given(Key { field: Field::Id, .. }) => {
                self.scenario.record.id().map(Cell::Text)
            }
            _ => self.any_cell(column),
        }
    }

    #[inline(never)]
    fn any_cell(&self, column: &Selected) -> Option<Cell<'a>> {
        let record = self.scenario.record;
        match column.source {
            Source::Result(..)
                if !self.scenario.has_mass_unit() && column.scale.quantity.needs_mass_unit() =>
            {
                None
            }
            _ if !column.is_due(&record.given()) => Cell::given(record, column.fallback?),
            Source::Result(index, None) => match column.fallback {
                None => self.report.cell(index),
                Some(key) => self.report.cell(index).or_else(|| Cell::given(record, key)),
            },
            Source::Result(index, Some(part)) => {
                self.report.cell_for_part(index, part)?.part(Some(part), record, column.body)
            }
            Source::Warnings if self.warnings.is_empty() => None,
            Source::Warnings => Some(Cell::words(self.warnings.iter().map(Warning::code))),
            Source::Deviation => self.deviation(column.measured.as_ref()?),
            Source::Low => self.statistic(column.measured.as_ref()?, |scatter| scatter.low),
            Source::High => self.statistic(column.measured.as_ref()?, |scatter| scatter.high),
            Source::Sampling => self.sampling(),
            _ => input_cell(record, self.line, column),
        }
    }
}

impl<'a> Failure<'a> {
    /// Only what tells the user which scenario it was, and why it failed.
    pub fn cell(&self, column: &Selected) -> Option<Cell<'a>> {
        match column.source {
            Source::Error => Some(Cell::Word(self.message)),
            Source::Found(_) => None,
            Source::Given(key) if key.field != Field::Id && !column.is_swept => None,
            Source::Result(..) if column.is_swept => Cell::given(self.record, column.fallback?),
            _ => input_cell(self.record, self.line, column),
        }
    }
}

fn input_cell<'a>(record: &'a Record, line: Option<u64>, column: &Selected) -> Option<Cell<'a>> {
    match column.source {
        Source::Given(key) => Cell::given(record, key),
        Source::Found(key) if record.unknown.has(key) => Cell::given(record, key),
        Source::Passthrough => {
            let (_, text) = record
                .passthrough()
                .iter()
                .find(|(own, _)| is_same_name(&own.name, &column.stem))?;
            Some(Cell::Text(text))
        }
        Source::Swept(axis) => record.swept.get(axis).copied().map(Cell::Number),
        Source::Line => line.map(Cell::Count),
        _ => None,
    }
}
