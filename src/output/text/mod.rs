//! A result as a block of text for people.

pub mod check;
mod closing;
pub mod page;
mod resolve;
pub mod show;
mod solve;

use self::{
    page::{BAD, CAUTION, Page, STRONG, painted},
    show::Show,
};
use super::{
    explain, json,
    row::{Failure, Row, carried, plain},
    selection::{Column, Selection, Source},
    style::Style,
};
use crate::{
    jobs::{
        Report,
        results::{Cell, Shape},
    },
    scenario::{
        fault::{Checked, name_fields, printable},
        fields::Field,
        numbers::significant,
        record::Record,
        units::Quantity::Energy,
    },
};

pub fn result(
    row: &Row<'_>,
    selection: &Selection,
    style: &Style,
    explains: bool,
) -> Checked<String> {
    // Writing it as JSON finds any number that has overflowed.
    json::result(row, selection, style, &mut Vec::new())?;
    let show = Show::new(style, row.dimension, row.record.has_units());
    let mut page = Page::default();
    let is_listed = |column: &&Column| match column.source {
        Source::Given(Field::Id) | Source::Result(_) | Source::Warnings => selection.is_chosen,
        _ => true,
    };
    for column in selection.columns.iter().filter(is_listed) {
        list(row, column, &show, &mut page);
    }
    if !selection.is_chosen {
        page.blank();
        match row.report {
            Report::Resolved(resolution) => resolve::describe(resolution, &show, &mut page),
            Report::Closing(closing) => closing::describe(closing, &show, &mut page),
            Report::Solved(solved) => solve::describe(solved, &show, &mut page),
            Report::Checked(judgement) => check::describe(judgement, &show, &mut page),
            Report::Generated => {}
        }
    }
    let mut text =
        if selection.is_chosen { String::new() } else { title(row.record, row.line, style) };
    if explains {
        text += &explain::steps(row, &show);
    }
    text += &page.render(style.colour);
    if !selection.is_chosen && !style.quiet {
        for (index, warning) in row.report.warnings().iter().enumerate() {
            let (gap, label) =
                (if index == 0 { "\n" } else { "" }, painted("warning:", CAUTION, style.colour));
            text += &format!(
                "{gap}{label} {} [{}]\n",
                name_fields(warning.advice(), style.names_flags),
                warning.code()
            );
        }
    }
    Ok(text)
}

pub fn failure(failure: &Failure<'_>, style: &Style) -> String {
    format!(
        "{}{} {}\n",
        title(failure.record, failure.line, style),
        painted("error:", BAD, style.colour),
        failure.message
    )
}

/// The id, or else the line for any scenario but one that opens its input.
fn title(record: &Record, line: Option<u64>, style: &Style) -> String {
    let id = record.id().map(|id| format!("Scenario {}", printable(&plain(id))));
    let title = id.or(line.filter(|&line| line > 1).map(|line| format!("Line {line}")));
    title.map(|title| painted(&title, STRONG, style.colour) + "\n").unwrap_or_default()
}

/// A column as its name and value.
fn list(row: &Row<'_>, column: &Column, show: &Show<'_>, page: &mut Page) {
    if column.source == Source::AllCarried {
        return carried(row.record)
            .for_each(|(name, text)| page.line(&printable(&name), &printable(&plain(text))));
    }
    let value = match row.cell(column) {
        Some(cell) => describe_cell(cell, column, show),
        None if column.is_named => "none".into(),
        None => return,
    };
    page.line(&printable(&column.name), &value);
}

fn describe_cell(cell: Cell<'_>, column: &Column, show: &Show<'_>) -> String {
    let quantity = column.quantity;
    match cell {
        Cell::Number(value) => show.number(value, quantity),
        Cell::Vector(spin) if column.shape == Shape::Spin => show.spin(&spin, quantity),
        Cell::Vector(vector) => show.vector(&vector, quantity),
        Cell::Word(word) => word.into(),
        Cell::Text(text) => printable(&plain(text)).into(),
        _ => show.with_unit(
            super::table::list(cell, column, show.dimension, show.style).unwrap_or_default(),
            quantity,
        ),
    }
}

/// "20.416 (34.1% lost)"
fn energy_after(after: f64, before: f64, lost: f64, show: &Show<'_>) -> String {
    let verb = if lost > 0.0 { "lost" } else { "gained" };
    // A moving wall does work, and then the totals differ by something else.
    let is_share_of_total = before > 0.0 && (before - after - lost).abs() <= 1e-9 * before;
    let remark = match lost {
        0.0 => String::new(),
        _ if is_share_of_total => {
            format!(" ({}% {verb})", significant(100.0 * (lost / before).abs(), 3))
        }
        _ => format!(" ({} {verb} at the contact)", show.number(lost.abs(), Energy)),
    };
    show.number(after, Energy) + &remark
}
