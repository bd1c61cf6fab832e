//! The picture of a track: for each axis, the samples with their fits, and beside them the residuals.

use std::ops::Range;

use super::recording::Recording;
use crate::{
    analysis::tracking::{estimate::Estimate, noise::ranges, sample::Sample},
    output::{
        Printer,
        plot::{
            canvas::{COLOURS, Canvas, Font, GREY, INK, Pen},
            chart::{Axes, Chart, Trace, axis_label},
            layout::{Area, Footprint, Point},
        },
    },
    record::BODIES,
    value::{AXES, Quantity},
};

const PANEL: Point = Point::new(580.0, 320.0);
const TOP: f64 = 44.0;

/// A long track is thinned to about this many samples, and only its first impacts are drawn.
const MAX_DOTS: usize = 800;
const MAX_IMPACTS: usize = 200;
const MAX_LABELS: usize = 8;

const CURVE_POINTS: u32 = 24;
const UNUSED: &str = "#b5b5b5";

struct TrackPlot<'a> {
    samples: &'a [Sample],
    estimates: &'a [Estimate],
    bodies: usize,
    /// The axis that `--y-down` reverses: y, or the only one.
    vertical: usize,
    print: &'a Printer<'a>,
}

pub fn draw(
    name: &str,
    recording: &Recording,
    estimates: &[Estimate],
    print: &Printer<'_>,
) -> String {
    let drawn = &estimates[..estimates.len().min(MAX_IMPACTS)];
    let end = drawn
        .last()
        .filter(|_| drawn.len() < estimates.len())
        .map_or(recording.samples.len(), |last| last.sides[1].range.end);
    let plot = TrackPlot {
        samples: &recording.samples[..end],
        estimates: drawn,
        bodies: recording.bodies(),
        vertical: usize::from(recording.dimension() > 1),
        print,
    };
    let ranges = ranges(plot.samples);
    let mut axes: Vec<usize> =
        (0..3).filter(|&axis| ranges[axis] + ranges[axis + 3] > 0.0).collect();
    if axes.is_empty() {
        axes.push(0);
    }

    let size = Point::new(
        PANEL.x * if drawn.is_empty() { 1.0 } else { 2.0 },
        TOP + PANEL.y * axes.len() as f64,
    );
    let mut canvas = Canvas::new(size.x, size.y + 26.0);
    canvas.title(name);
    for (row, axis) in axes.into_iter().enumerate() {
        let area =
            |column: f64| Area::new(PANEL.x * column, TOP + PANEL.y * row as f64, PANEL.x, PANEL.y);
        plot.positions(&mut canvas, area(0.0), axis);
        if !drawn.is_empty() {
            plot.residuals(&mut canvas, area(1.0), axis);
        }
    }
    let mut note = String::from(if drawn.is_empty() {
        "No impact was measured."
    } else {
        "Grey samples are outside the fits."
    });
    if plot.stride() > 1 {
        note += &format!(" One sample in {} is drawn.", plot.stride());
    }
    if drawn.len() < estimates.len() {
        note += &format!(" The first {} of {} impacts are drawn.", drawn.len(), estimates.len());
    }
    canvas.text(Point::new(size.x / 2.0, size.y + 10.0), &note, Font::NOTE);
    canvas.finish()
}

