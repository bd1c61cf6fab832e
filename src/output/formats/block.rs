//! A row as a block of text for people.

use super::json::Json;
use crate::{
    output::{
        cell::Cell,
        layout::{
            selected::{Selected, Source},
            selection::Layout,
        },
        rows::{
            budget::Budget,
            row::{Failure, Row},
        },
        settings::Settings,
        text::{
            error_bars,
            page::{BAD, CAUTION, Page, STRONG, painted},
            printer::Printer,
            steps::Steps,
        },
    },
    record::{Field, Record},
    value::{Result, escape_controls},
};

pub fn row(row: &Row<'_>, layout: &Layout, settings: &Settings, explains: bool) -> Result<String> {
    let record = row.scenario.record;
    let print = Printer::new(settings, row.scenario.dimension, record.notation())
        .in_given_units(record.notation());
    let mut page = match row.uncertainty {
        None => values(row, layout, &print)?,
        Some(_) => with_errors(row, layout, Printer { marks_numbers: true, ..print })?,
    };
    let mut working = String::new();
    if explains {
        let mut steps = Steps::new(print, record);
        row.report.explain(row.scenario, &mut steps);
        working = steps.finish();
    }
    if layout.is_chosen {
        return Ok(working + &page.render());
    }
    if row.uncertainty.is_some() {
        Budget::new(row).describe(&print, &mut page);
    }
    let mut text = title(record, row.line, settings) + &working + &page.render();
    let warnings = row.warnings;
    let label = painted("warning:", CAUTION, settings.colour);
    if !warnings.is_empty() && !settings.quiet {
        text.push('\n');
        for warning in warnings {
            let message = warning.describe(settings.names_flags);
            text += &format!("{label} {message}\n");
        }
    }
    Ok(text)
}

/// The columns that the user asked for, and the command's own text.
fn values(row: &Row<'_>, layout: &Layout, print: &Printer<'_>) -> Result<Page> {
    let record = row.scenario.record;
    let settings = print.settings;
    let mut page = Page::new(settings.colour);
    for column in &layout.columns {
        let cell = row.cell(column);
        cell.iter().try_for_each(|cell| settings.check(cell, &column.scale))?;
        // Unless `--fields` chose them, these are in the title and the command's own text.
        let is_shown_elsewhere = matches!(
            column.source,
            Source::Result(..) | Source::Found(_) | Source::Warnings | Source::Sampling
        ) && column.fallback.is_none()
            || column.source == Source::Given(Field::Id.into());
        match cell {
            _ if is_shown_elsewhere && !layout.is_chosen => {}
            Some(cell) => {
                page.line(&escape_controls(&column.name), &describe(&cell, column, print)?)
            }
            None if column.is_named => page.line(&escape_controls(&column.name), "none"),
            None if column.source == Source::AllPassthrough => {
                layout.renaming.values(record).for_each(|(name, text)| {
                    page.line(&escape_controls(&name), &escape_controls(&text.plain()))
                })
            }
            None => {}
        }
    }
    if !layout.is_chosen {
        page.blank();
        row.report.text(row.scenario, print, &mut page);
    }
    Ok(page)
}

fn with_errors(row: &Row<'_>, layout: &Layout, print: Printer<'_>) -> Result<Page> {
    let page = values(row, layout, &print)?;
    let text_of = |row: &Row<'_>| Some(values(row, layout, &print).ok()?.text().to_owned());
    let variations = match row.sampled(text_of) {
        Some(samples) => error_bars::Variations::Sampled(samples),
        None => error_bars::Variations::Nudged(row.sides(text_of)),
    };
    let text = error_bars::merge(page.text(), &variations, print.settings.precision);
    Ok(page.with_text(text))
}

pub fn failure(failure: &Failure<'_>, settings: &Settings) -> String {
    let label = painted("error:", BAD, settings.colour);
    format!("{}{label} {}\n", title(failure.record, failure.line, settings), failure.message)
}

/// The id, or else the line number if it is not the first.
fn title(record: &Record, line: Option<u64>, settings: &Settings) -> String {
    let id = record.id().map(|id| format!("Scenario {}", escape_controls(&id.plain())));
    let title = id.or(line.filter(|&line| line > 1).map(|line| format!("Line {line}")));
    title.map(|title| painted(&title, STRONG, settings.colour) + "\n").unwrap_or_default()
}

fn describe(cell: &Cell<'_>, column: &Selected, print: &Printer<'_>) -> Result<String> {
    let quantity = column.scale.quantity;
    Ok(match cell {
        Cell::Number(value) => print.number(*value, quantity),
        Cell::Spin(spin) => print.spin(spin, quantity),
        Cell::Vector(vector) => print.vector(vector, quantity),
        Cell::List(items) if matches!(items.first(), Some(Cell::Vector(_))) => {
            let points = items.iter().map(|item| describe(item, column, print));
            points.collect::<Result<Vec<_>>>()?.join(", ")
        }
        Cell::Word(word) => escape_controls(word).into(),
        Cell::Text(text) => escape_controls(&text.plain()).into(),
        _ => {
            let json = Json { settings: print.settings, dimension: print.dimension };
            let print = print.in_given_units(Default::default());
            print.with_unit(escape_controls(&json.flatten(cell, &column.scale)?).into(), quantity)
        }
    })
}
