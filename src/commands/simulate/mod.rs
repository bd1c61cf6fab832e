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

use std::rc::Rc;

use enumset::enum_set;

use self::{
    lists::{BodyRow, Endings, EventRow},
    result::SceneResult,
    setup::NamedScene,
    table::BallTable,
};
use crate::{
    command::{Command, Emit, Gauge, Needs, Picture, Series, Spec, Stop, Summary},
    output::{Columns, Printer},
    record::{Field, RecordKind, Scenario},
    value::InputError,
};

/// `R` is the kind of row that the options ask for.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Simulate {
    /// Write one row for each collision, as it happens
    #[arg(long)]
    events: bool,
    /// Write one row for each body at the end
    #[arg(long = "final", conflicts_with = "events")]
    final_state: bool,
    #[arg(skip)]
    gauge: Gauge,
}

pub const SPEC: Spec = Spec { variants: &[("--events", &EVENTS), ("--final", &FINAL)], ..SCENE };
const EVENTS: Spec = Spec { is_listed: true, results: EventRow::all_specs, ..SCENE };
const FINAL: Spec = Spec { is_listed: true, results: BodyRow::all_specs, ..SCENE };

const SCENE: Spec = Spec {
    name: "simulate",
    about: "Follow balls and walls through successive collisions, with no time step",
    examples: &[
        "collide simulate --ball 'm=2 v=9' --ball 'm=1' --wall 'p=10 n=-1 e=0.4' -e 2/3",
        "collide simulate --ball 'm=58g p=2m' --wall 'floor p=0 n=1' -e 0.75 --gravity -9.81",
        "collide simulate --ball 'm=1 p=1,1 v=3,2 r=0.1' --box 4,3 -e 0.9 --until 5 --events",
        "collide simulate balls.csv --box 4,3 -e 1 --until 10 --animate balls.svg",
    ],
    fields: enum_set!(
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
    ),
    takes_uncertainty: false,
    row_kind: RecordKind::Body,
    steps: Some("collisions"),
    main_options: &[
        "bodies",
        "walls",
        "box",
        "gravity",
        "until",
        "restitution",
        "friction",
        "events",
        "final_state",
        "plot",
        "animate",
        "format",
    ],
    option_help: &[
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
    ],
    prefers_text: true,
    pictures: &[Picture::Plot, Picture::Animation],
    ..Spec::of::<Simulate, SceneResult>()
};

impl Command for Simulate {
    fn series(&self) -> Option<Box<dyn Series>> {
        Some(Box::<BallTable>::default())
    }

    fn needs(&self) -> Needs {
        Needs { gauge: self.gauge.clone(), ..Needs::default() }
    }

    fn summary(&self) -> Option<Box<dyn Summary>> {
        if self.events || self.final_state { Some(Box::<Endings>::default()) } else { None }
    }

    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        let setup = Rc::new(NamedScene::new(scenario)?);
        if self.events {
            EventRow::make(setup, &self.gauge, |row| emit(scenario, row))
        } else if self.final_state {
            BodyRow::make(setup, &self.gauge, |row| emit(scenario, row))
        } else {
            SceneResult::make(setup, &self.gauge, |row| emit(scenario, row))
        }
    }

    fn draw(
        &self,
        scenario: &Scenario<'_>,
        print: &Printer<'_>,
        picture: Picture,
    ) -> Result<String, InputError> {
        let setup = NamedScene::new(scenario)?;
        match picture {
            Picture::Plot => plot::draw(&setup, print),
            Picture::Animation => animation::draw(&setup, print),
        }
    }
}
