//! The commands and their flags. Those of a scenario come from the table of fields.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, ValueHint, builder::PossibleValuesParser, value_parser};
use clap_complete::Shell;

use super::help;
use crate::{
    jobs::{Job, check::DEFAULT_TOLERANCE},
    output::Format,
    scenario::{
        fields::{Field, Group, Kind, Spec},
        names::Target,
        units::Quantity,
    },
};

/// The commands that take scenarios: the name, the job, what it is for, and examples.
pub const CALCULATIONS: [(&str, Job, &str, &str); 4] = [
    ("resolve", Job::Resolve, "Two bodies meet: how do they leave?", help::RESOLVE),
    (
        "closing",
        Job::Closing,
        "How fast do they approach, how near will they come, when do they touch?",
        help::CLOSING,
    ),
    (
        "solve",
        Job::Solve,
        "From part of the before and part of the after, find the rest",
        help::SOLVE,
    ),
    (
        "check",
        Job::Check { tolerance: DEFAULT_TOLERANCE },
        "Is an engine's result right, and if not, which mistake is it?",
        help::CHECK,
    ),
];

/// The whole command line; or, to start quickly, only the calculation that `wanted` names.
pub fn build(wanted: Option<&str>, parts: &[Target]) -> Command {
    let root = Command::new("collide")
        .bin_name("collide")
        .version(env!("CARGO_PKG_VERSION"))
        .about(help::ABOUT)
        .help_template(help::TEMPLATE)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true);
    if let Some(only) = CALCULATIONS.iter().find(|calculation| Some(calculation.0) == wanted) {
        return root.subcommand(calculation(only, parts));
    }
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .required(true)
        .value_parser(value_parser!(Shell))
        .help("The shell to write them for");
    root.before_help(help::overview())
        .after_help("Each command has its own help, such as: collide resolve --help")
        .subcommands(CALCULATIONS.iter().map(|each| calculation(each, parts)))
        .subcommand(generate())
        .subcommand(Command::new("schema").about("Print the JSON Schema of a scenario"))
        .subcommand(Command::new("completions").about("Print completions for a shell").arg(shell))
        .subcommand(Command::new("man").about("Print the manual page, for man -l -"))
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn list(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).action(ArgAction::Append).value_delimiter(',')
}

