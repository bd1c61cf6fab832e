//! What is settled by looking at the start of the input: the format, the columns, the picture.

use std::{ffi::OsStr, path::Path};

use anyhow::{Result, anyhow, bail};

use super::{
    Input, Plan,
    feed::{Feed, Origin},
    report::say,
    worker::{Worker, describe},
};
use crate::{
    input::Dialect,
    output::{
        Encoding, Format, Writer, plot,
        selection::Source,
        table::{Kind, Layout, Outline},
        text::page::STRONG,
    },
    scenario::{fault::Fault, record::Record},
};

/// How much may be held back while looking for the first valid record.
const MOST_HELD_ROWS: u64 = 10_000;
const MOST_HELD_BYTES: usize = 8 << 20;

pub fn writer(plan: &Plan, feed: &mut Feed) -> Result<Writer> {
    let format = plan.format.unwrap_or(match (&plan.input, &feed.dialect) {
        (Input::Generated { .. }, _) => Format::Jsonl,
        (_, None) => Format::Text,
        _ if plan.explain => Format::Text,
        (_, Some(Dialect::Table(header))) if header.delimiter == b'\t' => Format::Tsv,
        (_, Some(Dialect::Table(_))) => Format::Csv,
        _ => Format::Json,
    });
    note_misleading_name(plan, format);
    let is_list = plan.is_sweep()
        || matches!(feed.dialect, Some(Dialect::JsonArray | Dialect::Table(_)))
        || matches!(plan.input, Input::Generated { .. });
    let table = match format {
        Format::Csv => Some(Kind::Delimited(b',')),
        Format::Tsv => Some(Kind::Delimited(b'\t')),
        Format::Text if plan.is_sweep() && !plan.explain => Some(Kind::Aligned),
        _ => None,
    };
    let mut outline = Outline::default();
    if table.is_some() || plan.selection.has(&Source::Carried) {
        outline = self::outline(plan, feed)?;
        plan.selection
            .check_carried(&outline.carried_names())
            .map_err(|fault| anyhow!(fault.describe(true)))?;
    }
    let encoding = match (table, format) {
        (Some(kind), _) => Encoding::Table(Layout::new(kind, &plan.selection, &outline)),
        (_, Format::Text) => Encoding::Blocks { explain: plan.explain },
        (_, Format::Json) if is_list => Encoding::JsonArray,
        _ => Encoding::JsonLines,
    };
    Ok(Writer { encoding, selection: plan.selection.clone(), style: plan.style.clone() })
}

/// The name of the output file does not choose the format, though it may seem to.
fn note_misleading_name(plan: &Plan, format: Format) {
    let extension = plan
        .output
        .as_deref()
        .and_then(Path::extension)
        .and_then(OsStr::to_str)
        .unwrap_or_default();
    let is_json = |format: Format| matches!(format, Format::Json | Format::Jsonl);
    let remedy = match Format::named(extension) {
        _ if plan.format.is_some() || plan.style.quiet => return,
        Some(named) if named != format && !(is_json(named) && is_json(format)) => {
            format!("for that, add --format {extension}")
        }
        None if ["xlsx", "xls", "ods", "parquet"].contains(&extension) => {
            "a spreadsheet opens --format csv".into()
        }
        _ => return,
    };
    say(
        "note",
        STRONG,
        &format!(
            "the results are written as {}, not {extension}; {remedy}",
            Format::NAMES[format as usize].0
        ),
    );
}

fn outline(plan: &Plan, feed: &mut Feed) -> Result<Outline> {
    let mut outline = Outline::default();
    (outline.given, outline.dimension) = (plan.vocabulary.preset, 2);
    if let Some(Dialect::Table(header)) = &feed.dialect {
        outline.given |= header.fields();
        outline.add_carried(header.carried());
        if let Some(dimension) = header.dimension.filter(|_| !plan.is_sweep()) {
            outline.dimension = dimension;
            return Ok(outline);
        }
    }
    let add = |outline: &mut Outline, record: &Record| {
        outline.given |= record.given();
        outline.has_units = record.has_units();
        outline.add_carried(record.carried().map(|(name, _, other)| (name, other)));
    };
    let (mut worker, mut first_invalid) = (Worker::new(plan), None);
    let (mut index, mut rows, mut bytes) = (0, 0, 0);
    while rows < MOST_HELD_ROWS
        && bytes < MOST_HELD_BYTES
        && let Some(work) = feed.peek(index)?
    {
        for row in work.rows.clone().take((MOST_HELD_ROWS - rows) as usize) {
            if let Ok(dimension) = worker.evaluate(&work.origin, row, |row| Ok(row.dimension)) {
                outline.dimension = dimension;
                add(&mut outline, &worker.record);
                return Ok(outline);
            }
            first_invalid.get_or_insert_with(|| worker.record.clone());
        }
        (index, rows, bytes) =
            (index + 1, rows + (work.rows.end - work.rows.start), bytes + work.size());
    }
    first_invalid.inspect(|record| add(&mut outline, record));
    Ok(outline)
}

/// The diagram of the one scenario, or the chart of its sweep.
pub fn picture(plan: &Plan, feed: &mut Feed) -> Result<String> {
    let Some(origin) = feed.peek(0)?.map(|work| work.origin.clone()) else {
        bail!("--plot has nothing to draw, as the input is empty; give it one scenario");
    };
    if let Origin::Chunk(chunk) = &origin
        && (chunk.frames.len() > 1 || feed.has_more_input()?)
    {
        bail!(
            "--plot draws one scenario, but the input has more; pick one, for example with head or jq"
        );
    }
    let mut worker = Worker::new(plan);
    let picture = if plan.is_sweep() {
        plot::sweep_chart(&plan.sweep, &plan.selection, &plan.style, &mut |point, visit| {
            _ = worker.evaluate(&origin, point, |row| {
                visit(row);
                Ok(())
            });
        })
    } else {
        worker.evaluate(&origin, 0, |row| plot::diagram(row, &plan.style))
    };
    // A chart with no points is explained best by what is wrong with the first.
    let cause = |fault: Fault| worker.evaluate(&origin, 0, |_| Ok(())).err().unwrap_or(fault);
    picture.map_err(cause).map_err(|fault| anyhow!(describe(fault, plan)))
}
