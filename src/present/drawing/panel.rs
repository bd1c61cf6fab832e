//! Two bodies at one moment, with their arrows and labels.

use std::f64::consts::PI;

use collide::{Body, Vector};

use super::{
    arrangement::{Arrangement, Depiction},
    silhouette::draw_wall,
};
use crate::{
    analysis::{Both, SIDES, Side},
    output::plot::{
        canvas::{BODY_COLOURS, Canvas, Font, INK, Pen},
        layout::{Area, Footprint, LabelPlacer, Point, across},
    },
};

pub const LONGEST_ARROW: f64 = 88.0;

/// Shorter arrows than this are not drawn; the captions have their values.
const SHORTEST_ARROW: f64 = 4.0;

pub struct Panel<'a> {
    canvas: &'a mut Canvas,
    placer: LabelPlacer,
    arrangement: &'a Arrangement,
    origin: Point,
    is_before: bool,
}

impl<'a> Panel<'a> {
    pub fn new(
        canvas: &'a mut Canvas,
        area: Area,
        arrangement: &'a Arrangement,
        is_before: bool,
    ) -> Self {
        let placer = LabelPlacer { area, taken: Vec::new() };
        Self { canvas, placer, arrangement, origin: area.at(0.5, 0.5), is_before }
    }

    pub fn draw(mut self, bodies: &Both<Body>, fastest: f64) {
        let centres = self.arrangement.centres.map(|centre| self.origin + centre);
        let outlines = SIDES.map(|side| self.figure(side, centres[side]));
        let normal_tip = self.contact();
        for (body, side) in bodies.iter().zip(SIDES) {
            if !self.placer.area.contains(&centres[side]) {
                continue;
            }
            let is_floor = body.mass.is_infinite() && body.velocity == Vector::zeros();
            let is_marked = match self.arrangement.figures[side] {
                Depiction::Shape { .. } => !is_floor,
                Depiction::Rod(_) => true,
                _ => false,
            };
            if is_marked || body.is_pivoted() {
                self.canvas.dot(
                    centres[side],
                    3.5,
                    if body.is_pivoted() { INK } else { BODY_COLOURS[side] },
                );
            }
            self.spin(side, centres[side], self.arrangement.view.turning(&body.spin));
        }

        // Arrows keep clear of the bodies, whose letters may stand inside them.
        let inside = self.placer.taken.clone();
        self.placer.taken.extend(outlines.concat());
        let arrows = SIDES.map(|side| {
            let arrow =
                self.arrangement.view.on_screen(&(bodies[side].velocity / fastest)) * LONGEST_ARROW;
            let is_visible =
                arrow.norm() >= SHORTEST_ARROW && self.placer.area.contains(&centres[side]);
            if is_visible { self.velocity(side, centres[side], arrow) } else { None }
        });
        let outside = self.placer.taken.clone();
        let inside: Vec<Footprint> =
            inside.into_iter().chain(arrows.into_iter().flatten()).collect();
        let mut labels = Vec::<Footprint>::new();
        let origin = self.origin;
        let area = self.placer.area;
        let mut label =
            |is_inside: bool, spots: &[Point], clearance: f64, text: &str, font: Font| {
                self.placer.taken =
                    [if is_inside { &inside[..] } else { &outside[..] }, &labels[..]].concat();
                self.canvas.label(&mut self.placer, spots, clearance, text, font);
                labels.extend(self.placer.taken.last());
            };
        for side in SIDES {
            let font =
                Font { size: 16.0, bold: true, colour: BODY_COLOURS[side], anchor: "middle" };
            let outward = self.arrangement.normal * side.sign();
            match self.arrangement.figures[side] {
                Depiction::Ball { radius, .. } => label(
                    radius >= 16.0,
                    &[centres[side], centres[side] + outward * radius * 0.3],
                    if radius >= 16.0 { 0.0 } else { radius },
                    side.letter(),
                    font,
                ),
                Depiction::Rod(Footprint { ends: [near, far], .. }) => {
                    let beyond = origin + far + (far - near).normalize() * 20.0;
                    label(false, &[beyond], 0.0, side.letter(), font);
                }
                Depiction::Shape { .. } if area.contains(&centres[side]) => {
                    label(false, &[centres[side] + outward * 24.0], 6.0, side.letter(), font)
                }
                Depiction::Shape { .. } => {
                    let beside = origin + outward * 40.0 + across(&outward) * 110.0;
                    label(false, &[beside], 0.0, side.letter(), font)
                }
                Depiction::Wall(_) => label(
                    false,
                    &[centres[side] + outward * 30.0 + across(&outward) * 70.0],
                    0.0,
                    side.letter(),
                    font,
                ),
            }
            if let Some(Footprint { ends: [tail, tip], .. }) = arrows[side] {
                let name = format!(
                    "v{}{}",
                    side.letter().to_lowercase(),
                    if self.is_before { "" } else { "′" }
                );
                let middle = tail.lerp(&tip, 0.5);
                let aside =
                    across(&(tip - tail).normalize()).component_mul(&Point::new(21.0, 15.0));
                let aside = if aside.y > 0.0 { -aside } else { aside };
                label(
                    false,
                    &[middle + aside, middle - aside],
                    6.0,
                    &name,
                    Font { colour: BODY_COLOURS[side], size: 14.0, ..Font::PLAIN },
                );
            }
        }
        if let Some(tip) = normal_tip {
            let aside = across(&self.arrangement.normal) * 12.0 - self.arrangement.normal * 6.0;
            label(true, &[tip + aside, tip - aside], 2.0, "n", Font::PLAIN);
        }
    }