fn file(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

fn calculation(
    &(name, job, about, examples): &(&'static str, Job, &'static str, &'static str),
    parts: &[Target],
) -> Command {
    let fields = job.fields();
    let mut specs: Vec<&Spec> = fields.iter().map(Field::spec).collect();
    specs.sort_by_key(|spec| heading(spec.group, job).0);
    let parts = parts.iter().filter(|part| fields.has(part.field)).map(|part| {
        let name = part.to_string();
        Arg::new(name.clone())
            .long(name.replace('_', "-"))
            .value_name("NUMBER")
            .allow_hyphen_values(true)
            .hide(true)
    });
    let files = Arg::new("files")
        .value_name("FILE")
        .num_args(0..)
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath);
    let is_check = matches!(job, Job::Check { .. });
    let checking = [
        option(
            "tolerance",
            "SHARE",
            "Largest error that passes, relative to the scenario's speeds [default: 1e-4]",
        )
        .allow_hyphen_values(true),
        option("expect-count", "N", "Fail unless exactly this many records arrive")
            .value_parser(value_parser!(u64)),
    ];
    Command::new(name)
        .about(about)
        .help_template(help::TEMPLATE)
        .before_help(help::for_calculation(examples))
        .arg(files.help("Scenarios as JSON, CSV or TSV, perhaps gzipped; - is standard input, as is no FILE and no body flag. Flags set their field in every scenario"))
        .args(specs.into_iter().map(|spec| field(spec, job)))
        .args(parts)
        .next_help_heading("Checking")
        .args(checking.into_iter().filter(|_| is_check))
        .next_help_heading("Input")
        .args([
            option("sweep", "FIELD=RANGE", "Vary a number over START:STOP:STEP or A,B,C; again for a grid").action(ArgAction::Append),
            list("map", "FIELD=NAME", "Read a field from your own column or key"),
            list("ignore", "NAME", "Treat a column or key as your own, whatever its name"),
            option("decimal", "MARK", "A table's decimal mark, where its numbers leave it open").value_parser(["point", "comma"]),
            switch("superelastic", "Allow a restitution above 1").hide(job == Job::Closing),
            switch("zero-mass-fixed", "Read a mass of 0 as immovable, as many engines do").hide(job == Job::Closing),
            switch("fail-fast", "Stop at the first bad record"),
        ])
        .next_help_heading("Output")
        .args([
            switch("explain", "Show the working, step by step").hide(is_check),
            file("plot", "FILE.svg", if matches!(job, Job::Resolve | Job::Closing) { "Draw the scenario, or a chart of the sweep" } else { "Draw a chart of the sweep" }),
            list("to", "UNITS", "Units for the results, such as mph,lb"),
            list("fields", "NAMES", "The results to write, in order, or all"),
            switch("echo", "Write each scenario's own fields too"),
            option("precision", "DIGITS", "Significant digits [default: 6 in text, else all]").value_parser(value_parser!(u8).range(1..=17)),
        ])
        .args(output("text for flags, else the input's"))
}

fn output(default: &str) -> [Arg; 5] {
    [
        option("format", "FORMAT", "")
            .help(format!("[default: {default}]"))
            .value_parser(Format::NAMES.map(|format| format.0))
            .ignore_case(true),
        switch("json", "The same as --format json").conflicts_with("format"),
        file("output", "FILE", "Write here, replacing the file only once the run is through")
            .short('o'),
        option("jobs", "N", "Threads to use [default: one for each core]")
            .short('j')
            .value_parser(value_parser!(u16).range(1..)),
        switch("quiet", "No warnings, notes or progress bar").short('q'),
    ]
}

/// Where a group of fields stands in the help, and its heading.
fn heading(group: Group, job: Job) -> (u8, &'static str) {
    match group {
        Group::Bodies => (0, "Bodies"),
        Group::Afterwards if job == Job::Solve => (1, "Afterwards"),
        Group::Afterwards => (1, "What the engine gave"),
        Group::Contact => (2, "Contact"),
        Group::Spin => (3, "Spin"),
        Group::Overlap => (4, "Overlap"),
        Group::Time => (5, "Time"),
        Group::Label => (6, "Label"),
    }
}

/// Every command takes every field, so that a scenario can be tried with each; its help lists those that it uses.
fn is_listed(field: Field, job: Job) -> bool {
    use Field::*;
    match job {
        Job::Closing => matches!(
            field,
            Id | Va | Vb | Pa | Pb | Ra | Rb | Normal | NormalDirection | At | Within
        ),
        Job::Solve => matches!(
            field,
            Id | Ma
                | Mb
                | Va
                | Vb
                | Pa
                | Pb
                | VaAfter
                | VbAfter
                | Normal
                | NormalDirection
                | Restitution
                | Stick
        ),
        _ => field != At,
    }
}

fn field(spec: &'static Spec, job: Job) -> Arg {
    let mut arg = Arg::new(spec.name)
        .long(spec.name.replace('_', "-"))
        .help_heading(heading(spec.group, job).1)
        .hide(!is_listed(spec.field, job));
    for alias in spec.aliases {
        arg = match alias.as_bytes() {
            &[letter] => arg.short(char::from(letter)),
            _ => arg.visible_alias(alias.replace('_', "-")),
        };
    }
    let help = match (spec.field, job) {
        (Field::Restitution, Job::Resolve) => format!("{} [default: 1]", spec.help),
        // What solve is not given, it finds.
        (_, Job::Solve) => spec.help.split(" [default").next().unwrap_or_default().into(),
        _ => spec.help.into(),
    };
    let value_name = match (spec.kind, spec.quantity) {
        (Kind::Switch, _) => {
            return arg
                .help(help)
                .value_name("BOOL")
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true");
        }
        (Kind::Choice(words), _) => {
            return arg
                .help(format!("{help} [default: {}]", words[0]))
                .value_name("WORD")
                .value_parser(PossibleValuesParser::new(words))
                .ignore_case(true);
        }
        (Kind::Text, _) => "TEXT",
        (Kind::Vector, _) => "VECTOR",
        (Kind::Spin, _) => "SPIN",
        (Kind::Inertia, _) => "INERTIA",
        (_, Quantity::Mass) => "MASS",
        (_, Quantity::Length) => "LENGTH",
        (_, Quantity::Time) => "TIME",
        (_, Quantity::Speed) => "SPEED",
        _ => "NUMBER",
    };
    arg.help(help).value_name(value_name).allow_hyphen_values(true)
}

fn generate() -> Command {
    Command::new("generate")
        .about("Write scenarios to run an engine on")
        .help_template(help::TEMPLATE)
        .before_help(help::examples(help::GENERATE))
        .args([
            option("count", "N", "How many").default_value("100").value_parser(value_parser!(u64)),
            option("seed", "N", "The same seed gives the same scenarios")
                .default_value("1")
                .value_parser(value_parser!(u64)),
            option("dim", "N", "Dimensions: 1, 2 or 3")
                .default_value("2")
                .value_parser(value_parser!(u8).range(1..=3)),
            list("with", "FEATURES", "What else they have")
                .value_parser(["friction", "spin", "walls", "overlap"]),
        ])
        .next_help_heading("Output")
        .args(output("jsonl"))
}
