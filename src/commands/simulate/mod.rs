//! `simulate`: successive collisions of balls and walls.
//!
//! A scenario is [`setup`] as a scene and [`run`]. Its rows are the one [`result`], or a list of its
//! events or its bodies. A picture runs it once more, to record its [`trajectories`].

mod animation;
mod errors;
mod lists;
mod order;
mod plot;
mod result;
mod run;
mod scene_view;
mod setup;
mod table;
mod text;
mod totals;
mod trajectories;

use std::{marker::PhantomData, rc::Rc};

use enumset::enum_set;

pub use self::{
    lists::{BodyRow, EventRow},
    result::SceneResult,
};
use self::{run::SceneRows, setup::Setup, table::BallTable};
use crate::{
    command::{Command, Draw, Emit, Gauge, NewSeries, Picture, Stop},
    record::{Field, Fields, RecordKind, Scenario},
};

/// `R` is the kind of row that the options ask for.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Simulate<R> {
    /// Write one row for each collision, as it happens
    #[arg(long)]
    events: bool,
    /// Write one row for each body at the end
    #[arg(long = "final", conflicts_with = "events")]
    final_state: bool,
    #[arg(skip)]
    gauge: Option<Gauge>,
    #[arg(skip)]
    rows: PhantomData<fn() -> R>,
}

impl<R: SceneRows> Command for Simulate<R> {
    type Report = R;
    type Summary = R::Summary;

    const NAME: &str = "simulate";
    const ABOUT: &str = "Follow balls and walls through successive collisions, with no time step";
    const EXAMPLES: &[&str] = &[
        "collide simulate --ball 'm=2 v=9' --ball 'm=1' --wall 'p=10 n=-1 e=0.4' -e 2/3",
        "collide simulate --ball 'm=58g p=2m' --wall 'floor p=0 n=1' -e 0.75 --gravity -9.81",
        "collide simulate --ball 'm=1 p=1,1 v=3,2 r=0.1' --box 4,3 -e 0.9 --until 5 --events",
        "collide simulate balls.csv --box 4,3 -e 1 --until 10 --animate balls.svg",
    ];
    const FIELDS: Fields = enum_set!(
        Field::Id
            | Field::Bodies
            | Field::Walls
            | Field::Pairs
            | Field::Box
            | Field::Restitution
            | Field::Friction
            | Field::Acceleration
            | Field::Until
            | Field::MaxCollisions
            | Field::Spacing
    );
    const TAKES_UNCERTAINTY: bool = false;
    const ROW_KIND: RecordKind = RecordKind::Body;
    const STEPS: Option<&str> = Some("collisions");
    #[rustfmt::skip]
    const MAIN_OPTIONS: &[&str] = &[
        "bodies", "walls", "box", "gravity", "until", "restitution", "friction", "events", "final_state", "plot", "animate", "format",
    ];
    const DRAW: Option<Draw> = Some(|scenario, print, picture| {
        let setup = Setup::new(scenario)?;
        match picture {
            Picture::Plot => plot::draw(&setup, print),
            Picture::Animation => animation::draw(&setup, print),
        }
    });
    const OPTION_HELP: &[(&str, &str)] = &[
        (
            "files",
            "Scenes as JSON; or one scene as a table with a row for each body, and columns such as name, mass, \
         x, y, vx, vy and radius. Reads standard input if FILE is -, or if no file or --ball is given",
        ),
        ("restitution", "Restitution wherever a wall or a pair has none of its own [default: 1]"),
        ("friction", "Coulomb friction wherever a wall or a pair has none of its own [default: 0]"),
        ("sweep", "Vary a number, such as restitution or B.mass, over START:STOP:STEP or A,B,C"),
        (
            "plot",
            "Draw the positions over time in 1D, and otherwise the paths; or a chart of the sweep",
        ),
    ];
    const PREFERS_TEXT: bool = true;

    fn series(&self) -> Option<NewSeries> {
        Some(Box::new(|| Box::new(BallTable::default())))
    }

    fn watch(&mut self, gauge: Gauge) {
        self.gauge = Some(gauge);
    }

    fn run(&self, scenario: &Scenario<'_>, mut emit: impl Emit<R>) -> Result<(), Stop> {
        R::make(Rc::new(Setup::new(scenario)?), self.gauge.as_ref(), |row| emit(scenario, row))
    }
}
