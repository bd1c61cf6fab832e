//! The picture of one impact: a panel before and one after, with their captions and a legend.

use collide::{Body, Vector, length};

use super::{
    arrangement::{Arrangement, Depiction},
    panel::{LONGEST_ARROW, Panel},
    sketch::Sketch,
};
use crate::{
    analysis::{Both, SIDES, energy},
    output::{
        Printer,
        plot::{
            canvas::{BODY_COLOURS, Canvas, Font, GREY, INK, Pen, RULE},
            chart::round_step,
            layout::{Area, Point},
        },
    },
    value::Quantity as Q,
};

const PANEL: Point = Point::new(440.0, 340.0);
const LINE_HEIGHT: f64 = 19.0;

pub fn draw(sketch: &Sketch, title: Option<&str>, print: &Printer<'_>) -> String {
    let arrangement = Arrangement::new(sketch, print.settings.y_down);
    let states = [sketch.outcome.before, sketch.outcome.after];
    let fastest = states.iter().flatten().map(|body| length(&body.velocity)).fold(0.0, f64::max);
    let spins =
        SIDES.map(|index| states.iter().any(|bodies| bodies[index].spin != Vector::zeros()));
    let captions = states.map(|bodies| captions(&bodies, spins, sketch.outcome.has_mass, print));

    let top = if title.is_some() { 72.0 } else { 38.0 };
    let foot = top + PANEL.y + LINE_HEIGHT * (captions[0].len() as f64 + 1.0);
    let mut canvas = Canvas::new(2.0 * PANEL.x, foot + 78.0);
    if let Some(title) = title {
        canvas.title(title);
    }
    canvas.line(
        &[Point::new(PANEL.x, top - 26.0), Point::new(PANEL.x, foot - 10.0)],
        Pen::solid(RULE, 1.0),
    );

    for (side, (bodies, captions)) in states.iter().zip(captions).enumerate() {
        let area = Area::new(side as f64 * PANEL.x, top, PANEL.x, PANEL.y);
        canvas.text(
            area.at(0.5, 0.0) - Point::y() * 16.0,
            ["Before", "After"][side],
            Font::HEADING,
        );
        for (row, (colour, text)) in captions.into_iter().enumerate() {
            let font =
                Font { colour, anchor: "middle", ..Font::PLAIN }.fitting(&text, PANEL.x - 16.0);
            canvas.text(
                area.at(0.5, 1.0) + Point::y() * LINE_HEIGHT * (row as f64 + 0.5),
                &text,
                font,
            );
        }
        Panel::new(&mut canvas, area, &arrangement, side == 0).draw(bodies, fastest);
    }
    let summary = sketch.facts.join("  ·  ");
    canvas.text(
        Point::new(PANEL.x, foot + 8.0),
        &summary,
        Font { anchor: "middle", ..Font::PLAIN }.fitting(&summary, 2.0 * PANEL.x - 24.0),
    );
    legend(&mut canvas, foot + 36.0, &arrangement, fastest, print);
    canvas.finish()
}

fn captions(
    bodies: &Both<Body>,
    spins: [bool; 2],
    has_mass: bool,
    print: &Printer<'_>,
) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    let velocity = |velocity: &Vector| print.velocity(velocity);
    for (body, index) in bodies.iter().zip(SIDES) {
        let mass = match (body.mass.is_infinite(), body.is_pivoted()) {
            (_, true) => "on a pivot".into(),
            (true, _) => "immovable".into(),
            _ if !has_mass => "any mass".into(),
            _ => format!("m = {}", print.number(body.mass.get(), Q::Mass)),
        };
        let motion = if body.velocity == Vector::zeros() {
            "v = 0".into()
        } else {
            format!("v = {}", velocity(&body.velocity))
        };
        lines.push((BODY_COLOURS[index], format!("{}: {mass}, {motion}", index.letter())));
        if spins[index] {
            lines.push((BODY_COLOURS[index], format!("spin {}", print.spin(&body.spin, Q::Spin))));
        }
    }
    if has_mass && print.has_mass_unit {
        lines.push((INK, format!("kinetic energy {}", print.number(energy(bodies), Q::Energy))));
    }
    lines
}

/// Scale bars for speed and length, and what in the picture is not to scale.
fn legend(
    canvas: &mut Canvas,
    y: f64,
    arrangement: &Arrangement,
    fastest: f64,
    print: &Printer<'_>,
) {
    let bars = [
        (Some(LONGEST_ARROW / fastest), Q::Speed, "speed"),
        (arrangement.scale, Q::Length, "length"),
    ];
    let bars: Vec<_> = bars
        .into_iter()
        .filter_map(|(scale, quantity, name)| {
            Some((scale.filter(|scale| scale.is_normal())?, quantity, name))
        })
        .collect();
    for (index, &(scale, quantity, name)) in bars.iter().enumerate() {
        let pixels_per_unit = scale / print.converted(1.0, quantity);
        let size = round_step(35.0 / pixels_per_unit);
        let end = Point::new(
            PANEL.x + 260.0 * (index as f64 - (bars.len() as f64 - 1.0) / 2.0) - 20.0,
            y,
        );
        let ends = [end - Point::x() * size * pixels_per_unit, end];
        if quantity == Q::Speed {
            canvas.arrow(&ends, Pen::solid(GREY, 2.0));
        } else {
            canvas.line(
                &[ends[0] - Point::y() * 5.0, ends[0], ends[1], ends[1] - Point::y() * 5.0],
                Pen::solid(GREY, 1.5),
            );
        }
        canvas.text(
            end + Point::x() * 8.0,
            &format!("{name} {}", print.with_unit(print.bare(size), quantity)),
            Font { anchor: "start", ..Font::NOTE },
        );
    }
    let is_schematic = arrangement.figures.iter().any(|figure| {
        matches!(
            figure,
            Depiction::Ball { is_measured: false, .. }
                | Depiction::Shape { is_measured: false, .. }
                | Depiction::Rod(_)
        )
    });
    let mut notes: Vec<String> = Vec::new();
    if is_schematic {
        notes.push("dashed outlines are schematic".into());
    }
    if print.dimension == 3 {
        notes.push(arrangement.view.caption.clone());
    }
    if print.settings.y_down {
        notes.push("y points down".into());
    }
    canvas.text(Point::new(PANEL.x, y + 24.0), &notes.join("; "), Font::NOTE);
}
