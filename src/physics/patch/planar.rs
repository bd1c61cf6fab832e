//! Friction in a plane. Only the two outermost points matter. Each is open, stuck or sliding one
//! way, and each pair of states is a linear system, so all are tried.

use nalgebra::{Matrix4, Matrix6x4, Vector4};

use super::model::{Model, Point, Wrench};
use crate::physics::{error::Error, vector::Vector};

/// How far a solution may break a condition, in the model's units.
const ROUNDING: f64 = 1e-11;

/// Solutions whose velocities differ by less than this are one solution.
const DISTINCT: f64 = 1e-7;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Stuck,
    /// With the sign of the slip.
    Sliding(f64),
}

const STATES: [State; 4] = [State::Open, State::Stuck, State::Sliding(1.0), State::Sliding(-1.0)];

/// `velocities = before + compliance · impulses`, each along the normal and then the tangent, for
/// one point and then the other. Normal velocities are measured from their targets.
struct System {
    compliance: Matrix4<f64>,
    before: Vector4<f64>,
    friction: f64,
}

/// The solution with the least impulse, and how many there are.
pub fn solve(model: &Model, friction: f64) -> Result<(Wrench, usize), Error> {
    let along_surface = |a: &&Point, b: &&Point| {
        a.offset.y.total_cmp(&b.offset.y).then(a.offset.x.total_cmp(&b.offset.x))
    };
    let first = model.points.iter().min_by(along_surface).ok_or(Error::NoSolution)?;
    let last = model.points.iter().max_by(along_surface).ok_or(Error::NoSolution)?;
    let units = Matrix6x4::from_columns(&[
        first.wrench(&Vector::x()),
        first.wrench(&Vector::y()),
        last.wrench(&Vector::x()),
        last.wrench(&Vector::y()),
    ]);
    let system = System {
        compliance: units.tr_mul(&(model.compliance * units)),
        before: units.tr_mul(&model.twist) - Vector4::new(first.target, 0.0, last.target, 0.0),
        friction,
    };

    let mut solutions: Vec<Wrench> = Vec::new();
    // Two stuck points leave their shares of the friction open. If any shares will do, so will
    // those that put one point at its limit, where it slides at a speed of zero.
    let pairs = STATES.into_iter().flat_map(|first| STATES.map(|last| [first, last]));
    for impulses in
        pairs.filter(|pair| *pair != [State::Stuck; 2]).filter_map(|pair| system.solve(pair))
    {
        let wrench = units * impulses;
        if solutions.iter().all(|known| (model.compliance * (known - wrench)).amax() > DISTINCT) {
            solutions.push(wrench);
        }
    }
    let least = solutions.iter().min_by(|a, b| a.x.total_cmp(&b.x)).ok_or(Error::NoSolution)?;
    Ok((*least, solutions.len()))
}

impl System {
    /// The impulses for these states, if they bear the states out.
    fn solve(&self, states: [State; 2]) -> Option<Vector4<f64>> {
        // Each row starts as "this velocity is zero", and some become conditions on the impulse.
        let (mut matrix, mut right) = (self.compliance, -self.before);
        for (state, normal) in states.into_iter().zip([0, 2]) {
            let tangent = normal + 1;
            let mut require_zero = |row: usize, weights: Vector4<f64>| {
                matrix.set_row(row, &(weights / weights.amax()).transpose());
                right[row] = 0.0;
            };
            let only = |index: usize| Vector4::ith(index, 1.0);
            match state {
                State::Open => {
                    [normal, tangent].into_iter().for_each(|row| require_zero(row, only(row)))
                }
                State::Stuck => {}
                State::Sliding(sign) => {
                    require_zero(tangent, only(tangent) + only(normal) * (sign * self.friction))
                }
            }
        }
        let impulses = matrix.lu().solve(&right)?;
        let velocities = self.before + self.compliance * impulses;
        let holds = |(state, normal): (State, usize)| {
            let (pn, pt, un, ut) = (
                impulses[normal],
                impulses[normal + 1],
                velocities[normal],
                velocities[normal + 1],
            );
            let excesses = match state {
                State::Open => [-un, pn.abs(), pt.abs(), 0.0],
                State::Stuck => [un.abs(), -pn, ut.abs(), pt.abs() - self.friction * pn],
                State::Sliding(sign) => [un.abs(), -pn, -sign * ut, sign * pt],
            };
            excesses.iter().all(|excess| *excess <= ROUNDING)
        };
        states.into_iter().zip([0, 2]).all(holds).then_some(impulses)
    }
}
