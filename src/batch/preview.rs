//! What is decided by looking at the start of the input: the format and the columns.

use std::{ffi::OsStr, path::Path};

use anyhow::{Result, anyhow};
use clap::ValueEnum;

use super::{
    feed::Feed,
    messages::say,
    plan::{Origin, Plan},
    worker::Worker,
};
use crate::{
    command::Command,
    input::Dialect,
    output::{Format, Outline, STRONG, Sequence, Source, Table, TableStyle, Writer},
    record::Scenario,
    value::Decimal,
};

/// How much may be held back while looking for the first valid record.
const MAX_HELD_SCENARIOS: u64 = 10_000;
const MAX_HELD_BYTES: usize = 8 << 20;

pub fn writer(command: &dyn Command, plan: &Plan, feed: &mut Feed) -> Result<Writer> {
    writer_for(Some(command), plan, feed)
}

/// For a result of the whole input, which has none of its columns.
pub fn writer_of_one_row(plan: &Plan, feed: &mut Feed) -> Result<Writer> {
    writer_for(None, plan, feed)
}

fn writer_for(command: Option<&dyn Command>, plan: &Plan, feed: &mut Feed) -> Result<Writer> {
    let format = plan.format.unwrap_or(match (&plan.input, &feed.dialect) {
        _ if plan.explain => Format::Text,
        _ if plan.spec.prefers_text && plan.settings.terminal && !plan.excel => Format::Text,
        (_, Some(Dialect::Table(header))) if header.delimiter == b'\t' => Format::Tsv,
        _ if plan.excel => Format::Csv,
        (Origin::None, _) => Format::Jsonl,
        (_, None) => Format::Text,
        (_, Some(Dialect::Table(_))) => Format::Csv,
        _ => Format::Json,
    });
    note_misleading_extension(plan, format);
    let is_list = plan.is_sweep()
        || plan.input == Origin::None
        || plan.spec.is_listed && plan.format.is_some()
        || matches!(feed.dialect, Some(Dialect::JsonArray))
        || matches!(feed.dialect, Some(Dialect::Table(_)))
            && plan.vocabulary.row_kind.lists_scenarios();
    let table = match format {
        _ if plan.excel => Some(excel_style(format, plan, feed)?),
        Format::Csv => Some(TableStyle::Delimited(b',')),
        Format::Tsv => Some(TableStyle::Delimited(b'\t')),
        Format::Text if (plan.is_sweep() || plan.spec.is_listed) && !plan.explain => {
            Some(TableStyle::Aligned)
        }
        _ => None,
    };
    let needs_outline = table.is_some() || plan.layout.has(Source::Passthrough);
    let mut outline = match command {
        Some(command) if needs_outline => outline(command, plan, feed)?,
        Some(_) => Outline::default(),
        None => Outline { dimension: 3, ..Outline::default() },
    };
    outline.given = outline.given.with_derived();
    let layout = plan
        .layout
        .for_input(&outline, &plan.settings)
        .map_err(|error| anyhow!(error.describe(true)))?;
    let sequence = match (table, format) {
        (Some(style), _) => {
            Sequence::Table(Box::new(Table::new(style, &layout, outline, &plan.settings)))
        }
        (_, Format::Text) => Sequence::Blocks { explain: plan.explain },
        (_, Format::Json) if is_list && command.is_some() => Sequence::JsonArray,
        _ => Sequence::JsonLines,
    };
    Ok(Writer::new(sequence, layout, plan.settings.clone()))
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
        _ => return,
    };
    say("note", STRONG, &format!("the results are written as {format}, not {extension}; {remedy}"));
}

/// It depends only on the options, the header and the first record, and never on what else has arrived.
fn outline(command: &dyn Command, plan: &Plan, feed: &mut Feed) -> Result<Outline> {
    let header = feed.header().cloned();
    let mut outline = Outline {
        given: plan.vocabulary.preset | plan.defaults.keys(),
        dimension: 2,
        is_uncertain: plan.adds_deviations
            || plan.flags.is_uncertain()
            || plan.sweep.axes.iter().any(|axis| axis.target.is_sd),
        ..Outline::default()
    };
    // Options may add vectors that a header does not show.
    let has_additions = plan.is_sweep() || plan.scenarios.is_some() || plan.needs.prepares;
    let dimension = match &header {
        Some(header) if !has_additions => header.dimension,
        _ => None,
    };
    let needs_valid_record = dimension.is_none() || plan.leniency.has_unknowns;
    add_first_record(&mut outline, needs_valid_record, command, plan, feed)?;
    if let Some(header) = header {
        outline.given |= header.given();
        outline.is_uncertain |= header.has_deviations();
        outline.add_columns(header.passthrough());
    }
    outline.dimension = dimension.unwrap_or(outline.dimension);
    Ok(outline)
}

fn add_first_record(
    outline: &mut Outline,
    must_be_valid: bool,
    command: &dyn Command,
    plan: &Plan,
    feed: &mut Feed,
) -> Result<()> {
    let mut worker = Worker::new(command, plan);
    let mut first_invalid = None;
    let mut ahead = 0;
    let mut scenarios = 0;
    let mut bytes = 0;
    'search: while let Some(work) = feed.peek(ahead)? {
        for index in work.scenarios.clone() {
            let mut add = |scenario: &Scenario<'_>| {
                outline.add(scenario.record);
                outline.dimension = scenario.dimension;
            };
            let is_added = if plan.is_slow() || !must_be_valid {
                worker.validated(work, index, add).is_ok()
            } else {
                matches!(worker.first_row(work, index, |row| add(row.scenario)), Ok(Some(())))
            };
            if is_added {
                return Ok(());
            }
            first_invalid.get_or_insert_with(|| worker.record.clone());
            scenarios += 1;
            bytes += work.records.length_of(index / plan.sweep.len());
            if !must_be_valid || scenarios == MAX_HELD_SCENARIOS || bytes >= MAX_HELD_BYTES {
                break 'search;
            }
        }
        ahead += 1;
    }
    if let Some(record) = first_invalid {
        outline.add(&record);
    }
    Ok(())
}
