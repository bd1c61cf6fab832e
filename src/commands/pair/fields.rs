//! The fields that describe two bodies, and which results they allow.

use enumset::{enum_set, enum_set_difference};

use crate::{
    analysis::Side,
    record::{BODIES, Field::*, Fields, KeySet, SCENARIO},
};

/// The fields that an impact depends on.
pub const IMPACT: Fields = enum_set_difference!(SCENARIO, At, DerivedFields);

/// Generated bodies overlap by this much, so that an engine finds their contact in single precision.
pub const TOUCHING_DEPTH: f64 = 2e-5;

/// The field that brings the results about shapes.
pub const SHAPES: Fields = enum_set!(Shape);

/// Whether both bodies have a shape, or a radius and a position, so that they can be apart.
pub fn has_surfaces(given: &KeySet) -> bool {
    BODIES
        .map(|body| given.of(body))
        .iter()
        .all(|own| own.contains(Shape) || own.is_superset(Position | Radius))
}

/// The fields that have no effect on two bodies with these keys.
pub fn idle(given: &KeySet) -> Fields {
    let mut idle = Fields::empty();
    if !has_surfaces(given) && !given.fields().contains(Shape) {
        idle |= Within;
    }
    if !given.has(Normal) {
        idle |= NormalDirection;
    }
    idle
}

/// Whether Newton's law could gain energy at one point, where no law is named.
pub fn may_change_law(given: &KeySet) -> bool {
    given.has(Friction) && !given.has(Law) && !given.fields().is_disjoint(Inertia | Shape)
}

/// Likewise at several points.
pub fn may_lower_bounce(given: &KeySet) -> bool {
    !given.has(Law) && !given.fields().is_disjoint(Contacts | Shape | TangentialRestitution)
}

/// Whether a normal, a depth or contact points may be worked out, and not given.
pub fn may_derive(given: &KeySet) -> bool {
    !given.has(Normal) || !given.fields().is_disjoint(Position | Shape)
}

pub fn has_spin(given: &KeySet, body: Side) -> bool {
    !given.of(body).is_disjoint(Spin | Inertia | Shape | Pivot) || given.has(Weld)
}
