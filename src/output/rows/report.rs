//! What a command's result has to provide to be written.

use std::any::Any;

use crate::{
    analysis::{Warning, Warnings},
    output::{
        cell::{Cell, Member},
        column::{Column, ColumnSpec, Listing},
        text::{page::Page, printer::Printer, steps::Steps},
    },
    record::{Fields, Scenario},
    value::Part,
};

/// What a command finds for one row.
pub trait Report: Cells + Any {
    fn warnings(&self) -> Warnings;

    /// The result for people.
    fn text(&self, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page);

    /// The working for `--explain`.
    fn explain(&self, _scenario: &Scenario<'_>, _steps: &mut Steps<'_>) {}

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

    /// Warnings about results that matter but are not written.
    fn omissions(&self, _is_written: &dyn Fn(&str) -> bool) -> Warnings {
        Warnings::empty()
    }
}

/// The table of a report's results.
pub trait Columns: Report + Clone {
    /// In the order that they are written.
    const COLUMNS: &[Column<Self>];

    fn all_specs() -> Vec<ColumnSpec> {
        Self::COLUMNS.iter().map(|column| column.spec).collect()
    }

    /// Every result that is written where these fields are given, to nest in another report's column.
    fn members(&self, given: Fields) -> Vec<Member<'_>> {
        let mut members = Vec::new();
        for column in Self::COLUMNS {
            let is_listed = match column.spec.listing {
                Listing::With(fields) => !fields.is_disjoint(given),
                listing => listing != Listing::OnRequest,
            };
            if is_listed && let Some(cell) = column.get(self) {
                members.push(Member {
                    name: column.spec.name.into(),
                    quantity: column.spec.quantity,
                    cell,
                });
            }
        }
        members
    }
}

/// [`Columns`] without its type, so that the output is compiled once.
pub trait Cells {
    fn specs(&self) -> Vec<ColumnSpec>;

    fn cell(&self, index: usize) -> Option<Cell<'_>>;

    /// The cell that this part is taken of.
    fn cell_for_part(&self, index: usize, part: Part) -> Option<Cell<'_>>;

    fn boxed(&self) -> Box<dyn Report>;
}

impl<R: Columns> Cells for R {
    fn specs(&self) -> Vec<ColumnSpec> {
        R::all_specs()
    }

    fn cell(&self, index: usize) -> Option<Cell<'_>> {
        R::COLUMNS[index].get(self)
    }

    fn cell_for_part(&self, index: usize, part: Part) -> Option<Cell<'_>> {
        R::COLUMNS[index].get_for_part(part, self)
    }

    fn boxed(&self) -> Box<dyn Report> {
        Box::new(self.clone())
    }
}

impl dyn Report {
    /// Itself, if it is of this type.
    pub fn of_type<R: Report>(&self) -> Option<&R> {
        (self as &dyn Any).downcast_ref()
    }
}

/// No results: the scenario is all that is written.
impl Columns for () {
    const COLUMNS: &[Column<Self>] = &[];
}

impl Report for () {
    fn warnings(&self) -> Warnings {
        Warnings::empty()
    }

    fn text(&self, _: &Scenario<'_>, _: &Printer<'_>, _: &mut Page) {}
}
