//! The answers to a problem.

use collide::{Body, Error, Mass, Normal, Vector, length};

use super::{
    given::Prediction,
    knowns::Knowns,
    problem::Problem,
    rough::{self, Trial},
    smooth::{self, answer::Answer, warnings},
    unsolved::{Nearest, Unsolved},
};
use crate::analysis::{
    ImpactSpan, Outcome, SIDES, Side, Warning, Warnings, momentum, setup::resolution::Resolution,
};

#[derive(Clone)]
pub struct Solution {
    pub knowns: Knowns,
    pub method: Method,
    /// With every measured value as it was given.
    pub outcome: Outcome,
    pub restitution: Option<f64>,
    pub normal: Option<Normal>,
    /// Along the normal, unless the bodies pull.
    pub impulse: Option<f64>,
    pub momentum_residual: Option<Vector>,
    pub span: Option<ImpactSpan>,
    /// Only the first answer has any.
    pub warnings: Warnings,
}

#[derive(Clone)]
pub enum Method {
    Smooth(Answer),
    Rough(Box<Trial>),
}

/// The best answer, and the others.
pub fn solve(problem: &Problem) -> Result<(Solution, Vec<Solution>), Unsolved> {
    let mut solutions = Vec::new();
    let warnings = if problem.is_rough() {
        let (trials, warnings) = rough::solve(problem)?;
        solutions.extend(trials.into_iter().map(|trial| Solution::rough(trial, problem)));
        warnings
    } else {
        let (answers, warnings) = smooth::solve(&problem.knowns, &problem.givens)?;
        for answer in answers {
            let mut solution = Solution::smooth(answer, &problem.knowns)?;
            solution.span = problem.setup.contact.span;
            solution.outcome.has_spin =
                problem.spins_after.map(|spin| spin.iter().any(Option::is_some));
            for side in SIDES {
                solution.outcome.after[side].spin =
                    problem.spins_after[side].map(Option::unwrap_or_default).into();
            }
            solutions.push(solution);
        }
        warnings
    };
    if solutions.is_empty() {
        return Err(Unsolved::NoneFound(Nearest::Nothing));
    }
    let best = Solution { warnings, ..solutions.remove(0) };
    Ok((best, solutions))
}

impl Solution {
    fn smooth(answer: Answer, knowns: &Knowns) -> Result<Self, Unsolved> {
        let [Ok(ma), Ok(mb)] = answer.masses.map(Mass::new) else {
            return Err(Error::Overflow.into());
        };
        let [va, vb, va_after, vb_after] = answer.velocities;
        Ok(Self {
            outcome: Outcome {
                before: [Body::new(ma, va), Body::new(mb, vb)],
                after: [Body::new(ma, va_after), Body::new(mb, vb_after)],
                changes: [va_after - va, vb_after - vb],
                has_spin: [false; 2],
                impulse: answer.change() * answer.reduced_mass(),
                normal: answer.normal.map(|normal| normal.get()),
                parting_speed: answer.normal.map(|normal| answer.parting_speed(&normal)),
                energy_lost: knowns.totals.energy_lost.unwrap_or_else(|| answer.energy_lost()),
                has_mass: knowns.has_mass(),
                dimension: knowns.dimension,
            },
            restitution: answer.restitution,
            normal: answer.normal,
            impulse: knowns.totals.impulse.or_else(|| answer.impulse()),
            momentum_residual: answer.momentum_residual(),
            span: None,
            knowns: knowns.clone(),
            method: Method::Smooth(answer),
            warnings: Warnings::empty(),
        })
    }

    fn rough(trial: Trial, problem: &Problem) -> Self {
        let resolution = &trial.resolution;
        let contact = &resolution.collision.contact;
        let outcome = trial.as_measured(problem);
        let momentum_residual = match resolution.collision.wall() {
            Some(_) => None,
            None => Some(momentum(&outcome.after) - momentum(&resolution.bodies_after())),
        };
        Self {
            restitution: Some(if contact.stick { 0.0 } else { resolution.given_restitution() }),
            normal: Some(contact.normal),
            impulse: Some(
                problem.knowns.totals.impulse.unwrap_or(trial.prediction().normal_impulse),
            ),
            momentum_residual,
            span: resolution.span,
            knowns: problem.knowns.clone(),
            outcome,
            method: Method::Rough(Box::new(trial)),
            warnings: Warnings::empty(),
        }
    }

    /// The impact of a setup, if the answer was found by resolving one.
    pub fn resolution(&self) -> Option<&Resolution> {
        match &self.method {
            Method::Rough(trial) => Some(&trial.resolution),
            Method::Smooth(_) => None,
        }
    }

    pub fn prediction(&self) -> Prediction {
        match &self.method {
            Method::Smooth(answer) => {
                Prediction { velocities: answer.velocities, ..answer.prediction() }
            }
            Method::Rough(trial) => trial.prediction(),
        }
    }

    /// The amount that a warning is about, where it has one.
    pub fn excess(&self, warning: Warning) -> Option<f64> {
        match (warning, &self.method) {
            (Warning::Superelastic, _) => Some(self.restitution? - 1.0),
            (Warning::PassedThrough | Warning::PassedThroughObliquely, _) => self.restitution,
            (_, Method::Smooth(answer)) => {
                let misses =
                    warnings::misses(answer, &self.knowns).filter(|(kind, _)| *kind == warning);
                misses.map(|(_, miss)| miss).reduce(f64::max)
            }
            _ => None,
        }
    }

    /// Against an immovable body, the other's may be left open.
    pub fn mass(&self, side: Side) -> Option<f64> {
        let mass = self.outcome.before[side].mass;
        if self.outcome.has_mass || mass.is_infinite() { Some(mass.get()) } else { None }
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
