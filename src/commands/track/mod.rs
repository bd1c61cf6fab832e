//! `track`: finds the impacts in positions over time, and measures each.
//!
//! The velocities around each impact, with their errors, become a scenario like any other.

mod columns;
mod plot;
mod recording;
mod scenario;
mod series;
mod summary;
mod text;
pub mod words;

use collide::{Normal, Vector};
use enumset::enum_set;

use super::pair;
use crate::{
    analysis::{
        SIDES, Warning, Warnings,
        tracking::{
            curve::CurveKind,
            impacts::ImpactKind,
            jump::FitOptions,
            measured::{Measured, Sighting, Unmeasured},
            normal::NormalFrom,
        },
    },
    command::{Command, Emit, Series, Spec, Stop, Summary},
    output::{Column, Columns, Page, Printer, Report},
    record::{Field, IMPACT_KINDS, Key, Leniency, NORMAL_SOURCES, Record, RecordKind, Scenario},
    value::{Decimal, InputError},
};
use series::{Runs, TrackSettings};
use summary::Means;

#[derive(clap::Args)]
#[command(next_help_heading = "Fitting")]
pub struct Track {
    /// Frames a second, for a column frame in place of t, or for one row a frame
    #[arg(long, value_name = "RATE", value_parser = rate)]
    fps: Option<f64>,
    /// Measure the impacts near these times, and no others
    #[arg(long, value_name = "TIME,...", value_parser = time, value_delimiter = ',', allow_hyphen_values = true)]
    at: Vec<f64>,

    /// The motion between impacts [default: a parabola that drag may bend]
    #[arg(long, value_name = "CURVE", ignore_case = true)]
    fit: Option<CurveName>,
    /// The longest time that is fitted on each side of an impact [default: as far as that curve holds]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    window: Option<f64>,
    /// Contact normal from A to B, for a wall or a slope [default: from gravity, the centres or the impulse]
    #[arg(short, long, value_name = "VECTOR", value_parser = normal, allow_hyphen_values = true)]
    normal: Option<Vector>,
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

fn time(text: &str) -> Result<f64, String> {
    let parsed = Key::from(Field::Time)
        .value_type()
        .exact(text, Decimal::Point)
        .map_err(|error| error.describe(true))?;
    parsed
        .value
        .as_number()
        .filter(|time| time.is_finite())
        .ok_or_else(|| "it must be a time".into())
}

fn normal(text: &str) -> Result<Vector, String> {
    let read = || -> Result<Vector, InputError> {
        let key = Key::from(Field::Normal);
        let mut record = Record::default();
        record.set(&key, key.value_type().exact(text, Decimal::Point)?)?;
        let vector = Scenario::new(&mut record, Leniency::default())?.vector(key)?;
        Ok(Normal::new(vector.unwrap_or_default())?.get())
    };
    read().map_err(|error| error.describe(true))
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
    takes_questions: false,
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
        "ma", "mb", "fps", "at", "normal", "columns", "map", "plot", "to", "fields", "format",
    ],

    ..Spec::of::<Track, Measured>()
};

impl Command for Track {
    fn series(&self) -> Option<Box<dyn Series>> {
        let curve = self.fit.map(|name| match name {
            CurveName::Line => CurveKind::Line,
            CurveName::Parabola => CurveKind::Parabola,
        });
        let fit = FitOptions { curve, window: self.window };
        Some(Box::new(Runs::new(TrackSettings {
            fit,
            rate: self.fps,
            normal: self.normal,
            times: self.at.clone(),
        })))
    }

    fn summary(&self) -> Option<Box<dyn Summary>> {
        Some(Box::<Means>::default())
    }

    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        let setup = pair::read::impact(scenario)?;
        let mut after = [Vector::zeros(); 2];
        for side in SIDES {
            after[side] = scenario.vector(Field::VelocityAfter.of(side))?.unwrap_or_default();
        }
        let record = scenario.record;
        let sighting = Sighting {
            time: scenario.number(Field::Time).unwrap_or_default(),
            after,
            normal_from: record
                .choice(Field::NormalFrom, &NORMAL_SOURCES)
                .unwrap_or(NormalFrom::Impulse),
            kind: record.choice(Field::ImpactKind, &IMPACT_KINDS).unwrap_or(ImpactKind::Collision),
        };
        match Measured::new(&setup, sighting) {
            Ok(measured) => emit(scenario, &measured),
            Err(Unmeasured::Physics(error)) => Err(error.into()),
            Err(Unmeasured::NoMassRatio) => Err("the two velocities do not change in opposite directions, so they show no ratio of masses; give `ma` and `mb`".into()),
        }
    }
}

impl Columns for Measured {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
}

impl Report for Measured {
    fn warnings(&self) -> Warnings {
        Measured::warnings(self)
    }

    fn excess(&self, warning: Warning) -> Option<f64> {
        Measured::excess(self, warning)
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, print, page);
    }
}
