//! A command of any type, as the command line sees it.

use std::io::{IsTerminal, Write, stdin};

use anyhow::{Context, Result, anyhow};
use clap::{
    Args, ValueHint,
    error::{ContextKind, ContextValue, ErrorKind},
};

use enumset::enum_set_union;

use super::{
    arguments::Arguments,
    flags, help, idle,
    options::{InputOptions, OutputOptions, ResultOptions},
    plan,
    tips::{self, Offer},
};
use crate::{
    batch::{self, Status, is_standard_stream, say},
    command::Command,
    output::{CAUTION, ColumnSpec, Report, STRONG},
    record::{Field, Fields, Target},
};

pub struct Subcommand {
    pub name: &'static str,
    /// The same command with other rows, each with the flag that asks for them.
    pub variants: &'static [(&'static str, Self)],
    pub examples: &'static [&'static str],
    pub main_options: &'static [&'static str],
    /// The fields that it reads and uses.
    pub fields: Fields,
    pub accepted_fields: Fields,
    pub results: fn() -> Vec<ColumnSpec>,
    /// The parts of its vectors, and its standard deviations.
    pub parts: fn() -> Vec<Target>,
    /// Takes the parts of vectors and the standard deviations to declare flags for.
    pub parser: fn(&[Target]) -> clap::Command,
    /// Takes the program's parser, its arguments, and all of its commands.
    pub run: fn(clap::Command, &Arguments, &[Self]) -> Result<Status>,
}

impl Subcommand {
    pub const fn of<C: Command>() -> Self {
        Self {
            name: C::NAME,
            variants: &[],
            examples: C::EXAMPLES,
            main_options: C::MAIN_OPTIONS,
            fields: if C::READS_INPUT { C::FIELDS } else { Fields::empty() },
            accepted_fields: if C::READS_INPUT {
                enum_set_union!(C::FIELDS, C::UNLISTED_FIELDS)
            } else {
                Fields::empty()
            },
            results: C::Report::specs,
            parts: flags::all_parts::<C>,
            parser: parser::<C>,
            run: run::<C>,
        }
    }

    pub const fn with(self, variants: &'static [(&'static str, Self)]) -> Self {
        Self { variants, ..self }
    }

    /// Itself, or the variant that the arguments ask for.
    pub fn variant(&self, arguments: &Arguments) -> &Self {
        let asked = self.variants.iter().find(|(flag, _)| arguments.has(flag));
        asked.map_or(self, |(_, variant)| variant)
    }

    fn offer(&self) -> Offer {
        let results = (self.results)().iter().map(|spec| spec.name).collect();
        Offer { parser: (self.parser)(&[]), fields: self.fields, results }
    }
}

fn parser<C: Command>(parts: &[Target]) -> clap::Command {
    let mut parser = clap::Command::new(C::NAME);
    if C::READS_INPUT {
        parser = parser.args(flags::arguments::<C>(parts));
    }
    parser = C::augment_args(parser);
    if C::READS_INPUT {
        parser = ResultOptions::augment_args(InputOptions::augment_args(parser));
        let is_unused = [
            ("superelastic", !C::FIELDS.contains(Field::Restitution)),
            ("zero_mass_fixed", C::FIELDS.is_disjoint(Field::Mass | Field::Bodies)),
            ("uncertainty", !C::TAKES_UNCERTAINTY),
            ("quaternion_order", !C::FIELDS.contains(Field::Orientation)),
            ("animate", C::DRAW.is_none()),
            ("explain", C::Report::EXPLAIN.is_none()),
        ];
        parser = parser.mut_args(|arg| {
            let id = arg.get_id().as_str();
            match C::OPTION_HELP.iter().find(|(own, _)| *own == id) {
                Some((_, help)) => arg.help(help),
                None if id == "plot" && C::Report::PLOT.is_none() => {
                    arg.help("Draw a chart of the sweep")
                }
                None if is_unused.contains(&(id, true)) => arg.hide(true),
                None => arg,
            }
        });
    }
    parser = OutputOptions::augment_args(parser);
    if C::PREFERS_TEXT {
        let help = "Output format [default: text on a terminal, otherwise that of the input]";
        parser = parser.mut_arg("format", |arg| arg.help(help));
    } else if !C::READS_INPUT {
        parser = parser.mut_arg("format", |arg| arg.help("Output format [default: jsonl]"));
    }
    // A shell completes a value with the names of files, unless it is told that it is none.
    parser = parser.mut_args(|arg| match (arg.get_action().takes_values(), arg.get_value_hint()) {
        (true, ValueHint::Unknown) => arg.value_hint(ValueHint::Other),
        _ => arg,
    });
    parser.about(C::ABOUT).long_about(None).help_template(help::TEMPLATE).before_help(
        help::introduction(C::EXAMPLES, C::READS_INPUT && C::FIELDS.contains(Field::Velocity)),
    )
}

fn run<C: Command>(
    root: clap::Command,
    arguments: &Arguments,
    all: &[Subcommand],
) -> Result<Status> {
    let this = Subcommand::of::<C>();
    let brief = |parser| help::brief(parser, this.examples, this.main_options);
    let own = parser::<C>(&arguments.parts);
    let mut root = root.subcommand(if arguments.has("-h") { brief(own) } else { own });
    let matches = root.try_get_matches_from_mut(&arguments.words).map_err(|error| {
        let Some(name) = unknown_flag(&error) else { error.exit() };
        let offers: Vec<Offer> = all.iter().map(Subcommand::offer).collect();
        let tip = tips::unknown_flag(name, &this.offer(), &offers);
        anyhow!(arguments.note.map_or(tip.clone(), |note| format!("{note}, and {tip}")))
    })?;
    let matches = matches.subcommand_matches(C::NAME).context("name a command")?;
    // The results for two bodies are read again by commands for two bodies, and likewise a scene's.
    let is_scene = C::FIELDS.contains(Field::Bodies);
    let related = all.iter().filter(|other| other.fields.contains(Field::Bodies) == is_scene);
    let results = related.flat_map(|command| (command.results)());
    let command = C::from_arg_matches(matches)?;
    let plan = plan::build(&command, matches, &arguments.parts, results)?;
    if let Some(note) = arguments.note.filter(|_| !plan.settings.quiet) {
        say("note", STRONG, note);
    }
    if let Some(warning) = idle::warning::<C>(&plan).filter(|_| !plan.settings.quiet) {
        say("warning", CAUTION, &warning);
    }
    // Someone who typed only the command's name wants its help, not to type JSON.
    if plan.files().iter().any(|path| is_standard_stream(path)) && stdin().is_terminal() {
        let help = root.find_subcommand(C::NAME).map(|own| brief(own.clone()).render_help());
        let help = help.unwrap_or_default();
        _ = write!(anstream::stderr(), "{}", help.ansi());
        return Ok(Status::Failure);
    }
    batch::run(command, plan)
}

/// The name of the long flag that clap did not know, if that is its error.
fn unknown_flag(error: &clap::Error) -> Option<&str> {
    match (error.kind(), error.get(ContextKind::InvalidArg)?) {
        (ErrorKind::UnknownArgument, ContextValue::String(word)) => word.strip_prefix("--"),
        _ => None,
    }
}
