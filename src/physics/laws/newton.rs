//! Newton's law: the parting speed is given, and friction opposes the slip that is left.
//!
//! Holding the normal speed's change at `Δ` gives `pn = Δ − b·pt`, and leaves the final slip
//! `c + S pt` with `c = ut0 + b Δ`. Either that is zero and `|pt| ≤ μ pn`, or it is `−λ pt` for
//! some `λ > 0` and `|pt| = μ pn`.

use nalgebra::Matrix2;

use super::{
    local::{Local, Solution},
    tangent::{Tangent, adjugate, direction, divide, is_parallel, size},
};
use crate::physics::{error::Error, roots};

struct Problem<'a> {
    local: &'a Local,
    parting_speed: f64,
    /// `Δ`
    change: f64,
    /// `c`: the slip that a smooth contact would end with.
    free_slip: Tangent,
    /// `S`
    reduced: Matrix2<f64>,
}

/// The impulse that leaves no slip, however large it has to be.
pub fn pinned(local: &Local, parting_speed: f64) -> Solution {
    let problem = Problem::new(local, parting_speed);
    problem.sticking(problem.stopping_impulse())
}

/// The `nth` solution by rising normal impulse, and how many there are.
pub fn solve(
    local: &Local,
    friction: f64,
    parting_speed: f64,
    nth: usize,
) -> Result<(Solution, usize), Error> {
    let problem = Problem::new(local, parting_speed);
    let stopping = problem.stopping_impulse();
    let sticking =
        (problem.beyond_cone(&stopping, friction) <= 0.0).then(|| problem.sticking(stopping));

    // In a plane, and for balls, friction cannot turn the slip: one linear equation is left.
    let along = direction(&problem.free_slip).unwrap_or_else(Tangent::x);
    if stopping == Tangent::zeros() || is_parallel(&along, &(problem.reduced * along)) {
        let solution = sticking.unwrap_or_else(|| {
            let normal = problem.change / (1.0 - friction * local.coupling.dot(&along));
            problem.sliding(along * (-friction * normal), normal)
        });
        return Ok((solution, 1));
    }

    let mut solutions = problem.slides(friction, sticking.is_some());
    solutions.extend(sticking);
    solutions.sort_by(|first, second| first.normal.total_cmp(&second.normal));
    let chosen = solutions.get(nth).ok_or(Error::NoSolution)?;
    Ok((*chosen, solutions.len()))
}

impl<'a> Problem<'a> {
    fn new(local: &'a Local, parting_speed: f64) -> Self {
        let parting_speed = parting_speed / local.speed_unit;
        let change = parting_speed - local.closing;
        let free_slip = local.slip + local.coupling * change;
        Self { local, parting_speed, change, free_slip, reduced: local.reduced() }
    }

    fn stopping_impulse(&self) -> Tangent {
        -divide(&self.free_slip, &self.reduced)
    }

    fn normal_impulse(&self, tangential: &Tangent) -> f64 {
        self.change - self.local.coupling.dot(tangential)
    }

    /// `|pt| − μ pn`
    fn beyond_cone(&self, tangential: &Tangent, friction: f64) -> f64 {
        size(tangential) - friction * self.normal_impulse(tangential)
    }

    fn sticking(&self, tangential: Tangent) -> Solution {
        let normal = self.normal_impulse(&tangential);
        self.local.solution(normal, tangential, self.parting_speed, Tangent::zeros())
    }

    fn sliding(&self, tangential: Tangent, normal: f64) -> Solution {
        let slip = self.free_slip + self.reduced * tangential;
        self.local.solution(normal, tangential, self.parting_speed, slip)
    }

    /// Every impulse on the cone that opposes its own final slip.
    ///
    /// `t = σ / (σ + λ)` maps all `λ` onto `0..=1`, with `σ` near the least eigenvalue of `S`.
    /// Then `pt = −t (c + t d) / (σ D(t))`, with `G = S/σ − 1`, `d = adj(G) c` and
    /// `D = det(1 + t G)`. Squared, the cone's equation is a quartic in `t`. Its turning points
    /// separate the roots, which are then found on the unsquared equation.
    fn slides(&self, friction: f64, can_stick: bool) -> Vec<Solution> {
        let sigma = self.reduced.determinant() / self.reduced.trace();
        let g = self.reduced / sigma - Matrix2::identity();
        let (c, d) = (self.free_slip, adjugate(&g) * self.free_slip);
        let (trace, determinant) = (g.trace(), g.determinant());
        let impulse = |t: f64| (c + d * t) * (-t / (sigma * (1.0 + t * (trace + t * determinant))));

        // Both sides are divided by max(μ, 1), so that μ² cannot overflow.
        let (left, right) = (friction.max(1.0).recip().powi(2), friction.min(1.0));
        let (b, change) = (self.local.coupling, sigma * self.change);
        let [q0, q1, q2] = [change, change * trace + b.dot(&c), change * determinant + b.dot(&d)]
            .map(|q| q * right);
        let quartic_slope = [
            -2.0 * q0 * q1,
            2.0 * (left * c.dot(&c) - q1 * q1 - 2.0 * q0 * q2),
            6.0 * (left * c.dot(&d) - q1 * q2),
            4.0 * (left * d.dot(&d) - q2 * q2),
        ];

        let excess = |t: f64| self.beyond_cone(&impulse(t), friction);
        let mut solutions = Vec::new();
        let (mut start, mut inside) = (0.0, true);
        for end in roots::of_cubic_in_unit_interval(quartic_slope).chain([1.0]) {
            // t = 1 is the sticking impulse; asking twice could round two ways.
            let ends_inside = if end == 1.0 { can_stick } else { excess(end) <= 0.0 };
            if ends_inside != inside {
                let tangential = impulse(roots::between(start, end, excess));
                // Δ − b·pt cancels when μ is large.
                let normal = if friction > 1.0 {
                    size(&tangential) / friction
                } else {
                    self.normal_impulse(&tangential)
                };
                solutions.push(self.sliding(tangential, normal));
            }
            (start, inside) = (end, ends_inside);
        }
        solutions
    }
}
