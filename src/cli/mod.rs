//! The command line: arguments to a plan, and outcomes to exit codes.

mod arguments;
mod command;
mod help;
mod plan;
mod schema;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;

use self::arguments::Arguments;
use crate::{
    batch::{self, Status},
    output::text::page::BAD,
};

pub fn main() -> ExitCode {
    ExitCode::from(match run() {
        Ok(Status::Fine) => 0,
        Ok(Status::Wrong) => 1,
        Ok(Status::Failed) => 2,
        Err(error) if batch::is_closed_pipe(&error) => 0,
        Err(error) => {
            batch::say("error", BAD, &format!("{error:#}"));
            2
        }
    })
}

fn run() -> Result<Status> {
    let arguments = Arguments::new(std::env::args_os())?;
    let mut command = command::build(arguments.subcommand(), &arguments.parts);
    let matches =
        command.try_get_matches_from_mut(&arguments.words).unwrap_or_else(|error| error.exit());
    let mut text = Vec::new();
    match matches.subcommand() {
        Some(("schema", _)) => text = schema::json()?.into_bytes(),
        Some(("completions", matches)) => {
            let shell = *matches.get_one::<Shell>("shell").context("name a shell")?;
            clap_complete::generate(shell, &mut command::build(None, &[]), "collide", &mut text);
        }
        Some(("man", _)) => manual(command::build(None, &[]), &mut text)?,
        Some((name, matches)) => {
            let plan = plan::build(name, matches, &arguments.parts)?;
            if plan.files().iter().any(|path| batch::is_stdin(path)) && io::stdin().is_terminal() {
                let help =
                    command.find_subcommand_mut(name).map(Command::render_help).unwrap_or_default();
                _ = write!(anstream::stderr(), "{}", help.ansi());
                return Ok(Status::Failed);
            }
            return batch::run(plan);
        }
        None => {}
    }
    io::stdout()
        .write_all(&text)
        .and_then(|()| io::stdout().flush())
        .context("cannot write standard output")?;
    Ok(Status::Fine)
}

/// One page for the program, with a section for each command.
fn manual(mut command: Command, out: &mut Vec<u8>) -> io::Result<()> {
    command = command.disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    let literal = |text: String| {
        text.replace('\\', "\\e")
            .replace('-', "\\-")
            .lines()
            .map(|line| format!("\\&{line}\n"))
            .collect::<String>()
    };
    write!(out, ".PP\n.nf\n{}.fi\n", literal(help::overview().to_string()))?;
    for subcommand in command.get_subcommands() {
        let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
        let examples = subcommand.get_before_help().map(ToString::to_string).unwrap_or_default();
        write!(
            out,
            ".SH \"COLLIDE {}\"\n{}.PP\n.nf\n{}.fi\n",
            subcommand.get_name().to_uppercase(),
            literal(about),
            literal(examples)
        )?;
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        out.extend(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").bytes());
    }
    page.render_version_section(out)
}

#[cfg(test)]
mod tests;
