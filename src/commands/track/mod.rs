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
    record::{
        DefaultUnits, Field, IMPACT_KINDS, Key, Leniency, NORMAL_SOURCES, Record, RecordKind,
        Scenario,
    },
    value::{Decimal, InputError, Notation, Parsed, Quantity, Value},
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
    at: Vec<Parsed<f64>>,

    /// The motion between impacts [default: a parabola that drag may bend]
    #[arg(long, value_name = "CURVE", ignore_case = true)]
    fit: Option<CurveName>,
    /// The longest time that is fitted on each side of an impact [default: as far as that curve holds]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    window: Option<Parsed<f64>>,
    /// Contact normal from A to B, for a wall or a slope [default: from gravity, the centres or the impulse]
    #[arg(short, long, value_name = "VECTOR", value_parser = normal, allow_hyphen_values = true)]
    normal: Option<Vector>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CurveName {
    Line,
    Parabola,
}

fn positive(field: Field, text: &str) -> Result<Parsed<f64>, String> {
    Key::from(field).parse_positive(text).map_err(|error| error.describe(true))
}

fn rate(text: &str) -> Result<f64, String> {
    Ok(positive(Field::Frame, text.trim_end_matches("fps").trim_end_matches("Hz"))?.value)
}

fn duration(text: &str) -> Result<Parsed<f64>, String> {
    positive(Field::Time, text)
}

fn time(text: &str) -> Result<Parsed<f64>, String> {
    match Key::from(Field::Time).value_type().exact(text, Decimal::Point) {
        Ok(Parsed { value: Value::Number(value), notation }) if value.is_finite() => {
            Ok(Parsed { value, notation })
        }
        Ok(_) => Err("it must be a time".into()),
        Err(error) => Err(error.describe(true)),
    }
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
        let fit = FitOptions { curve, window: self.window.as_ref().map(|window| window.value) };
        Some(Box::new(Runs::new(TrackSettings {
            fit,
            rate: self.fps,
            normal: self.normal,
            times: self.at.iter().map(|time| time.value).collect(),
            has_bare_window: self
                .window
                .as_ref()
                .is_some_and(|window| window.notation.contains(Notation::Bare)),
        })))
    }

    fn apply_units(&mut self, units: &DefaultUnits) {
        for time in self.at.iter_mut().chain(&mut self.window) {
            units.apply(time, Quantity::Time);
        }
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
