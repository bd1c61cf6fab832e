//! `check`: verifies an engine's result, and diagnoses it if it is wrong.

mod allowance;
mod baseline;
mod columns;
mod diagnosis;
pub mod invariants;
mod judgement;
mod loads;
mod measures;
pub mod mistakes;
mod observed;
mod rules;
mod search;
mod shifts;
mod summary;
mod text;
mod valid;

use std::path::PathBuf;

use collide::length;
use enumset::{enum_set, enum_set_union};

use self::{
    baseline::{Baseline, DEVIATIONS},
    judgement::{Judgement, Verdict},
    mistakes::{Mistake, Mistakes},
    rules::{DEFAULT_TOLERANCE, Gravity, Rules, Tolerance, parse_step},
    summary::Verdicts,
};
use super::pair::{engine::Engine, fields};
use crate::{
    command::{Command, Emit, SideFiles, Stop},
    output::{Column, Page, Printer, Report},
    record::{Field, Fields, OBSERVED, Record, SCENARIO, Scenario, Warnings},
    value::{DISTANCES, InputError, Value},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Checking")]
pub struct Check {
    /// Largest error that passes, relative to the scenario's speeds; or printed, to allow for the digits that the numbers are written with
    #[arg(long, value_name = "FRACTION", default_value_t = DEFAULT_TOLERANCE, value_parser = Tolerance::parse, allow_hyphen_values = true)]
    tolerance: Tolerance,
    /// Fail unless exactly this many records arrive
    #[arg(long, value_name = "N")]
    expect_count: Option<u64>,
    /// Pass the results that these mistakes explain, singly or together
    #[arg(long, value_name = "IDS", value_delimiter = ',', hide_possible_values = true)]
    allow: Vec<Mistake>,
    /// Take an engine's conventions as the defaults, and allow its approximations
    #[arg(long, value_name = "ENGINE", ignore_case = true)]
    like: Option<Engine>,
    /// Fail only on results that are newly wrong, or clearly worse than in this earlier output
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write no row for a result that is ok
    #[arg(long)]
    only_wrong: bool,
    /// Take each record's scenario from this file, by its id
    #[arg(long, value_name = "FILE")]
    scenarios: Option<PathBuf>,
    /// The engine took one time step of this length, such as 1/60
    #[arg(long, value_name = "TIME", value_parser = parse_step, allow_hyphen_values = true)]
    step: Option<f64>,
    /// The gravity in that step, such as 0,-9.81
    #[arg(long, value_name = "VECTOR", value_parser = Gravity::parse, allow_hyphen_values = true)]
    gravity: Option<Gravity>,
    #[arg(skip)]
    earlier: Baseline,
}

impl Check {
    fn rules(&self) -> Rules {
        let chosen = match self.like {
            Some(Engine::Box2d) => Mistake::BounceAfterFriction.into(),
            Some(Engine::Rapier) => Mistake::SinglePassFriction | Mistake::BounceAfterFriction,
            _ => Mistakes::empty(),
        };
        let allowed = self.allow.iter().copied().collect::<Mistakes>() | chosen;
        Rules { tolerance: self.tolerance, allowed, step: self.step, gravity: self.gravity }
    }

    fn prepare(&self, record: &mut Record) {
        if let Some(engine) = self.like {
            engine.set_contact_defaults(record);
        }
        if let Some(step) = self.step.filter(|_| fields::has_surfaces(&record.given())) {
            record.set_default(Field::Within, Value::Number(step));
        }
        // A speed that is given as a height or a skid depends on gravity too.
        if let Some(gravity) = self.gravity.filter(|_| !record.parts_given().is_disjoint(DISTANCES))
        {
            record.replace(Field::Gravity.into(), Value::Number(length(&gravity.vector)).into());
        }
    }
}

impl Command for Check {
    type Report = Judgement;
    type Summary = Verdicts;

    const NAME: &str = "check";
    const ABOUT: &str = "Check a physics engine's results, and name the mistake if they are wrong";
    const EXAMPLES: &[&str] = &[
        "collide generate --count 1000 | ./my_engine | collide check --expect-count 1000",
        "collide check results.jsonl --like rapier --step 1/60 --gravity 0,-9.81 --baseline known.jsonl",
        "collide check --ma 2 --va 5 --mb 3 --vb -2 -e 0.8 --va-after 12.56 --vb-after -7.04",
    ];
    const FIELDS: Fields = enum_set_union!(fields::IMPACT, OBSERVED);
    const UNLISTED_FIELDS: Fields = SCENARIO;
    #[rustfmt::skip]
    const MAIN_OPTIONS: &[&str] = &[
        "ma", "va", "mb", "vb", "va_after", "vb_after", "normal", "restitution", "tolerance", "expect_count", "like", "only_wrong", "json",
    ];
    const REQUIRED_FIELDS: Fields = enum_set!(Field::Restitution);
    const READS_NON_FINITE: bool = true;
    const TAKES_UNCERTAINTY: bool = false;
    const OWN_FLAGS: Fields = enum_set!(Field::Gravity);

    fn side_files(&self) -> SideFiles {
        SideFiles { scenarios: self.scenarios.clone(), earlier_results: self.baseline.clone() }
    }

    fn remember(&mut self, row: &Record) -> Result<(), InputError> {
        self.earlier.add(row)
    }

    fn preparation(&self) -> Option<impl Fn(&mut Record)> {
        let is_needed = self.like.is_some() || self.step.is_some() || self.gravity.is_some();
        is_needed.then_some(|record: &mut Record| self.prepare(record))
    }

    fn asked_results(&self) -> &'static [&'static str] {
        // The output of either option is likely to be a later run's baseline.
        match self.baseline {
            Some(_) => &["baseline", DEVIATIONS[0], DEVIATIONS[1]],
            None if self.only_wrong => &DEVIATIONS,
            None => &[],
        }
    }

    fn run(&self, scenario: &Scenario<'_>, mut emit: impl Emit<Judgement>) -> Result<(), Stop> {
        let mut judgement = Judgement::new(scenario, &self.rules())?;
        judgement.is_written = !self.only_wrong || judgement.verdict != Verdict::Ok;
        if self.baseline.is_some() {
            let errors = (judgement.verdict == Verdict::Wrong)
                .then_some([judgement.motion, judgement.position]);
            judgement.status = self.earlier.status(scenario.record, errors)?;
        }
        emit(scenario, &judgement)
    }

    fn required_rows(&self) -> Option<u64> {
        self.expect_count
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

    fn is_written(&self) -> bool {
        self.is_written
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
