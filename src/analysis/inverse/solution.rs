//! The answers to a problem.

use collide::{Body, Error, Mass, Normal, Vector, length};

use super::{
    answer::Answer,
    given::Prediction,
    knowns::Knowns,
    problem::Problem,
    search,
    unsolved::{Nearest, Unsolved},
    warnings,
};
use crate::analysis::{
    ImpactSpan, Outcome, SIDES, Side, Warning, Warnings,
    setup::{SetupError, resolution::Resolution, turning::with_spin},
};

#[derive(Clone)]
pub struct Solution {
    pub knowns: Knowns,
    pub answer: Answer,
    /// With every measured value as it was given.
    pub outcome: Outcome,
    /// Along the normal, unless the bodies pull.
    pub impulse: Option<f64>,
    pub momentum_residual: Option<Vector>,
    pub span: Option<ImpactSpan>,
    /// Only the first answer has any.
    pub warnings: Warnings,
}

/// The best answer, and the others.
pub fn solve(problem: &Problem) -> Result<(Solution, Vec<Solution>), Unsolved> {
    let (answers, warnings) = search::answers(problem)?;
    let mut solutions = answers.into_iter().map(|answer| Solution::new(answer, problem));
    let mut best = solutions.next().ok_or(Unsolved::NoneFound(Nearest::Nothing))??;
    best.warnings =
        problem.knowns.warnings | warnings | warnings::of_answer(&best.answer, &problem.knowns);
    Ok((best, solutions.collect::<Result<_, _>>()?))
}

impl Solution {
    fn new(answer: Answer, problem: &Problem) -> Result<Self, Unsolved> {
        let knowns = &problem.knowns;
        let (outcome, impulse, momentum_residual) = match &answer.trial {
            Some(trial) => (
                trial.outcome.clone(),
                Some(trial.prediction().normal_impulse),
                trial.momentum_residual(),
            ),
            None => (
                outcome_of_momentum(&answer, problem)?,
                answer.impulse(),
                answer.momentum_residual(),
            ),
        };
        Ok(Self {
            knowns: knowns.clone(),
            answer,
            outcome,
            impulse: knowns.totals.impulse.or(impulse),
            momentum_residual,
            span: problem.setup.contact.span,
            warnings: Warnings::empty(),
        })
    }

    /// The impact of a setup, if the answer was found by resolving one.
    pub fn resolution(&self) -> Option<&Resolution> {
        Some(&self.answer.trial.as_ref()?.resolution)
    }

    pub fn prediction(&self) -> Prediction {
        Prediction { velocities: self.answer.velocities, ..self.answer.prediction() }
    }

    pub fn restitution(&self) -> Option<f64> {
        self.answer.restitution
    }

    pub fn normal(&self) -> Option<Normal> {
        self.answer.normal
    }

    /// The bodies that are there.
    pub fn sides(&self) -> Vec<Side> {
        SIDES.into_iter().filter(|&side| self.knowns.absent != Some(side)).collect()
    }

    /// The amount that a warning is about, where it has one.
    pub fn excess(&self, warning: Warning) -> Option<f64> {
        let of_restitution = warning.excess_of_restitution(self.restitution());
        if of_restitution.is_some() || self.answer.trial.is_some() {
            return of_restitution;
        }
        let misses =
            warnings::misses(&self.answer, &self.knowns).filter(|(kind, _)| *kind == warning);
        misses.map(|(_, miss)| miss).reduce(f64::max)
    }

    /// Against an immovable body, the other's may be left open.
    pub fn mass(&self, side: Side) -> Option<f64> {
        let mass = self.body(side)?[0].mass;
        if self.outcome.has_mass || mass.is_infinite() { Some(mass.get()) } else { None }
    }

    /// Before and after, if it is there.
    pub fn body(&self, side: Side) -> Option<[&Body; 2]> {
        (self.knowns.absent != Some(side))
            .then_some([&self.outcome.before[side], &self.outcome.after[side]])
    }

    pub fn average_force(&self) -> Option<f64> {
        let span = self.span?;
        if let Some((force, _)) = self.knowns.totals.force {
            return Some(force);
        }
        let Prediction { effective_mass, closing_speed, .. } = self.prediction();
        self.outcome.if_mass_known(|outcome| {
            span.average_force(length(&outcome.impulse), effective_mass, closing_speed)
        })
    }
}

fn outcome_of_momentum(
    answer: &Answer,
    Problem { knowns, setup, spins_after, .. }: &Problem,
) -> Result<Outcome, Unsolved> {
    let [Ok(ma), Ok(mb)] = answer.masses.map(Mass::new) else {
        return Err(Error::Overflow.into());
    };
    let [va, vb, va_after, vb_after] = answer.velocities;
    let before = [Body::new(ma, va), Body::new(mb, vb)];
    let after = [Body::new(ma, va_after), Body::new(mb, vb_after)];
    let normal = answer.normal.filter(|_| knowns.absent.is_none());
    let mut outcome = Outcome {
        has_spin: spins_after.map(|spin| spin.iter().any(Option::is_some)),
        impulse: answer.change() * answer.reduced_mass(),
        closing_speed: normal.map(|normal| answer.closing_speed(&normal)),
        parting_speed: normal.map(|normal| answer.parting_speed(&normal)),
        places: setup.positions(),
        braking: SIDES.map(|side| setup.bodies[side].braking),
        energy_lost: knowns.totals.energy_lost.unwrap_or_else(|| answer.energy_lost()),
        has_mass: knowns.has_mass(),
        ..Outcome::between(before, after, normal.map(|normal| normal.get()), knowns.dimension)
    };
    for side in SIDES {
        outcome.after[side].spin = spins_after[side].map(Option::unwrap_or_default).into();
    }
    // A blow off the centre of a lone body turns it too.
    if let Some(side) = knowns.absent.map(Side::other)
        && setup.bodies[side].mentions_turning()
    {
        let centre = setup.bodies[side].position.unwrap_or_default();
        let arm = setup.contact.point.ok_or(SetupError::NoLeverArm(side))? - centre;
        outcome.before[side] = with_spin(setup, side, before[side])?;
        outcome.after[side] = outcome.before[side].struck(&arm, &(outcome.impulse * side.sign()));
        outcome.has_spin[side] = true;
        outcome.energy_lost =
            outcome.before[side].kinetic_energy() - outcome.after[side].kinetic_energy();
    }
    Ok(outcome)
}
