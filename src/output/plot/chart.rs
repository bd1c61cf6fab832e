//! Lines on a pair of axes.

use super::{
    canvas::{Canvas, Font, GREY, Pen, RULE},
    layout::{Area, Footprint, LabelPlacer, Point},
};
use crate::value::significant;

const TICK_FONT: Font = Font { size: 11.5, ..Font::NOTE };
const LEGEND_ROW: f64 = 18.0;

pub struct Trace {
    /// Empty for no entry in the legend.
    pub label: String,
    pub pen: Pen,
    /// The line breaks at a point that is not finite.
    pub points: Vec<Point>,
}

impl Trace {
    /// An entry in the legend, for something that the caller draws.
    pub fn legend_entry(label: impl Into<String>, pen: Pen) -> Self {
        Self { label: label.into(), pen, points: Vec::new() }
    }
}

#[derive(Default)]
pub struct Chart {
    /// An axis without a label has no ticks.
    pub axis_labels: [String; 2],
    pub series: Vec<Trace>,
    /// Areas behind the lines, each as its colour and its outline.
    pub bands: Vec<(&'static str, Vec<Point>)>,
    /// Further points that have to be in view.
    pub includes: Vec<Point>,
    /// Whether both axes have one scale, as a map's do.
    pub is_map: bool,
    pub y_down: bool,
}

/// A chart once it is drawn, for putting marks on.
pub struct Axes {
    pub placer: LabelPlacer,
    low: Point,
    span: Point,
    y_down: bool,
}

impl Axes {
    pub fn place(&self, point: &Point) -> Point {
        let share = (point - self.low).component_div(&self.span);
        self.placer.area.at(share.x, if self.y_down { share.y } else { 1.0 - share.y })
    }

    pub fn pixels_per_unit(&self) -> f64 {
        self.placer.area.size.x / self.span.x
    }

    pub fn mark(&mut self, canvas: &mut Canvas, point: &Point, text: &str, colour: &'static str) {
        let at = self.place(point);
        canvas.dot(at, 3.5, colour);
        self.placer.taken.push(Footprint { ends: [at; 2], radius: 4.0 });
        canvas.label(
            &mut self.placer,
            &[at],
            4.0,
            text,
            Font { colour, size: 12.0, ..Font::PLAIN },
        );
    }
}

pub fn axis_label(name: &str, unit: &str) -> String {
    if unit.is_empty() { name.into() } else { format!("{name} ({unit})") }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let decade = 10f64.powf(size.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|digit| digit * decade)
        .find(|&step| step >= size)
        .unwrap_or(size)
}

/// At most `most` round values from `low` over `span`, with their labels.
fn ticks(low: f64, span: f64, most: f64) -> Vec<(f64, String)> {
    let step = round_step(span / most);
    let digits = ((low.abs() + span) / step).log10().clamp(1.0, 14.0) as usize + 2;
    let values = (0..=most as u32).map(|index| ((low / step).ceil() + f64::from(index)) * step);
    values
        .filter(|value| *value <= low + span * (1.0 + 1e-9))
        .map(|value| (value, significant(value, digits)))
        .collect()
}

fn is_finite(point: &Point) -> bool {
    point.iter().all(|value| value.is_finite())
}

impl Chart {
    pub fn draw(&self, canvas: &mut Canvas, area: Area) -> Axes {
        let (mut low, mut span) = self.extent();
        let widest = |ticks: &[(f64, String)]| {
            ticks.iter().map(|tick| TICK_FONT.width(&tick.1)).fold(0.0, f64::max)
        };
        let left =
            34.0 + widest(&ticks(low.y, span.y, 6.0)).max(if self.is_map { 44.0 } else { 28.0 });
        let top = 10.0
            + self.legend(
                canvas,
                Area::new(area.corner.x + left, area.corner.y, area.size.x - left, 0.0),
            );
        let frame = Area::new(
            area.corner.x + left,
            area.corner.y + top,
            area.size.x - left - 30.0,
            area.size.y - top - 48.0,
        );
        if self.is_map {
            let widened = frame.size * span.component_div(&frame.size).max();
            low -= (widened - span) / 2.0;
            span = widened;
        }
        let mut axes = Axes {
            placer: LabelPlacer { area: frame, taken: Vec::new() },
            low,
            span,
            y_down: self.y_down,
        };

        let max_ticks = frame.size.x / (widest(&ticks(low.x, span.x, 10.0)) + 16.0);
        let [has_x, has_y] = self.axis_labels.each_ref().map(|label| !label.is_empty());
        if has_x {
            for (x, label) in ticks(low.x, span.x, max_ticks.clamp(2.0, 11.0)) {
                let foot = Point::new(axes.place(&Point::new(x, low.y)).x, frame.at(0.0, 1.0).y);
                canvas.line(&[foot, foot - Point::y() * frame.size.y], Pen::solid(RULE, 1.0));
                canvas.text(foot + Point::y() * 13.0, &label, TICK_FONT);
            }
        }
        if has_y {
            for (y, label) in ticks(low.y, span.y, (frame.size.y / 28.0).clamp(3.0, 9.0)) {
                let start = axes.place(&Point::new(low.x, y));
                canvas.line(
                    &[start, start + Point::x() * frame.size.x],
                    Pen::solid(if y == 0.0 { "#aaaaaa" } else { RULE }, 1.0),
                );
                if y == 0.0 {
                    axes.placer.taken.push(Footprint {
                        ends: [start, start + Point::x() * frame.size.x],
                        radius: 0.0,
                    });
                }
                canvas.text(start - Point::x() * 6.0, &label, Font { anchor: "end", ..TICK_FONT });
            }
        }
        canvas.line(
            &[frame.at(0.0, 0.0), frame.at(0.0, 1.0), frame.at(1.0, 1.0)],
            Pen::solid(GREY, 1.0),
        );
        let [x_label, y_label] = &self.axis_labels;
        let font = Font { anchor: "middle", ..Font::PLAIN };
        canvas.text(
            frame.at(0.5, 1.0) + Point::y() * 33.0,
            x_label,
            font.fitting(x_label, frame.size.x),
        );
        canvas.upright_text(
            Point::new(area.corner.x + 14.0, frame.at(0.0, 0.5).y),
            y_label,
            font.fitting(y_label, frame.size.y + 20.0),
        );

        for (colour, outline) in &self.bands {
            let outline: Vec<Point> = outline.iter().map(|point| axes.place(point)).collect();
            canvas.polygon(&outline, Pen::solid(colour, 0.0));
        }
        for series in &self.series {
            for run in series.points.split(|point| !is_finite(point)) {
                let run: Vec<Point> = run.iter().map(|point| axes.place(point)).collect();
                if run.len() > 1 {
                    canvas.line(&run, series.pen);
                }
                // A few points are data, and the line between them only a guide.
                if run.len() == 1 || !series.label.is_empty() && series.points.len() <= 25 {
                    for point in run.iter() {
                        canvas.dot(*point, 3.0, series.pen.colour);
                    }
                }
                axes.placer.taken.extend(
                    run.windows(2).map(|pair| Footprint { ends: [pair[0], pair[1]], radius: 1.5 }),
                );
            }
        }
        axes
    }

