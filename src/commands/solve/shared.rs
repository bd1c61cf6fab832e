//! `solve --shared`: one result from all the rows.

use super::{errors, read, text};
use crate::{
    analysis::{
        Input, SIDES,
        Side::{A, B},
        Warnings,
        inverse::{
            given::Measure,
            problem::Problem,
            shared::{self, SharedFit},
        },
    },
    command::{Pool, Pooled},
    commands::pair::inputs::{input_of, key_of},
    output::{
        Column, Columns, PLAIN, Page, Printer, Report, STRONG,
        plot::{
            canvas::{COLOURS, Canvas, Font, GREY, Pen},
            chart::{Chart, Trace, axis_label},
            layout::{Area, Point},
        },
    },
    record::{FIGURES, Field, Key, Record, Scenario},
    value::{AXES, InputError, Notation, Parsed, Quantity, Value, capitalised, with_error},
};

/// The problems are held in memory, which for this many is about 1 GiB.
const MAX_ROWS: usize = 200_000;
const MAX_DOTS: usize = 4000;
const PANEL: Point = Point::new(480.0, 440.0);

/// What can be shared, with the names of its result and of its error.
const SHAREABLE: [(Input, [&str; 2]); 9] = [
    (Input::Restitution, ["restitution", "restitution_sd"]),
    (Input::Friction, ["friction", "friction_sd"]),
    (Input::TangentialRestitution, ["tangential_restitution", "tangential_restitution_sd"]),
    (Input::Mass(A), ["ma", "ma_sd"]),
    (Input::Mass(B), ["mb", "mb_sd"]),
    (Input::Inertia(A), ["ia", "ia_sd"]),
    (Input::Inertia(B), ["ib", "ib_sd"]),
    (Input::Radius(A), ["ra", "ra_sd"]),
    (Input::Radius(B), ["rb", "rb_sd"]),
];

pub fn input(name: &str) -> Result<Input, String> {
    let input = Key::named(name.trim())
        .and_then(input_of)
        .filter(|input| SHAREABLE.iter().any(|(own, _)| own == input));
    input.ok_or_else(|| {
        format!("it must be one of {}", SHAREABLE.map(|(_, [name, _])| name).join(", "))
    })
}

pub fn results(shared: &[Input]) -> Vec<&'static str> {
    SHAREABLE
        .iter()
        .filter(|(input, _)| shared.contains(input))
        .flat_map(|(_, names)| *names)
        .collect()
}

/// Makes the shared values unknown in a row. If it is the output of a command, its results go too, as they
/// were worked out from the same measurements.
pub fn mark(shared: &[Input], record: &mut Record) {
    for &input in shared {
        record.deviations.retain(|deviation| deviation.key != key_of(input));
        record.replace(
            key_of(input),
            Parsed { value: Value::Number(f64::NAN), notation: Notation::Unknown.into() },
        );
    }
    let given = record.given();
    if given.both_have(Field::Velocity | Field::VelocityAfter) {
        for key in Key::all(FIGURES | Field::Impulse | Field::EnergyLost | Field::FractionLost) {
            record.take(key);
            record.deviations.retain(|deviation| deviation.key.whole() != key);
        }
        // A body that is at rest throughout is a wall.
        let rests = |key: Key| {
            record.get(key).is_some_and(|value| value.numbers().iter().all(|number| *number == 0.0))
        };
        let is_wall = |side| {
            !record.given().has(Field::Mass.of(side))
                && rests(Field::Velocity.of(side))
                && rests(Field::VelocityAfter.of(side))
        };
        if let Some(side) = SIDES.into_iter().find(|&side| is_wall(side)) {
            record.set_default(Field::Mass.of(side), Value::Number(f64::INFINITY));
        }
    }
}

pub struct Trials {
    shared: Vec<Input>,
    problems: Vec<Problem>,
}

impl Trials {
    pub fn new(names: &[Input]) -> Self {
        let shared = SHAREABLE
            .iter()
            .map(|(input, _)| *input)
            .filter(|input| names.contains(input))
            .collect();
        Self { shared, problems: Vec::new() }
    }
}

impl Pool for Trials {
    fn add(&mut self, scenario: &Scenario<'_>) -> Result<(), InputError> {
        self.problems.push(read::trial(scenario)?);
        Ok(())
    }

    fn limit(&self) -> usize {
        MAX_ROWS
    }

    fn finish(
        &self,
        last: &Scenario<'_>,
        print: &Printer<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Pooled, InputError> {
        let fit = shared::fit(&self.problems, &self.shared)
            .map_err(|error| errors::describe(error, last))?;
        let mut misfits = Vec::from_iter(fit.trials.iter().flatten().map(|trial| trial.misfit));
        misfits.sort_by(f64::total_cmp);
        let total = fit.trials.len();
        let without_collision = total - misfits.len();
        if without_collision > 0 {
            notes.push(format!("in {without_collision} of {total} rows the bodies do not approach at the contact, so those are left out"));
        }
        let rejected = fit.trials.iter().flatten().filter(|trial| trial.is_rejected).count();
        if rejected > 0 {
            notes.push(format!("{rejected} of {total} rows fit far worse than the others, and have no weight; --plot shows them in grey"));
        }
        let picture = draw(&fit, print);
        Ok(Pooled { report: Box::new(Common { values: fit.values, misfits }), picture })
    }
}

#[derive(Clone)]
pub struct Common {
    values: Vec<(Input, f64, f64)>,
    /// Of each row that was fitted, in rising order.
    misfits: Vec<f64>,
}

impl Common {
    /// With its error.
    fn get(&self, input: Input) -> Option<(f64, f64)> {
        self.values.iter().find(|(own, ..)| *own == input).map(|&(_, value, error)| (value, error))
    }

