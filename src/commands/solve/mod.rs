//! `solve`: finds the unknown values of an impact from the known ones.

mod columns;
mod derived;
pub mod errors;
mod explain;
pub mod givens;
pub mod read;
mod shared;
mod sketch;
mod solved;
mod text;

use std::boxed::Box;

use enumset::{enum_set, enum_set_union};

use self::solved::Solved;
use crate::{
    analysis::{Input, Warning, Warnings, setup},
    command::{Command, Emit, Needs, Picture, Pool, Spec, Stop},
    output::{Column, Columns, Page, Printer, Report, Steps},
    present::drawing,
    record::{
        CORRECTION_METHODS, FIGURES, Field::*, Fields, GEOMETRY, KeySet, Record, SCENARIO, SLOWING,
        STAND_INS, Scenario, TOTALS,
    },
    value::InputError,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Many trials")]
pub struct Solve {
    /// Fit these unknowns to all the rows at once, as in restitution,friction
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = shared::input)]
    shared: Vec<Input>,
}

pub const SPEC: Spec = Spec { variants: &[("--shared", &SHARED)], ..EACH_ROW };

const SHARED: Spec = Spec { results: shared::Common::all_specs, prefers_text: true, ..EACH_ROW };

const EACH_ROW: Spec = Spec {
    name: "solve",
    about: "Find unknown masses, velocities or restitution from the values that are known",
    examples: &[
        "collide solve --ma 2 --va 4 --vb 0 --va-after 1 -e 1",
        "collide solve --ma 1t --va-angle 0 --mb 2t --vb-angle 90 --va-after 8@60 --stick",
        "collide solve --ma 5g --mb 1kg --vb 0 --stick --va-after-height 5cm",
        "collide solve --va 8,-4 --mb inf -n 0,-1 -e 0.5 --va-after-x 6.8 --friction '?'",
        "collide solve --ma 1t --va 20@E --mb 2t --vb 10@N --stick --fields delta_va,delta_vb,pdof_a,pdof_b",
        "collide solve lab.csv",
        "collide solve trials.csv --shared restitution,friction",
    ],
    fields: enum_set_union!(OWN_FIELDS, STAND_INS, SLOWING, TOTALS, FIGURES, GEOMETRY),
    main_options: &[
        "ma",
        "va",
        "mb",
        "vb",
        "va_after",
        "vb_after",
        "normal",
        "restitution",
        "stick",
        "friction",
        "shared",
        "explain",
        "to",
        "fields",
        "json",
    ],
    option_help: &[
        ("va", "Velocity of A; for a fall, --va-height 2m"),
        ("va_after", "Velocity of A afterwards; for a rise, --va-after-height 1.2m"),
        (
            "friction",
            "Coulomb friction coefficient [default: 0]; ? finds a value that has a default",
        ),
    ],
    unlisted_fields: SCENARIO,
    idle_fields,
    completes_scenario: true,
    explains: true,
    pictures: &[Picture::Plot],
    ..Spec::of::<Solve, Solved>()
};

impl Command for Solve {
    fn needs(&self) -> Needs {
        Needs {
            prepares: !self.shared.is_empty(),
            takes_many_rows: !self.shared.is_empty(),
            results: shared::results(&self.shared),
            ..Needs::default()
        }
    }

    fn prepare(&self, record: &mut Record) {
        shared::mark(&self.shared, record);
    }

    fn pool(&self) -> Option<Box<dyn Pool>> {
        if self.shared.is_empty() {
            None
        } else {
            Some(Box::new(shared::Trials::new(&self.shared)))
        }
    }
    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        let solved = Solved::new(scenario)?;
        if solved.found.is_empty() {
            return emit(scenario, &solved);
        }
        emit(&Scenario { record: &completed(scenario, &solved), ..*scenario }, &solved)
    }

    fn draw(
        &self,
        scenario: &Scenario<'_>,
        print: &Printer<'_>,
        _: Picture,
    ) -> Result<String, InputError> {
        let solved = Solved::new(scenario)?;
        let scenario = &Scenario { record: &completed(scenario, &solved), ..*scenario };
        let sketch = sketch::of(&solved, scenario, print)?;
        Ok(drawing::impact::draw(&sketch, scenario.title().as_deref(), print))
    }
}

/// The record with the values that were found, for the output to show.
fn completed(scenario: &Scenario<'_>, solved: &Solved) -> Record {
    let mut record = scenario.record.clone();
    for (key, value) in &solved.found {
        record.replace(*key, value.clone().into());
    }
    record
}

fn idle_fields(given: &KeySet, flags: &Record) -> Fields {
    let unless =
        |has_effect: bool, fields: Fields| if has_effect { Fields::empty() } else { fields };
    let may_turn = !given.fields().is_disjoint(Inertia | Spin | Shape | Weld | Pivot);
    // Of the corrections, only Baumgarte's changes a velocity.
    let corrects = given.has(CorrectionMethod)
        && flags
            .choice(CorrectionMethod, &CORRECTION_METHODS)
            .is_none_or(|method| method == setup::CorrectionMethod::Baumgarte);
    let is_rough =
        may_turn || corrects || !given.fields().is_disjoint(Friction | RestitutionThreshold);
    let has_centres = given.both_have(Position);
    unless(given.fields().contains(Shape), Within.into())
        | Split
        | unless(corrects, CorrectionMethod | CorrectionFactor | Slop)
        | unless(may_turn || corrects, Penetration.into())
        | unless(is_rough, Law | Dt | At)
        | unless(may_turn, Contact | Contacts)
        | unless(may_turn || has_centres, Position | Radius)
        | unless(given.has(Normal), NormalDirection.into())
}

const OWN_FIELDS: Fields = enum_set!(
    Id | Mass
        | Velocity
        | Position
        | Radius
        | Inertia
        | Spin
        | VelocityAfter
        | SpinAfter
        | Normal
        | NormalDirection
        | Contact
        | Restitution
        | RestitutionThreshold
        | Stick
        | Friction
        | TangentialRestitution
        | Pivot
        | BrakingSkid
        | Law
        | Duration
        | StoppingDistance
);

impl Columns for Solved {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
}

impl Report for Solved {
    fn explain(&self, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
        explain::explain(self, scenario, steps);
    }

    fn warnings(&self) -> Warnings {
        self.solution.warnings
    }

    fn omissions(&self, is_written: &dyn Fn(&str) -> bool) -> Warnings {
        Warning::SeveralAnswers.when(!self.alternatives.is_empty() && !is_written("alternatives"))
    }

    fn excess(&self, warning: Warning) -> Option<f64> {
        self.solution.excess(warning)
    }

    fn text(&self, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, scenario, print, page);
    }
}
