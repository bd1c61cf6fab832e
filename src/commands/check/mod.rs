//! `check`: verifies an engine's result, and diagnoses it if it is wrong.

mod columns;
mod diagnosis;
mod example;
pub mod invariants;
mod judgement;
pub mod mistakes;
mod observed;
mod text;
mod trial;
mod verdicts;

use enumset::{enum_set, enum_set_union};

use self::{
    judgement::{DEFAULT_TOLERANCE, Judgement},
    verdicts::Verdicts,
};
use super::pair::fields;
use crate::{
    command::{Command, Emit, Stop},
    output::{Column, Page, Printer, Report},
    record::{Field::*, Fields, Scenario, Warnings},
    value::split_number,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Checking")]
pub struct Check {
    /// Largest error that passes, relative to the scenario's speeds
    #[arg(long, value_name = "FRACTION", default_value_t = DEFAULT_TOLERANCE, value_parser = tolerance, allow_hyphen_values = true)]
    tolerance: f64,
    /// Fail unless exactly this many records arrive
    #[arg(long, value_name = "N")]
    expect_count: Option<u64>,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    match split_number(text) {
        Some((fraction @ 0.0..1.0, "")) => Ok(fraction),
        Some((percent @ 0.0..100.0, "%")) => Ok(percent / 100.0),
        _ => Err("it must be from 0 to below 1; write one such as 1e-4 or 2%"),
    }
}

impl Command for Check {
    type Report = Judgement;
    type Summary = Verdicts;

    const NAME: &str = "check";
    const ABOUT: &str = "Check a physics engine's results, and name the mistake if they are wrong";
    const EXAMPLES: &[&str] = &[
        "collide generate --count 1000 | ./my_engine | collide check --expect-count 1000",
        "collide check --ma 2 --va 5 --mb 3 --vb -2 -e 0.8 --va-after 12.56 --vb-after -7.04",
    ];
    const FIELDS: Fields = enum_set_union!(fields::IMPACT, VelocityAfter, SpinAfter, PositionAfter);
    const UNLISTED_FIELDS: Fields = fields::COMMON;
    const REQUIRED_FIELDS: Fields = enum_set!(Restitution);

    fn run(&self, scenario: &Scenario<'_>, mut emit: impl Emit<Judgement>) -> Result<(), Stop> {
        emit(scenario, &Judgement::new(scenario, self.tolerance)?)
    }

    fn check_row_count(&self, rows: u64) -> Option<String> {
        match self.expect_count {
            Some(expected) if expected != rows => Some(format!(
                "--expect-count is {expected}, but the input has {rows}; see whether the engine stopped early or printed something else"
            )),
            _ if rows == 0 => Some(
                "the input is empty, so nothing was checked; see whether the engine ran".into(),
            ),
            _ => None,
        }
    }
}

impl Report for Judgement {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;

    fn warnings(&self) -> Warnings {
        self.expected.warnings
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
