//! `track`: finds the impacts in positions over time, and measures each.
//!
//! The velocities around each impact, with their errors, become a scenario like any other.

mod columns;
mod deviations;
mod plot;
mod recording;
mod series;
mod text;
pub mod words;

use collide::Vector;
use enumset::enum_set;

use self::series::Samples;
use super::{pair, solve};
use crate::{
    analysis::{
        SIDES, Warning, Warnings,
        tracking::{
            analysis::FitOptions,
            fit::Curve,
            measured::{Measured, Unmeasured},
        },
    },
    command::{Command, Emit, Needs, Series, Spec, Stop},
    output::{Column, Columns, Page, Printer, Report},
    record::{Field, Key, Record, RecordKind, Scenario},
    value::{Decimal, Parsed},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Fitting")]
pub struct Track {
    /// Frames a second, for a column frame in place of t
    #[arg(long, value_name = "RATE", value_parser = rate)]
    fps: Option<f64>,
    /// The motion between impacts [default: a line for two bodies that keep their speeds, otherwise
    /// a parabola]
    #[arg(long, value_name = "CURVE", ignore_case = true)]
    fit: Option<CurveName>,
    /// The longest time that is fitted on each side of an impact [default: all of the free motion]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    window: Option<f64>,
    /// Contact normal from A to B, for a contact with friction [default: along the change of the
    /// relative velocity]
    #[arg(short, long, value_name = "VECTOR", value_parser = normal, allow_hyphen_values = true)]
    normal: Option<Parsed>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CurveName {
    Line,
    Parabola,
}

fn positive(field: Field, text: &str) -> Result<f64, String> {
    Key::from(field).parse_positive(text).map_err(|error| error.describe(true))
}

fn rate(text: &str) -> Result<f64, String> {
    positive(Field::Frame, text.trim_end_matches("fps").trim_end_matches("Hz"))
}

fn duration(text: &str) -> Result<f64, String> {
    positive(Field::Time, text)
}

fn normal(text: &str) -> Result<Parsed, String> {
    Key::from(Field::Normal)
        .value_type()
        .exact(text, Decimal::Point)
        .map_err(|error| error.describe(true))
}

pub const SPEC: Spec = Spec {
    name: "track",
    about: "Find the impacts in positions over time, and measure each with its error",
    examples: &[
        "collide track run.csv --ma 250g --mb 500g",
        "collide track ball.csv --columns 'frame,,pa (cm)' --fps 240 --plot ball.svg",
        "collide track export.csv --map 't=Time,pa=Position 1,pb=Position 2' --window 0.5",
    ],
    fields: enum_set!(Field::Id | Field::Time | Field::Frame | Field::Position | Field::Mass),
    own_flags: enum_set!(Field::Time | Field::Frame | Field::Position),
    option_help: &[
        (
            "files",
            "Positions over time, as CSV, TSV, .xlsx, .ods or JSON: t (or frame), pa, and pb unless B \
         is a fixed wall; or parts such as pa_x and y2. Reads standard input if FILE is - or absent",
        ),
        ("plot", "Draw the samples, the fits and the impacts"),
    ],
    prefers_text: true,
    object_kind: RecordKind::Sample,
    row_kind: RecordKind::Sample,
    main_options: &[
        "ma", "mb", "fps", "fit", "window", "columns", "map", "plot", "to", "fields", "format",
    ],

    ..Spec::of::<Track, Measured>()
};

impl Command for Track {
    fn series(&self) -> Option<Box<dyn Series>> {
        let curve = self.fit.map(|name| match name {
            CurveName::Line => Curve::Line,
            CurveName::Parabola => Curve::Parabola,
        });
        Some(Box::new(Samples::new(FitOptions { curve, window: self.window }, self.fps)))
    }

    fn needs(&self) -> Needs {
        Needs { prepares: self.normal.is_some(), ..Needs::default() }
    }

    fn prepare(&self, record: &mut Record) {
        if let Some(normal) = &self.normal {
            record.set_default(Field::Normal, normal.clone());
        }
    }

    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        let setup = pair::read::impact(scenario)?;
        let mut after = [Vector::zeros(); 2];
        for side in SIDES {
            after[side] = scenario.vector(Field::VelocityAfter.of(side))?.unwrap_or_default();
        }
        let time = scenario.number(Field::Time).unwrap_or_default();
        match Measured::new(&setup, after, time) {
            Ok(measured) => emit(scenario, &measured),
            Err(Unmeasured::Unsolved(error)) => Err(solve::errors::describe(error, scenario).into()),
            Err(Unmeasured::NoMassRatio) => Err("the two velocities do not change in opposite directions, so they show no ratio of masses; give `ma` and `mb`".into()),
        }
    }
}

impl Columns for Measured {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
}

impl Report for Measured {
    fn warnings(&self) -> Warnings {
        self.solved.warnings
    }

    fn excess(&self, warning: Warning) -> Option<f64> {
        self.solved.excess(warning)
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
