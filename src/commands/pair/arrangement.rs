//! Where the bodies of an impact stand, and what they look like, in pixels from a panel's centre.

use collide::{Vector, length};

use super::{body::radius, geometry::Geometry, outline::Outline, sketch::Sketch, solid::Solid};
use crate::{
    output::plot::{
        layout::{Footprint, Point},
        view::View,
    },
    record::{BODIES, Field, Scenario},
};

/// The space for the bodies; the rest of a panel is for arrows.
const BODY_AREA: Point = Point::new(180.0, 124.0);
/// Shapes have their arrows start inside them, and so can take more.
const SHAPE_AREA: Point = Point::new(280.0, 200.0);
/// A shape that reaches further from the contact than this many times the smaller one is cut off.
const MAX_RATIO: f64 = 12.0;
const WALL_REACH: f64 = 125.0;
const MIN_RADIUS: f64 = 5.0;
const ROD_RADIUS: f64 = 7.0;

pub enum Figure {
    /// `is_measured` unless its size is only schematic.
    Ball { radius: f64, is_measured: bool },
    /// A body of unknown shape that is hit off-centre, from the contact through its centre.
    Rod(Footprint),
    /// With how far it is drawn to either side.
    Wall(f64),
    /// `is_measured` unless it only stands for a body that reaches the given contact points.
    Shape { outline: Outline, is_measured: bool },
}

pub struct Arrangement {
    pub view: View,
    pub centres: [Point; 2],
    pub figures: [Figure; 2],
    /// The mean of the contact points, and the points themselves.
    pub contact: Option<(Point, Vec<Point>)>,
    pub normal: Point,
    /// Pixels to one unit of length, where the scenario has any lengths.
    pub scale: Option<f64>,
}

impl Arrangement {
    pub fn new(sketch: &Sketch, scenario: &Scenario<'_>, y_down: bool) -> Self {
        match sketch.geometry.as_deref() {
            Some(geometry @ Geometry { solids: [Some(a), Some(b)], manifold: Some(_), .. }) => {
                let view = View::of_shapes(&sketch.normal, scenario.dimension).for_screen(y_down);
                Self::of_shapes(sketch, geometry, [a, b], view, scenario.dimension)
            }
            _ => Self::schematic(sketch, scenario, y_down),
        }
    }

    fn of_shapes(
        sketch: &Sketch,
        geometry: &Geometry,
        solids: [&Solid; 2],
        view: View,
        dimension: usize,
    ) -> Self {
        let nearest = geometry.manifold.iter().flat_map(|manifold| manifold.points.first());
        let focus = if sketch.touches { geometry.middle() } else { nearest.sum() };
        let centres = solids.map(|solid| solid.position.unwrap_or_default());
        let reaches = (0..2)
            .filter(|&index| !solids[index].shape.is_plane())
            .map(|index| length(&(centres[index] - focus)) + solids[index].extent());
        // In units of the smaller shape's reach from the contact.
        let unit = reaches.filter(|reach| reach.is_normal()).reduce(f64::min).unwrap_or(1.0);
        let project = |point: &Vector| view.on_screen(&((point - focus) / unit));
        let outlines = solids.map(|solid| Outline::new(solid, &focus, 2.2 * unit, project));
        let [[low_a, high_a], [low_b, high_b]] = outlines.each_ref().map(Outline::bounds);
        let (mut low, mut high) = (low_a.inf(&low_b), high_a.sup(&high_b));
        if (high - low).max() > MAX_RATIO {
            (low, high) = (low.sup(&Point::repeat(-2.0)), high.inf(&Point::repeat(2.0)));
        }
        let zoom = SHAPE_AREA.component_div(&(high - low).map(|extent| extent.max(0.1))).min();
        let place = |point: &Point| (point - low.lerp(&high, 0.5)) * zoom;

        let drawn = [0, 1].map(|index| {
            let (solid, outline) = (solids[index], outlines[index].placed(place));
            let centre = match solid.shape.is_plane() {
                true if dimension < 3 => outline.rim.iter().sum::<Point>() / 4.0,
                // Its middle is under the other body, so it is marked towards its front corner.
                true => outline
                    .rim
                    .iter()
                    .max_by(|a, b| a.y.total_cmp(&b.y))
                    .map_or(Point::zeros(), |corner| corner - Point::y() * 16.0),
                false => place(&project(&centres[index])),
            };
            let figure = match solid.shape.is_plane() && dimension < 3 {
                true => Figure::Wall((outline.rim[1] - outline.rim[0]).norm() / 2.0),
                false => Figure::Shape { outline, is_measured: true },
            };
            (centre, figure)
        });
        let points = geometry.points.iter().map(|point| place(&project(point))).collect();
        Self {
            centres: drawn.each_ref().map(|(centre, _)| *centre),
            figures: drawn.map(|(_, figure)| figure),
            contact: sketch.touches.then(|| (place(&Point::zeros()), points)),
            normal: view
                .on_screen(&sketch.normal.get())
                .try_normalize(0.0)
                .unwrap_or_else(Point::x),
            scale: Some(zoom / unit).filter(|scale| scale.is_finite()),
            view,
        }
    }

