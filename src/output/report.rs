//! What a command's result has to provide to be written, and one row of the output.

use super::{
    cell::{Cell, Member},
    column::{Column, ColumnSpec, Listing},
    nudged::{Moves, Nudged, Rerun, combined, slope},
    page::Page,
    printer::Printer,
    selected::{DEVIATION_DIGITS, Selected, Source},
    steps::Steps,
};
use crate::{
    record::{Field, Fields, Record, Scenario, Warning, Warnings},
    value::{Result, is_same_name, rounded},
};

/// Writes the working of one result.
pub type Explain<R> = fn(&R, &Scenario<'_>, &mut Steps<'_>);

/// Draws one result as SVG.
pub type Plot<R> = fn(&R, &Scenario<'_>, &Printer<'_>) -> Result<String>;

/// What a command finds for one row.
pub trait Report: Clone + 'static {
    /// The results, in the order that they are written.
    const COLUMNS: &[Column<Self>];
    /// Whether the command finds what the scenario leaves out. A result that has a field's name is
    /// then that field, completed.
    const COMPLETES_SCENARIO: bool = false;
    /// The working for `--explain`.
    const EXPLAIN: Option<Explain<Self>> = None;
    /// The picture for `--plot`. Any command's sweep can be charted without one.
    const PLOT: Option<Plot<Self>> = None;

    /// Whether a scenario gives any number of these rows, which in text make a table.
    const IS_LISTED: bool = false;

    fn warnings(&self) -> Warnings;

    /// Whether it counts as the scenario's result. Of a list, only the last row does.
    fn ends_scenario(&self) -> bool {
        true
    }

    /// For a warning that some amount is too far from 0, that amount. An uncertainty may explain it.
    fn excess(&self, _warning: Warning) -> Option<f64> {
        None
    }

    /// If false, it counts toward the summary but has no row.
    fn is_written(&self) -> bool {
        true
    }

    /// Warnings for standard error alone, about results that matter but are not written.
    fn omissions(&self, _is_written: impl Fn(&str) -> bool) -> Warnings {
        Warnings::empty()
    }

    /// The result for people.
    fn text(&self, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page);

    fn specs() -> Vec<ColumnSpec> {
        Self::COLUMNS.iter().map(|column| column.spec).collect()
    }

    /// Every result that is written where these fields are given, to nest in another report's column.
    fn members(&self, given: Fields) -> impl Iterator<Item = Member<'_>> {
        let is_listed = move |column: &&Column<Self>| match column.spec.listing {
            Listing::With(fields) => !fields.is_disjoint(given),
            listing => listing != Listing::OnRequest,
        };
        let member = |column: &Column<Self>| {
            Some(Member {
                name: column.spec.name.into(),
                quantity: column.spec.quantity,
                cell: column.get(self)?,
            })
        };
        Self::COLUMNS.iter().filter(is_listed).filter_map(member)
    }
}

/// No results: the scenario is all that is written.
impl Report for () {
    const COLUMNS: &[Column<Self>] = &[];

    fn warnings(&self) -> Warnings {
        Warnings::empty()
    }

    fn text(&self, _: &Scenario<'_>, _: &Printer<'_>, _: &mut Page) {}
}

pub struct Row<'a, R> {
    pub scenario: &'a Scenario<'a>,
    pub report: &'a R,
    pub line: Option<u64>,
    pub warnings: Warnings,
    /// One for each uncertain input, if the scenario states any uncertainty.
    pub uncertainty: Option<&'a [Nudged<R>]>,
}

/// The row that stands in for a scenario with an error.
pub struct Failure<'a> {
    pub record: &'a Record,
    pub line: Option<u64>,
    pub message: &'a str,
}

impl<'a, R: Report> Row<'a, R> {
    #[inline(always)]
    pub fn new(scenario: &'a Scenario<'a>, report: &'a R, line: Option<u64>) -> Self {
        Self { scenario, report, line, warnings: report.warnings(), uncertainty: None }
    }

