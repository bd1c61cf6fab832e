//! One command: its parser, and its run.

use std::io::{IsTerminal, Write, stdin};

use anyhow::{Context, Result, anyhow};
use clap::{
    Arg, Args, ValueHint,
    error::{ContextKind, ContextValue, ErrorKind},
};

use super::{
    arguments::Arguments,
    flags::{self, Declared},
    help, idle,
    options::{InputOptions, OutputOptions, ResultOptions},
    plan,
    tips::{self, Offer},
};
use crate::{
    batch::{self, Status, is_standard_stream, say},
    command::{Picture, Spec},
    output::{CAUTION, STRONG},
    record::{Field, Fields},
};

pub fn parser(spec: &Spec, declared: &Declared) -> clap::Command {
    let mut parser = clap::Command::new(spec.name);
    if spec.reads_input {
        parser = parser.args(flags::arguments(spec, declared));
    }
    parser = (spec.add_options)(parser);
    if spec.reads_input {
        parser = ResultOptions::augment_args(InputOptions::augment_args(parser));
    }
    let takes_values = spec.reads_input && spec.fields.contains(Field::Velocity);
    OutputOptions::augment_args(parser)
        .mut_args(|arg| fitted(arg, spec))
        .about(spec.about)
        .long_about(None)
        .help_template(help::TEMPLATE)
        .before_help(help::introduction(spec.examples, takes_values))
}

/// An option with the help that it has in this command.
fn fitted(mut arg: Arg, spec: &Spec) -> Arg {
    // A shell completes a value with the names of files, unless it is told that it is none.
    if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        arg = arg.value_hint(ValueHint::Other);
    }
    let id = arg.get_id().as_str();
    if let Some((_, help)) = spec.option_help.iter().find(|(own, _)| *own == id) {
        return arg.help(help).hide(help.is_empty());
    }
    let is_unused = match id {
        "plot" if spec.pictures.is_empty() => return arg.help("Draw a chart of the sweep"),
        "format" if spec.prefers_text => {
            return arg
                .help("Output format [default: text on a terminal, otherwise that of the input]");
        }
        "format" if !spec.reads_input => return arg.help("Output format [default: jsonl]"),
        "superelastic" => !spec.fields.contains(Field::Restitution),
        "zero_mass_fixed" => spec.fields.is_disjoint(Field::Mass | Field::Bodies),
        "quaternion_order" => !spec.fields.contains(Field::Orientation),
        "uncertainty" | "samples" => !spec.takes_uncertainty,
        "find" | "where" | "max" | "min" => !spec.takes_questions,
        "animate" => !spec.pictures.contains(&Picture::Animation),
        "explain" => !spec.explains,
        _ => false,
    };
    if is_unused { arg.hide(true) } else { arg }
}

/// `root` is the program's parser, and `all` are its commands.
pub fn run(
    spec: &'static Spec,
    root: clap::Command,
    arguments: &Arguments,
    all: &[&Spec],
) -> Result<Status> {
    // Declaring only the flags that are named keeps start-up quick. Help and errors need them all.
    let mut declared = arguments.named.clone();
    let mut quick = root.clone().subcommand(parser(spec, &declared));
    let brief = |parser| help::brief(parser, spec.examples, spec.main_options);
    let all_flags = Declared::all_fields(declared.parts.clone());
    let mut matches = match quick.try_get_matches_from_mut(&arguments.words) {
        Ok(matches) => matches,
        Err(_) => {
            declared = all_flags.clone();
            let own = parser(spec, &declared);
            let root = root.subcommand(if arguments.has("-h") { brief(own) } else { own });
            root.try_get_matches_from(&arguments.words)
                .map_err(|error| explain(error, spec, arguments, all))?
        }
    };
    let (_, mut matches) = matches.remove_subcommand().context("name a command")?;
    // The results for two bodies are read again by commands for two bodies, and likewise a scene's.
    let is_scene = spec.fields.contains(Field::Bodies);
    let related = all.iter().filter(|other| other.fields.contains(Field::Bodies) == is_scene);
    let results = related.flat_map(|other| (other.results)());
    let command = (spec.read_options)(&mut matches)?;
    let plan = plan::build(spec, command.needs(), &mut matches, &declared, results)?;
    if !plan.settings.quiet {
        if let Some(note) = arguments.note {
            say("note", STRONG, note);
        }
        if let Some(warning) = idle::warning(spec, &plan) {
            say("warning", CAUTION, &warning);
        }
    }
    // Someone who typed only the command's name wants its help, not to type JSON.
    if plan.files().iter().any(|path| is_standard_stream(path)) && stdin().is_terminal() {
        let mut own = brief(parser(spec, &all_flags))
            .bin_name(format!("collide {}", spec.name))
            .max_term_width(help::MAX_WIDTH);
        _ = write!(anstream::stderr(), "{}", own.render_help().ansi());
        return Ok(Status::Failure);
    }
    // The process is about to end, and freeing each argument would take a tenth of a short run.
    std::mem::forget(quick);
    batch::run(command, plan)
}

/// Words an unknown flag with a tip. For any other error, and for the help, clap ends the process.
fn explain(error: clap::Error, spec: &Spec, arguments: &Arguments, all: &[&Spec]) -> anyhow::Error {
    let Some(name) = unknown_flag(&error) else { error.exit() };
    let offers: Vec<Offer> = all.iter().map(|spec| offer(spec)).collect();
    let tip = tips::unknown_flag(name, &offer(spec), &offers);
    anyhow!(arguments.note.map_or(tip.clone(), |note| format!("{note}, and {tip}")))
}

fn offer(spec: &Spec) -> Offer {
    Offer {
        parser: parser(spec, &Declared::all_fields(Vec::new())),
        fields: if spec.reads_input { spec.fields } else { Fields::empty() },
        results: (spec.results)().iter().map(|result| result.name).collect(),
    }
}

/// The name of the long flag that clap did not know, if that is its error.
fn unknown_flag(error: &clap::Error) -> Option<&str> {
    match (error.kind(), error.get(ContextKind::InvalidArg)?) {
        (ErrorKind::UnknownArgument, ContextValue::String(word)) => word.strip_prefix("--"),
        _ => None,
    }
}
