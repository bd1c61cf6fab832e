//! A scene as an SVG that a browser plays by itself, with no script.

use super::{
    scene_view::{SceneView, WIDTH},
    setup::NamedScene,
    trajectories::{Pose, Trajectories},
};
use crate::{
    output::{
        Printer,
        plot::{
            canvas::{Canvas, Font, INK, Pen, RULE},
            chart::Axes,
            layout::Point,
            motion::{Keyframes, Playback},
        },
    },
    value::{Quantity, Result},
};

const MAX_COLLISIONS: u64 = 50_000;

/// With more collisions than this, none has a flash.
const MAX_FLASHES: usize = 400;

/// A scene is slowed down or sped up to play for this many seconds at least and at most.
const SECONDS: (f64, f64) = (5.0, 20.0);
const PAUSE_SECONDS: f64 = 1.0;
const FLASH_SECONDS: f64 = 0.3;

const FOOTER: f64 = 52.0;

pub fn draw(setup: &NamedScene, print: &Printer<'_>) -> Result<String> {
    let trajectories = Trajectories::new(setup, MAX_COLLISIONS)?;
    let view = SceneView::new(setup, &trajectories, print);
    let seconds = trajectories.duration.clamp(SECONDS.0, SECONDS.1);
    let playback = Playback { duration: trajectories.duration, seconds, pause: PAUSE_SECONDS };
    let (mut canvas, area, axes) = view.map(FOOTER);
    for ball in 0..trajectories.paths.len() {
        draw_ball(&view, &axes, &playback, ball, &mut canvas);
    }

    let fade = FLASH_SECONDS / seconds * trajectories.duration;
    if trajectories.impacts.len() <= MAX_FLASHES {
        for event in trajectories.impacts.iter() {
            let keys =
                vec![(0.0, 0.0), (event.time, 0.0), (event.time, 1.0), (event.time + fade, 0.0)];
            let place = view.place(&axes, &event.point);
            canvas
                .animated(&playback, Keyframes::Opacity(keys), |flash| flash.dot(place, 4.0, INK));
        }
    }

    let y = area.at(0.0, 1.0).y + 10.0;
    let ends = [Point::new(90.0, y), Point::new(WIDTH - 90.0, y)];
    canvas.line(&ends, Pen::solid(RULE, 4.0));
    canvas.text(ends[0] - Point::x() * 12.0, "time 0", Font { anchor: "end", ..Font::NOTE });
    let duration = print.number(trajectories.duration, Quantity::Time);
    canvas.text(ends[1] + Point::x() * 12.0, &duration, Font { anchor: "start", ..Font::NOTE });
    let cursor = Keyframes::Place(vec![(0.0, ends[0]), (trajectories.duration, ends[1])]);
    canvas.animated(&playback, cursor, |cursor| cursor.dot(Point::zeros(), 5.0, INK));
    view.caption(
        &mut canvas,
        y + 24.0,
        &format!("{}, played in {} s", trajectories.extent(), print.bare(seconds)),
    );
    Ok(canvas.finish())
}

fn draw_ball(
    view: &SceneView<'_>,
    axes: &Axes,
    playback: &Playback,
    ball: usize,
    canvas: &mut Canvas,
) {
    let path = &view.trajectories.paths[ball];
    let radius = view.radius(axes, ball);
    let pen = Pen::solid(view.colour(ball), 1.5);
    let places = path.iter().map(|pose| (pose.time, view.place(axes, &pose.position)));
    canvas.animated(playback, Keyframes::Place(places.collect()), |canvas| {
        canvas.circle(Point::zeros(), radius, pen);
        if view.setup.scene.dimensions == 2 && path.iter().any(|pose| pose.angle != 0.0) {
            // On the page, a positive angle turns clockwise.
            let sign = if view.print.settings.y_down { 1.0 } else { -1.0 };
            let angles = path.iter().map(|pose: &Pose| (pose.time, sign * pose.angle.to_degrees()));
            let spoke =
                |canvas: &mut Canvas| canvas.line(&[Point::zeros(), Point::x() * radius], pen);
            canvas.animated(playback, Keyframes::Angle(angles.collect()), spoke);
        }
    });
}
