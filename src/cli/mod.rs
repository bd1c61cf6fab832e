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

use self::arguments::Arguments;
use crate::{
    batch::{Status, is_closed_pipe, say},
    command::Spec,
    commands::{check, closing, generate, resolve, simulate, solve, track},
    output::BAD,
    record::Target,
};

const COMMANDS: &[&Spec] = &[
    &resolve::SPEC,
    &closing::SPEC,
    &solve::SPEC,
    &simulate::SPEC,
    &track::SPEC,
    &check::SPEC,
    &generate::SPEC,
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
    let named =
        words.get(1).and_then(|word| COMMANDS.iter().copied().find(|spec| word == spec.name));
    let fields = named.filter(|spec| spec.reads_input).map(Spec::accepted_fields);
    let arguments = Arguments::new(&words, fields.unwrap_or_default())?;
    // Declaring only the command that is named keeps start-up quick.
    if let Some(spec) = named {
        let variant = spec.variants.iter().find(|(flag, _)| arguments.has(flag));
        return subcommand::run(
            variant.map_or(spec, |(_, variant)| variant),
            root(),
            &arguments,
            COMMANDS,
        );
    }
    let mut text = Vec::new();
    let matches = parser(|_| Vec::new()).get_matches_from(&arguments.words);
    match Utility::from_arg_matches(&matches)? {
        Utility::Schema => text = schema::document()?.into_bytes(),
        Utility::Completions { shell } => {
            let mut parser = parser(flags::all_parts);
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
        .max_term_width(help::MAX_WIDTH)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The whole command line. `parts` gives each command's flags for parts and standard deviations.
fn parser(parts: fn(&Spec) -> Vec<Target>) -> clap::Command {
    let mut examples: Vec<&str> =
        COMMANDS.iter().flat_map(|command| command.examples.first()).copied().collect();
    examples.dedup();
    let root = root()
        .before_help(help::overview(&examples))
        .after_help("Each command has its own help, such as: collide resolve -h")
        .subcommands(COMMANDS.iter().map(|command| {
            subcommand::parser(command, &flags::Declared::all_fields(parts(command)))
        }));
    Utility::augment_subcommands(root)
}

#[cfg(test)]
mod tests;
