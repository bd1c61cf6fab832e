//! What a command's result has to provide to be written, and one row of the output.

use super::{
    cell::{Cell, Member},
    column::{Column, ColumnSpec},
    outline::passthrough,
    page::Page,
    printer::Printer,
    selection::{Selected, Source},
    steps::Steps,
};
use crate::{
    record::{Field, Record, Scenario, Warning, Warnings},
    value::{Result, is_same_name},
};

/// Draws one result as SVG.
pub type Plot<R> = fn(&R, &Scenario<'_>, &Printer<'_>) -> Result<String>;

/// What a command finds for one row.
pub trait Report: Sized + 'static {
    /// The results, in the order that they are written.
    const COLUMNS: &[Column<Self>];
    /// Whether the command finds what the scenario leaves out. A result that has a field's name is
    /// then that field, completed.
    const COMPLETES_SCENARIO: bool = false;
    /// The working for `--explain`.
    const EXPLAIN: Option<fn(&Self, &mut Steps<'_>)> = None;
    /// The picture for `--plot`. Any command's sweep can be charted without one.
    const PLOT: Option<Plot<Self>> = None;

    fn warnings(&self) -> Warnings;

    /// The result for people.
    fn text(&self, print: &Printer<'_>, page: &mut Page);

    fn specs() -> Vec<ColumnSpec> {
        Self::COLUMNS.iter().map(|column| column.spec).collect()
    }

    /// Every result that applies, to nest in another report's column.
    fn to_cell(&self) -> Cell<'_> {
        let member = |column: &Column<Self>| {
            Some(Member {
                name: column.spec.name,
                quantity: column.spec.quantity,
                cell: column.get(self)?,
            })
        };
        Cell::Object(Self::COLUMNS.iter().filter_map(member).collect())
    }
}

/// No results: the scenario is all that is written.
impl Report for () {
    const COLUMNS: &[Column<Self>] = &[];

    fn warnings(&self) -> Warnings {
        Warnings::empty()
    }

    fn text(&self, _: &Printer<'_>, _: &mut Page) {}
}

pub struct Row<'a, R> {
    pub scenario: &'a Scenario<'a>,
    pub report: &'a R,
    pub line: Option<u64>,
}

/// The row that stands in for a scenario with an error.
pub struct Failure<'a> {
    pub record: &'a Record,
    pub line: Option<u64>,
    pub message: &'a str,
}

impl<'a, R: Report> Row<'a, R> {
    #[inline(always)]
    pub fn cell(&self, column: &Selected) -> Option<Cell<'a>> {
        match column.source {
            Source::Result(index, None) => R::COLUMNS[index].get(self.report),
            Source::Result(index, part) => Some(R::COLUMNS[index].get(self.report)?.part(part)),
            Source::Warnings => {
                let warnings = self.report.warnings();
                (!warnings.is_empty()).then(|| Cell::words(warnings.iter().map(Warning::code)))
            }
            _ => input_cell(self.scenario.record, self.line, column),
        }
    }
}

impl<'a> Failure<'a> {
    /// Only what tells the user which scenario it was, and why it failed.
    pub fn cell(&self, column: &Selected) -> Option<Cell<'a>> {
        match column.source {
            Source::Error => Some(Cell::Word(self.message)),
            Source::Given(key) if key.field != Field::Id && !column.is_swept => None,
            _ => input_cell(self.record, self.line, column),
        }
    }
}

fn input_cell<'a>(record: &'a Record, line: Option<u64>, column: &Selected) -> Option<Cell<'a>> {
    match column.source {
        Source::Given(key) => Cell::given(record, key),
        Source::Passthrough => passthrough(record)
            .find(|(name, _)| is_same_name(name, &column.name))
            .map(|(_, text)| Cell::Text(text)),
        Source::Line => line.map(Cell::Count),
        _ => None,
    }
}
