//! Friction in 3D. How much a point can resist depends on its share of the load, which rigid bodies
//! leave open. Here every point rests on an equal spring, and all springs are pressed at once, a
//! little at a time. That keeps every symmetry, and the order of the points plays no part.

use nalgebra::Matrix6;

use super::model::{Model, Point, Wrench};
use crate::physics::{error::Error, symmetric, vector::Vector};

/// The error in speed at which the load has settled, in the model's units.
const SETTLED: f64 = 1e-13;

/// Most loads settle within this many sweeps. The others creep, which momentum cures (Nesterov,
/// with the restarts of O'Donoghue and Candès), or flutter between pressing and dragging.
const PLAIN_SWEEPS: usize = 500;

/// Pressing this much more slowly lets the friction keep up, which damps the flutter.
const SLOWER: f64 = 0.05;

/// The sweeps may visit this many points, which bounds their time.
const MAX_WORK: usize = 360_000;

/// What a sweep costs besides its points, in points.
const SWEEP_OVERHEAD: usize = 10;

/// How far a spring is pressed along the normal, negative if it is clear, and its friction impulse.
type Spring = Vector;

/// How much impulse a unit of speed adds in one sweep.
struct Rates {
    normal: f64,
    tangential: f64,
}

pub fn solve(model: &Model, friction: f64) -> Result<Wrench, Error> {
    let mut rates = Rates { normal: rate(model, 0, 1)?, tangential: rate(model, 1, 2)? };
    // Each spring with its momentum, and without.
    let mut springs = vec![[Spring::zeros(); 2]; model.points.len()];
    let (mut wrench, mut run) = (Wrench::zeros(), 0.0);
    for sweep in 0..MAX_WORK / (springs.len() + SWEEP_OVERHEAD) {
        if sweep == PLAIN_SWEEPS {
            rates.normal *= SLOWER;
        }
        let (twist, momentum) = (model.twist_after(&wrench), run / (run + 3.0));
        let tolerance = SETTLED * wrench.amax().max(1.0);
        let (mut next_wrench, mut is_settled, mut progress) = (Wrench::zeros(), true, 0.0);
        for ([spring, last], point) in springs.iter_mut().zip(&model.points) {
            let next = rates.pressed(spring, point, &point.velocity(&twist), friction);
            let (step, stride) = (impulse(&next) - impulse(spring), impulse(&next) - impulse(last));
            is_settled &= step.x.abs().max(next.x - spring.x) <= tolerance * rates.normal
                && step.yz().norm_squared() <= (tolerance * rates.tangential).powi(2);
            progress +=
                step.x * stride.x * rates.tangential + step.yz().dot(&stride.yz()) * rates.normal;
            (*spring, *last) = (next + (next - *last) * momentum, next);
            next_wrench += point.wrench(&impulse(spring));
        }
        if is_settled {
            return Ok(wrench);
        }
        wrench = next_wrench;
        run = if sweep < PLAIN_SWEEPS || progress < 0.0 { 0.0 } else { run + 1.0 };
    }
    Err(Error::Unsettled)
}

fn impulse(spring: &Spring) -> Vector {
    Vector::new(spring.x.max(0.0), spring.y, spring.z)
}

impl Rates {
    /// Presses a spring by its point's shortfall in speed, and drags it against the slip as far as
    /// friction allows.
    fn pressed(&self, spring: &Spring, point: &Point, velocity: &Vector, friction: f64) -> Spring {
        let pressed = spring.x + self.normal * (point.target - velocity.x);
        let dragged = spring.yz() - velocity.yz() * self.tangential;
        let held = dragged.cap_magnitude(friction * pressed.max(0.0));
        Spring::new(pressed, held.x, held.y)
    }
}

/// The fastest rate that does not overshoot, for these rows of every point's Jacobian `J`: one over
/// the largest eigenvalue of `J W Jᵀ`. The 6×6 matrix `√(JᵀJ) W √(JᵀJ)` has the same one.
fn rate(model: &Model, first_row: usize, rows: usize) -> Result<f64, Error> {
    let mut gram = Matrix6::zeros();
    for jacobian in model.points.iter().map(|point| point.jacobian()) {
        for row in jacobian.row_iter().skip(first_row).take(rows) {
            gram += row.transpose() * row;
        }
    }
    let root = symmetric::map(gram, f64::sqrt)?;
    Ok(1.0 / symmetric::largest_eigenvalue(root * model.compliance * root)?)
}