    fn schematic(sketch: &Sketch, scenario: &Scenario<'_>, y_down: bool) -> Self {
        let normal = sketch.normal.get();
        let radii = BODIES.map(|body| radius(scenario, body));
        let is_wall = [0, 1].map(|index| {
            let body = &sketch.outcome.before[index];
            body.mass.is_infinite() && body.inertia.is_infinite() && radii[index].is_none()
        });
        let (arms, has_lengths) = arms(sketch, scenario, radii, is_wall);
        let velocities = [sketch.outcome.before, sketch.outcome.after]
            .concat()
            .iter()
            .map(|body| body.velocity)
            .collect::<Vec<_>>();
        let view = View::showing(&sketch.normal, &[&velocities, &arms]).for_screen(y_down);

        let offsets = sketch.geometry.as_deref().map(Geometry::offsets).unwrap_or_default();

        // In units of the largest length, about the contact.
        let unit = arms
            .iter()
            .map(length)
            .chain(radii.into_iter().flatten())
            .chain(offsets.iter().map(length))
            .fold(f64::MIN_POSITIVE, f64::max);
        let is_central = |arm: &Vector| length(&arm.cross(&normal)) <= 1e-3 * length(arm);
        let (mut low, mut high) = (Point::zeros(), Point::zeros());
        let outlines = [0, 1].map(|index| {
            let centre = view.on_screen(&(-arms[index] / unit));
            let outline = match radii[index] {
                Some(radius) => Footprint { ends: [centre; 2], radius: radius / unit },
                None if is_central(&arms[index]) => {
                    Footprint { ends: [centre; 2], radius: centre.norm() }
                }
                // A pivot is at the end of its rod, and a centre of mass in the middle.
                None => Footprint {
                    ends: [
                        Point::zeros(),
                        centre
                            * if sketch.outcome.before[index].mass.is_infinite() {
                                1.0
                            } else {
                                2.0
                            },
                    ],
                    radius: 0.0,
                },
            };
            for end in outline.ends.iter().filter(|_| !is_wall[index]) {
                (low, high) = (
                    low.inf(&end.add_scalar(-outline.radius)),
                    high.sup(&end.add_scalar(outline.radius)),
                );
            }
            (centre, outline)
        });
        let points: Vec<Point> =
            offsets.iter().map(|offset| view.on_screen(&(offset / unit))).collect();
        // A body of unknown shape reaches each point, and as far to the other side of its centre.
        let hulls = [0, 1].map(|index| {
            let corners = points.iter().flat_map(|point| [*point, 2.0 * outlines[index].0 - point]);
            let is_needed = points.len() > 1 && !is_wall[index] && radii[index].is_none();
            is_needed.then(|| Outline::around(&corners.collect::<Vec<_>>(), 0.0))
        });
        for point in points.iter().chain(hulls.iter().flatten().flat_map(|hull| &hull.rim)) {
            (low, high) = (low.inf(point), high.sup(point));
        }
        let has_rod = outlines.iter().any(|(_, outline)| outline.ends[0] != outline.ends[1]);
        let area = BODY_AREA
            * if has_rod || points.len() > 1 {
                1.3
            } else if is_wall.contains(&true) {
                0.7
            } else {
                1.0
            };
        let zoom = area.component_div(&(high - low).map(|extent| extent.max(1e-3))).min();
        let place = |point: &Point| (point - low.lerp(&high, 0.5)) * zoom;

        // A body that is drawn thicker than it is moves back from the contact by the difference.
        let drawn = [0, 1].map(|index| {
            let ((centre, Footprint { ends, radius }), outward) =
                (outlines[index], view.on_screen(&normal) * [-1.0, 1.0][index]);
            if is_wall[index] {
                (place(&Point::zeros()), Figure::Wall(WALL_REACH))
            } else if let Some(hull) = &hulls[index] {
                (place(&centre), Figure::Shape { outline: hull.placed(place), is_measured: false })
            } else if ends[0] == ends[1] {
                let ball = Figure::Ball {
                    radius: (radius * zoom).max(MIN_RADIUS),
                    is_measured: radii[index].is_some() || radius == 0.0,
                };
                (place(&centre) + outward * (MIN_RADIUS - radius * zoom).max(0.0), ball)
            } else {
                let ends = ends.map(|end| place(&end) + outward * ROD_RADIUS);
                (
                    place(&centre) + outward * ROD_RADIUS,
                    Figure::Rod(Footprint { ends, radius: ROD_RADIUS }),
                )
            }
        });
        Self {
            centres: drawn.each_ref().map(|(centre, _)| *centre),
            figures: drawn.map(|(_, figure)| figure),
            contact: sketch
                .touches
                .then(|| (place(&Point::zeros()), points.iter().map(place).collect())),
            normal: view.on_screen(&normal),
            scale: Some(zoom / unit).filter(|scale| has_lengths && scale.is_finite()),
            view,
        }
    }
}

