//! `solve`: finds the unknown values of an impact from the known ones.

mod algebra;
mod answer;
mod candidates;
mod columns;
mod eliminate;
mod explain;
mod freedom;
mod knowns;
mod search;
mod sensitivity;
mod solved;
mod state;
mod text;

use enumset::{enum_set, enum_set_union};

use self::solved::Solved;
use super::pair::fields;
use crate::{
    command::{Command, Emit, Stop},
    output::{Column, Page, Printer, Report, Steps},
    record::{Field::*, Fields, Scenario, Warnings},
};

#[derive(clap::Args)]
pub struct Solve;

impl Command for Solve {
    type Report = Solved;
    type Summary = ();

    const NAME: &str = "solve";
    const ABOUT: &str =
        "Find unknown masses, velocities or restitution from the values that are known";
    const EXAMPLES: &[&str] = &[
        "collide solve --ma 2 --va 4 --vb 0 --va-after 1 -e 1",
        "collide solve --ma 1t --va-angle 0 --mb 2t --vb-angle 90 --va-after 8@60 --stick",
        "collide solve lab.csv",
    ];
    const FIELDS: Fields = enum_set!(
        Id | Mass
            | Velocity
            | Position
            | VelocityAfter
            | Normal
            | NormalDirection
            | Restitution
            | Stick
            | InverseMass
            | BodyRestitution
            | RestitutionCombine
    );
    const UNLISTED_FIELDS: Fields = enum_set_union!(fields::COMMON, BodyFriction, FrictionCombine);

    fn run(&self, scenario: &Scenario<'_>, mut emit: impl Emit<Solved>) -> Result<(), Stop> {
        emit(scenario, &Solved::new(scenario)?)
    }
}

impl Report for Solved {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
    const COMPLETES_SCENARIO: bool = true;
    const EXPLAIN: Option<fn(&Self, &mut Steps<'_>)> = Some(explain::explain);

    fn warnings(&self) -> Warnings {
        self.warnings
    }

    fn text(&self, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
