//! From parsed arguments to a validated plan.

use std::io::{IsTerminal, stdout};

use anyhow::{Result, anyhow, bail};
use clap::{ArgMatches, FromArgMatches};
use enumset::EnumSet;

use super::{
    conflicts, flags,
    options::{InputOptions, OutputOptions, ResultOptions},
};
use crate::{
    batch::{Origin, Plan, Question, Wanted, is_standard_stream, is_terminal},
    command::{Needs, Picture, Spec},
    input::ReadOptions,
    output::{
        Catalogue, ColumnSpec, Format, Layout, Listing, NamedUnit, Request, STATUS_COLUMNS,
        Settings, Source, UNITS_KEY, Units,
    },
    record::{
        DefaultUnits, Defaults, Field, Key, Leniency, Mapping, Record, RecordKind, ResultName,
        Sweep, Vocabulary,
    },
    value::{InputError, Value},
};

/// Names the option that has the error.
fn in_option<T>(option: &str, result: Result<T, InputError>) -> Result<T> {
    result.map_err(|error| anyhow!(error.at(option).describe(true)))
}

/// `all_results` are those of every command.
pub fn build(
    spec: &'static Spec,
    needs: Needs,
    matches: &mut ArgMatches,
    declared: &flags::Declared,
    all_results: impl Iterator<Item = ColumnSpec>,
) -> Result<Plan> {
    let (reading, results, mut flags) = if spec.reads_input {
        let flags = flags::record(spec, matches, declared)
            .map_err(|error| anyhow!(error.describe(true)))?;
        (
            InputOptions::from_arg_matches_mut(matches)?,
            ResultOptions::from_arg_matches_mut(matches)?,
            flags,
        )
    } else {
        (
            InputOptions::default(),
            ResultOptions { echo: true, ..ResultOptions::default() },
            Record::default(),
        )
    };
    let writing = OutputOptions::from_arg_matches_mut(matches)?;
    let fields = spec.accepted_fields();
    let default_units = in_option("--units", DefaultUnits::parse(&reading.units))?;
    in_option("--units", flags.apply_default_units(&default_units))?;
    let mut defaults = Defaults::default();
    for text in rejoined(&reading.default) {
        in_option("--default", defaults.add(&text, fields))?;
    }
    in_option("--default", defaults.apply_units(&default_units))?;
    let mut sweep = Sweep::default();
    for text in &reading.sweep {
        in_option("--sweep", sweep.add(text, fields, &default_units))?;
    }
    let add_sought =
        |text: &String| in_option("--find", sweep.add_sought(text, fields, &default_units));
    let range = reading.find.as_ref().map(add_sought).transpose()?;
    let aim = aim(&reading)?;
    let input = match reading.files.clone() {
        _ if !spec.reads_input => Origin::None,
        files if !files.is_empty() => Origin::Files(files),
        _ if needs.takes_many_rows && reading.sweep.is_empty() => Origin::Files(vec!["-".into()]),
        // Once a flag describes a body, standard input is left for a `while read` loop to use.
        _ if describes_a_body(&flags) && spec.object_kind == RecordKind::Scenario => Origin::Flags,
        _ => Origin::Files(vec!["-".into()]),
    };
    let output = writing.output.filter(|path| !is_standard_stream(path));
    let mut units = in_option("--to", Units::parse(&results.to))?;
    let asked_units = units.clone();
    if results.echo {
        units.name_all_beside_us_units(&flags);
        for (unit, _) in &default_units.units {
            units.name_base_unit(unit.quantity);
        }
    }
    let settings = Settings {
        units,
        precision: results.precision.map(usize::from),
        colour: output.is_none()
            && anstream::AutoStream::choice(&stdout()) != anstream::ColorChoice::Never,
        y_down: results.y_down,
        quiet: writing.quiet,
        terminal: output.as_deref().map_or_else(|| stdout().is_terminal(), is_terminal),
        names_flags: input == Origin::Flags,
    };
    let completes_scenario = spec.completes_scenario;
    let preset = preset_keys(&flags, &sweep);
    let mut specs = (spec.results)();
    let is_aim = |result: &str| aim.as_ref().is_some_and(|(_, name, _)| *name == result);
    for result in specs
        .iter_mut()
        .filter(|result| needs.results.contains(&result.name) || is_aim(result.name))
    {
        result.listing = Listing::Headline;
    }
    let catalogue = Catalogue {
        results: specs,
        fields,
        completes_scenario,
        takes_uncertainty: spec.takes_uncertainty,
        ignored: reading.ignore.clone(),
    };
    let layout = in_option(
        "--fields",
        Layout::new(
            catalogue,
            Request {
                names: &results.fields,
                echoes: results.echo,
                sweep: &sweep,
                settings: &settings,
            },
        ),
    )?;

    let shows_more = results.explain || results.plot.is_some() || results.animate.is_some();
    if let Some(NamedUnit { unit, name }) =
        asked_units.all().find(|named| !shows_more && !layout.may_write(named.unit.quantity))
    {
        bail!(
            "--to: {name} converts nothing, as no result here is {}; leave it out, or name the unit of the input with --units",
            unit.quantity.noun()
        );
    }
    let mut question = None;
    if let Some((range, (option, name, wanted))) = range.zip(aim) {
        question = Some(in_option(
            option,
            Question::new(name, wanted, range, &layout, &settings, &default_units),
        )?);
    }
    let vocabulary = Vocabulary {
        fields,
        used: spec.fields,
        takes_uncertainty: spec.takes_uncertainty,
        kind: spec.object_kind,
        row_kind: spec.row_kind,
        reads_non_finite: spec.reads_non_finite,
        counts_zeros: needs.counts_zeros,
        replaced: preset.iter().copied().filter(|key| key.part.is_none()).collect(),
        preset: preset.into_iter().collect(),
        mappings: in_option(
            "--map",
            rejoined(&reading.map).iter().map(|text| Mapping::parse(text, fields)).collect(),
        )?,
        units: default_units,
        ignored: reading.ignore,
        results: result_names(&layout.catalogue.results, all_results),
    };
    let plan = Plan {
        leniency: Leniency {
            superelastic: reading.superelastic,
            zero_mass_fixed: reading.zero_mass_fixed,
            has_unknowns: completes_scenario,
            non_finite: spec.reads_non_finite,
            quaternion_order: reading.quaternion_order.map(Into::into),
        },
        adds_deviations: reading.uncertainty,
        question,
        samples: reading.samples.map(|count| count as usize),
        reading: ReadOptions {
            decimal: reading.decimal.map(Into::into),
            columns: reading.columns,
            skip: reading.skip,
            sheet: reading.sheet,
            // UTF-8 is passed on as it is, so that a bad byte is an error and is not replaced.
            encoding: reading.encoding.filter(|encoding| *encoding != encoding_rs::UTF_8),
        },
        format: writing.format.or(writing.json.then_some(Format::Json)),
        excel: writing.excel,
        explain: results.explain,
        pictures: [(Picture::Plot, results.plot), (Picture::Animation, results.animate)]
            .into_iter()
            .filter_map(|(picture, path)| Some((picture, path?)))
            .collect(),
        threads: writing.jobs.map(usize::from),
        fail_fast: reading.fail_fast,
        spec,
        needs,
        scenarios: None,
        input,
        flags,
        defaults,
        sweep,
        vocabulary,
        layout,
        settings,
        output,
    };
    conflicts::check(spec, &plan)?;
    Ok(plan)
}

