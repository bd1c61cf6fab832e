//! Two bodies on their way: their paths, and their distance and closing speed over time.

use collide::{Approach, Vector, length};

use super::{
    plot_shapes,
    timeline::{TOUCH, Timeline},
};
use crate::{
    analysis::{
        SIDES, Side,
        setup::{course::Course, encounter::Encounter, normal::NormalSource},
    },
    output::{
        Printer,
        plot::{
            canvas::{BODY_COLOURS, Canvas, Font, GREY, INK, Pen},
            chart::{Chart, Trace, axis_label},
            layout::{Area, Footprint},
            view::View,
        },
    },
    record::{Field, Scenario, Scope},
    value::{Quantity as Q, Result},
};

struct ApproachPlot<'a> {
    encounter: &'a Encounter,
    course: &'a Course,
    print: &'a Printer<'a>,
    timeline: Timeline<'a>,
}

pub fn draw(encounter: &Encounter, scenario: &Scenario<'_>, print: &Printer<'_>) -> Result<String> {
    let title = scenario.title();
    let top = if title.is_some() { 44.0 } else { 10.0 };
    let mut canvas = Canvas::new(920.0, top + 470.0);
    if let Some(title) = &title {
        canvas.title(title);
    }
    if let Some(surfaces) = &encounter.surfaces {
        plot_shapes::draw(encounter, surfaces, print, &mut canvas, top);
        return Ok(canvas.finish());
    }

    let course = encounter.course.as_ref().ok_or_else(|| {
        scenario
            .missing(Field::Position.of(Scope::A), "--plot draws the paths, so give `pa` and `pb`")
    })?;
    let approach = &course.approach;
    let passing = approach.distance / length(&approach.velocity);
    let timeline = Timeline::new(print, encounter.at, (2.0 * approach.closest_time).max(passing));
    let plot = ApproachPlot { encounter, course, print, timeline };
    plot.paths(&mut canvas, Area::new(4.0, top, 480.0, 460.0));
    plot.distance(&mut canvas, Area::new(484.0, top, 432.0, 230.0));
    plot.closing_speed(&mut canvas, Area::new(484.0, top + 230.0, 432.0, 230.0));
    Ok(canvas.finish())
}

impl ApproachPlot<'_> {
    fn over_time(&self, name: &str, quantity: Q, value: impl Fn(&Approach) -> f64) -> Chart {
        let Approach { offset, velocity, .. } = self.course.approach;
        self.timeline.chart(name, quantity, |ahead| {
            Some(value(&Approach::new(offset + velocity * ahead, velocity)))
        })
    }

    fn distance(&self, canvas: &mut Canvas, area: Area) {
        let Course { approach, radii, touch, .. } = self.course;
        let mut chart = self.over_time("distance", Q::Length, |approach| approach.distance);
        if let Some([ra, rb]) = radii {
            let points = [0.0, self.timeline.horizon]
                .map(|ahead| self.timeline.point(ahead, ra + rb, Q::Length))
                .into();
            chart.series.push(Trace { label: String::new(), pen: Pen::dashed(TOUCH, 1.2), points });
        }
        let mut axes = chart.draw(canvas, area);
        if let Some(touch) = touch {
            axes.mark(
                canvas,
                &self.timeline.point(touch.time, length(&touch.offset), Q::Length),
                &format!("touch, {}", self.timeline.moment(touch.time)),
                TOUCH,
            );
        }
        let closest =
            self.timeline.point(approach.closest_time, approach.closest_distance, Q::Length);
        axes.mark(
            canvas,
            &closest,
            &format!("closest, {}", self.timeline.moment(approach.closest_time)),
            INK,
        );
    }

    fn closing_speed(&self, canvas: &mut Canvas, area: Area) {
        let speed = |approach: &Approach| match self.encounter.normal_source {
            // A given normal does not turn with the line of centres.
            NormalSource::Given => self.encounter.closing_speed,
            _ => approach.velocity.dot(&(approach.offset / approach.distance)),
        };
        let now = speed(&self.course.approach);
        let mut axes = self.over_time("closing speed", Q::Speed, speed).draw(canvas, area);
        if now.is_finite() {
            axes.mark(
                canvas,
                &self.timeline.point(0.0, now, Q::Speed),
                &self.print.number(now, Q::Speed),
                INK,
            );
        }
    }

    /// A map; or in 1D, where the paths would hide each other, position against time.
    fn paths(&self, canvas: &mut Canvas, area: Area) {
        let Course { positions, approach, radii, touch } = self.course;
        let velocities = self.encounter.velocities;
        let view = View::showing(&self.encounter.normal, &[&velocities]);
        let is_map = self.print.dimension > 1;
        let at = |index: Side, ahead: f64| {
            let position: Vector = positions[index] + velocities[index] * ahead;
            if is_map {
                view.project(&position).map(|part| self.print.converted(part, Q::Length))
            } else {
                self.timeline.point(ahead, position.x, Q::Length)
            }
        };
        let pictured = touch.map_or(approach.closest_time, |touch| touch.time);
        let radii = match radii {
            Some(radii) if is_map => {
                Some(radii.map(|radius| self.print.converted(radius, Q::Length)))
            }
            _ => None,
        };
        let corners = |index: Side| {
            [-1.0, 1.0].map(|side| {
                at(index, pictured).add_scalar(side * radii.map_or(0.0, |radii| radii[index]))
            })
        };
        let chart = Chart {
            axis_labels: if is_map {
                view.names.map(|name| axis_label(name, self.print.unit(Q::Length)))
            } else {
                self.timeline.axis_labels("x", Q::Length)
            },
            series: Vec::new(),
            bands: Vec::new(),
            includes: SIDES
                .into_iter()
                .flat_map(|index| {
                    [[at(index, 0.0), at(index, self.timeline.horizon)], corners(index)]
                })
                .flatten()
                .collect(),
            is_map,
            y_down: is_map && self.print.settings.y_down,
        };
        let mut axes = chart.draw(canvas, area);
        for index in SIDES {
            let ends = [0.0, self.timeline.horizon].map(|ahead| axes.place(&at(index, ahead)));
            canvas.arrow(&ends, Pen::solid(BODY_COLOURS[index], 2.0));
            axes.placer.taken.push(Footprint { ends, radius: 3.0 });
            if let Some(radii) = radii {
                let centre = axes.place(&at(index, pictured));
                let radius = radii[index] * axes.pixels_per_unit();
                canvas.circle(centre, radius, Pen::solid(BODY_COLOURS[index], 1.2));
                axes.placer.taken.push(Footprint { ends: [centre; 2], radius });
            }
        }
        let nearest = SIDES.map(|index| axes.place(&at(index, approach.closest_time)));
        canvas.line(&nearest, Pen::dashed(GREY, 1.5));
        axes.placer.taken.push(Footprint { ends: nearest, radius: 4.0 });
        for index in SIDES {
            canvas.dot(nearest[index], 3.0, GREY);
            axes.mark(canvas, &at(index, 0.0), index.letter(), BODY_COLOURS[index]);
        }
        let text = format!("closest: {}", self.print.number(approach.closest_distance, Q::Length));
        let clearance = radii.map_or(0.0, |[ra, rb]| ra.max(rb) * axes.pixels_per_unit());
        canvas.label(
            &mut axes.placer,
            &[nearest[0].lerp(&nearest[1], 0.5)],
            6.0 + clearance,
            &text,
            Font { size: 12.0, ..Font::PLAIN },
        );
    }
}
