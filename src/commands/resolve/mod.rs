//! `resolve`: finds the impulse and the velocities after a collision.

mod columns;
mod text;

use super::pair::{
    engine::Engine, explain_impact, fields, plot, refusal, resolution::Resolution, sketch::Sketch,
};
use crate::{
    command::{Command, Emit, Stop},
    output::{Column, Explain, Page, Plot, Printer, Report},
    record::{Fields, Record, SCENARIO, Scenario, Warnings},
};

#[derive(clap::Args)]
#[command(next_help_heading = "As engines store them")]
pub struct Resolve {
    /// Take an engine's conventions as the defaults
    #[arg(long, value_name = "ENGINE", ignore_case = true)]
    like: Option<Engine>,
}

impl Command for Resolve {
    type Report = Resolution;
    type Summary = ();

    const NAME: &str = "resolve";
    const ABOUT: &str = "Find the impulse and the velocities after two bodies collide";
    const EXAMPLES: &[&str] = &[
        "collide resolve --ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8",
        r#"echo '{"ma": 2, "va": [5, 0], "mb": 3, "vb": [-2, 0], "e": 0.8}' | collide resolve"#,
        "collide resolve --ma 3000lb --va 60mph --mb 1500lb --vb -30mph -e 1/3 --to mph",
        "collide resolve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --mu 1",
        "collide resolve --ma 2 --shape-a 'box 2x1' --pa 0,2 --va 4,-3 --shape-b plane -e 0.5",
        "collide resolve --ma 2 --va 5 --mb 3 --vb 0 --sweep restitution=0:1:0.1",
        "collide resolve shots.csv -o results.csv",
    ];
    const FIELDS: Fields = fields::IMPACT;
    const UNLISTED_FIELDS: Fields = SCENARIO;
    #[rustfmt::skip]
    const MAIN_OPTIONS: &[&str] = &[
        "ma", "va", "pa", "mb", "vb", "pb", "normal", "restitution", "friction", "penetration", "explain", "to", "fields", "json",
    ];

    fn preparation(&self) -> Option<impl Fn(&mut Record)> {
        self.like.map(|engine| {
            move |record: &mut Record| {
                engine.set_contact_defaults(record);
                engine.set_correction_defaults(record);
            }
        })
    }

    fn run(&self, scenario: &Scenario<'_>, mut emit: impl Emit<Resolution>) -> Result<(), Stop> {
        let resolution = Resolution::new(scenario)?;
        refusal::check(scenario, &resolution)?;
        emit(scenario, &resolution)
    }
}

impl Report for Resolution {
    const COLUMNS: &[Column<Self>] = columns::COLUMNS;
    const EXPLAIN: Option<Explain<Self>> = Some(explain_impact::explain);
    const PLOT: Option<Plot<Self>> = Some(|resolution, scenario, print| {
        plot::draw(&Sketch::of(resolution, print), scenario, print)
    });

    fn warnings(&self) -> Warnings {
        self.warnings
    }

    fn text(&self, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(self, scenario, print, page);
    }
}
