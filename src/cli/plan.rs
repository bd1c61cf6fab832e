//! From parsed arguments to a checked plan.

use std::{
    io::{IsTerminal, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail, ensure};
use clap::ArgMatches;

use super::command::CALCULATIONS;
use crate::{
    batch::{Input, Plan, is_stdin},
    jobs::{Job, generate::Recipe, results::is_result},
    output::{Format, selection::Selection, style::Style},
    scenario::{
        Leniency,
        fault::{Checked, Fault, quoted},
        fields::{Field, Fields},
        names::Target,
        numbers::{Decimal, split_number},
        record::Record,
        sweep::Sweep,
        values::Value,
        vocabulary::{Map, Vocabulary},
    },
};

/// The arguments of one command. Asking for one that the command lacks gives nothing.
#[derive(Clone, Copy)]
struct Given<'a>(&'a ArgMatches);

impl<'a> Given<'a> {
    fn one<T: Clone + Send + Sync + 'static>(self, name: &str) -> Option<&'a T> {
        self.0.try_get_one(name).ok().flatten()
    }

    fn all<T: Clone + Send + Sync + 'static>(self, name: &str) -> Vec<T> {
        self.0.try_get_many(name).ok().flatten().into_iter().flatten().cloned().collect()
    }

    fn has(self, name: &str) -> bool {
        self.one(name) == Some(&true)
    }

    fn text(self, name: &str) -> Option<&'a str> {
        self.one::<String>(name).map(String::as_str)
    }
}

/// Names the option that a fault is in.
fn within<T>(option: &str, checked: Checked<T>) -> Result<T> {
    checked.map_err(|fault| anyhow!(fault.placed(option).describe(true)))
}

pub fn build(name: &str, matches: &ArgMatches, parts: &[Target]) -> Result<Plan> {
    let given = Given(matches);
    let job = job(name, given)?;
    let flags = flags(job, given, parts)?;
    let mut sweep = Sweep::default();
    for text in given.all::<String>("sweep") {
        within("--sweep", sweep.add(&text, job.fields()))?;
    }
    let input = input(job, given, &flags)?;
    let output = given.one::<PathBuf>("output").filter(|path| !is_stdin(path)).cloned();
    let style = style(given, output.as_deref(), matches!(input, Input::Flags))?;
    let echoes = given.has("echo") || job == Job::Generate;
    let selection = within(
        "--fields",
        Selection::new(job, &given.all::<String>("fields"), echoes, &sweep, &style),
    )?;
    let plan = Plan {
        job,
        vocabulary: vocabulary(job, given, &flags, &sweep, &selection)?,
        leniency: Leniency {
            superelastic: given.has("superelastic"),
            zero_mass_fixed: given.has("zero-mass-fixed"),
            has_unknowns: job == Job::Solve,
        },
        decimal: given
            .text("decimal")
            .map(|mark| if mark == "comma" { Decimal::Comma } else { Decimal::Point }),
        format: Format::named(if given.has("json") {
            "json"
        } else {
            given.text("format").unwrap_or_default()
        }),
        explain: given.has("explain"),
        plot: given.one::<PathBuf>("plot").cloned(),
        threads: given.one::<u16>("jobs").map(|&jobs| jobs.into()),
        fail_fast: given.has("fail-fast"),
        expected_count: given.one("expect-count").copied(),
        input,
        flags,
        sweep,
        selection,
        style,
        output,
    };
    check_agreement(&plan)?;
    Ok(plan)
}

fn job(name: &str, given: Given<'_>) -> Result<Job> {
    let job = CALCULATIONS
        .iter()
        .find(|calculation| calculation.0 == name)
        .map_or(Job::Generate, |calculation| calculation.1);
    let Some(text) = given.text("tolerance") else { return Ok(job) };
    match split_number(text) {
        Some((share @ 0.0..1.0, "")) => Ok(Job::Check { tolerance: share }),
        Some((percent @ 0.0..100.0, "%")) => Ok(Job::Check { tolerance: percent / 100.0 }),
        _ => bail!(
            "--tolerance: {} is not a share from 0 to below 1; write one such as 1e-4 or 2%",
            quoted(text)
        ),
    }
}

fn flags(job: Job, given: Given<'_>, parts: &[Target]) -> Result<Record> {
    let mut record = Record::default();
    for target in job.fields().iter().map(Target::whole).chain(parts.iter().copied()) {
        let name = target.to_string();
        if let Some(text) = given.text(&name) {
            within(&format!("`{name}`"), record.set_text(&target, text, Decimal::Point))?;
        }
    }
    Ok(record)
}

