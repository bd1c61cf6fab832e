//! How far time can move on before two shapes could touch.
//!
//! Shapes are apart for as long as some axis separates them. Each bound here follows one axis,
//! and finds a time for which it surely does. The longest of these is safe too.

use super::{
    collider::Collider,
    nearest::Separation,
    pair::PlacedPair,
    polytope::{reach, support},
};
use crate::physics::vector::{Vector, length};

/// Each refinement takes in another vertex; a chord makes whatever is left safe.
const REFINEMENTS: usize = 3;

/// The motion of two colliders, which does not change.
pub struct Motion {
    /// B's relative to A's.
    velocity: Vector,
    rotors: [Rotor; 2],
}

/// A core that spins, so that each vertex goes round a circle.
struct Rotor {
    spin: Vector,
    axis: Vector,
    /// Each circle's place along the axis, and its radius. Empty if no vertex moves.
    circles: Vec<(f64, f64)>,
    /// Of the fastest vertex.
    speed: f64,
}

impl Motion {
    pub fn new(a: &Collider<'_>, b: &Collider<'_>, pair: &PlacedPair<'_>) -> Self {
        let rotors = [Rotor::new(a.spin, &pair.a.vertices), Rotor::new(b.spin, &pair.b.vertices)];
        Self { velocity: b.velocity - a.velocity, rotors }
    }

    /// A time within which the shapes do not touch; infinite if they never do. `drift` is a guess
    /// at how fast the nearest direction turns: a good one makes the step longer.
    pub fn safe_step(&self, pair: &PlacedPair<'_>, nearest: &Separation, drift: &Vector) -> f64 {
        let normal = &nearest.direction;
        let mut step = self.while_sweeps_are_apart(pair, normal);
        if self.rotors.iter().any(|rotor| rotor.speed > 0.0) {
            if let Some(centre_line) = pair.offset.try_normalize(0.0).filter(|_| !pair.has_plane())
            {
                step = step.max(self.while_sweeps_are_apart(pair, &centre_line));
            }
            step = step.max(self.while_vertices_are_apart(pair, nearest, &Vector::zeros()));
            if *drift != Vector::zeros() {
                step = step.max(self.while_vertices_are_apart(pair, nearest, drift));
            }
        }
        step
    }

    /// The volumes that the shapes sweep in a whole turn move without turning, so their gap along
    /// a fixed axis closes at a constant speed. Without spin this is Newton's method on the gap.
    fn while_sweeps_are_apart(&self, pair: &PlacedPair<'_>, axis: &Vector) -> f64 {
        let [a, b] = &self.rotors;
        let reaches =
            a.swept_reach(&pair.a.vertices, axis) + b.swept_reach(&pair.b.vertices, &-axis);
        let gap = pair.offset.dot(axis) - reaches - pair.radii;
        let approach = -self.velocity.dot(axis);
        if gap <= pair.rounding / 2.0 {
            0.0
        } else if approach > 4.0 * f64::EPSILON * self.velocity.abs().dot(&axis.abs()) {
            gap / approach
        } else {
            f64::INFINITY
        }
    }

    /// Along the axis `n + s·m`, the gap between any two vertices after a time `s` is at least
    /// `gap + rate·s − ½·curvature·s²`. This finds when the least of these reaches zero.
    fn while_vertices_are_apart(
        &self,
        pair: &PlacedPair<'_>,
        nearest: &Separation,
        m: &Vector,
    ) -> f64 {
        let (n, turning) = (&nearest.direction, length(m));
        let of_spins: f64 = self.rotors.iter().map(|rotor| rotor.curvature(n, m)).sum();
        let curvature =
            (of_spins + pair.radii * turning * turning - 2.0 * m.dot(&self.velocity)).max(0.0);
        // To first order, a vertex `p` lies `p · (n + s·lean)` along the axis.
        let [lean_a, lean_b] = self.rotors.each_ref().map(|rotor| m + n.cross(&rotor.spin));
        let nearest_vertices = |s: f64| {
            let a = support(&pair.a.vertices, &(n + lean_a * s));
            let b = support(&pair.b.vertices, &-(n + lean_b * s));
            let gap = n.dot(&(pair.offset + (b - a))) - pair.radii;
            (gap, n.dot(&self.velocity) + m.dot(&pair.offset) + lean_b.dot(&b) - lean_a.dot(&a))
        };

        let mut step = 1.0 / turning;
        let (mut gap, mut rate) = nearest_vertices(0.0);
        for _ in 0..REFINEMENTS {
            let root = first_root(gap.max(0.0), rate, curvature);
            if root >= step && step < 1.0 / turning || root.min(step).is_infinite() {
                return step;
            }
            step = step.min(root);
            (gap, rate) = nearest_vertices(step);
        }
        // The bound is concave, so it lies above its chord.
        let (start, end) =
            (nearest.distance - pair.radii, gap + step * (rate - 0.5 * curvature * step));
        step * start / (start - end.min(0.0))
    }
}

/// The positive root of `gap + rate·s − ½·curvature·s²`, in the form that does not cancel.
fn first_root(gap: f64, rate: f64, curvature: f64) -> f64 {
    let root = (rate * rate + 2.0 * curvature * gap).sqrt();
    match rate {
        ..0.0 => 2.0 * gap / (root - rate),
        _ if curvature > 0.0 => (root + rate) / curvature,
        _ => f64::INFINITY,
    }
}

impl Rotor {
    fn new(spin: Vector, vertices: &[Vector]) -> Self {
        let rate = length(&spin);
        let axis = if rate > 0.0 { spin / rate } else { Vector::zeros() };
        let circles: Vec<_> = vertices
            .iter()
            .filter(|_| rate > 0.0)
            .map(|vertex| (axis.dot(vertex), axis.cross(vertex).norm()))
            .collect();
        let speed = rate * circles.iter().map(|circle| circle.1).fold(0.0, f64::max);
        Self { spin, axis, circles, speed }
    }

    /// The furthest that any vertex ever gets along a unit direction.
    fn swept_reach(&self, vertices: &[Vector], direction: &Vector) -> f64 {
        if self.circles.is_empty() {
            return reach(vertices, direction);
        }
        let (along, across) = (self.axis.dot(direction), self.axis.cross(direction).norm());
        self.circles
            .iter()
            .map(|(place, radius)| place * along + radius * across)
            .fold(0.0, f64::max)
    }

    /// A bound on the second derivative of `(n + s·m) · p(s)` for any vertex, while `s·|m| ≤ 1`.
    fn curvature(&self, n: &Vector, m: &Vector) -> f64 {
        let of_drift =
            m.try_normalize(0.0).map_or(0.0, |way| 2.0 * m.norm() + self.spin.cross(&way).norm());
        self.speed * (self.spin.cross(n).norm() + of_drift)
    }
}
