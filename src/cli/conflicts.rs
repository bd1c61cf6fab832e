//! Options that contradict each other, or that would not do what they seem to.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::{
    batch::Plan,
    command::{Picture, Spec},
    input::ReadOptions,
    output::Format,
    value::Value,
};

/// The extensions of files that other programs would not open if they held CSV or JSON.
#[rustfmt::skip]
const BINARY_FORMATS: [&str; 19] = [
    "xlsx", "xlsm", "xlsb", "xls", "ods", "numbers", "parquet", "feather", "arrow", "npy", "h5", "sqlite",
    "zip", "zst", "xz", "bz2", "docx", "pdf", "png",
];

pub fn check(spec: &Spec, plan: &Plan) -> Result<()> {
    ensure!(
        spec.takes_uncertainty || !plan.adds_deviations,
        "--uncertainty: {} takes exact values; leave it out",
        spec.name
    );
    ensure!(
        spec.takes_uncertainty || plan.samples.is_none(),
        "--samples: {} takes exact values; leave it out",
        spec.name
    );
    if plan.question.is_some() {
        ensure!(
            spec.takes_questions,
            "--find is not an option of {}; it belongs to resolve, closing, solve and simulate",
            spec.name
        );
        ensure!(
            !spec.is_listed,
            "--find needs one row for each scene; drop it, or drop --events and --final"
        );
        ensure!(
            plan.pictures.is_empty() || plan.sweep.axes.len() == 1,
            "--plot draws one curve of --find; drop it, or drop --sweep"
        );
    }
    if plan.explain {
        ensure!(
            spec.explains,
            "--explain: {} has no working to show; give the scenario to resolve --explain",
            spec.name
        );
        ensure!(
            plan.format.is_none_or(|format| format == Format::Text),
            "--explain writes text; drop it, or drop --format and --json"
        );
    }
    ensure!(
        !plan.excel
            || !plan.explain && matches!(plan.format, None | Some(Format::Csv | Format::Tsv)),
        "--excel writes CSV or TSV; drop it, or drop --format and --explain"
    );
    ensure!(
        plan.needs.scenarios.is_none() || !plan.files().is_empty(),
        "--scenarios are joined to the records of a file, but none is read; name one, or - for standard input"
    );
    let ReadOptions { columns, skip, sheet, .. } = &plan.reading;
    for (option, is_given) in [
        ("--columns", !columns.is_empty()),
        ("--skip", !skip.is_empty()),
        ("--sheet", sheet.is_some()),
    ] {
        ensure!(
            !is_given || !plan.files().is_empty(),
            "{option} describes a file, but none is read; name one, or - for standard input"
        );
    }
    let of_table = plan.vocabulary.for_tables();
    ensure!(
        columns.is_empty() || columns.iter().any(|name| of_table.is_field(name)),
        "--columns names no field; give names such as {} in the order of the columns",
        of_table.typical_names().join(",")
    );
    if let Some(extension) = plan.output.as_deref().and_then(Path::extension)
        && BINARY_FORMATS.iter().any(|format| extension.eq_ignore_ascii_case(format))
    {
        bail!(
            "-o writes text, which a file that ends in .{} cannot hold; end the name in .csv, and for a spreadsheet add --excel",
            extension.display()
        );
    }
    ensure!(
        !plan.settings.y_down || !plan.pictures.is_empty(),
        "--y-down turns a picture over; add --plot FILE.svg, or drop it"
    );
    for (picture, path) in &plan.pictures {
        if let Some(other) =
            path.extension().filter(|extension| !extension.eq_ignore_ascii_case("svg"))
        {
            bail!(
                "{picture} writes SVG, not {}; name a file that ends in .svg, and convert that",
                other.display()
            );
        }
        let moves = *picture == Picture::Animation;
        ensure!(
            !moves || spec.pictures.contains(&Picture::Animation),
            "--animate is not an option of {}; it belongs to simulate",
            spec.name
        );
        ensure!(!moves || !plan.is_sweep(), "--animate shows one scene; drop it, or drop --sweep");
        ensure!(
            !spec.is_listed || !plan.is_sweep(),
            "--plot charts one result for each value of --sweep; drop it, or drop --events and --final"
        );
    }
    for key in plan.sweep.keys().filter(|key| key.part.is_none()) {
        match plan.flags.get(key) {
            Some(Value::Vector(parts)) if parts.given().len() > 1 => {
                bail!(
                    "--sweep: {key} is a vector; sweep one part of it, such as {key}_x or {key}_speed"
                )
            }
            Some(Value::List(items)) if items.iter().all(|item| item.as_number().is_some()) => {
                bail!(
                    "--sweep: {} gives several numbers, which the sweep would replace with one; drop one of the two",
                    key.flag()
                )
            }
            _ => {}
        }
    }
    Ok(())
}
