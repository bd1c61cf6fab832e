//! The picture of a track: for each axis, the samples with their fits, and beside them the residuals.
//! In 2D and 3D, also the paths with the normals.

use collide::Vector;

use super::recording::Recording;
use crate::{
    analysis::{
        Phase, SIDES, Side,
        tracking::{
            curve::Curve,
            impacts::TrackedImpact,
            noise::ranges,
            sample::{Sample, of_body},
        },
    },
    output::{
        Printer,
        plot::{
            canvas::{COLOURS, Canvas, Font, GREY, INK, Pen},
            chart::{Axes, Chart, Trace, axis_label},
            layout::{Area, Footprint, Point},
        },
    },
    value::{AXES, Quantity},
};

const PANEL: Point = Point::new(580.0, 320.0);
const TOP: f64 = 44.0;
/// A long track is thinned to about this many samples, and only its first impacts and runs are drawn.
const MAX_DOTS: usize = 800;
const MAX_IMPACTS: usize = 200;
const MAX_RUNS: usize = 8;
const MAX_LABELS: usize = 8;
const CURVE_POINTS: u32 = 24;
const NORMAL_PIXELS: f64 = 40.0;
const UNUSED: &str = "#b5b5b5";

pub struct Shown<'a> {
    pub label: &'a str,
    pub recording: &'a Recording,
    pub impacts: &'a [TrackedImpact],
}

struct TrackPlot<'a> {
    /// Before the name of each axis.
    prefix: String,
    /// After thinning.
    samples: Vec<Sample>,
    impacts: &'a [TrackedImpact],
    sides: &'a [Side],
    /// Those along which something moves, the longest way first.
    axes: Vec<usize>,
    /// The axis that `--y-down` reverses: y, or the only one.
    vertical: usize,
    print: &'a Printer<'a>,
}