    fn median(&self) -> Option<f64> {
        self.misfits.get(self.misfits.len() / 2).copied()
    }
}

/// The columns of each entry of [`SHAREABLE`], and then the others.
macro_rules! columns {
    ($($index:literal $quantity:ident),*; $($other:expr),*) => {
        &[$(
            Column::<Common>::number(SHAREABLE[$index].1[0], Quantity::$quantity, |c| Some(c.get(SHAREABLE[$index].0)?.0)).on_request(),
            Column::<Common>::number(SHAREABLE[$index].1[1], Quantity::$quantity, |c| Some(c.get(SHAREABLE[$index].0)?.1)).on_request(),
        )* $($other),*]
    };
}

impl Columns for Common {
    const COLUMNS: &[Column<Self>] = columns![
        0 Ratio, 1 Ratio, 2 Ratio, 3 Mass, 4 Mass, 5 Inertia, 6 Inertia, 7 Length, 8 Length;
        Column::<Common>::count("rows", |c| Some(c.misfits.len() as u64)).headline(),
        Column::<Common>::number("misfit_median", Quantity::Ratio, Common::median).headline(),
        Column::<Common>::number("misfit_worst", Quantity::Ratio, |c| c.misfits.last().copied()).headline()
    ];
}

impl Report for Common {
    fn warnings(&self) -> Warnings {
        Warnings::empty()
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        for &(input, value, error) in &self.values {
            let key = key_of(input);
            let [value, error] =
                [value, error].map(|number| print.converted(number, key.quantity()));
            let text =
                if error > 1e-9 * value { with_error(value, error) } else { print.bare(value) };
            page.row([
                (&text::label(key), PLAIN),
                (&print.with_unit(text, key.quantity()), STRONG),
            ]);
        }
        page.line("Rows", &self.misfits.len().to_string());
        if let (Some(median), Some(&worst)) = (self.median(), self.misfits.last()) {
            page.line(
                "Misfit",
                &format!(
                    "{} in the median, {} at worst",
                    print.percentage(median),
                    print.percentage(worst)
                ),
            );
        }
    }
}

/// Measured against predicted, with a panel for each value that was measured afterwards.
fn draw(fit: &SharedFit, print: &Printer<'_>) -> String {
    let stride = fit.trials.len().div_ceil(MAX_DOTS).max(1);
    type Dots = Vec<(Point, bool)>;
    let mut panels: Vec<(String, Quantity, Dots)> = Vec::new();
    for trial in fit.trials.iter().step_by(stride).flatten() {
        for (given, predicted) in &trial.comparisons {
            let key = key_of(given.measure.input());
            let quantity = if given.measure.is_angle() { Quantity::Angle } else { key.quantity() };
            let name = match given.measure {
                Measure::Component(_, axis) if print.dimension > 1 => {
                    key.with_part(AXES[axis]).to_string()
                }
                _ => key.to_string(),
            };
            let dot = (
                Point::new(*predicted, given.value).map(|number| print.converted(number, quantity)),
                trial.is_rejected,
            );
            match panels.iter_mut().find(|panel| panel.0 == name && panel.1 == quantity) {
                Some((.., dots)) => dots.push(dot),
                None => panels.push((name, quantity, vec![dot])),
            }
        }
    }
    let across = panels.len().clamp(1, 3);
    let mut canvas =
        Canvas::new(PANEL.x * across as f64, 70.0 + PANEL.y * panels.len().div_ceil(across) as f64);
    let values = Vec::from_iter(fit.values.iter().map(|&(input, value, _)| {
        format!("{} {}", key_of(input), print.number(value, key_of(input).quantity()))
    }));
    canvas.title(&capitalised(&values.join(", ")));
    for (index, (name, quantity, dots)) in panels.iter().enumerate() {
        let numbers = || dots.iter().flat_map(|(point, _)| [point.x, point.y]);
        let diagonal = [numbers().fold(f64::MAX, f64::min), numbers().fold(f64::MIN, f64::max)]
            .map(Point::repeat);
        let chart = Chart {
            axis_labels: ["predicted", "measured"]
                .map(|kind| axis_label(&format!("{kind} {name}"), print.unit(*quantity))),
            series: vec![Trace {
                label: String::new(),
                pen: Pen::dashed(GREY, 1.0),
                points: diagonal.to_vec(),
            }],
            ..Chart::default()
        };
        let corner =
            Point::new(PANEL.x * (index % across) as f64, 44.0 + PANEL.y * (index / across) as f64);
        let axes = chart.draw(&mut canvas, Area::new(corner.x, corner.y, PANEL.x, PANEL.y));
        for (point, is_rejected) in dots.iter().filter(|(point, _)| point.sum().is_finite()) {
            canvas.dot(
                axes.place(point),
                if dots.len() > 300 { 1.5 } else { 2.6 },
                if *is_rejected { GREY } else { COLOURS[0] },
            );
        }
    }
    let bottom = Point::new(
        PANEL.x * across as f64 / 2.0,
        56.0 + PANEL.y * panels.len().div_ceil(across) as f64,
    );
    canvas.text(
        bottom,
        "On the dashed line the law holds exactly. Grey rows have no weight.",
        Font::NOTE,
    );
    canvas.finish()
}
