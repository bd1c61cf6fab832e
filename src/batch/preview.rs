//! What is decided by looking at the start of the input: the format and the columns.

use std::{ffi::OsStr, path::Path};

use anyhow::{Result, anyhow};
use clap::ValueEnum;

use super::{
    feed::Feed,
    messages::say,
    plan::{Input, Plan},
    work::{Records, Work},
    worker::Worker,
};
use crate::{
    command::Command,
    input::Dialect,
    output::{
        Format, Layout, Outline, Report, STRONG, Selection, Source, Table, TableStyle, Writer,
    },
    record::{KeySet, Scenario},
    value::Decimal,
};

/// How much may be held back while looking for the first valid record.
const MAX_HELD_SCENARIOS: u64 = 10_000;
const MAX_HELD_BYTES: usize = 8 << 20;

pub fn writer<C: Command>(command: &C, plan: &Plan, feed: &mut Feed) -> Result<Writer> {
    let format = plan.format.unwrap_or(match (&plan.input, &feed.dialect) {
        _ if plan.explain => Format::Text,
        _ if C::PREFERS_TEXT && plan.settings.terminal && !plan.excel => Format::Text,
        (_, Some(Dialect::Table(header))) if header.delimiter == b'\t' => Format::Tsv,
        _ if plan.excel => Format::Csv,
        (Input::None, _) => Format::Jsonl,
        (_, None) => Format::Text,
        (_, Some(Dialect::Table(_))) => Format::Csv,
        _ => Format::Json,
    });
    note_misleading_extension(plan, format);
    let is_list = plan.is_sweep()
        || plan.input == Input::None
        || C::Report::IS_LISTED && plan.format.is_some()
        || matches!(feed.dialect, Some(Dialect::JsonArray))
        || matches!(feed.dialect, Some(Dialect::Table(_)))
            && plan.resolver.row_kind.lists_scenarios();
    let table = match format {
        _ if plan.excel => Some(excel_style(format, plan, feed)?),
        Format::Csv => Some(TableStyle::Delimited(b',')),
        Format::Tsv => Some(TableStyle::Delimited(b'\t')),
        Format::Text if (plan.is_sweep() || C::Report::IS_LISTED) && !plan.explain => {
            Some(TableStyle::Aligned)
        }
        _ => None,
    };
    let needs_outline = table.is_some() || plan.selection.has(Source::Passthrough);
    let mut outline =
        if needs_outline { outline(command, plan, feed)? } else { Outline::default() };
    outline.given = outline.given.with_derived();
    let selection = plan
        .selection
        .for_input(&outline, &plan.settings)
        .map_err(|error| anyhow!(error.describe(true)))?;
    note_displaced_results(plan, &selection);
    let layout = match (table, format) {
        (Some(style), _) => {
            Layout::Table(Box::new(Table::new(style, &selection, outline, &plan.settings)))
        }
        (_, Format::Text) => Layout::Blocks { explain: plan.explain },
        (_, Format::Json) if is_list => Layout::JsonArray,
        _ => Layout::JsonLines,
    };
    Ok(Writer::new(layout, selection, plan.settings.clone()))
}

/// A spreadsheet that writes decimal commas puts semicolons between its cells, so where the input
/// shows only one of the two, it implies the other.
fn excel_style(format: Format, plan: &Plan, feed: &mut Feed) -> Result<TableStyle> {
    let own = match &feed.dialect {
        Some(Dialect::Table(header)) if !header.is_sheet => Some(header.delimiter),
        _ => None,
    };
    let mark = plan.reading.decimal.or(feed.decimal_mark()?);
    let has_decimal_comma = mark.map_or(own == Some(b';'), |mark| mark == Decimal::Comma);
    let delimiter = match own.filter(|own| !own.is_ascii_whitespace()) {
        _ if format == Format::Tsv => b'\t',
        Some(own) => own,
        None if has_decimal_comma => b';',
        None => b',',
    };
    Ok(TableStyle::Excel { delimiter, has_decimal_comma })
}

/// The output file's extension does not choose the format, though the user may expect it to.
fn note_misleading_extension(plan: &Plan, format: Format) {
    let extension = plan
        .output
        .as_deref()
        .and_then(Path::extension)
        .and_then(OsStr::to_str)
        .unwrap_or_default();
    let is_json = |format: Format| matches!(format, Format::Json | Format::Jsonl);
    let remedy = match Format::from_str(extension, true) {
        _ if plan.format.is_some() || plan.settings.quiet => return,
        Ok(named) if named != format && !(is_json(named) && is_json(format)) => {
            format!("for that, add --format {extension}")
        }
        Err(_) if ["xlsx", "xls", "ods", "parquet"].contains(&extension) => {
            "for a spreadsheet, add --excel and end the name in .csv".into()
        }
        _ => return,
    };
    say("note", STRONG, &format!("the results are written as {format}, not {extension}; {remedy}"));
}