    /// The lowest corner and the size of what is in view.
    fn extent(&self) -> (Point, Point) {
        let points = self
            .series
            .iter()
            .flat_map(|series| &series.points)
            .chain(self.bands.iter().flat_map(|(_, outline)| outline))
            .chain(&self.includes)
            .filter(|point| is_finite(point));
        let (low, high) = points
            .map(|point| (*point, *point))
            .reduce(|all, next| (all.0.inf(&next.0), all.1.sup(&next.1)))
            .unwrap_or_default();
        let middle = low / 2.0 + high / 2.0;
        let mut span = high - low;
        for axis in 0..2 {
            // A line that is level but for rounding should look level.
            if span[axis] <= 1e-9 * middle[axis].abs() {
                span[axis] = if self.is_map && span.max() > 0.0 {
                    span.max() * 1e-3
                } else if middle[axis] == 0.0 {
                    2.0
                } else {
                    middle[axis].abs()
                };
            }
        }
        span.component_mul_assign(&if self.is_map {
            Point::repeat(1.3)
        } else {
            Point::new(1.0, 1.12)
        });
        (middle - span / 2.0, span)
    }

    /// Draws the legend in rows from the top of `area`, and returns its height.
    fn legend(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let mut at = Point::new(0.0, LEGEND_ROW / 2.0);
        let mut height = 0.0;
        for series in self.series.iter().filter(|series| !series.label.is_empty()) {
            let font =
                Font { size: 12.0, ..Font::PLAIN }.fitting(&series.label, area.size.x - 44.0);
            let width = 40.0 + font.width(&series.label);
            if at.x > 0.0 && at.x + width > area.size.x {
                at = Point::new(0.0, at.y + LEGEND_ROW);
            }
            let start = area.corner + at;
            canvas.line(&[start, start + Point::x() * 23.0], series.pen);
            canvas.text(start + Point::x() * 28.0, &series.label, font);
            at.x += width;
            height = at.y + LEGEND_ROW / 2.0;
        }
        height
    }
}
