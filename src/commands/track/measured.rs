//! What `solve` makes of the velocities around one impact.

use collide::{Normal, Vector};

use crate::{
    commands::{
        pair::{
            fields::{MASSES, VELOCITIES},
            outcome::Outcome,
        },
        solve::Solved,
    },
    record::{Field, Scenario, Warning},
    value::{InputError, Result, Value},
};

#[derive(Clone)]
pub struct Measured {
    pub time: f64,
    /// Where no mass is given, A's is 1 in it, and its outcome has no mass.
    pub solved: Solved,
    /// `mb / ma`, unless both are given or one is infinite.
    pub mass_ratio: Option<f64>,
    pub is_wall: bool,
}

impl Measured {
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        let is_wall = !scenario.has(VELOCITIES[1]);
        let [ma, mb] = MASSES.map(|key| scenario.number(key));
        let given = [ma, mb.or(is_wall.then_some(f64::INFINITY))];
        let is_ratio_open = given.contains(&None) && !given.contains(&Some(f64::INFINITY));
        let mass_ratio = is_ratio_open.then(|| mass_ratio(scenario)).transpose()?;
        let masses = match (given, mass_ratio) {
            ([None, Some(mb)], Some(ratio)) => [mb / ratio, mb],
            ([ma, _], Some(ratio)) => [ma.unwrap_or(1.0), ma.unwrap_or(1.0) * ratio],
            _ => given.map(|mass| mass.unwrap_or(1.0)),
        };
        let mut record = scenario.record.clone();
        MASSES
            .into_iter()
            .zip(masses)
            .for_each(|(key, mass)| record.set_default(key, Value::Number(mass)));
        let mut solved = Solved::new(&Scenario { record: &record, ..*scenario })?;
        solved.outcome.has_mass = given.into_iter().flatten().any(f64::is_finite);
        // Momentum that gave the ratio cannot be a test as well, and the errors tell the conditioning.
        solved.momentum_residual = solved.momentum_residual.filter(|_| !is_ratio_open);
        solved.warnings -=
            Warning::IllConditioned | Warning::MomentumNotConserved.when(is_ratio_open);
        Ok(Self {
            time: scenario.number(Field::Time).unwrap_or_default(),
            solved,
            mass_ratio,
            is_wall,
        })
    }

    /// Unless an immovable body may move, whose energy is not known.
    pub fn fraction_lost(&self) -> Option<f64> {
        let is_known =
            self.is_wall || self.outcome().before.iter().all(|body| !body.mass.is_infinite());
        self.outcome().fraction_lost().filter(|_| is_known)
    }

    pub fn outcome(&self) -> &Outcome {
        &self.solved.outcome
    }
}

/// `ma·Δva + mb·Δvb = 0`, along the change of the relative velocity.
fn mass_ratio(scenario: &Scenario<'_>) -> Result<f64> {
    let mut velocities = [Vector::zeros(); 4];
    for (velocity, key) in velocities.iter_mut().zip(VELOCITIES) {
        *velocity = scenario.vector(key)?.unwrap_or_default();
    }
    let [a, b] = [0, 1].map(|body| velocities[body + 2] - velocities[body]);
    let normal = Normal::new(b - a)?.get();
    Some(-a.dot(&normal) / b.dot(&normal)).filter(|ratio| ratio.is_normal() && *ratio > 0.0).ok_or_else(|| {
        InputError::new("the two velocities do not change in opposite directions, so they show no ratio of masses; give `ma` and `mb`")
    })
}
