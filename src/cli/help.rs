//! The parts of `--help` that no option gives, and the manual page.

use std::io::{self, Write};

use clap::builder::StyledStr;

const HEADING: anstyle::Style = anstyle::Style::new().bold().underline();

pub const MAX_WIDTH: usize = 100;

/// Examples first, then the usage and the flags.
pub const TEMPLATE: &str =
    "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

const BRIEF_EXAMPLES: usize = 2;

const CONVENTIONS: &str =
    "  The normal points from A to B. B receives the impulse along it, and A the opposite.
  The closing speed is (vb − va)·n, so it is negative when the bodies approach.";

const VALUES: &str = "  Numbers  2   2.5e-3   1/3   'sqrt(3)/2'   80%   \"150 g\"   60mph
  Vectors  5,0   -2,0,1   \"3,1 km/h\"   12@60 (speed and degrees)   0 (any size)
  Parts    --va-x 5 --va-y 0   --va-speed 12 --va-angle 60   --va-bearing N30E
           --va-height 2m   --va-after-skid 24ft (for the speed that they mean)
  Errors   \"250 ± 1 g\"   0.6+-0.01   2±5%   --ma-sd 1g (one standard deviation)   0.5..0.7 (a range)";

const EXIT_STATUS: &str =
    "  0 success; 1 check found a wrong result; 2 bad usage, a bad record or an I/O failure";

fn sections(sections: &[(&str, &str)]) -> StyledStr {
    let texts: Vec<String> = sections
        .iter()
        .map(|(heading, text)| format!("{HEADING}{heading}:{HEADING:#}\n{text}"))
        .collect();
    texts.join("\n\n").into()
}

fn indented(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

pub fn overview(examples: &[&str]) -> StyledStr {
    sections(&[
        ("Examples", &indented(examples)),
        ("Signs", CONVENTIONS),
        ("Exit status", EXIT_STATUS),
    ])
}

/// What stands above a command's flags.
pub fn introduction(examples: &[&str], takes_values: bool) -> StyledStr {
    let examples = indented(examples);
    let all = [("Examples", examples.as_str()), ("Signs", CONVENTIONS), ("Values", VALUES)];
    sections(if takes_values { &all } else { &all[..1] })
}

/// `-h`: the first examples and the main options, which fit one screen.
pub fn brief(parser: clap::Command, examples: &[&str], main: &[&str]) -> clap::Command {
    let examples = indented(&examples[..examples.len().min(BRIEF_EXAMPLES)]);
    let all = [("Examples", examples.as_str()), ("Signs", CONVENTIONS)];
    let has_normal = main.contains(&"normal");
    let more = format!("For every option and more examples: collide {} --help", parser.get_name());
    let parser = parser.before_help(sections(&all[..1 + usize::from(has_normal)]));
    parser.after_help(more).mut_args(|arg| {
        let is_shown = arg.is_positional() || main.contains(&arg.get_id().as_str());
        let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
        let first_sentence = if arg.is_positional() { help.split_once(". ") } else { None };
        let help = first_sentence.map_or(help.as_str(), |(first, _)| first).to_owned();
        arg.hide(!is_shown).help(help).help_heading(None::<&str>)
    })
}

/// One page for the program, with a section for each command.
pub fn manual(mut command: clap::Command) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    command = command.disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_description_section(&mut out)?;
    let literal = |text: String| {
        text.replace('\\', "\\e")
            .replace('-', "\\-")
            .lines()
            .map(|line| format!("\\&{line}\n"))
            .collect::<String>()
    };
    let overview = command.get_before_help().map(ToString::to_string).unwrap_or_default();
    write!(out, ".PP\n.nf\n{}.fi\n", literal(overview))?;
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
    page.render_version_section(&mut out).map(|()| out)
}
