//! Friction in 3D. How much a point can resist depends on its share of the load, which rigid bodies
//! leave open. Here every point rests on an equal spring, and all springs are pressed at once, a
//! little at a time. That keeps every symmetry, and the order of the points plays no part.

use nalgebra::{Matrix3, Matrix6};

use super::model::{Model, Wrench};
use crate::physics::{error::Error, symmetric, vector::Vector};

/// The error in speed at which the load has settled, in the model's units.
const SETTLED: f64 = 1e-13;

/// Most loads settle within this many sweeps. The others creep or flutter, and go on in strides:
/// implicit steps, each of which does the work of many sweeps.
const MAX_SWEEPS: usize = 500;

/// A stride may stand for this many sweeps. More would let rounding share out the load.
const MAX_STRIDE: f64 = 1e6;

/// Strides press this much harder than they drag, which leaves the fewest loads unsettled.
const PRESSING: f64 = 100.0;

/// A stride that Newton's method has not solved after this many iterations is too long.
const MAX_ITERATIONS: usize = 12;

/// Sweeps and strides may each visit this many points, which bounds their time.
const MAX_WORK: usize = 160_000;

/// What an iteration costs besides its points, in points.
const OVERHEAD: usize = 4;

/// How far a spring is pressed along the normal, negative if it is clear, and its friction impulse.
type Spring = Vector;

struct Springs<'a> {
    model: &'a Model,
    friction: f64,
    springs: Vec<Spring>,
    /// What the springs add up to.
    wrench: Wrench,
}

pub fn solve(model: &Model, friction: f64) -> Result<Wrench, Error> {
    // How much impulse a unit of speed adds in one sweep, along each axis.
    let tangential = rate(model, 1, 2)?;
    let mut rates = Vector::new(rate(model, 0, 1)?, tangential, tangential);
    let count = model.points.len();
    let mut state =
        Springs { model, friction, springs: vec![Spring::zeros(); count], wrench: Wrench::zeros() };
    for _ in 0..MAX_SWEEPS.min(MAX_WORK / count) {
        let wrench = state.wrench;
        if state.press(&wrench, &rates) {
            return Ok(wrench);
        }
    }
    rates.x *= PRESSING;
    let (mut stride, mut iterations_left) = (4.0, MAX_WORK / (count + OVERHEAD));
    while iterations_left > 0 {
        match state.end_of_stride(&(rates * stride), stride, &mut iterations_left) {
            Some(wrench) if state.press(&wrench, &(rates * stride)) => return Ok(wrench),
            Some(wrench) => (state.wrench, stride) = (wrench, f64::min(2.0 * stride, MAX_STRIDE)),
            None => stride /= 4.0,
        }
    }
    Err(Error::PatchNotConverged)
}

impl Springs<'_> {
    /// Presses each spring by its point's shortfall in speed under `wrench`, and drags it against
    /// the slip as far as friction allows. Returns whether the law held already.
    fn press(&mut self, wrench: &Wrench, rates: &Vector) -> bool {
        let (twist, tolerance) =
            (self.model.twist_after(wrench), rates * (SETTLED * wrench.amax().max(1.0)));
        let mut is_settled = true;
        self.wrench = Wrench::zeros();
        for (spring, point) in self.springs.iter_mut().zip(&self.model.points) {
            let next = projected_to_cone(
                &(*spring + point.shortfall(&twist).component_mul(rates)),
                self.friction,
            );
            is_settled &= (impulse(&next) - impulse(spring)).abs() <= tolerance
                && next.x - spring.x <= tolerance.x;
            self.wrench += point.wrench(&impulse(&next));
            *spring = next;
        }
        is_settled
    }

    /// The wrench that the springs add up to when that same wrench presses them.
    fn end_of_stride(
        &self,
        rates: &Vector,
        stride: f64,
        iterations_left: &mut usize,
    ) -> Option<Wrench> {
        let mut wrench = self.wrench;
        for _ in 0..MAX_ITERATIONS {
            *iterations_left = iterations_left.checked_sub(1)?;
            let (twist, mut residual, mut stiffness) =
                (self.model.twist_after(&wrench), wrench, Matrix6::zeros());
            for (spring, point) in self.springs.iter().zip(&self.model.points) {
                let dragged = spring + point.shortfall(&twist).component_mul(rates);
                if dragged.x > 0.0 {
                    let (jacobian, slope) =
                        (point.jacobian(), projection_jacobian(&dragged, self.friction));
                    residual -= point.wrench(&projected_to_cone(&dragged, self.friction));
                    stiffness +=
                        jacobian.tr_mul(&(slope * Matrix3::from_diagonal(rates) * jacobian));
                }
            }
            wrench -=
                (Matrix6::identity() + stiffness * self.model.compliance).lu().solve(&residual)?;
            if residual.amax() <= SETTLED * stride.max(1.0) * wrench.amax().max(1.0) {
                return Some(wrench);
            }
        }
        None
    }
}

/// With no more friction than its load allows.
fn projected_to_cone(spring: &Spring, friction: f64) -> Spring {
    let tangential = spring.yz().cap_magnitude(friction * spring.x.max(0.0));
    Spring::new(spring.x, tangential.x, tangential.y)
}

/// The derivative of [`projected_to_cone`], for a spring that is loaded.
fn projection_jacobian(spring: &Spring, friction: f64) -> Matrix3<f64> {
    let (size, limit) = (spring.yz().norm(), friction * spring.x);
    if size <= limit {
        return Matrix3::identity();
    }
    let along = Vector::new(0.0, spring.y, spring.z) / size;
    let across = Vector::x().cross(&along);
    (Vector::x() + along * friction) * Vector::x().transpose()
        + across * across.transpose() * (limit / size)
}

fn impulse(spring: &Spring) -> Vector {
    Vector::new(spring.x.max(0.0), spring.y, spring.z)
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