/// From each centre to the contact, and whether the scenario has any lengths to scale them by.
/// An arm that it does not give is schematic.
fn arms(
    sketch: &Sketch,
    scenario: &Scenario<'_>,
    radii: [Option<f64>; 2],
    is_wall: [bool; 2],
) -> ([Vector; 2], bool) {
    let outward = [1.0, -1.0].map(|sign| sketch.normal.get() * sign);
    let depth = sketch.depth;
    let given = sketch.geometry.as_ref().filter(|geometry| geometry.has_given_points);
    let point =
        given.map(|geometry| geometry.middle()).or(scenario.vector(Field::Contact).ok().flatten());
    let mut arms = [0, 1].map(|index| {
        let by_point = point.zip(sketch.positions[index]).map(|(point, centre)| point - centre);
        by_point
            .or(radii[index].map(|radius| outward[index] * (radius - depth / 2.0)))
            .filter(|_| !is_wall[index])
    });

    // Sized as balls of one density, but never too small to see.
    let masses = sketch.outcome.before.map(|body| body.mass.get());
    let sizes = [0, 1].map(|index| {
        if is_wall[1 - index] {
            1.0
        } else {
            (masses[index] / masses[1 - index]).cbrt().clamp(0.35, 1.0)
        }
    });
    if let ([Some(pa), Some(pb)], [false, false]) = (sketch.positions, is_wall) {
        let offset = pb - pa;
        let arm_a = arms[0]
            .or(arms[1].map(|arm| arm + offset))
            .unwrap_or(offset * (sizes[0] / (sizes[0] + sizes[1])));
        arms = [Some(arm_a), Some(arm_a - offset)];
    }
    let known = arms.iter().flatten().map(length).fold(0.0, f64::max);
    let unit = if known > 0.0 { known } else { 1.0 };
    let schematic = |index: usize| {
        if is_wall[index] { Vector::zeros() } else { outward[index] * (sizes[index] * unit) }
    };
    (
        [0, 1].map(|index| arms[index].filter(|_| known > 0.0).unwrap_or_else(|| schematic(index))),
        known > 0.0,
    )
}