/// One body's samples, with their colours.
type Dots = Vec<(Point, &'static str)>;

pub fn draw(name: &str, runs: &[Shown<'_>], print: &Printer<'_>) -> String {
    let plots = Vec::from_iter(
        runs.iter().take(MAX_RUNS).map(|run| TrackPlot::new(run, runs.len() > 1, print)),
    );
    let has_impacts = plots.iter().any(|plot| !plot.impacts.is_empty());
    let rows: usize =
        plots.iter().map(|plot| plot.axes.len() + usize::from(plot.axes.len() > 1)).sum();
    let size =
        Point::new(PANEL.x * if has_impacts { 2.0 } else { 1.0 }, TOP + PANEL.y * rows as f64);
    let mut canvas = Canvas::new(size.x, size.y + 26.0);
    canvas.title(name);
    let mut top = TOP;
    for plot in &plots {
        if plot.axes.len() > 1 {
            plot.paths(&mut canvas, Area::new(0.0, top, size.x, PANEL.y));
            top += PANEL.y;
        }
        for axis in (0..3).filter(|axis| plot.axes.contains(axis)) {
            plot.positions(&mut canvas, Area::new(0.0, top, PANEL.x, PANEL.y), axis);
            if !plot.impacts.is_empty() {
                plot.residuals(&mut canvas, Area::new(PANEL.x, top, PANEL.x, PANEL.y), axis);
            }
            top += PANEL.y;
        }
    }
    let mut note = String::from(if has_impacts {
        "Grey samples are outside the fits."
    } else {
        "No impact was measured."
    });
    if runs.iter().any(|run| run.recording.samples.len() > MAX_DOTS) {
        note += &format!(" At most {MAX_DOTS} samples are drawn.");
    }
    if runs.iter().any(|run| run.impacts.len() > MAX_IMPACTS) {
        note += &format!(" The first {MAX_IMPACTS} impacts are drawn.");
    }
    if runs.len() > MAX_RUNS {
        note += &format!(" The first {MAX_RUNS} of {} runs are drawn.", runs.len());
    }
    canvas.text(Point::new(size.x / 2.0, size.y + 10.0), &note, Font::NOTE);
    canvas.finish()
}

/// The points without the outliers: those far outside the range of the middle nine tenths.
fn in_view(dots: &Dots) -> Vec<Point> {
    let mut points = Vec::from_iter(
        dots.iter().map(|(point, _)| *point).filter(|point| point.sum().is_finite()),
    );
    for axis in 0..2 {
        let mut values = Vec::from_iter(points.iter().map(|point| point[axis]));
        values.sort_by(f64::total_cmp);
        let tail = values.len().div_ceil(20);
        if values.len() > 4 * tail {
            let (low, high) = (values[tail], values[values.len() - 1 - tail]);
            points.retain(|point| {
                low == high || (2.0 * low - high..=2.0 * high - low).contains(&point[axis])
            });
        }
    }
    points
}

impl<'a> TrackPlot<'a> {
    fn new(run: &Shown<'a>, has_label: bool, print: &'a Printer<'a>) -> Self {
        let all = &run.recording.samples;
        let end = run
            .impacts
            .get(MAX_IMPACTS)
            .map_or(f64::INFINITY, |first_left_out| first_left_out.jump.time);
        let all = &all[..all.partition_point(|sample| sample.time < end)];
        let ranges = ranges(all);
        let ranges = of_body(&ranges, Side::A) + of_body(&ranges, Side::B);
        let mut axes = Vec::from_iter((0..3).filter(|&axis| ranges[axis] > 0.0));
        axes.sort_by(|x, y| ranges[*y].total_cmp(&ranges[*x]));
        if axes.is_empty() {
            axes.push(0);
        }
        Self {
            prefix: if has_label { format!("{}: ", run.label) } else { String::new() },
            samples: all.iter().step_by(all.len().div_ceil(MAX_DOTS).max(1)).copied().collect(),
            impacts: &run.impacts[..run.impacts.len().min(MAX_IMPACTS)],
            sides: &SIDES[..run.recording.bodies()],
            axes,
            vertical: usize::from(run.recording.dimension() > 1),
            print,
        }
    }

    fn length(&self, length: f64) -> f64 {
        self.print.converted(length, Quantity::Length)
    }

    fn point(&self, time: f64, length: f64) -> Point {
        Point::new(self.print.converted(time, Quantity::Time), self.length(length))
    }

    /// Each with the time of its impact.
    fn curves(&self, side: Side) -> impl Iterator<Item = (f64, &Curve)> {
        self.impacts.iter().flat_map(move |impact| {
            [Phase::Before, Phase::After]
                .map(|phase| (impact.jump.time, impact.jump.curve(phase, side)))
        })
    }

    /// The samples and the fits, each placed by its time and its position.
    fn marks(&self, place: impl Fn(f64, Vector) -> Point) -> (Vec<Dots>, Vec<Vec<Point>>) {
        let (mut bodies, mut lines) = (Vec::new(), Vec::new());
        for &side in self.sides {
            let dot = |sample: &Sample| {
                let is_used = self.impacts.is_empty()
                    || self.curves(side).any(|(_, curve)| curve.covers(sample.time));
                (
                    place(sample.time, of_body(&sample.position, side)),
                    if is_used { COLOURS[side as usize] } else { UNUSED },
                )
            };
            bodies.push(self.samples.iter().map(dot).collect());
            for (impact, curve) in self.curves(side) {
                let (start, end) = (curve.times[0].min(impact), curve.times[1].max(impact));
                let times = (0..=CURVE_POINTS)
                    .map(|step| start + (end - start) * f64::from(step) / f64::from(CURVE_POINTS));
                lines.push(times.map(|time| place(time, curve.position(time))).collect());
            }
        }
        (bodies, lines)
    }

    /// Seen in the plane of the longest way and the first normal.
    fn paths(&self, canvas: &mut Canvas, area: Area) {
        let of_normal =
            self.impacts.first().and_then(|impact| Some(impact.normal.ok()?.direction.iamax()));
        let other = of_normal.filter(|axis| *axis != self.axes[0]).unwrap_or(self.axes[1]);
        let plane = [other.min(self.axes[0]), other.max(self.axes[0])];
        let place = |position: Vector| {
            Point::new(self.length(position[plane[0]]), self.length(position[plane[1]]))
        };
        let (bodies, lines) = self.marks(|_, position| place(position));
        let chart = Chart {
            axis_labels: plane.map(|axis| self.label(AXES[axis].name())),
            is_map: true,
            y_down: self.print.settings.y_down,
            ..Chart::default()
        };
        let axes = self.chart(canvas, area, chart, &bodies, &lines, "normal");
        for impact in self.impacts {
            let Ok(normal) = impact.normal else { continue };
            let start = place(impact.jump.before[Side::A].position(impact.jump.time));
            let along = Point::new(normal.direction[plane[0]], normal.direction[plane[1]]);
            let end = start + along * NORMAL_PIXELS / axes.pixels_per_unit();
            canvas.arrow(&[axes.place(&start), axes.place(&end)], Pen::dashed(GREY, 1.0));
        }
    }

    fn positions(&self, canvas: &mut Canvas, area: Area, axis: usize) {
        let (bodies, lines) = self.marks(|time, position| self.point(time, position[axis]));
        let mut axes = self.over_time(canvas, area, axis, AXES[axis].name(), &bodies, &lines);
        for impact in self.impacts.iter().filter(|_| self.impacts.len() <= MAX_LABELS) {
            let x = axes.place(&self.point(impact.jump.time, 0.0)).x;
            let text = self.print.number(impact.jump.time, Quantity::Time);
            let mut spots = Vec::new();
            for height in [0.05, 0.95, 0.3, 0.7] {
                for side in [1.0, -1.0] {
                    spots.push(Point::new(
                        x + side * (4.0 + Font::NOTE.width(&text) / 2.0),
                        axes.placer.area.at(0.0, height).y,
                    ));
                }
            }
            canvas.label(&mut axes.placer, &spots, 0.0, &text, Font::NOTE);
        }
    }

    fn residuals(&self, canvas: &mut Canvas, area: Area, axis: usize) {
        let mut bodies = Vec::new();
        for &side in self.sides {
            let mut dots = Vec::new();
            for (_, curve) in self.curves(side) {
                for sample in self.samples.iter().filter(|sample| curve.covers(sample.time)) {
                    let residual = of_body(&sample.position, side) - curve.position(sample.time);
                    dots.push((self.point(sample.time, residual[axis]), COLOURS[side as usize]));
                }
            }
            bodies.push(dots);
        }
        self.over_time(
            canvas,
            area,
            axis,
            &format!("{} minus its fit", AXES[axis].name()),
            &bodies,
            &[],
        );
    }

    fn label(&self, name: &str) -> String {
        axis_label(&format!("{}{name}", self.prefix), self.print.unit(Quantity::Length))
    }

    /// The dots over the whole time, with a line at each impact.
    fn over_time(
        &self,
        canvas: &mut Canvas,
        area: Area,
        axis: usize,
        name: &str,
        bodies: &[Dots],
        lines: &[Vec<Point>],
    ) -> Axes {
        let level = in_view(&bodies[0]).first().map_or(0.0, |point| point.y);
        let ends = [self.samples.first(), self.samples.last()].into_iter().flatten();
        let chart = Chart {
            axis_labels: [axis_label("time", self.print.unit(Quantity::Time)), self.label(name)],
            includes: ends
                .map(|sample| Point::new(self.point(sample.time, 0.0).x, level))
                .collect(),
            y_down: self.print.settings.y_down && axis == self.vertical,
            ..Chart::default()
        };
        let axes = self.chart(canvas, area, chart, bodies, lines, "impact");
        for impact in self.impacts {
            let x = axes.place(&self.point(impact.jump.time, 0.0)).x;
            canvas.line(
                &[0.0, 1.0].map(|share| Point::new(x, axes.placer.area.at(0.0, share).y)),
                Pen::dashed(GREY, 1.0),
            );
        }
        axes
    }

    /// An outlier is drawn as a ring on the edge of the chart.
    fn chart(
        &self,
        canvas: &mut Canvas,
        area: Area,
        mut chart: Chart,
        bodies: &[Dots],
        lines: &[Vec<Point>],
        dashed: &str,
    ) -> Axes {
        for &side in self.sides {
            chart
                .series
                .push(Trace::legend_entry(side.letter(), Pen::solid(COLOURS[side as usize], 4.0)));
        }
        if !lines.is_empty() {
            chart.series.push(Trace::legend_entry("fit", Pen::solid(INK, 1.0)));
        }
        if !self.impacts.is_empty() {
            chart.series.push(Trace::legend_entry(dashed, Pen::dashed(GREY, 1.0)));
        }
        chart.includes.extend(bodies.iter().flat_map(in_view).chain(lines.concat()));
        let mut axes = chart.draw(canvas, area);
        let frame = axes.placer.area;
        let radius = if self.samples.len() * bodies.len() > 500 { 1.6 } else { 2.4 };
        for (point, colour) in bodies.iter().flatten().filter(|(point, _)| point.sum().is_finite())
        {
            let at = axes.place(point);
            let inside = at.sup(&frame.corner).inf(&frame.at(1.0, 1.0));
            if (inside - at).amax() < 1.0 {
                canvas.dot(at, radius, colour);
            } else {
                canvas.ring(inside, 3.5, Pen::solid(colour, 1.2));
            }
            axes.placer.taken.push(Footprint { ends: [inside; 2], radius });
        }
        for line in lines {
            canvas.line(
                &Vec::from_iter(line.iter().map(|point| axes.place(point))),
                Pen::solid(INK, 1.0),
            );
        }
        axes
    }
}
