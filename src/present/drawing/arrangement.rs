//! Where the bodies of an impact stand, and what they look like, in pixels from a panel's centre.

use collide::{Vector, length};

use super::{silhouette::Silhouette, sketch::Sketch};
use crate::{
    analysis::{
        Both, SIDES, Side,
        setup::{geometry::Geometry, solid::Solid},
    },
    output::plot::{
        layout::{Footprint, Point},
        view::View,
    },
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

pub enum Depiction {
    /// `is_measured` unless its size is only schematic.
    Ball { radius: f64, is_measured: bool },
    /// A body of unknown shape that is hit off-centre, from the contact through its centre.
    Rod(Footprint),
    /// With how far it is drawn to either side.
    Wall(f64),
    /// `is_measured` unless it only stands for a body that reaches the given contact points.
    Shape { outline: Silhouette, is_measured: bool },
}

pub struct Arrangement {
    pub view: View,
    pub centres: [Point; 2],
    pub figures: [Depiction; 2],
    /// The mean of the contact points, and the points themselves.
    pub contact: Option<(Point, Vec<Point>)>,
    pub normal: Point,
    /// Pixels to one unit of length, where the scenario has any lengths.
    pub scale: Option<f64>,
}

impl Arrangement {
    pub fn new(sketch: &Sketch, y_down: bool) -> Self {
        match sketch.geometry.as_deref() {
            Some(geometry @ Geometry { solids: [Some(a), Some(b)], manifold: Some(_), .. }) => {
                let view =
                    View::of_shapes(&sketch.normal, sketch.outcome.dimension).for_screen(y_down);
                Self::of_shapes(sketch, geometry, [a, b], view, sketch.outcome.dimension)
            }
            _ => Self::schematic(sketch, y_down),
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
        let reaches = SIDES
            .into_iter()
            .filter(|&side| !solids[side].shape.is_plane())
            .map(|side| length(&(centres[side] - focus)) + solids[side].extent());
        // In units of the smaller shape's reach from the contact.
        let unit = reaches.filter(|reach| reach.is_normal()).reduce(f64::min).unwrap_or(1.0);
        let project = |point: &Vector| view.on_screen(&((point - focus) / unit));
        let outlines = solids.map(|solid| Silhouette::new(solid, &focus, 2.2 * unit, project));
        let [[low_a, high_a], [low_b, high_b]] = outlines.each_ref().map(Silhouette::bounds);
        let mut low = low_a.inf(&low_b);
        let mut high = high_a.sup(&high_b);
        if (high - low).max() > MAX_RATIO {
            low = low.sup(&Point::repeat(-2.0));
            high = high.inf(&Point::repeat(2.0));
        }
        let zoom = SHAPE_AREA.component_div(&(high - low).map(|extent| extent.max(0.1))).min();
        let place = |point: &Point| (point - low.lerp(&high, 0.5)) * zoom;

        let drawn = SIDES.map(|side| {
            let solid = solids[side];
            let outline = outlines[side].placed(place);
            let centre = match solid.shape.is_plane() {
                true if dimension < 3 => outline.rim.iter().sum::<Point>() / 4.0,
                // Its middle is under the other body, so it is marked towards its front corner.
                true => outline
                    .rim
                    .iter()
                    .max_by(|a, b| a.y.total_cmp(&b.y))
                    .map_or(Point::zeros(), |corner| corner - Point::y() * 16.0),
                false => place(&project(&centres[side])),
            };
            let figure = if solid.shape.is_plane() && dimension < 3 {
                Depiction::Wall((outline.rim[1] - outline.rim[0]).norm() / 2.0)
            } else {
                Depiction::Shape { outline, is_measured: true }
            };
            (centre, figure)
        });
        let points = geometry.points.iter().map(|point| place(&project(point))).collect();
        Self {
            centres: drawn.each_ref().map(|(centre, _)| *centre),
            figures: drawn.map(|(_, figure)| figure),
            contact: if sketch.touches { Some((place(&Point::zeros()), points)) } else { None },
            normal: view
                .on_screen(&sketch.normal.get())
                .try_normalize(0.0)
                .unwrap_or_else(Point::x),
            scale: Some(zoom / unit).filter(|scale| scale.is_finite()),
            view,
        }
    }

    fn schematic(sketch: &Sketch, y_down: bool) -> Self {
        let normal = sketch.normal.get();
        let radii = sketch.radii;
        let is_wall = SIDES.map(|side| {
            let body = &sketch.outcome.before[side];
            body.mass.is_infinite() && body.inertia.is_infinite() && radii[side].is_none()
        });
        let (arms, has_lengths) = arms(sketch, radii, is_wall);
        let velocities = sketch.outcome.velocities();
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
        let mut low = Point::zeros();
        let mut high = Point::zeros();
        let outlines = SIDES.map(|side| {
            let centre = view.on_screen(&(-arms[side] / unit));
            let outline = match radii[side] {
                Some(radius) => Footprint { ends: [centre; 2], radius: radius / unit },
                None if is_central(&arms[side]) => {
                    Footprint { ends: [centre; 2], radius: centre.norm() }
                }
                // A pivot is at the end of its rod, and a centre of mass in the middle.
                None => Footprint {
                    ends: [
                        Point::zeros(),
                        centre
                            * if sketch.outcome.before[side].mass.is_infinite() {
                                1.0
                            } else {
                                2.0
                            },
                    ],
                    radius: 0.0,
                },
            };
            if !is_wall[side] {
                for end in outline.ends.iter() {
                    low = low.inf(&end.add_scalar(-outline.radius));
                    high = high.sup(&end.add_scalar(outline.radius));
                }
            }
            (centre, outline)
        });
        let points: Vec<Point> =
            offsets.iter().map(|offset| view.on_screen(&(offset / unit))).collect();
        // A body of unknown shape reaches each point, and as far to the other side of its centre.
        let hulls = SIDES.map(|side| {
            let corners = points.iter().flat_map(|point| [*point, 2.0 * outlines[side].0 - point]);
            let is_needed = points.len() > 1 && !is_wall[side] && radii[side].is_none();
            if is_needed {
                Some(Silhouette::around(&corners.collect::<Vec<_>>(), 0.0))
            } else {
                None
            }
        });
        for point in points.iter().chain(hulls.iter().flatten().flat_map(|hull| &hull.rim)) {
            low = low.inf(point);
            high = high.sup(point);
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
        let drawn = SIDES.map(|side| {
            let (centre, Footprint { ends, radius }) = outlines[side];
            let outward = view.on_screen(&normal) * side.sign();
            if is_wall[side] {
                (place(&Point::zeros()), Depiction::Wall(WALL_REACH))
            } else if let Some(hull) = &hulls[side] {
                (
                    place(&centre),
                    Depiction::Shape { outline: hull.placed(place), is_measured: false },
                )
            } else if ends[0] == ends[1] {
                let ball = Depiction::Ball {
                    radius: (radius * zoom).max(MIN_RADIUS),
                    is_measured: radii[side].is_some() || radius == 0.0,
                };
                (place(&centre) + outward * (MIN_RADIUS - radius * zoom).max(0.0), ball)
            } else {
                let ends = ends.map(|end| place(&end) + outward * ROD_RADIUS);
                (
                    place(&centre) + outward * ROD_RADIUS,
                    Depiction::Rod(Footprint { ends, radius: ROD_RADIUS }),
                )
            }
        });
        Self {
            centres: drawn.each_ref().map(|(centre, _)| *centre),
            figures: drawn.map(|(_, figure)| figure),
            contact: if sketch.touches {
                Some((place(&Point::zeros()), points.iter().map(place).collect()))
            } else {
                None
            },
            normal: view.on_screen(&normal),
            scale: Some(zoom / unit).filter(|scale| has_lengths && scale.is_finite()),
            view,
        }
    }
}

/// From each centre to the contact, and whether the scenario has any lengths to scale them by.
/// An arm that it does not give is schematic.
fn arms(sketch: &Sketch, radii: Both<Option<f64>>, is_wall: [bool; 2]) -> (Both<Vector>, bool) {
    let outward = [1.0, -1.0].map(|sign| sketch.normal.get() * sign);
    let depth = sketch.depth;
    let given = sketch.geometry.as_ref().filter(|geometry| geometry.has_given_points);
    let point = given.map(|geometry| geometry.middle()).or(sketch.point);
    let mut arms = SIDES.map(|side| {
        let by_point = point.zip(sketch.positions[side]).map(|(point, centre)| point - centre);
        if !is_wall[side] {
            by_point.or(radii[side].map(|radius| outward[side] * (radius - depth / 2.0)))
        } else {
            None
        }
    });

    // Sized as balls of one density, but never too small to see.
    let masses = sketch.outcome.before.map(|body| body.mass.get());
    let sizes = SIDES.map(|side| {
        if is_wall[side.other()] {
            1.0
        } else {
            (masses[side] / masses[side.other()]).cbrt().clamp(0.35, 1.0)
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
    let schematic = |side: Side| {
        if is_wall[side] { Vector::zeros() } else { outward[side] * (sizes[side] * unit) }
    };
    if known > 0.0 {
        (SIDES.map(|side| arms[side].unwrap_or_else(|| schematic(side))), true)
    } else {
        (SIDES.map(schematic), false)
    }
}
