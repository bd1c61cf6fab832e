//! `check`: verifies an engine's result, and diagnoses it if it is wrong.

mod baseline;
pub mod checked;
mod claims;
mod columns;
pub mod mistakes;
pub mod options;
pub mod read;
mod summary;
mod text;
pub mod words;

use std::path::PathBuf;

use collide::length;
use enumset::{enum_set, enum_set_difference, enum_set_union};

use self::{
    baseline::Baseline,
    checked::{Checked, NO_RESPONSE},
    options::{parse_gravity, parse_step, parse_tolerance},
    summary::Verdicts,
};
use super::pair::{self, engine::Engine, fields};
use crate::{
    analysis::{
        Side, Warnings,
        audit::{
            detection,
            error::AuditError,
            judgement::{Judgement, Verdict},
            mistake::{Mistake, Mistakes},
            rules::{DEFAULT_TOLERANCE, Gravity, Rules, Tolerance},
        },
    },
    command::{Command, Emit, Needs, Spec, Stop, Summary},
    output::{Column, Columns, Page, Printer, Report},
    record::{DefaultUnits, Field, Fields, KeySet, OBSERVED, RESULTS, Record, SCENARIO, Scenario},
    value::{DISTANCES, InputError, Parsed, Quantity, Value},
};

/// Box2D rounds each polygon by 0.01, and its later versions keep points that are up to 0.02 apart.
const BOX2D_SKIN: f64 = 0.02;

/// The fields that its help leaves out, as no engine has them.
const NOT_OF_ENGINES: Fields = enum_set!(
    Field::Pivot
        | Field::BrakingSkid
        | Field::Drag
        | Field::BodyDrag
        | Field::Duration
        | Field::StoppingDistance
);
const MAIN_RESULTS: Fields = enum_set!(Field::Impulse | Field::ClosingSpeed | Field::ImpactTime);
const LISTED: Fields = enum_set_union!(fields::IMPACT, OBSERVED, MAIN_RESULTS);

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
    step: Option<Parsed<f64>>,
    /// The gravity in that step, such as 0,-9.81
    #[arg(long, value_name = "VECTOR", value_parser = parse_gravity, allow_hyphen_values = true)]
    gravity: Option<Parsed<Gravity>>,
    #[arg(skip)]
    earlier: Baseline,
}

impl Check {
    fn rules(&self) -> Rules {
        use Mistake::{BounceAfterFriction, InexactFriction, SinglePassFriction};
        let chosen = match self.like {
            Some(Engine::Box2d | Engine::Rapier) => {
                SinglePassFriction | BounceAfterFriction | InexactFriction
            }
            Some(Engine::Jolt | Engine::Bullet | Engine::Pybullet) => InexactFriction.into(),
            Some(Engine::MatterJs) => Mistake::UnsettledContact.into(),
            _ => Mistakes::empty(),
        };
        Rules {
            tolerance: self.tolerance,
            allowed: self.allow.iter().copied().collect::<Mistakes>() | chosen,
            step: self.step.as_ref().map(|step| step.value),
            gravity: self.gravity.as_ref().map(|gravity| gravity.value),
            skin: if matches!(self.like, Some(Engine::Planck | Engine::Box2d)) {
                BOX2D_SKIN
            } else {
                0.0
            },
        }
    }

