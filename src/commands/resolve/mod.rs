//! `resolve`: finds the impulse and the velocities after a collision.

mod arrangement;
mod columns;
mod explain;
mod explain_impulse;
mod plot;
mod text;

use super::pair::{fields, resolution::Resolution};
use crate::{
    command::{Command, Emit, Stop},
    output::{Column, Page, Plot, Printer, Report, Steps},
    record::{Fields, Scenario, Warnings},
};

#[derive(clap::Args)]
pub struct Resolve;

impl Command for Resolve {
    type Report = Resolution;
    type Summary = ();

    const NAME: &str = "resolve";
    const ABOUT: &str = "Find the impulse and the velocities after two bodies collide";
    const EXAMPLES: &[&str] = &[
        "collide resolve --ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8",
        "collide resolve --ma 3000lb --va 60mph --mb 1500lb --vb -30mph -e 1/3 --to mph",
        "collide resolve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --mu 1",
        "collide resolve --ma 2 --va 5 --mb 3 --vb 0 --sweep restitution=0:1:0.1",
        "collide resolve shots.csv -o results.csv",
    ];
    const FIELDS: Fields = fields::IMPACT;
    const UNLISTED_FIELDS: Fields = fields::COMMON;

    fn run(&self, scenario: &Scenario<'_>, mut emit: impl Emit<Resolution>) -> Result<(), Stop> {
        emit(scenario, &Resolution::new(scenario)?)
    }
}

impl Report for Resolution {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
    const EXPLAIN: Option<fn(&Self, &mut Steps<'_>)> = Some(explain::explain);
    const PLOT: Option<Plot<Self>> = Some(plot::draw);

    fn warnings(&self) -> Warnings {
        self.warnings
    }

    fn text(&self, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