    /// Draws a body, and returns the space that it takes.
    fn figure(&mut self, side: Side, centre: Point) -> Vec<Footprint> {
        let colour = BODY_COLOURS[side];
        match &self.arrangement.figures[side] {
            &Depiction::Ball { radius, is_measured } => {
                self.canvas.circle(
                    centre,
                    radius,
                    Pen { colour, width: 2.0, dashed: !is_measured },
                );
                vec![Footprint { ends: [centre; 2], radius }]
            }
            &Depiction::Rod(Footprint { ends, radius }) => {
                let ends = ends.map(|end| self.origin + end);
                let heading = (ends[1] - ends[0]).y.atan2((ends[1] - ends[0]).x);
                let outline = [
                    arc(ends[1], radius, heading - PI / 2.0, PI),
                    arc(ends[0], radius, heading + PI / 2.0, PI),
                ]
                .concat();
                self.canvas.polygon(&outline, Pen::dashed(colour, 2.0));
                vec![Footprint { ends, radius }]
            }
            &Depiction::Wall(reach) => {
                let along = across(&self.arrangement.normal);
                let inward = self.arrangement.normal * side.sign();
                let ends = [centre - along * reach, centre + along * reach];
                draw_wall(self.canvas, ends, &inward, colour);
                vec![Footprint { ends: ends.map(|end| end + inward * 5.0), radius: 6.0 }]
            }
            Depiction::Shape { outline, is_measured } => {
                let outline = outline.placed(|point| self.origin + point);
                let draw = |canvas: &mut Canvas| {
                    outline.draw(canvas, Pen { colour, width: 2.0, dashed: !is_measured })
                };
                if outline.rim.iter().all(|point| self.placer.area.contains(point)) {
                    draw(self.canvas);
                } else {
                    self.canvas.clipped(&self.placer.area, draw);
                }
                outline.sides().map(|ends| Footprint { ends, radius: 1.0 }).collect()
            }
        }
    }

    /// Marks the contact points. Before the impact it draws the normal too, and returns its tip.
    fn contact(&mut self) -> Option<Point> {
        let (middle, points) = self.arrangement.contact.as_ref()?;
        for point in points.iter().chain(points.is_empty().then_some(middle)) {
            self.canvas.dot(self.origin + point, 3.0, INK);
            self.placer.taken.push(Footprint { ends: [self.origin + point; 2], radius: 3.0 });
        }
        let point = self.origin + middle;
        let ends =
            [point, point + self.arrangement.normal * if self.is_before { 28.0 } else { 0.0 }];
        self.canvas.arrow(&ends, Pen::solid(INK, 1.5));
        self.placer.taken.push(Footprint { ends, radius: 3.0 });
        self.is_before.then_some(ends[1])
    }

    /// An arc about the centre, on the side away from the contact.
    fn spin(&mut self, side: Side, centre: Point, turning: f64) {
        let radius = match self.arrangement.figures[side] {
            _ if turning == 0.0 => return,
            Depiction::Ball { radius, .. } if radius >= 30.0 => radius * 0.72,
            Depiction::Ball { radius, .. } => radius + 9.0,
            _ => 22.0,
        };
        let outward = self.arrangement.normal * side.sign();
        let sweep = -turning.signum() * PI;
        let points = arc(centre, radius, outward.y.atan2(outward.x) - sweep / 2.0, sweep);
        self.canvas.arrow(&points, Pen::solid(BODY_COLOURS[side], 1.6));
        self.placer.taken.extend(
            points.chunks_exact(2).map(|pair| Footprint { ends: [pair[0], pair[1]], radius: 2.0 }),
        );
    }

    /// An arrow from a shape's centre. For a schematic body it leads in or out; or it lies beside
    /// the body, where the other is in the way.
    fn velocity(&mut self, side: Side, centre: Point, arrow: Point) -> Option<Footprint> {
        let clearance = match self.arrangement.figures[side] {
            Depiction::Ball { radius, .. } => Some(radius),
            Depiction::Rod(rod) => Some(rod.radius),
            Depiction::Wall(_) => Some(14.0),
            Depiction::Shape { .. } => None,
        };
        let tails =
            clearance.map_or(vec![centre], |clearance| self.tails(centre, arrow, 7.0 + clearance));
        let placed = self.placer.place(
            tails.into_iter().map(|tail| Footprint { ends: [tail, tail + arrow], radius: 4.0 }),
        )?;
        self.canvas.arrow(&placed.ends, Pen::solid(BODY_COLOURS[side], 2.5));
        Some(placed)
    }

    /// Where an arrow can start, the best first, to stay `gap` from the centre.
    fn tails(&self, centre: Point, arrow: Point, gap: f64) -> Vec<Point> {
        let along = arrow.normalize();
        let mut tails = Vec::new();
        for extra in [0.0, 14.0] {
            let into = centre - along * (gap + extra) - arrow;
            let out_of = centre + along * (gap + extra);
            tails.extend(if self.is_before { [into, out_of] } else { [out_of, into] });
        }
        let upward = across(&along) * if across(&along).y > 0.0 { -1.0 } else { 1.0 };
        for extra in [5.0, 22.0, 45.0] {
            tails.extend(
                [1.0, -1.0].map(|side| centre + upward * (side * (gap + extra)) - arrow / 2.0),
            );
        }
        tails
    }
}

fn arc(centre: Point, radius: f64, start: f64, sweep: f64) -> Vec<Point> {
    let point = |step: i32| (start + sweep * f64::from(step) / 23.0).sin_cos();
    (0..24).map(point).map(|(sin, cos)| centre + Point::new(cos, sin) * radius).collect()
}