impl TrackPlot<'_> {
    fn stride(&self) -> usize {
        self.samples.len().div_ceil(MAX_DOTS).max(1)
    }

    fn thinned(&self, range: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        (range.start.next_multiple_of(self.stride())..range.end).step_by(self.stride())
    }

    fn point(&self, time: f64, length: f64) -> Point {
        Point::new(
            self.print.converted(time, Quantity::Time),
            self.print.converted(length, Quantity::Length),
        )
    }

    fn positions(&self, canvas: &mut Canvas, area: Area, axis: usize) {
        let sides = || {
            self.estimates
                .iter()
                .flat_map(|estimate| estimate.sides.iter().map(move |side| (estimate.time, side)))
        };
        let mut dots = Vec::new();
        let mut curves = Vec::new();
        for (body, index) in (0..self.bodies).map(|body| (body, 3 * body + axis)) {
            for at in self.thinned(0..self.samples.len()) {
                let is_used =
                    self.estimates.is_empty() || sides().any(|(_, side)| side.range.contains(&at));
                let Sample { time, position } = self.samples[at];
                dots.push((
                    self.point(time, position[index]),
                    if is_used { COLOURS[body] } else { UNUSED },
                ));
            }
            for (impact, side) in sides() {
                let [first, last] =
                    [side.range.start, side.range.end - 1].map(|at| self.samples[at].time);
                let start = first.min(impact);
                let end = last.max(impact);
                let times = (0..=CURVE_POINTS)
                    .map(|step| start + (end - start) * f64::from(step) / f64::from(CURVE_POINTS));
                curves.push(Vec::from_iter(
                    times.map(|time| self.point(time, side.fit.position(time)[index])),
                ));
            }
        }
        let mut axes = self.chart(canvas, area, axis, AXES[axis].name(), &dots, &curves);
        if self.estimates.len() <= MAX_LABELS {
            for estimate in self.estimates.iter() {
                let corner = self.point(estimate.time, 0.0);
                let text = self.print.number(estimate.time, Quantity::Time);
                let frame = axes.placer.area;
                let spot = |(side, height): (f64, f64)| {
                    Point::new(
                        axes.place(&corner).x + side * (4.0 + Font::NOTE.width(&text) / 2.0),
                        frame.at(0.0, height).y,
                    )
                };
                let spots = [0.05, 0.95, 0.3, 0.7]
                    .into_iter()
                    .flat_map(|height| [(1.0, height), (-1.0, height)]);
                let spots: Vec<Point> = spots.map(spot).collect();
                canvas.label(&mut axes.placer, &spots, 0.0, &text, Font::NOTE);
            }
        }
    }

    fn residuals(&self, canvas: &mut Canvas, area: Area, axis: usize) {
        let mut dots = Vec::new();
        for side in self.estimates.iter().flat_map(|estimate| &estimate.sides) {
            for sample in self.thinned(side.range.clone()).map(|at| &self.samples[at]) {
                let residual = side.fit.residual(sample);
                dots.extend((0..self.bodies).map(|body| {
                    (self.point(sample.time, residual[3 * body + axis]), COLOURS[body])
                }));
            }
        }
        self.chart(canvas, area, axis, &format!("{} minus its fit", AXES[axis].name()), &dots, &[]);
    }

    /// The dots over the whole time, with a line at each impact.
    fn chart(
        &self,
        canvas: &mut Canvas,
        area: Area,
        axis: usize,
        name: &str,
        dots: &[(Point, &'static str)],
        curves: &[Vec<Point>],
    ) -> Axes {
        let mut series: Vec<_> = (0..self.bodies)
            .map(|body| Trace::legend_entry(BODIES[body].letter(), Pen::solid(COLOURS[body], 4.0)))
            .collect();
        if !self.estimates.is_empty() {
            series.extend(curves.first().map(|_| Trace::legend_entry("fit", Pen::solid(INK, 1.0))));
            series.push(Trace::legend_entry("impact", Pen::dashed(GREY, 1.0)));
        }
        let level = dots.first().map_or(0.0, |(point, _)| point.y);
        let ends = [self.samples.first(), self.samples.last()].into_iter().flatten();
        let chart = Chart {
            axis_labels: [("time", Quantity::Time), (name, Quantity::Length)]
                .map(|(name, quantity)| axis_label(name, self.print.unit(quantity))),
            series,
            includes: dots
                .iter()
                .map(|(point, _)| *point)
                .chain(curves.concat())
                .chain(ends.map(|sample| Point::new(self.point(sample.time, 0.0).x, level)))
                .collect(),
            y_down: self.print.settings.y_down && axis == self.vertical,
            ..Chart::default()
        };
        let mut axes = chart.draw(canvas, area);
        for estimate in self.estimates {
            let x = axes.place(&self.point(estimate.time, 0.0)).x;
            let frame = axes.placer.area;
            canvas.line(
                &[0.0, 1.0].map(|share| Point::new(x, frame.at(0.0, share).y)),
                Pen::dashed(GREY, 1.0),
            );
        }
        let radius = if dots.len() > 500 { 1.6 } else { 2.4 };
        for (point, colour) in dots.iter().filter(|(point, _)| point.sum().is_finite()) {
            let at = axes.place(point);
            canvas.dot(at, radius, colour);
            axes.placer.taken.push(Footprint { ends: [at; 2], radius });
        }
        for curve in curves {
            canvas.line(
                &Vec::from_iter(curve.iter().map(|point| axes.place(point))),
                Pen::solid(INK, 1.0),
            );
        }
        axes
    }
}
