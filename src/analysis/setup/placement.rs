//! Signs that shapes do not lie as the setup means them to.

use collide::{Collider, Manifold, Shape, Vector};

use super::solid::Solid;
use crate::analysis::{
    side::Both,
    warning::{Warning, Warnings},
};

/// A given point may be this share of the smaller body away from a shape, as an engine's are.
const POINT_MARGIN: f64 = 0.05;

/// The cosine of the angle, about 8°, by which a given normal may differ from the shapes'.
pub const NORMAL_MARGIN: f64 = 0.99;

/// A body whose centre is inside a plane's half-space is seldom meant: the plane faces the wrong way.
pub fn behind_plane(solids: &Both<Option<Solid>>, manifold: &Manifold) -> Warnings {
    let [Some(a), Some(b)] = solids else { return Warnings::empty() };
    let height = a.position.zip(b.position).map(|(pa, pb)| (pb - pa).dot(&manifold.normal.get()));
    let has_plane = a.shape.is_plane() || b.shape.is_plane();
    Warning::BehindPlane.when(has_plane && manifold.gap < 0.0 && height <= Some(0.0))
}

/// A normal that is reversed has a warning of its own.
pub fn normal_off_shapes(normal: &Vector, manifold: &Manifold) -> Warnings {
    let cosine = normal.dot(&manifold.normal.get());
    Warning::OffShapes.when((0.0..NORMAL_MARGIN).contains(&cosine))
}

/// Whether some point is not on both bodies. Midway through an overlap, a point may lie beside a
/// sharp corner.
pub fn has_point_off_shapes(points: &[Vector], solids: &Both<Option<Solid>>, depth: f64) -> bool {
    let solids = || solids.iter().flatten();
    let size = solids().map(Solid::extent).filter(|extent| *extent > 0.0).reduce(f64::min);
    let dimension = solids().find_map(|solid| solid.shape.dimension());
    let (Some(size), Some(particle)) = (size, dimension.map(Shape::point)) else {
        return false;
    };
    let is_off = |body: &Collider<'_>, point: &Vector| {
        Manifold::new(body, &Collider::new(&particle, *point))
            .is_ok_and(|nearest| nearest.gap > POINT_MARGIN * size + depth / 2.0)
    };
    let mut bodies = solids().filter_map(|solid| solid.collider(Vector::zeros()));
    bodies.any(|body| points.iter().any(|point| is_off(&body, point)))
}
