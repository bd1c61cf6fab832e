//! The picture of a scene: positions against time in 1D, and otherwise the paths.

use super::{
    scene_view::{SceneView, WALL},
    setup::NamedScene,
    trajectories::{Pose, Trajectories},
};
use crate::{
    output::{
        Printer,
        plot::{
            canvas::{Canvas, Font, INK, Pen},
            chart::{Chart, Trace, axis_label},
            layout::Point,
        },
    },
    value::{Quantity, Result, escape_controls},
};

/// More than this many are a blur. Those of a line can be seen even so.
const MAX_COLLISIONS: u64 = 2_000;
const MAX_COLLISIONS_IN_1D: u64 = 40_000;
const MAX_MARKS: usize = 2_000;

const HEIGHT: f64 = 440.0;
const FOOTER: f64 = 26.0;

pub fn draw(setup: &NamedScene, print: &Printer<'_>) -> Result<String> {
    let is_line = setup.scene.dimensions == 1;
    let trajectories =
        Trajectories::new(setup, if is_line { MAX_COLLISIONS_IN_1D } else { MAX_COLLISIONS })?;
    let view = SceneView::new(setup, &trajectories, print);
    Ok(if is_line { against_time(&view) } else { paths(&view) }.finish())
}

fn against_time(view: &SceneView<'_>) -> Canvas {
    let SceneView { setup, trajectories, print, .. } = view;
    let point =
        |time: f64, x: f64| Point::new(print.converted(time, Quantity::Time), view.length(x));
    let mut chart = Chart {
        axis_labels: [("time", Quantity::Time), ("position", Quantity::Length)]
            .map(|(name, quantity)| axis_label(name, print.unit(quantity))),
        series: view.legend(),
        y_down: print.settings.y_down,
        ..Chart::default()
    };
    let mut add = |pen: Pen, points: Vec<Point>| {
        chart.series.push(Trace { label: String::new(), pen, points })
    };
    for wall in &setup.scene.walls {
        add(WALL, [0.0, trajectories.duration].map(|time| point(time, wall.point.x)).into());
    }
    for (index, (path, ball)) in trajectories.paths.iter().zip(&setup.scene.balls).enumerate() {
        let edge = |offset: f64| {
            path.iter().map(move |pose: &Pose| point(pose.time, pose.position.x + offset))
        };
        add(Pen::solid(view.colour(index), line_width(trajectories)), edge(0.0).collect());
        if ball.radius > 0.0 {
            chart.bands.push((
                view.colour(index),
                edge(ball.radius).chain(edge(-ball.radius).rev()).collect(),
            ));
        }
    }
    let (mut canvas, area) = view.canvas(HEIGHT, FOOTER);
    let axes = chart.draw(&mut canvas, area);
    for (index, wall) in setup.scene.walls.iter().enumerate() {
        let surface = axes.place(&point(0.0, wall.point.x));
        let behind =
            (axes.place(&point(0.0, wall.point.x - wall.normal.get().x)).y - surface.y).signum();
        let name = escape_controls(setup.name(collide::Partner::Wall(index)));
        canvas.text(
            surface + Point::new(6.0, 11.0 * behind),
            &name,
            Font { anchor: "start", ..Font::NOTE },
        );
    }
    let marks = mark(
        &mut canvas,
        trajectories.impacts.iter().map(|event| axes.place(&point(event.time, event.point.x))),
    );
    view.caption(&mut canvas, area.at(0.0, 1.0).y + 10.0, &(trajectories.extent() + marks));
    canvas
}

fn paths(view: &SceneView<'_>) -> Canvas {
    let SceneView { trajectories, print, .. } = view;
    let (mut canvas, area, axes) = view.map(FOOTER);
    for (index, path) in trajectories.paths.iter().enumerate() {
        let points: Vec<Point> =
            path.iter().map(|pose| view.place(&axes, &pose.position)).collect();
        let colour = view.colour(index);
        let radius = view.radius(&axes, index);
        let [start, .., end] = points[..] else { continue };
        if points.iter().any(|point| *point != start) {
            canvas.line(&points, Pen::solid(colour, line_width(trajectories)));
            canvas.ring(start, radius, Pen::dashed(colour, 1.0));
        }
        canvas.circle(end, radius, Pen::solid(colour, 1.5));
    }
    let marks =
        mark(&mut canvas, trajectories.impacts.iter().map(|event| view.place(&axes, &event.point)));
    let time = print.number(trajectories.duration, Quantity::Time);
    let text = format!(
        "{}{marks}. A ball is dashed at the start, and filled at time {time}",
        trajectories.extent()
    );
    view.caption(&mut canvas, area.at(0.0, 1.0).y + 10.0, &text);
    canvas
}

fn line_width(trajectories: &Trajectories) -> f64 {
    if trajectories.impacts.len() > 100 { 0.9 } else { 1.8 }
}

/// Returns what the caption says of the marks.
fn mark(canvas: &mut Canvas, places: impl ExactSizeIterator<Item = Point>) -> &'static str {
    let radius = match places.len() {
        0 => return "",
        count if count > MAX_MARKS => return ", too many to mark",
        1..=100 => 3.0,
        _ => 1.5,
    };
    for place in places {
        canvas.dot(place, radius, INK);
    }
    ", marked by dots"
}
