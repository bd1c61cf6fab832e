//! A command of any type, as the command line sees it.

use std::io::{IsTerminal, Write, stdin};

use anyhow::{Context, Result};
use clap::Args;

use super::{
    arguments::Arguments,
    flags, help,
    options::{InputOptions, OutputOptions, ResultOptions},
    plan,
};
use crate::{
    batch::{self, Status, is_standard_stream},
    command::Command,
    output::{ColumnSpec, Report},
    record::{Field, Key},
};

pub struct Subcommand {
    pub name: &'static str,
    pub examples: &'static [&'static str],
    pub results: fn() -> Vec<ColumnSpec>,
    /// Takes the parts of vectors to declare flags for.
    pub parser: fn(&[Key]) -> clap::Command,
    /// Takes the program's parser, its arguments, and all of its commands.
    pub run: fn(clap::Command, &Arguments, &[Self]) -> Result<Status>,
}

impl Subcommand {
    pub const fn of<C: Command>() -> Self {
        Self {
            name: C::NAME,
            examples: C::EXAMPLES,
            results: C::Report::specs,
            parser: parser::<C>,
            run: run::<C>,
        }
    }
}

fn parser<C: Command>(parts: &[Key]) -> clap::Command {
    let mut parser = clap::Command::new(C::NAME);
    if C::READS_INPUT {
        parser = parser.args(flags::arguments::<C>(parts));
    }
    parser = C::augment_args(parser);
    if C::READS_INPUT {
        parser = ResultOptions::augment_args(InputOptions::augment_args(parser));
        let is_unused = [
            ("superelastic", !C::FIELDS.contains(Field::Restitution)),
            ("zero_mass_fixed", !C::FIELDS.contains(Field::Mass)),
            ("explain", C::Report::EXPLAIN.is_none()),
        ];
        parser = parser.mut_args(|arg| match arg.get_id().as_str() {
            "plot" if C::Report::PLOT.is_none() => arg.help("Draw a chart of the sweep"),
            id if is_unused.contains(&(id, true)) => arg.hide(true),
            _ => arg,
        });
    }
    parser = OutputOptions::augment_args(parser);
    if !C::READS_INPUT {
        parser = parser.mut_arg("format", |arg| arg.help("Output format [default: jsonl]"));
    }
    parser
        .about(C::ABOUT)
        .long_about(None)
        .help_template(help::TEMPLATE)
        .before_help(help::introduction(C::EXAMPLES, C::READS_INPUT))
}

fn run<C: Command>(
    root: clap::Command,
    arguments: &Arguments,
    all: &[Subcommand],
) -> Result<Status> {
    let mut root = root.subcommand(parser::<C>(&arguments.parts));
    let matches =
        root.try_get_matches_from_mut(&arguments.words).unwrap_or_else(|error| error.exit());
    let matches = matches.subcommand_matches(C::NAME).context("name a command")?;
    let results = all.iter().flat_map(|command| (command.results)());
    let plan = plan::build::<C>(matches, &arguments.parts, results)?;
    // Someone who typed only the command's name wants its help, not to type JSON.
    if plan.files().iter().any(|path| is_standard_stream(path)) && stdin().is_terminal() {
        let help =
            root.find_subcommand_mut(C::NAME).map(clap::Command::render_help).unwrap_or_default();
        _ = write!(anstream::stderr(), "{}", help.ansi());
        return Ok(Status::Failure);
    }
    batch::run(C::from_arg_matches(matches)?, plan)
}