/// Standard input is left alone once a flag describes a body, so that a `while read` loop keeps its own.
fn input(job: Job, given: Given<'_>, flags: &Record) -> Result<Input> {
    if job == Job::Generate {
        let features = given.all::<String>("with");
        let [friction, spin, walls, overlap] = ["friction", "spin", "walls", "overlap"]
            .map(|name| features.iter().any(|feature| feature == name));
        let dimension = given.one::<u8>("dim").map_or(2, |&dimension| dimension.into());
        ensure!(
            dimension > 1 || !(friction || spin),
            "--with: there is no friction or spin in 1D; use --dim 2 or --dim 3"
        );
        let [seed, count] =
            ["seed", "count"].map(|name| given.one(name).copied().unwrap_or_default());
        return Ok(Input::Generated {
            recipe: Recipe { seed, dimension, friction, spin, walls, overlap },
            count,
        });
    }
    let files = given.all::<PathBuf>("files");
    Ok(match (files.is_empty(), flags.given().iter().any(|field| field.spec().noun.is_some())) {
        (true, true) => Input::Flags,
        (true, false) => Input::Files(vec!["-".into()]),
        (false, _) => Input::Files(files),
    })
}

fn style(given: Given<'_>, output: Option<&Path>, names_flags: bool) -> Result<Style> {
    let mut style = Style::default();
    for name in given.all::<String>("to") {
        within("--to", style.convert_to(&name))?;
    }
    style.precision = given.one::<u8>("precision").map(|&digits| digits.into());
    // A device such as /dev/tty may well be a terminal.
    style.terminal = output.map_or_else(
        || stdout().is_terminal(),
        |path| {
            path.starts_with("/dev/tty")
                || path.starts_with("/dev/pts")
                || path == Path::new("/dev/stdout") && stdout().is_terminal()
        },
    );
    style.colour =
        output.is_none() && anstream::AutoStream::choice(&stdout()) != anstream::ColorChoice::Never;
    (style.quiet, style.names_flags) = (given.has("quiet"), names_flags);
    Ok(style)
}

fn vocabulary(
    job: Job,
    given: Given<'_>,
    flags: &Record,
    sweep: &Sweep,
    selection: &Selection,
) -> Result<Vocabulary> {
    let map = |text: &String| {
        let form = || {
            Fault::new(format!(
                "{} needs a field and your name for it; write it as ma=weight",
                quoted(text)
            ))
        };
        let (field, own) =
            text.split_once('=').filter(|(_, own)| !own.trim().is_empty()).ok_or_else(form)?;
        let target = Target::parse(field, job.fields()).map_err(|fault| {
            if Target::named(own).is_some() {
                fault.advising(&format!("The field comes first: {own}={field}"))
            } else {
                fault
            }
        })?;
        Ok(Map { own: own.to_owned(), target, was_used: false.into() })
    };
    let is_whole =
        |field: &Field| !matches!(flags.get(*field), Some(Value::Vector(parts)) if !parts.whole);
    let swept = || sweep.axes.iter().map(|axis| axis.target);
    let swept_whole: Fields =
        swept().filter(|target| target.part.is_none()).map(|target| target.field).collect();
    Ok(Vocabulary {
        fields: job.fields(),
        replaced: flags.given().iter().filter(is_whole).collect::<Fields>() | swept_whole,
        preset: flags.given() | swept().map(|target| target.field).collect(),
        maps: within("--map", given.all::<String>("map").iter().map(map).collect())?,
        ignored: given.all("ignore"),
        is_result,
        written: selection.written_names(),
    })
}

/// Options that contradict each other, or that would not do what they seem to.
fn check_agreement(plan: &Plan) -> Result<()> {
    if plan.explain {
        ensure!(
            !matches!(plan.job, Job::Check { .. }),
            "--explain: check has no working of its own; give the scenario to resolve --explain"
        );
        ensure!(
            plan.format.is_none_or(|format| format == Format::Text),
            "--explain writes text; drop it, or drop --format and --json"
        );
    }
    let extension =
        |path: &Path| path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    if let Some(other) =
        plan.plot.as_deref().and_then(extension).filter(|extension| extension != "svg")
    {
        bail!("--plot writes SVG, not {other}; name a file that ends in .svg, and convert that");
    }
    for axis in &plan.sweep.axes {
        let is_vector = matches!(plan.flags.get(axis.target.field), Some(Value::Vector(parts)) if parts.given.iter().count() > 1);
        ensure!(
            axis.target.part.is_some() || !is_vector,
            "--sweep: {0} is a vector; sweep one part of it, such as {0}_x or {0}_speed",
            axis.target
        );
    }
    Ok(())
}
