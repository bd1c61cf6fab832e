//! A sweep as a chart: its longest axis runs along x, and any others make the lines.

use super::{
    canvas::{Area, COLOURS, Canvas, Font, Pen, Point},
    chart::{Chart, Series},
    paths::axis_label,
};
use crate::{
    jobs::{
        Job,
        results::{Cell, Output, Shape},
    },
    output::{
        Row,
        selection::{Column, Selection, Source},
        style::Style,
        text::show::Show,
    },
    scenario::{
        fault::{Checked, Fault},
        fields::Part,
        sweep::{Axis, Sweep},
    },
};

const MOST_POINTS: u64 = 500;
const MOST_LINES: u64 = 12;
const PANEL: Point = Point::new(560.0, 400.0);

/// Works out one point of the grid, and shows its row to the visitor if it has a result.
pub type Evaluate<'a> = &'a mut dyn FnMut(u64, &mut dyn FnMut(&Row<'_>));

/// At most `most` indices below `count`, evenly spread and with both ends.
fn spread(count: u64, most: u64) -> Vec<u64> {
    let taken = count.min(most);
    (0..taken).map(|index| index * (count - 1) / (taken - 1).max(1)).collect()
}

pub fn chart(
    sweep: &Sweep,
    selection: &Selection,
    style: &Style,
    evaluate: Evaluate<'_>,
) -> Checked<String> {
    let nothing = || {
        Fault::new(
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
    let starts: Vec<u64> = spread(line_count, MOST_LINES)
        .into_iter()
        .map(|line| line / stride * stride * x_axis.len() + line % stride)
        .collect();
    let mut steps = spread(x_axis.len(), MOST_POINTS);
    steps.sort_by(|&x, &y| x_axis.value(x).total_cmp(&x_axis.value(y)));

    let (mut dimension, mut has_units, mut title) = (1, false, None);
    let mut curves: Vec<(Column, Vec<Vec<Point>>)> = Vec::new();
    for (line, start) in starts.iter().enumerate() {
        for (slot, &step) in steps.iter().enumerate() {
            evaluate(start + step * stride, &mut |row| {
                if curves.is_empty() {
                    (dimension, has_units, title) =
                        (row.dimension, row.record.has_units(), super::title(row.record));
                    let gaps = vec![vec![Point::repeat(f64::NAN); steps.len()]; starts.len()];
                    curves = columns(selection, row.dimension, style)
                        .into_iter()
                        .map(|column| (column, gaps.clone()))
                        .collect();
                }
                let x = as_shown(x_axis, x_axis.value(step), style);
                for (column, lines) in &mut curves {
                    if let Some(Cell::Number(y)) = row.cell(column) {
                        lines[line][slot] = Point::new(
                            x,
                            column.scale.unit.as_ref().map_or(y, |named| named.unit.count_in(y)),
                        );
                    }
                }
            });
        }
    }
    curves.retain(|(_, lines)| lines.iter().flatten().any(|point| point.sum().is_finite()));
    let show = super::show(style, dimension, has_units);
    let line_label = |start: u64| {
        let others = sweep.values(start).enumerate().filter(|&(index, _)| index != along);
        let settings = others.map(|(_, (axis, value))| {
            format!(
                "{} = {} {}",
                axis.target,
                show.bare(as_shown(axis, value, style)),
                unit_of(axis, &show)
            )
        });
        settings.map(|setting| setting.trim_end().to_owned()).collect::<Vec<_>>().join(", ")
    };
    let labels: Vec<String> = starts.iter().map(|&start| line_label(start)).collect();
    let charts = panels(
        curves,
        &labels,
        &axis_label(&x_axis.target.to_string(), unit_of(x_axis, &show)),
        &show,
    );
    let note = (line_count > MOST_LINES)
        .then(|| format!("{MOST_LINES} of the {line_count} lines are drawn"));
    if charts.is_empty() { Err(nothing()) } else { Ok(lay_out(&charts, title, note)) }
}

/// The chosen results as single numbers; by default the speeds afterwards.
fn columns(selection: &Selection, dimension: usize, style: &Style) -> Vec<Column> {
    let result =
        |output: Output, part: Option<Part>| Column::new(Source::Result(output), part, style);
    if !selection.is_chosen {
        return match selection.job {
            Job::Closing => {
                vec![result(Output::ClosingSpeed, None), result(Output::ClosestDistance, None)]
            }
            Job::Check { .. } => vec![result(Output::Deviation, None)],
            _ => [Output::VaAfter, Output::VbAfter]
                .map(|output| result(output, Some(Part::Speed)))
                .into(),
        };
    }
    let numbers = |column: &Column| match (&column.source, column.shape) {
        (Source::Result(_), Shape::Single) => vec![column.clone()],
        (&Source::Result(output), Shape::Spin) if dimension < 3 => {
            vec![result(output, Some(Part::Z)).called(output.name())]
        }
        (&Source::Result(output), _) => {
            Part::AXES[..dimension].iter().map(|&axis| result(output, Some(axis))).collect()
        }
        _ => Vec::new(),
    };
    selection.columns.iter().flat_map(numbers).collect()
}

/// A swept value in the unit of `--to`, or else the one it was typed in.
fn as_shown(axis: &Axis, value: f64, style: &Style) -> f64 {
    let unit = style.unit(axis.target.quantity()).map(|named| named.unit).or(axis.target.unit);
    unit.map_or(value, |unit| unit.count_in(value))
}

fn unit_of<'a>(axis: &'a Axis, show: &Show<'a>) -> &'a str {
    let quantity = axis.target.quantity();
    axis.unit_name
        .as_deref()
        .filter(|_| show.style.unit(quantity).is_none())
        .unwrap_or(show.unit(quantity))
}

/// With one line a result, results of one kind share a panel. With several, each result has its own.
fn panels(
    curves: Vec<(Column, Vec<Vec<Point>>)>,
    labels: &[String],
    x_label: &str,
    show: &Show<'_>,
) -> Vec<Chart> {
    let mut panels: Vec<(Column, Chart)> = Vec::new();
    for (column, lines) in curves {
        let shared = panels
            .iter()
            .position(|(first, _)| labels.len() == 1 && first.quantity == column.quantity);
        let index = shared.unwrap_or_else(|| {
            panels.push((column.clone(), Chart::default()));
            panels.len() - 1
        });
        let chart = &mut panels[index].1;
        let name = if shared.is_some() {
            column.quantity.noun().split_once(' ').map_or("", |(_, noun)| noun)
        } else {
            &column.name
        };
        chart.axis_labels = [x_label.into(), axis_label(name, show.unit(column.quantity))];
        for (points, label) in lines.into_iter().zip(labels) {
            let count = chart.series.len();
            let pen = Pen {
                colour: COLOURS[count % COLOURS.len()],
                width: 2.0,
                dashed: count >= COLOURS.len(),
            };
            chart.series.push(Series {
                label: if label.is_empty() { column.name.clone() } else { label.clone() },
                pen,
                points,
            });
        }
    }
    panels.into_iter().map(|(_, chart)| chart).collect()
}

fn lay_out(charts: &[Chart], title: Option<String>, note: Option<String>) -> String {
    let across = charts.len().min(2);
    let top = if title.is_some() { 46.0 } else { 12.0 };
    let legend_rows = charts.iter().map(|chart| chart.series.len()).max().unwrap_or(0) / 2;
    let panel = PANEL + Point::y() * 12.0 * legend_rows as f64;
    let size =
        Point::new(panel.x * across as f64, top + panel.y * charts.len().div_ceil(across) as f64);
    let mut canvas = Canvas::new(size.x, size.y + if note.is_some() { 26.0 } else { 4.0 });
    title.inspect(|title| canvas.title(title));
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
    note.inspect(|note| canvas.text(Point::new(size.x / 2.0, size.y + 10.0), note, Font::NOTE));
    canvas.finish()
}
