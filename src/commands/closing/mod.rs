//! `closing`: finds the closing speed, the closest approach and the time of first touch.

mod columns;
mod explain;
mod plot;
mod plot_shapes;
mod text;
mod timeline;

use enumset::{enum_set_difference, enum_set_union};

use super::pair::{errors, fields, read};
use crate::{
    analysis::{Warnings, setup::encounter::Encounter},
    command::{Command, Emit, Picture, Spec, Stop},
    output::{Column, Columns, Page, Printer, Report, Steps},
    record::{Field::*, SCENARIO, SLOWING, Scenario},
    value::InputError,
};

#[derive(clap::Args)]
pub struct Closing;

pub const SPEC: Spec = Spec {
    name: "closing",
    about: "Find the closing speed, the closest approach and the time of first touch",
    examples: &[
        "collide closing --pa 0,0 --va 0,0 --pb 3,4 --vb -3,-6",
        "collide closing --pa 0,0 --va 4,0 --ra 1 --pb 10,1 --vb 0 --rb 1 --explain",
        "collide closing --shape-a 'rod 2' --pa 0,3 --va 0,-1 --wa 2 --shape-b plane",
    ],
    fields: enum_set_union!(
        Id,
        Velocity,
        Position,
        Radius,
        Diameter,
        Spin,
        Shape,
        Angle,
        Orientation,
        Normal,
        NormalDirection,
        At,
        Within,
        SLOWING
    ),
    // The bodies' own coefficients would need a rule to combine them, and to no purpose.
    unlisted_fields: enum_set_difference!(
        SCENARIO,
        BodyRestitution,
        BodyFriction,
        RestitutionCombine,
        FrictionCombine
    ),
    main_options: &[
        "va", "pa", "ra", "vb", "pb", "rb", "normal", "at", "explain", "plot", "to", "fields",
        "json",
    ],
    idle_fields: |given, _| fields::idle(given),
    explains: true,
    pictures: &[Picture::Plot],
    ..Spec::of::<Closing, Encounter>()
};

impl Command for Closing {
    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        emit(scenario, &encounter(scenario)?)
    }

    fn draw(
        &self,
        scenario: &Scenario<'_>,
        print: &Printer<'_>,
        _: Picture,
    ) -> Result<String, InputError> {
        plot::draw(&encounter(scenario)?, scenario, print)
    }
}

fn encounter(scenario: &Scenario<'_>) -> Result<Encounter, InputError> {
    let at = scenario.number(At).unwrap_or(0.0);
    Encounter::new(&read::approach(scenario)?, at)
        .map_err(|error| errors::describe(error, scenario))
}

impl Columns for Encounter {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
}

impl Report for Encounter {
    fn explain(&self, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
        explain::explain(self, scenario, steps);
    }

    fn warnings(&self) -> Warnings {
        self.warnings
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
