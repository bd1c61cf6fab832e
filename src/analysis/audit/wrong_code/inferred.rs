//! An engine's own axes, which the setup does not tell but the observed motion does.

use collide::{
    Inertia, Vector, length,
    nalgebra::{Matrix3, Rotation3},
};

use super::evidence::Evidence;
use crate::analysis::side::{Both, SIDES, Side};

/// The first axes of a square limit that the observed friction impulse lies on. One of its two
/// components is then `μ·j`. An impulse inside the cone tells nothing.
pub fn tangent_axes(evidence: &Evidence<'_>) -> Vec<Vector> {
    let contact = &evidence.collision.contact;
    let impulse = evidence.observed.impulse(evidence.collision);
    let normal = contact.normal.get();
    let friction = contact.normal.tangential(&impulse);
    let cosine = contact.friction.get() * impulse.dot(&normal) / length(&friction);
    if evidence.expected.dimension < 3 || !(0.7..1.0).contains(&cosine) {
        return Vec::new();
    }
    let turned = |angle: f64| Rotation3::new(normal * angle) * friction.normalize();
    vec![turned(cosine.acos()), turned(-cosine.acos())]
}

/// What each body's inertia may be in code that does not turn it into the world's axes.
pub fn unturned_inertias(evidence: &Evidence<'_>) -> Vec<[Inertia; 2]> {
    let candidates = SIDES.map(|side| candidates(evidence, side));
    let Some(count) = candidates.iter().map(Vec::len).max().filter(|&count| count > 0) else {
        return Vec::new();
    };
    let collision = evidence.collision;
    let impulse = evidence.observed.impulse(evidence.collision);
    let right = collision.bodies.map(|body| body.inertia);
    let best = SIDES.map(|side| {
        let change = evidence.observed.spins[side]? - collision.bodies[side].spin;
        let torque = collision.arms()[side].cross(&impulse) * side.sign();
        let error = |inertia: &&Inertia| length(&(inertia.spin_change(&torque) - change));
        candidates[side].iter().min_by(|x, y| error(x).total_cmp(&error(y))).copied()
    });
    let alike = |kind: usize| SIDES.map(|side| candidates[side].get(kind).copied());
    let choices = (0..count.min(3)).map(alike).chain([best]);
    choices.map(|pair| SIDES.map(|side| pair[side].unwrap_or(right[side]))).collect()
}

/// The inertia of a body that turns as if its inverse inertia were this one.
pub fn inverse(inertia: Inertia) -> Inertia {
    let column = |axis: usize| inertia.spin_change(&Vector::ith(axis, 1.0));
    Inertia::tensor(Matrix3::from_columns(&[0, 1, 2].map(column))).unwrap_or(inertia)
}

/// The lever arms in the bodies' own axes, where they have shapes.
pub fn body_frame_arms(evidence: &Evidence<'_>) -> Option<Both<Vector>> {
    let collision = evidence.collision;
    collision.solid(Side::A).or(collision.solid(Side::B))?;
    Some(SIDES.map(|side| {
        let arm = collision.arms()[side];
        collision.solid(side).map_or(arm, |solid| solid.rotation().inverse() * arm)
    }))
}

fn candidates(evidence: &Evidence<'_>, side: Side) -> Vec<Inertia> {
    let inertia = evidence.collision.bodies[side].inertia;
    let tensor = inertia.matrix();
    let is_round =
        (tensor - Matrix3::from_diagonal_element(tensor.m11)).amax() <= 1e-9 * tensor.m11;
    if evidence.expected.dimension < 3 || is_round {
        return Vec::new();
    }
    let in_body_axes = match evidence.collision.solid(side).map(|solid| solid.rotation().inverse())
    {
        // Not turned, or turned the wrong way.
        Some(back) => vec![inertia.rotated(&back), inertia.rotated(&(back * back))],
        // The body's own axes are its principal ones, in some order.
        None => {
            let moments = tensor.symmetric_eigenvalues();
            let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
            orders.map(|order| Inertia::diagonal(order.map(|axis| moments[axis]).into())).into()
        }
    };
    [Inertia::diagonal(tensor.diagonal())].into_iter().chain(in_body_axes).flatten().collect()
}
