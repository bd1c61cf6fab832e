//! A sweep as a chart: its longest axis runs along x, and any others make the lines.

use enumset::EnumSet;

use super::{
    canvas::{COLOURS, Canvas, Font, Pen},
    chart::{Chart, Trace, axis_label},
    layout::{Area, Point},
};
use crate::{
    output::{
        cell::Cell,
        column::Spread,
        layout::{
            selected::{Selected, Source},
            selection::Layout,
        },
        rows::row::Row,
        settings::Settings,
        text::printer::Printer,
    },
    record::{Axis, Sweep},
    value::{AXES, InputError, Part, Result, escape_controls},
};

const MAX_POINTS: u64 = 500;
const MAX_LINES: u64 = 12;
const PANEL: Point = Point::new(560.0, 400.0);

/// Calculates one point of the grid, and passes its row on if it has a result.
pub type Evaluate<'a> = &'a mut dyn FnMut(u64, &mut dyn FnMut(&Row<'_>));

/// A point of a line, and the standard deviation of its height.
type Measured = (Point, f64);

/// At most `most` indices below `count`, evenly spread and with both ends.
fn sample(count: u64, most: u64) -> Vec<u64> {
    let taken = count.min(most);
    (0..taken).map(|index| index * (count - 1) / (taken - 1).max(1)).collect()
}

pub fn chart(
    sweep: &Sweep,
    layout: &Layout,
    settings: &Settings,
    evaluate: Evaluate<'_>,
) -> Result<String> {
    let nothing = || {
        InputError::new(
            "--plot has no numbers to draw; name a numeric result in --fields, and sweep values that are valid",
        )
    };
    let (along, x_axis) = sweep
        .axes
        .iter()
        .enumerate()
        .rev()
        .max_by_key(|(_, axis)| axis.len())
        .ok_or_else(nothing)?;
    let stride: u64 = sweep.axes[along + 1..].iter().map(Axis::len).product();
    let line_count = sweep.len() / x_axis.len();
    let starts: Vec<u64> = sample(line_count, MAX_LINES)
        .into_iter()
        .map(|line| line / stride * stride * x_axis.len() + line % stride)
        .collect();
    let mut steps = sample(x_axis.len(), MAX_POINTS);
    steps.sort_by(|&x, &y| x_axis.value(x).total_cmp(&x_axis.value(y)));

    let mut dimension = 1;
    let mut notation = EnumSet::empty();
    let mut title = None;
    let mut curves: Vec<(Selected, Vec<Vec<Measured>>)> = Vec::new();
    for (line, start) in starts.iter().enumerate() {
        for (slot, &step) in steps.iter().enumerate() {
            evaluate(start + step * stride, &mut |row| {
                if curves.is_empty() {
                    dimension = row.scenario.dimension;
                    notation = row.scenario.record.notation();
                    title = row.scenario.record.id().map(|id| id.plain().into_owned());
                    let gaps =
                        vec![vec![(Point::repeat(f64::NAN), 0.0); steps.len()]; starts.len()];
                    curves = columns(layout, row.scenario.dimension, settings)
                        .into_iter()
                        .map(|column| (column, gaps.clone()))
                        .collect();
                }
                let x = as_shown(x_axis, x_axis.value(step), settings);
                for (column, lines) in &mut curves {
                    let number = match row.cell(column) {
                        Some(Cell::Number(number)) => Some(number),
                        Some(Cell::Count(count)) => Some(count as f64),
                        _ => None,
                    };
                    if let Some(y) = number {
                        let error =
                            row.deviation(column).map_or(0.0, |cell| cell.numbers().iter().sum());
                        let [y, error] = [y, error].map(|number| column.scale.convert(number));
                        lines[line][slot] = (Point::new(x, y), error);
                    }
                }
            });
        }
    }
    curves.retain(|(_, lines)| lines.iter().flatten().any(|(point, _)| point.sum().is_finite()));
    let print = Printer::new(settings, dimension, notation).for_picture();
    let line_label = |start: u64| {
        let others = sweep.values(start).enumerate().filter(|&(index, _)| index != along);
        let settings = others.map(|(_, (axis, value))| {
            format!(
                "{} = {} {}",
                escape_controls(&axis.name()),
                print.bare(as_shown(axis, value, settings)),
                unit_of(axis, &print)
            )
        });
        settings.map(|setting| setting.trim_end().to_owned()).collect::<Vec<_>>().join(", ")
    };
    let labels: Vec<String> = starts.iter().map(|&start| line_label(start)).collect();
    let charts = panels(
        curves,
        &labels,
        &axis_label(&escape_controls(&x_axis.name()), unit_of(x_axis, &print)),
        &print,
    );
    let mut notes = Vec::new();
    if line_count > MAX_LINES {
        notes.push(format!("{MAX_LINES} of the {line_count} lines are drawn."));
    }
    if charts.iter().any(|chart| !chart.bands.is_empty()) {
        notes.push("A band is one standard deviation on each side.".into());
    }
    let note = notes.into_iter().reduce(|first, second| first + " " + &second);
    if charts.is_empty() { Err(nothing()) } else { Ok(lay_out(&charts, title, note)) }
}

/// One result along the range of `--find`, with each answer marked.
pub fn chart_of_answers(
    axis: &Axis,
    column: &Selected,
    samples: &[(f64, Option<f64>)],
    answers: &[[f64; 2]],
    print: &Printer<'_>,
) -> String {
    let point =
        |x: f64, y: f64| Point::new(as_shown(axis, x, print.settings), column.scale.convert(y));
    let points = samples.iter().map(|&(x, y)| point(x, y.unwrap_or(f64::NAN))).collect();
    let chart = Chart {
        axis_labels: [
            axis_label(&escape_controls(&axis.name()), unit_of(axis, print)),
            axis_label(&column.name, print.unit(column.scale.quantity)),
        ],
        series: vec![Trace { label: String::new(), pen: Pen::solid(COLOURS[0], 2.0), points }],
        ..Chart::default()
    };
    let mut canvas = Canvas::new(PANEL.x, PANEL.y + 16.0);
    let mut axes = chart.draw(&mut canvas, Area::new(0.0, 12.0, PANEL.x, PANEL.y));
    for &[x, y] in answers {
        let at = point(x, y);
        axes.mark(&mut canvas, &at, &print.bare(at.x), COLOURS[1]);
    }
    canvas.finish()
}

/// The chosen results as single numbers, or else those that the command charts by default.
fn columns(layout: &Layout, dimension: usize, settings: &Settings) -> Vec<Selected> {
    let catalogue = &layout.catalogue;
    let result = |index: usize, part: Option<Part>| catalogue.result(index, part, settings);
    if !layout.is_chosen {
        let charted = catalogue.results.iter().enumerate().filter(|(_, spec)| spec.is_charted);
        return charted
            .map(|(index, spec)| {
                result(index, (spec.spread == Spread::Vector).then_some(Part::Speed))
            })
            .collect();
    }
    let numbers = |column: &Selected| match (column.source, column.spread) {
        (Source::Result(..), Spread::One) => vec![column.clone()],
        (Source::Deviation, Spread::One) if !column.is_swept => vec![column.clone()],
        (Source::Result(index, _), Spread::Spin) if dimension < 3 => {
            let mut about_z = result(index, Some(Part::Z));
            about_z.name.clone_from(&column.name);
            vec![about_z]
        }
        (Source::Result(index, _), _) => {
            AXES[..dimension].iter().map(|&axis| result(index, Some(axis))).collect()
        }
        _ => Vec::new(),
    };
    layout.columns.iter().flat_map(numbers).collect()
}

/// A swept value in the unit of `--to`, or else the one it was typed in.
fn as_shown(axis: &Axis, value: f64, settings: &Settings) -> f64 {
    let unit = settings
        .units
        .of(axis.target.key.quantity())
        .map(|named| named.unit)
        .or(axis.target.value_type.unit);
    unit.map_or(value, |unit| unit.in_this_unit(value))
}

fn unit_of<'a>(axis: &'a Axis, print: &Printer<'a>) -> &'a str {
    let quantity = axis.target.key.quantity();
    match &axis.unit_name {
        Some(name) if print.settings.units.of(quantity).is_none() => name,
        _ => print.unit(quantity),
    }
}

/// Results of one quantity share a panel if each has one line. Otherwise each has its own.
fn panels(
    curves: Vec<(Selected, Vec<Vec<Measured>>)>,
    labels: &[String],
    x_label: &str,
    print: &Printer<'_>,
) -> Vec<Chart> {
    let mut panels: Vec<(Selected, Chart)> = Vec::new();
    for (column, lines) in curves {
        let shared = panels.iter().position(|(first, _)| {
            labels.len() == 1 && first.scale.quantity == column.scale.quantity
        });
        let index = shared.unwrap_or_else(|| {
            panels.push((column.clone(), Chart::default()));
            panels.len() - 1
        });
        let chart = &mut panels[index].1;
        let name = if shared.is_some() {
            column.scale.quantity.noun().split_once(' ').map_or("", |(_, noun)| noun)
        } else {
            &column.name
        };
        chart.axis_labels = [x_label.into(), axis_label(name, print.unit(column.scale.quantity))];
        for (points, label) in lines.into_iter().zip(labels) {
            let count = chart.series.len();
            let pen = Pen {
                colour: COLOURS[count % COLOURS.len()],
                width: 2.0,
                dashed: count >= COLOURS.len(),
            };
            let runs = points.split(|(point, error)| !(point.sum() + error).is_finite());
            let uncertain = runs.filter(|run| run.iter().any(|&(_, error)| error > 0.0));
            chart.bands.extend(uncertain.map(|run| (pen.colour, band(run))));
            chart.series.push(Trace {
                label: if label.is_empty() { column.name.clone() } else { label.clone() },
                pen,
                points: points.into_iter().map(|(point, _)| point).collect(),
            });
        }
    }
    panels.into_iter().map(|(_, chart)| chart).collect()
}

/// Along the top, and back along the bottom.
fn band(run: &[Measured]) -> Vec<Point> {
    let edge = |sign: f64| run.iter().map(move |(point, error)| point + Point::y() * sign * *error);
    edge(1.0).chain(edge(-1.0).rev()).collect()
}

fn lay_out(charts: &[Chart], title: Option<String>, note: Option<String>) -> String {
    let across = charts.len().min(2);
    let top = if title.is_some() { 46.0 } else { 12.0 };
    let legend_rows = charts.iter().map(|chart| chart.series.len()).max().unwrap_or(0) / 2;
    let panel = PANEL + Point::y() * 12.0 * legend_rows as f64;
    let size =
        Point::new(panel.x * across as f64, top + panel.y * charts.len().div_ceil(across) as f64);
    let mut canvas = Canvas::new(size.x, size.y + if note.is_some() { 26.0 } else { 4.0 });
    if let Some(title) = &title {
        canvas.title(title);
    }
    for (index, chart) in charts.iter().enumerate() {
        chart.draw(
            &mut canvas,
            Area::new(
                panel.x * (index % across) as f64,
                top + panel.y * (index / across) as f64,
                panel.x,
                panel.y,
            ),
        );
    }
    if let Some(note) = &note {
        canvas.text(Point::new(size.x / 2.0, size.y + 10.0), note, Font::NOTE);
    }
    canvas.finish()
}
