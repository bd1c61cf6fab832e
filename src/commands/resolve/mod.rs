//! `resolve`: finds the impulse and the velocities after a collision.

mod text;

use super::pair::{distances, engine::Engine, errors, fields, read, results};
use crate::{
    analysis::{
        Warnings,
        setup::{Setup, resolution::Resolution},
    },
    command::{Command, Emit, Needs, Picture, Spec, Stop},
    output::{Column, Columns, Page, Printer, Report, Steps},
    present::{
        drawing::{self, sketch::Sketch},
        working,
    },
    record::{Field, KeySet, Record, SCENARIO, Scenario},
    value::InputError,
};

#[derive(clap::Args)]
#[command(next_help_heading = "As engines store them")]
pub struct Resolve {
    /// Take an engine's conventions as the defaults
    #[arg(long, value_name = "ENGINE", ignore_case = true)]
    like: Option<Engine>,
}

pub const SPEC: Spec = Spec {
    name: "resolve",
    about: "Find the impulse and the velocities after two bodies collide",
    examples: &[
        "collide resolve --ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8",
        r#"echo '{"ma": 2, "va": [5, 0], "mb": 3, "vb": [-2, 0], "e": 0.8}' | collide resolve"#,
        "collide resolve --ma 3000lb --va 60mph --mb 1500lb --vb -30mph -e 1/3 --to mph",
        "collide resolve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --mu 1",
        "collide resolve --ma 2 --shape-a 'box 2x1' --pa 0,2 --va 4,-3 --shape-b plane -e 0.5",
        "collide resolve --ma 2 --va 5 --mb 3 --vb 0 --sweep restitution=0:1:0.1",
        "collide resolve --ma 3 --va 1,0 --mb 1 --vb 0 --find normal_angle=0:89 --max deflection_a",
        "collide resolve shots.csv -o results.csv",
    ],
    fields: fields::IMPACT,
    unlisted_fields: SCENARIO,
    main_options: &[
        "ma",
        "va",
        "pa",
        "mb",
        "vb",
        "pb",
        "normal",
        "restitution",
        "stick",
        "friction",
        "penetration",
        "explain",
        "to",
        "fields",
        "json",
    ],
    idle_fields: |given, _| fields::idle(given),
    explains: true,
    pictures: &[Picture::Plot],
    ..Spec::of::<Resolve, Resolution>()
};

impl Command for Resolve {
    fn needs(&self) -> Needs {
        Needs { prepares: self.like.is_some(), ..Needs::default() }
    }

    fn prepare(&self, record: &mut Record) {
        if let Some(engine) = self.like {
            engine.set_contact_defaults(record);
            engine.set_correction_defaults(record);
        }
    }

    fn draw(
        &self,
        scenario: &Scenario<'_>,
        print: &Printer<'_>,
        _: Picture,
    ) -> Result<String, InputError> {
        let setup = read::impact(scenario)?;
        let resolution = setup.resolve().map_err(|error| errors::describe(error, scenario))?;
        let sketch = Sketch::of(&setup, &resolution, print);
        Ok(drawing::impact::draw(&sketch, scenario.title().as_deref(), print))
    }

    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        // Both values are large, so each is used where it lies, and is not moved out by `?`.
        let mut setup = Setup::default();
        read::fill_impact(&mut setup, scenario, KeySet::default())?;
        match &setup.resolve() {
            Ok(resolution) => {
                check_restitution(scenario, resolution)?;
                emit(scenario, resolution)
            }
            Err(error) => Err(errors::describe(error.clone(), scenario).into()),
        }
    }
}

/// An empty cell is a measurement that is missing, and not an elastic collision.
#[inline(always)]
fn check_restitution(scenario: &Scenario<'_>, resolution: &Resolution) -> Result<(), InputError> {
    let is_blank =
        !scenario.record.blank.fields().is_disjoint(Field::Restitution | Field::BodyRestitution);
    let bounces = resolution.impact.acted && resolution.impact.restitution > 0.0;
    if is_blank && bounces && !scenario.has(Field::Restitution) {
        return Err("`restitution` is empty, and these bodies bounce; fill it in, or give a value for all such records, as in --default restitution=1".into());
    }
    Ok(())
}

impl Columns for Resolution {
    const COLUMNS: &[Column<Self>] = results::COLUMNS;
}

impl Report for Resolution {
    fn explain(&self, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
        working::common::given_speeds(steps, &distances::given_speeds(scenario));
        working::impact::explain(self, steps);
    }

    fn warnings(&self) -> Warnings {
        self.warnings
    }

    fn text(&self, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, scenario, print, page);
    }
}
