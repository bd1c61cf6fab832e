//! What follows from the velocities around one impact.

use collide::{Mass, Normal, Vector};

use crate::analysis::{
    Both, Outcome, Side, Warning,
    inverse::{
        knowns::{Knowns, PartialVector},
        solution::Solution,
        unsolved::Unsolved,
    },
    setup::Setup,
};

#[derive(Clone)]
pub struct Measured {
    pub time: f64,
    /// Where no mass is given, A's is 1 in it, and its outcome has no mass.
    pub solved: Solution,
    /// `mb / ma`, unless both are given or one is infinite.
    pub mass_ratio: Option<f64>,
    pub is_wall: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unmeasured {
    /// The two velocities do not change in opposite directions.
    NoMassRatio,
    Unsolved(Unsolved),
}

impl Measured {
    /// B is a wall at rest if the setup gives it no velocity.
    pub fn new(setup: &Setup, after: Both<Vector>, time: f64) -> Result<Self, Unmeasured> {
        let [a, b] = &setup.bodies;
        let is_wall = b.velocity.is_none();
        let [va, vb] = [a.velocity, b.velocity].map(Option::unwrap_or_default);
        let mut given = [a.mass, b.mass].map(|mass| mass.map(Mass::get));
        if is_wall {
            given[Side::B].get_or_insert(f64::INFINITY);
        }
        let is_ratio_open = given.contains(&None) && !given.contains(&Some(f64::INFINITY));
        let mass_ratio = if is_ratio_open {
            Some(
                mass_ratio(after[Side::A] - va, after[Side::B] - vb)
                    .ok_or(Unmeasured::NoMassRatio)?,
            )
        } else {
            None
        };
        let masses = match (given, mass_ratio) {
            ([None, Some(mb)], Some(ratio)) => [mb / ratio, mb],
            ([ma, _], Some(ratio)) => [ma.unwrap_or(1.0), ma.unwrap_or(1.0) * ratio],
            _ => given.map(|mass| mass.unwrap_or(1.0)),
        };

        let velocities = [va, vb, after[Side::A], after[Side::B]].map(PartialVector::known);
        let mut setup = setup.clone();
        for (body, mass) in setup.bodies.iter_mut().zip(masses) {
            body.mass = Mass::new(mass).ok();
        }
        let mut solved = solve(&setup, velocities).map_err(Unmeasured::Unsolved)?;
        solved.outcome.has_mass = given.into_iter().flatten().any(f64::is_finite);
        // Momentum that gave the ratio cannot be a test as well.
        if is_ratio_open {
            solved.momentum_residual = None;
            solved.warnings -= Warning::MomentumNotConserved;
        }
        Ok(Self { time, solved, mass_ratio, is_wall })
    }

    /// Unless an immovable body may move, whose energy is not known.
    pub fn fraction_lost(&self) -> Option<f64> {
        if !self.is_wall && self.outcome().has_immovable_body() {
            return None;
        }
        self.outcome().fraction_lost()
    }

    pub fn outcome(&self) -> &Outcome {
        &self.solved.outcome
    }
}

fn solve(setup: &Setup, velocities: [PartialVector; 4]) -> Result<Solution, Unsolved> {
    let mut knowns = Knowns::new(setup, velocities)?;
    knowns.add_normal(setup)?;
    Solution::of_measured(&knowns)
}

/// `ma·Δva + mb·Δvb = 0`, along the change of the relative velocity.
fn mass_ratio(change_a: Vector, change_b: Vector) -> Option<f64> {
    let normal = Normal::new(change_b - change_a).ok()?.get();
    let ratio = -change_a.dot(&normal) / change_b.dot(&normal);
    (ratio.is_normal() && ratio > 0.0).then_some(ratio)
}