/// What `--find` aims at: the option, the name of the result, and what is wanted of it.
fn aim(options: &InputOptions) -> Result<Option<(&'static str, &str, Wanted<'_>)>> {
    Ok(match (&options.r#where, &options.max, &options.min) {
        (Some(text), ..) => {
            let Some((name, value)) = text.split_once('=') else {
                bail!("--where: give a result and its value, as in closest_distance=0");
            };
            Some(("--where", name, Wanted::Value(value)))
        }
        (_, Some(name), _) => Some(("--max", name, Wanted::Maximum)),
        (.., Some(name)) => Some(("--min", name, Wanted::Minimum)),
        _ => None,
    })
}

/// A body's own restitution, friction or drag describes the contact or the ground.
fn describes_a_body(flags: &Record) -> bool {
    let own = Field::BodyRestitution | Field::BodyFriction | Field::BodyDrag;
    !flags.given().body_fields().is_subset(own) || flags.given().has(Field::Bodies)
}

/// The keys that flags and sweeps set whole, and the parts that they set of others.
fn preset_keys(flags: &Record, sweep: &Sweep) -> Vec<Key> {
    let keys = flags.entries().flat_map(|(key, parsed)| match &parsed.value {
        Value::Vector(parts) if !parts.is_whole => {
            parts.given().iter().map(|part| key.with_part(part)).collect()
        }
        // These add to the input's own.
        _ if key.field.element_noun().is_some() => Vec::new(),
        _ => vec![key],
    });
    keys.chain(sweep.keys()).collect()
}

/// The pairs of `--map` or `--default`. A comma that no `=` follows is part of a name or a value.
fn rejoined(pieces: &[String]) -> Vec<String> {
    pieces.chunk_by(|_, next| !next.contains('=')).map(|pieces| pieces.join(",")).collect()
}

fn result_names(own: &[ColumnSpec], all: impl Iterator<Item = ColumnSpec>) -> Vec<ResultName> {
    let mut names = Vec::new();
    for spec in own {
        names.push(ResultName { name: spec.name, parts: spec.parts(), is_own: true });
    }
    for spec in all {
        names.push(ResultName { name: spec.name, parts: spec.parts(), is_own: false });
    }
    for (name, source) in STATUS_COLUMNS {
        // `line` is written only on request.
        names.push(ResultName { name, parts: EnumSet::empty(), is_own: source != Source::Line });
    }
    names.push(ResultName { name: UNITS_KEY, parts: EnumSet::empty(), is_own: false });
    names
}