fn note_displaced_results(plan: &Plan, selection: &Selection) {
    for name in selection.displaced_results(&plan.settings).filter(|_| !plan.settings.quiet) {
        let remedy = "for the result of that name, use --fields all";
        say("note", STRONG, &format!("--fields: {name} is the input's own column; {remedy}"));
    }
}

fn outline<C: Command>(command: &C, plan: &Plan, feed: &mut Feed) -> Result<Outline> {
    let mut outline =
        Outline { given: plan.resolver.preset_keys(), dimension: 2, ..Outline::default() };
    outline.given |= plan.defaults.keys();
    outline.given |= geometry_in_first_chunk(command, plan, feed)?;
    outline.is_uncertain = is_uncertain(command, plan, feed)?;
    let mut by_header = None;
    if let Some(header) = feed.header() {
        outline.given |= header.given();
        outline.passthrough.extend(header.passthrough().cloned());
        let dimension = header.dimension.filter(|_| !plan.is_sweep());
        by_header = dimension.map(|dimension| Outline { dimension, ..outline.clone() });
    }
    // A header does not show the values that options add, or which are marked as unknown.
    if plan.scenarios.is_some() || command.preparation().is_some() {
        by_header = None;
    }
    if let Some(outline) = by_header.take_if(|_| !plan.leniency.has_unknowns) {
        return Ok(outline);
    }
    let by_record = with_first_record(outline, command, plan, feed)?;
    let unknown = by_record.unknown;
    Ok(Outline { unknown, ..by_header.unwrap_or(by_record) })
}

/// Only their values show whether a table's columns such as `shape_a` are read. Looking no further
/// than has arrived keeps a pipe flowing.
fn geometry_in_first_chunk<C: Command>(
    command: &C,
    plan: &Plan,
    feed: &mut Feed,
) -> Result<KeySet> {
    let Some(header) = feed.header() else { return Ok(KeySet::default()) };
    let possible: KeySet =
        header.passthrough().filter_map(|column| Some(column.geometry()?.key)).collect();
    let (mut worker, mut unseen) = (Worker::new(command, plan), possible);
    if !possible.is_empty()
        && let Some(work) = feed.peek(0)?
    {
        for index in work.scenarios.clone().take(MAX_HELD_SCENARIOS as usize) {
            _ = worker.read(work, index);
            unseen = unseen - worker.record.given();
        }
    }
    // Once some row has a shape, a later one may have any of these.
    Ok(if unseen == possible { KeySet::default() } else { possible })
}

/// Whether the options, the header or some value that has arrived bring an uncertainty.
fn is_uncertain<C: Command>(command: &C, plan: &Plan, feed: &mut Feed) -> Result<bool> {
    let is_stated = plan.resolver.reads_deviations
        || plan.flags.is_uncertain()
        || plan.sweep.axes.iter().any(|axis| axis.target.is_sd)
        || feed.header().is_some_and(|header| header.has_deviations());
    if is_stated {
        return Ok(true);
    }
    let Some(work @ Work { records: Records::Chunk(chunk), .. }) = feed.peek_arrived()? else {
        return Ok(false);
    };
    let mut worker = Worker::new(command, plan);
    let mut marked = (0..).zip(&chunk.frames).filter(|(_, frame)| chunk.may_be_uncertain(frame));
    Ok(marked.any(|(index, _)| {
        _ = worker.read(work, index * plan.sweep.len());
        worker.record.is_uncertain()
    }))
}

fn with_first_record<C: Command>(
    mut outline: Outline,
    command: &C,
    plan: &Plan,
    feed: &mut Feed,
) -> Result<Outline> {
    let (mut worker, mut first_invalid) = (Worker::new(command, plan), None);
    let (mut ahead, mut scenarios, mut bytes) = (0, 0, 0);
    while scenarios < MAX_HELD_SCENARIOS
        && bytes < MAX_HELD_BYTES
        && let Some(work) = feed.peek(ahead)?
    {
        for index in work.scenarios.clone().take((MAX_HELD_SCENARIOS - scenarios) as usize) {
            let mut add = |scenario: &Scenario<'_>| {
                outline.add(scenario.record);
                outline.dimension = scenario.dimension;
            };
            let is_added = if plan.is_slow {
                worker.validated(work, index, add).is_ok()
            } else {
                matches!(worker.first_row(work, index, |row| add(row.scenario)), Ok(Some(())))
            };
            if is_added {
                return Ok(outline);
            }
            first_invalid.get_or_insert_with(|| worker.record.clone());
            scenarios += 1;
        }
        (ahead, bytes) = (ahead + 1, bytes + work.records.size());
    }
    first_invalid.inspect(|record| outline.add(record));
    Ok(outline)
}
