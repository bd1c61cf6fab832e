//! Two shapes on their way: where they are and where they meet, and their gap over time.

use collide::{Manifold, Vector, length};

use super::timeline::{TOUCH, Timeline};
use crate::{
    analysis::{
        SIDES,
        setup::{
            encounter::Encounter,
            solid::{Solid, colliders},
            surfaces::Surfaces,
        },
    },
    output::{
        Printer,
        plot::{
            canvas::{BODY_COLOURS, Canvas, GREY, Pen},
            chart::{Chart, axis_label},
            layout::{Area, Footprint},
            view::View,
        },
    },
    present::drawing::silhouette::{Silhouette, draw_wall},
    value::Quantity as Q,
};

pub fn draw(
    encounter: &Encounter,
    surfaces: &Surfaces,
    print: &Printer<'_>,
    canvas: &mut Canvas,
    top: f64,
) {
    let closest_time = encounter.course.as_ref().map_or(0.0, |course| course.approach.closest_time);
    let pictured = surfaces.touch.unwrap_or(closest_time);
    map(encounter, surfaces, pictured, print, canvas, Area::new(4.0, top, 480.0, 460.0));

    let timeline = Timeline::new(print, encounter.at, surfaces.touch.unwrap_or(2.0 * closest_time));
    let chart = timeline.chart("gap between the surfaces", Q::Length, |ahead| {
        let [a, b] = colliders(&surfaces.solids, encounter.velocities)?.map(|now| now.after(ahead));
        Some(Manifold::new(&a, &b).ok()?.gap)
    });
    let mut axes = chart.draw(canvas, Area::new(484.0, top, 432.0, 460.0));
    if let Some(ahead) = surfaces.touch {
        let point = timeline.point(ahead, surfaces.manifold.gap.min(0.0), Q::Length);
        axes.mark(canvas, &point, &format!("touch, {}", timeline.moment(ahead)), TOUCH);
    }
}

/// Each shape dashed where it is now, and solid where it is `ahead` seconds later.
fn map(
    encounter: &Encounter,
    surfaces: &Surfaces,
    ahead: f64,
    print: &Printer<'_>,
    canvas: &mut Canvas,
    area: Area,
) {
    let view = View::of_shapes(&encounter.normal, print.dimension);
    let project = |point: &Vector| view.project(point).map(|part| print.converted(part, Q::Length));
    let now: Vec<&Solid> = surfaces.solids.iter().flatten().collect();
    let later = now.iter().zip(encounter.velocities).map(|(&solid, velocity)| {
        let mut solid = solid.clone();
        solid.advance(velocity, ahead);
        solid
    });
    let later: Vec<Solid> = later.collect();
    let place = |solid: &Solid| solid.position.unwrap_or_default();
    let finite = usize::from(now[0].shape.is_plane());
    let start = place(now[finite]);
    let end = place(&later[finite]);
    let size = length(&(end - start)) + 3.0 * now[finite].extent();
    let outline = |solid: &Solid| Silhouette::new(solid, &start.lerp(&end, 0.5), size, project);

    let bounds = now.iter().copied().chain(&later).flat_map(|solid| outline(solid).bounds());
    let axis_labels = view.names.map(|name| axis_label(name, print.unit(Q::Length)));
    let chart = Chart {
        axis_labels,
        series: Vec::new(),
        bands: Vec::new(),
        includes: bounds.collect(),
        is_map: true,
        y_down: print.settings.y_down,
    };
    let mut axes = chart.draw(canvas, area);
    for ((now, later), side) in now.into_iter().zip(&later).zip(SIDES) {
        let [first, last] =
            [now, later].map(|solid| outline(solid).placed(|point| axes.place(point)));
        let mut ends = [now, later].map(|solid| project(&place(solid)));
        if later.shape.is_plane() {
            ends = [outline(later).rim[0]; 2];
        }
        if later.shape.is_plane() && print.dimension < 3 {
            let inside = project(&(later.rotation() * -Vector::y())) + ends[0];
            let inward = (axes.place(&inside) - axes.place(&ends[0])).normalize();
            draw_wall(canvas, [last.rim[0], last.rim[1]], &inward, BODY_COLOURS[side]);
        } else {
            canvas.line(
                &[&first.rim[..], &first.rim[..first.rim.len().min(1)]].concat(),
                Pen::dashed(BODY_COLOURS[side], 1.2),
            );
            last.draw(canvas, Pen::solid(BODY_COLOURS[side], 1.5));
        }
        let path = ends.map(|end| axes.place(&end));
        canvas.arrow(&path, Pen::solid(GREY, 1.5));
        let taken = first.sides().chain(last.sides()).chain([path]);
        axes.placer.taken.extend(taken.map(|ends| Footprint { ends, radius: 2.0 }));
        axes.mark(canvas, &ends[0], side.letter(), BODY_COLOURS[side]);
    }
}
