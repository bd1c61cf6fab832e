//! The command line: arguments to a plan, and outcomes to exit statuses.

mod arguments;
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
    command::Command,
    commands::{
        check::Check,
        closing::Closing,
        generate::Generate,
        resolve::Resolve,
        simulate::{BodyRow, EventRow, Outcome, Simulate},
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
    Subcommand::of::<Simulate<Outcome>>(),
    Subcommand::of::<Simulate<EventRow>>(),
    Subcommand::of::<Simulate<BodyRow>>(),
    Subcommand::of::<Track>(),
    Subcommand::of::<Check>(),
    Subcommand::of::<Generate>(),
];

#[derive(clap::Subcommand)]
enum Utility {
    /// Print the JSON Schema of a scenario
    Schema {
        /// Print that of a scene for simulate
        #[arg(long)]
        scene: bool,
    },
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
    let is_asked_for = |command: &&Subcommand| {
        let has_switch =
            |switch| words.iter().take_while(|word| *word != "--").any(|word| word == switch);
        words.get(1).is_some_and(|word| word == command.name)
            && command.switch.is_none_or(has_switch)
    };
    let command = COMMANDS.iter().rfind(is_asked_for);
    let arguments =
        Arguments::new(&words, command.map(|command| command.fields).unwrap_or_default())?;
    // Declaring only the command that is named keeps start-up quick.
    if let Some(command) = command {
        return (command.run)(root(), &arguments, COMMANDS);
    }
    let mut text = Vec::new();
    match Utility::from_arg_matches(&parser(&arguments.parts).get_matches_from(&arguments.words))? {
        Utility::Schema { scene: false } => text = schema::of_scenario()?.into_bytes(),
        Utility::Schema { scene: true } => {
            text = schema::of_scene(Simulate::<Outcome>::FIELDS)?.into_bytes()
        }
        Utility::Completions { shell } => {
            clap_complete::generate(shell, &mut parser(&[]), "collide", &mut text)
        }
        Utility::Man => text = help::manual(parser(&[]))?,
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

/// The whole command line, with flags for these parts of vectors and standard deviations.
fn parser(parts: &[Target]) -> clap::Command {
    let mut examples: Vec<&str> =
        COMMANDS.iter().flat_map(|command| command.examples.first()).copied().collect();
    examples.dedup();
    let root = root()
        .before_help(help::overview(&examples))
        .after_help("Each command has its own help, such as: collide resolve --help")
        .subcommands(
            COMMANDS
                .iter()
                .filter(|command| command.switch.is_none())
                .map(|command| (command.parser)(parts)),
        );
    Utility::augment_subcommands(root)
}

#[cfg(test)]
mod tests;