    fn judge(&self, scenario: &Scenario<'_>) -> Result<Checked, InputError> {
        let rules = self.rules();
        let describe = |error: AuditError| read::describe(error, scenario);
        let mut setup = pair::read::impact(scenario)?;
        let mut reported = read::reported(scenario, &setup)?;
        let time = claims::impact_time(scenario);
        let margins = read::margins(scenario, &rules);
        let mut claims =
            detection::claims(&setup, time, &margins).map_err(|error| describe(error.into()))?;
        if scenario.has(Field::ImpactTime) && claims.is_empty() {
            return Err(claims::cannot_check(Field::ImpactTime.into()));
        }
        let has_results = claims::keys(scenario).next().is_some();
        reported.has_claims = has_results || !claims.is_empty();
        // That contact is a later one, and does not go with the positions.
        if claims.iter().any(|claim| claim.name == "impact_time" && claim.right.x > 0.0) {
            setup.forget_contact();
        }
        let is_detection = !claims.is_empty() && !has_results && !reported.has_motion();
        let lacks_response = is_detection && time.is_none() && setup.contact.restitution.is_some();
        if lacks_response && setup.contact.penetration == Some(fields::TOUCHING_DEPTH) {
            let is_right = claims.iter().all(|claim| claim.error <= rules.tolerance.fraction());
            if is_right {
                return Err(scenario.missing(Field::VelocityAfter.of(Side::A), NO_RESPONSE));
            }
        }
        let has_response = !(is_detection && detection::complete(&mut setup));

        let rounding = || read::rounding(scenario, self.tolerance);
        let mut judgement =
            Judgement::new(&setup, &reported, &rules, &rounding).map_err(describe)?;
        if judgement.observed.is_finite() {
            claims.extend(claims::of_response(scenario, &judgement)?);
            judgement.add_claims(claims);
        }
        let is_written = !self.only_wrong || judgement.verdict != Verdict::Ok;
        Ok(Checked { judgement, status: None, is_written, lacks_response, has_response })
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
    fields: enum_set_difference!(LISTED, NOT_OF_ENGINES),
    unlisted_fields: enum_set_union!(SCENARIO, RESULTS),
    option_help: &[("sweep", ""), ("plot", ""), ("y_down", "")],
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
    idle_fields,
    reads_non_finite: true,
    takes_uncertainty: false,
    takes_questions: false,
    own_flags: enum_set!(Field::Gravity),

    ..Spec::of::<Check, Checked>()
};

fn idle_fields(given: &KeySet, _: &Record) -> Fields {
    let mut idle = Fields::empty();
    let positions = Field::PositionAfter | Field::Correction | Field::PenetrationAfter;
    if given.fields().is_disjoint(positions | Field::CorrectionMethod) {
        idle |= Field::Slop | Field::Split | Field::CorrectionFactor;
    }
    idle | fields::idle(given)
}

impl Command for Check {
    fn needs(&self) -> Needs {
        Needs {
            must_finish: true,
            counts_zeros: self.tolerance == Tolerance::Printed,
            scenarios: self.scenarios.clone(),
            earlier_results: self.baseline.clone(),
            prepares: self.like.is_some() || self.step.is_some() || self.gravity.is_some(),
            results: Vec::from_iter(self.baseline.as_ref().map(|_| "baseline")),
            required_rows: self.expect_count,
            ..Needs::default()
        }
    }

    fn remember(&mut self, row: &Record) -> Result<(), InputError> {
        self.earlier.add(row)
    }

    fn prepare(&self, record: &mut Record) {
        if let Some(engine) = self.like {
            engine.set_contact_defaults(record);
        }
        if let Some(step) = &self.step
            && fields::has_surfaces(&record.given())
        {
            record.set_default(Field::Within, Value::Number(step.value));
        }
        // A speed that is given as a height or a skid depends on gravity too.
        if let Some(gravity) = &self.gravity
            && !record.parts_given().is_disjoint(DISTANCES)
        {
            record.replace(
                Field::Gravity.into(),
                Value::Number(length(&gravity.value.vector)).into(),
            );
        }
    }

    fn apply_units(&mut self, units: &DefaultUnits) {
        if let Some(step) = &mut self.step {
            units.apply(step, Quantity::Time);
        }
        if let Some(gravity) = &mut self.gravity {
            let mut factor = Parsed { value: 1.0, notation: gravity.notation };
            units.apply(&mut factor, Quantity::Acceleration);
            gravity.value.vector *= factor.value;
        }
    }

    fn summary(&self) -> Option<Box<dyn Summary>> {
        Some(Box::<Verdicts>::default())
    }

    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        let mut checked = self.judge(scenario)?;
        if self.baseline.is_some() {
            checked.status = self.earlier.status(scenario.record, &checked.judgement)?;
        }
        emit(scenario, &checked)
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
