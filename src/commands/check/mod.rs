//! `check`: verifies an engine's result, and diagnoses it if it is wrong.

mod baseline;
pub mod checked;
mod columns;
pub mod mistakes;
pub mod options;
pub mod read;
mod summary;
mod text;
pub mod words;

use std::path::PathBuf;

use collide::length;
use enumset::{enum_set, enum_set_union};

use self::{
    baseline::{Baseline, DEVIATIONS},
    checked::Checked,
    options::{parse_gravity, parse_step, parse_tolerance},
    summary::Verdicts,
};
use super::pair::{self, engine::Engine, fields};
use crate::{
    analysis::{
        Warnings,
        audit::{
            judgement::{Judgement, Verdict},
            mistake::{Mistake, Mistakes},
            rules::{DEFAULT_TOLERANCE, Gravity, Rules, Tolerance},
        },
    },
    command::{Command, Emit, Needs, Spec, Stop, Summary},
    output::{Column, Columns, Page, Printer, Report},
    record::{Field, OBSERVED, Record, SCENARIO, Scenario},
    value::{DISTANCES, InputError, Value},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Checking")]
pub struct Check {
    /// Largest error that passes, relative to the scenario's speeds; or printed, to allow for the digits that the numbers are written with
    #[arg(long, value_name = "FRACTION", default_value_t = DEFAULT_TOLERANCE, value_parser = parse_tolerance, allow_hyphen_values = true)]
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
    #[arg(long, value_name = "VECTOR", value_parser = parse_gravity, allow_hyphen_values = true)]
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

    fn add_defaults(&self, record: &mut Record) {
        if let Some(engine) = self.like {
            engine.set_contact_defaults(record);
        }
        if let Some(step) = self.step
            && fields::has_surfaces(&record.given())
        {
            record.set_default(Field::Within, Value::Number(step));
        }
        // A speed that is given as a height or a skid depends on gravity too.
        if let Some(gravity) = self.gravity
            && !record.parts_given().is_disjoint(DISTANCES)
        {
            record.replace(Field::Gravity.into(), Value::Number(length(&gravity.vector)).into());
        }
    }
}

pub const SPEC: Spec = Spec {
    name: "check",
    about: "Check a physics engine's results, and name the mistake if they are wrong",
    examples: &[
        "collide generate --count 1000 | ./my_engine | collide check --expect-count 1000",
        "collide check results.jsonl --like rapier --step 1/60 --gravity 0,-9.81 --baseline known.jsonl",
        "collide check --ma 2 --va 5 --mb 3 --vb -2 -e 0.8 --va-after 12.56 --vb-after -7.04",
    ],
    fields: enum_set_union!(fields::IMPACT, OBSERVED),
    unlisted_fields: SCENARIO,
    main_options: &[
        "ma",
        "va",
        "mb",
        "vb",
        "va_after",
        "vb_after",
        "normal",
        "restitution",
        "tolerance",
        "expect_count",
        "like",
        "only_wrong",
        "json",
    ],
    required_fields: enum_set!(Field::Restitution),
    reads_non_finite: true,
    takes_uncertainty: false,
    own_flags: enum_set!(Field::Gravity),

    ..Spec::of::<Check, Checked>()
};

impl Command for Check {
    fn needs(&self) -> Needs {
        // The output of either option is likely to be a later run's baseline.
        let results: &[&str] = match self.baseline {
            Some(_) => &["baseline", DEVIATIONS[0], DEVIATIONS[1]],
            None if self.only_wrong => &DEVIATIONS,
            None => &[],
        };
        Needs {
            scenarios: self.scenarios.clone(),
            earlier_results: self.baseline.clone(),
            prepares: self.like.is_some() || self.step.is_some() || self.gravity.is_some(),
            results: results.to_vec(),
            required_rows: self.expect_count,
            ..Needs::default()
        }
    }

    fn remember(&mut self, row: &Record) -> Result<(), InputError> {
        self.earlier.add(row)
    }

    fn prepare(&self, record: &mut Record) {
        self.add_defaults(record);
    }

    fn summary(&self) -> Option<Box<dyn Summary>> {
        Some(Box::<Verdicts>::default())
    }

    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        let setup = pair::read::impact(scenario)?;
        let reported = read::reported(scenario)?;
        let rounding = || read::rounding(scenario, self.tolerance);
        let judgement = Judgement::new(&setup, &reported, &self.rules(), &rounding)
            .map_err(|error| read::describe(error, scenario))?;
        let mut status = None;
        if self.baseline.is_some() {
            let is_wrong = judgement.verdict == Verdict::Wrong;
            let errors = is_wrong.then_some([judgement.motion, judgement.position]);
            status = self.earlier.status(scenario.record, errors)?;
        }
        let is_written = !self.only_wrong || judgement.verdict != Verdict::Ok;
        emit(scenario, &Checked { judgement, status, is_written })
    }
}

impl Columns for Checked {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
}

impl Report for Checked {
    fn warnings(&self) -> Warnings {
        self.judgement.expected.warnings
    }

    fn is_written(&self) -> bool {
        self.is_written
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
