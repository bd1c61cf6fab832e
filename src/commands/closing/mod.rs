//! `closing`: finds the closing speed, the closest approach and the time of first touch.

mod columns;
mod encounter;
mod explain;
mod plot;
mod plot_shapes;
mod surfaces;
mod text;
mod timeline;

use enumset::{enum_set_difference, enum_set_union};

use self::encounter::Encounter;
use crate::{
    command::{Command, Emit, Stop},
    output::{Column, Explain, Page, Plot, Printer, Report},
    record::{Field::*, Fields, SCENARIO, SLOWING, Scenario, Warnings},
};

#[derive(clap::Args)]
pub struct Closing;

impl Command for Closing {
    type Report = Encounter;
    type Summary = ();

    const NAME: &str = "closing";
    const ABOUT: &str = "Find the closing speed, the closest approach and the time of first touch";
    const EXAMPLES: &[&str] = &[
        "collide closing --pa 0,0 --va 0,0 --pb 3,4 --vb -3,-6",
        "collide closing --pa 0,0 --va 4,0 --ra 1 --pb 10,1 --vb 0 --rb 1 --explain",
        "collide closing --shape-a 'rod 2' --pa 0,3 --va 0,-1 --wa 2 --shape-b plane",
    ];
    const FIELDS: Fields = enum_set_union!(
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
    );
    // The bodies' own coefficients would need a rule to combine them, and to no purpose.
    const UNLISTED_FIELDS: Fields = enum_set_difference!(
        SCENARIO,
        BodyRestitution,
        BodyFriction,
        RestitutionCombine,
        FrictionCombine
    );
    const MAIN_OPTIONS: &[&str] = &[
        "va", "pa", "ra", "vb", "pb", "rb", "normal", "at", "explain", "plot", "to", "fields",
        "json",
    ];

    fn run(&self, scenario: &Scenario<'_>, mut emit: impl Emit<Encounter>) -> Result<(), Stop> {
        emit(scenario, &Encounter::new(scenario)?)
    }
}

impl Report for Encounter {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
    const EXPLAIN: Option<Explain<Self>> = Some(explain::explain);
    const PLOT: Option<Plot<Self>> = Some(plot::draw);

    fn warnings(&self) -> Warnings {
        self.warnings
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