    pub fn nudged(&self) -> &'a [Nudged<R>] {
        self.uncertainty.unwrap_or_default()
    }

    /// For each uncertain input, what `read` makes of the rows with it moved.
    pub fn sides<T>(&self, read: impl Fn(&Row<'_, R>) -> Option<T>) -> Vec<Moves<T>> {
        let read = |rerun: &Rerun<R>| read(&Row::new(&rerun.scenario(), &rerun.report, self.line));
        let each =
            |nudged: &Nudged<R>| nudged.reruns.each_ref().map(|side| side.as_ref().and_then(read));
        self.nudged().iter().map(each).collect()
    }

    /// For each uncertain input, how far its standard deviation moves each of some numbers.
    pub fn slopes(&self, numbers: impl Fn(&Row<'_, R>) -> Option<Vec<f64>>) -> Vec<Vec<f64>> {
        let own = numbers(self).unwrap_or_default();
        let slopes = |sides: Moves<Vec<f64>>| {
            let at = |index: usize| sides.each_ref().map(|side| Some(side.as_ref()?[index]));
            own.iter().enumerate().map(|(index, &number)| slope(number, at(index))).collect()
        };
        let sides = self.sides(|row| numbers(row).filter(|moved| moved.len() == own.len()));
        sides.into_iter().map(slopes).collect()
    }

    /// The standard deviation of a column's numbers, in their shape.
    #[inline(never)]
    pub fn deviation(&self, column: &Selected) -> Option<Cell<'a>> {
        let cell = self
            .uncertainty
            .and_then(|_| self.cell(column))
            .filter(|cell| !cell.numbers().is_empty())?;
        let slopes = self.slopes(|row| Some(row.cell(column)?.numbers()));
        let mut sizes = (0..).map(|index| combined(slopes.iter().map(|slopes| slopes[index])));
        Some(cell.map(&mut |_| rounded(sizes.next().unwrap_or_default(), DEVIATION_DIGITS)))
    }

    #[inline(always)]
    pub fn cell(&self, column: &Selected) -> Option<Cell<'a>> {
        match column.source {
            Source::Result(..)
                if !self.scenario.has_mass_unit() && column.scale.quantity.needs_mass_unit() =>
            {
                None
            }
            Source::Result(..) if !column.is_due(&self.scenario.record.given()) => {
                Cell::given(self.scenario.record, column.fallback?)
            }
            Source::Result(index, None) => match column.fallback {
                None => R::COLUMNS[index].get(self.report),
                Some(key) => R::COLUMNS[index]
                    .get(self.report)
                    .or_else(|| Cell::given(self.scenario.record, key)),
            },
            Source::Result(index, Some(part)) => {
                let whole = R::COLUMNS[index].get_for_part(part, self.report)?;
                whole.part(Some(part), self.scenario.record, column.body)
            }
            Source::Warnings => (!self.warnings.is_empty())
                .then(|| Cell::words(self.warnings.iter().map(Warning::code))),
            Source::Deviation => self.deviation(column.measured.as_ref()?),
            _ => input_cell(self.scenario.record, self.line, column),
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
            Source::Result(..) if column.is_swept && column.fallback.is_some() => {
                Cell::given(self.record, column.fallback?)
            }
            _ => input_cell(self.record, self.line, column),
        }
    }
}

fn input_cell<'a>(record: &'a Record, line: Option<u64>, column: &Selected) -> Option<Cell<'a>> {
    match column.source {
        Source::Given(key) => Cell::given(record, key),
        Source::Found(key) => Cell::given(record, key).filter(|_| record.unknown.has(key)),
        Source::Passthrough => {
            let found =
                record.passthrough().iter().find(|(own, _)| is_same_name(&own.name, &column.stem));
            found.map(|(_, text)| Cell::Text(text))
        }
        Source::Swept(axis) => record.swept.get(axis).copied().map(Cell::Number),
        Source::Line => line.map(Cell::Count),
        _ => None,
    }
}
