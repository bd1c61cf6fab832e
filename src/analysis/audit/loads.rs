//! Friction at several points in 3D depends on how they share the load, which rigid bodies leave
//! open. Any share is right, so this finds the one that comes nearest to what was observed.

use std::f64::consts::TAU;

use collide::{
    Vector, length,
    nalgebra::{DMatrix, DVector, Rotation3, Vector6},
};

use super::observed::{Bodies, Observed};
use crate::analysis::{setup::resolution::Resolution, warning::Warning};

/// A point that slips or lifts more slowly than this share of the scenario's speeds may not be doing so.
const STILL: f64 = 1e-4;

/// The edges of the pyramid that stands for the friction cone of a point that sticks.
const CONE_EDGES: usize = 64;

/// The right result that is nearest to the observed one, if the load is open and there is one.
///
/// The observed motion tells which points stay down, and which way each slips. That gives the
/// direction of each one's impulse, and leaves their sizes, which cannot be negative.
pub fn nearest_result(expected: &Resolution, observed: &Observed) -> Option<Bodies> {
    let open = Warning::LoadAssumed | Warning::NotUniqueAtPoints;
    if expected.warnings.is_disjoint(open) || !observed.is_finite() {
        return None;
    }
    let collision = &expected.collision;
    let after = observed.bodies(expected);
    let before = collision.bodies;
    let contact = collision.contact;
    let normal = expected.normal();
    let still = STILL * observed.speed_scale;
    let mu = contact.friction.get();
    let velocity = |[a, b]: &Bodies, point: &Vector| {
        contact.relative_velocity(a, b) + (b.spin - a.spin).cross(point)
    };
    let mut loads = Vec::new();
    for point in collision.point_offsets() {
        let approach = -velocity(&before, &point).dot(&normal).min(0.0);
        let target = (expected.impact.restitution * approach).max(contact.bias_speed);
        let lift = velocity(&after, &point).dot(&normal) - target;
        let slip = contact.normal.tangential(&velocity(&after, &point));
        if lift < -still {
            return None;
        } else if lift <= still && length(&slip) > still {
            loads.push((point, normal - slip.normalize() * mu));
        } else if lift <= still {
            let across = normal.cross(&Vector::ith(normal.iamin(), 1.0)).normalize() * mu;
            let turn = |edge| Rotation3::new(normal * (TAU * edge as f64 / CONE_EDGES as f64));
            let edges = (0..CONE_EDGES).map(|edge| (point, normal + turn(edge) * across));
            loads.extend(edges.filter(|(_, edge)| expected.dimension == 3 || edge.z.abs() < 1e-9));
        }
    }

    let strike = |[a, b]: Bodies, (point, impulse): &(Vector, Vector), size: f64| {
        let impulse = impulse * size;
        [
            a.struck(&(contact.arm_a + point), &-impulse),
            b.struck(&(contact.arm_b + point), &impulse),
        ]
    };
    let reach = observed.max_reach();
    let change = |bodies: &Bodies| {
        let turning = |[a, b]: &Bodies| (b.spin - a.spin) * reach;
        let moving = |bodies: &Bodies| velocity(bodies, &Vector::zeros());
        let parts = [moving(bodies) - moving(&before), turning(bodies) - turning(&before)];
        Vector6::from_iterator(parts.iter().flatten().copied())
    };
    let effects: Vec<_> = loads.iter().map(|load| change(&strike(before, load, 1.0))).collect();
    let sizes = non_negative_fit(&effects, &change(&after))?;
    Some(loads.iter().zip(sizes).fold(before, |bodies, (load, size)| strike(bodies, load, size)))
}

/// The weights of at least 0 for which the sum of the columns is nearest to `goal`: the active set
/// method of Lawson and Hanson, Solving Least Squares Problems (1974), chapter 23.
fn non_negative_fit(columns: &[Vector6<f64>], goal: &Vector6<f64>) -> Option<Vec<f64>> {
    let mut weights = vec![0.0; columns.len()];
    let mut used = Vec::new();
    for _ in 0..50 {
        let residual = used.iter().fold(*goal, |left, &i: &usize| left - columns[i] * weights[i]);
        let gain = |i: &usize| columns[*i].dot(&residual) / columns[*i].norm();
        let unused = (0..columns.len()).filter(|i| !used.contains(i));
        let best = unused.max_by(|x, y| gain(x).total_cmp(&gain(y)));
        let Some(best) = best.filter(|i| gain(i) > 1e-12 * goal.norm()) else { break };
        used.push(best);
        while !used.is_empty() {
            let matrix = DMatrix::from_fn(6, used.len(), |row, i| columns[used[i]][row]);
            let svd = matrix.try_svd(true, true, f64::EPSILON, 200)?;
            let negligible = 1e-12 * svd.singular_values.max();
            let fit = svd.solve(&DVector::from_column_slice(goal.as_slice()), negligible).ok()?;
            // Go toward the fit until a weight reaches 0, and drop that one.
            let max_step = |at: usize| weights[used[at]] / (weights[used[at]] - fit[at]);
            let negative = (0..used.len()).filter(|&at| fit[at] < 0.0);
            let blocked = negative.min_by(|&x, &y| max_step(x).total_cmp(&max_step(y)));
            let share = blocked.map_or(1.0, max_step);
            for (&i, fit) in used.iter().zip(&fit) {
                weights[i] += share * (fit - weights[i]);
            }
            let Some(at) = blocked else { break };
            weights[used.swap_remove(at)] = 0.0;
        }
    }
    Some(weights)
}
