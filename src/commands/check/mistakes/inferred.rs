//! An engine's own axes, which the scenario does not tell but the observed motion does.

use collide::{
    Inertia, Vector, length,
    nalgebra::{Matrix3, Rotation3},
};

use super::trial::Trial;
use crate::commands::check::observed::SIGNS;

/// The first axes of a square limit that the observed friction impulse lies on. One of its two
/// components is then `μ·j`. An impulse inside the cone tells nothing.
pub fn tangent_axes(trial: &Trial<'_>) -> Vec<Vector> {
    let contact = &trial.collision.contact;
    let impulse = trial.observed.impulse(trial.collision);
    let (normal, friction) = (contact.normal.get(), contact.normal.tangential(&impulse));
    let cosine = contact.friction.get() * impulse.dot(&normal) / length(&friction);
    if trial.expected.dimension < 3 || !(0.7..1.0).contains(&cosine) {
        return Vec::new();
    }
    let turned = |angle: f64| Rotation3::new(normal * angle) * friction.normalize();
    vec![turned(cosine.acos()), turned(-cosine.acos())]
}

/// What each body's inertia may be in code that does not turn it into the world's axes.
pub fn unturned_inertias(trial: &Trial<'_>) -> Vec<[Inertia; 2]> {
    let candidates = [0, 1].map(|index| candidates(trial, index));
    let Some(count) = candidates.iter().map(Vec::len).max().filter(|&count| count > 0) else {
        return Vec::new();
    };
    let (collision, impulse) = (trial.collision, trial.observed.impulse(trial.collision));
    let right = collision.bodies.map(|body| body.inertia);
    let best = [0, 1].map(|index| {
        let change = trial.observed.spins[index]? - collision.bodies[index].spin;
        let torque = collision.arms()[index].cross(&impulse) * SIGNS[index];
        let error = |inertia: &&Inertia| length(&(inertia.spin_change(&torque) - change));
        candidates[index].iter().min_by(|x, y| error(x).total_cmp(&error(y))).copied()
    });
    let alike = |kind: usize| [0, 1].map(|index| candidates[index].get(kind).copied());
    let choices = (0..count.min(3)).map(alike).chain([best]);
    choices.map(|pair| [0, 1].map(|index| pair[index].unwrap_or(right[index]))).collect()
}

fn candidates(trial: &Trial<'_>, index: usize) -> Vec<Inertia> {
    let inertia = trial.collision.bodies[index].inertia;
    let column = |axis: usize| inertia.angular_momentum(&Vector::ith(axis, 1.0));
    let tensor = Matrix3::from_columns(&[0, 1, 2].map(column));
    let is_round =
        (tensor - Matrix3::from_diagonal_element(tensor.m11)).amax() <= 1e-9 * tensor.m11;
    if trial.expected.dimension < 3 || is_round {
        return Vec::new();
    }
    let in_body_axes = match trial.collision.solid(index).map(|solid| solid.rotation().inverse()) {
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
