//! The command line: arguments to a plan, and outcomes to exit statuses.

mod arguments;
mod conflicts;
mod flags;
mod help;
mod idle;
mod options;
mod plan;
mod schema;
mod subcommand;
mod tips;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{FromArgMatches, Subcommand as _};
use clap_complete::Shell;

use self::{arguments::Arguments, subcommand::Subcommand};
use crate::{
    batch::{Status, is_closed_pipe, say},
    commands::{
        check::Check,
        closing::Closing,
        generate::Generate,
        resolve::Resolve,
        simulate::{BodyRow, EventRow, SceneResult, Simulate},
        solve::Solve,
        track::Track,
    },
    output::BAD,
    record::Target,
};

const COMMANDS: &[Subcommand] = &[
    Subcommand::of::<Resolve>(),
    Subcommand::of::<Closing>(),
    Subcommand::of::<Solve>(),
    Subcommand::of::<Simulate<SceneResult>>().with(&[
        ("--events", Subcommand::of::<Simulate<EventRow>>()),
        ("--final", Subcommand::of::<Simulate<BodyRow>>()),
    ]),
    Subcommand::of::<Track>(),
    Subcommand::of::<Check>(),
    Subcommand::of::<Generate>(),
];

#[derive(clap::Subcommand)]
enum Utility {
    /// Print the JSON Schema of the input: a scenario, a scene or a sample
    Schema,
    /// Print completions for a shell
    Completions {
        /// The shell to write them for
        shell: Shell,
    },
    /// Print the manual page; read it with: collide man | man -l -
    Man,
}

pub fn main() -> ExitCode {
    ExitCode::from(match run() {
        Ok(Status::Success) => 0,
        Ok(Status::WrongResult) => 1,
        Ok(Status::Failure) => 2,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            say("error", BAD, &format!("{error:#}"));
            2
        }
    })
}

fn run() -> Result<Status> {
    let words: Vec<_> = std::env::args_os().collect();
    let command =
        words.get(1).and_then(|word| COMMANDS.iter().find(|command| word == command.name));
    let arguments =
        Arguments::new(&words, command.map(|command| command.accepted_fields).unwrap_or_default())?;
    // Declaring only the command that is named keeps start-up quick.
    if let Some(command) = command {
        return (command.variant(&arguments).run)(root(), &arguments, COMMANDS);
    }
    let mut text = Vec::new();
    let matches = parser(|_| Vec::new()).get_matches_from(&arguments.words);
    match Utility::from_arg_matches(&matches)? {
        Utility::Schema => text = schema::document()?.into_bytes(),
        Utility::Completions { shell } => {
            let mut parser = parser(|command| (command.parts)());
            clap_complete::generate(shell, &mut parser, "collide", &mut text)
        }
        Utility::Man => text = help::manual(parser(|_| Vec::new()))?,
    }
    io::stdout()
        .write_all(&text)
        .and_then(|()| io::stdout().flush())
        .context("cannot write standard output")?;
    Ok(Status::Success)
}

fn root() -> clap::Command {
    clap::Command::new("collide")
        .bin_name("collide")
        .version(env!("CARGO_PKG_VERSION"))
        .about("An exact calculator for collisions")
        .help_template(help::TEMPLATE)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The whole command line. `parts` gives each command's flags for parts and standard deviations.
fn parser(parts: fn(&Subcommand) -> Vec<Target>) -> clap::Command {
    let mut examples: Vec<&str> =
        COMMANDS.iter().flat_map(|command| command.examples.first()).copied().collect();
    examples.dedup();
    let root = root()
        .before_help(help::overview(&examples))
        .after_help("Each command has its own help, such as: collide resolve -h")
        .subcommands(COMMANDS.iter().map(|command| (command.parser)(&parts(command))));
    Utility::augment_subcommands(root)
}

#[cfg(test)]
mod tests;
