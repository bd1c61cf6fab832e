//! The warnings about an answer: the laws and givens that it misses, and what is odd about it.

use collide::length;

use super::{
    answer::{Answer, Defect},
    knowns::Knowns,
};
use crate::analysis::{
    LARGE_MISS,
    input::Total,
    side::SIDES,
    warning::{Warning, Warnings},
};

/// How far the answer misses each law and total, with the warning about that.
pub fn misses(answer: &Answer, knowns: &Knowns) -> impl Iterator<Item = (Warning, f64)> {
    let kinds =
        [Warning::MomentumNotConserved, Warning::RestitutionMismatch, Warning::NormalMismatch];
    let of_total = |(total, miss): (Total, f64)| {
        (if total.is_loss() { Warning::EnergyMismatch } else { Warning::ImpulseMismatch }, miss)
    };
    kinds
        .into_iter()
        .zip(answer.misses(knowns))
        .chain(answer.misses_of_totals(knowns).map(of_total))
}

pub fn of_answer(answer: &Answer, knowns: &Knowns) -> Warnings {
    if let Some(trial) = &answer.trial {
        let is_found_above_1 = knowns.restitution.is_none() && trial.restitution > 1.0;
        return (trial.resolution.warnings - Warning::EnergyGained.when(is_found_above_1))
            | Warning::PoorFit.when(trial.misfit > LARGE_MISS)
            | Warning::FrictionAtLeast.when(trial.has_least_friction)
            | if knowns.restitution.is_none() {
                of_restitution(answer, knowns)
            } else {
                Warnings::empty()
            };
    }
    let warnings: Warnings =
        misses(answer, knowns).map(|(warning, miss)| warning.when(miss > LARGE_MISS)).sum();
    warnings
        | Warning::PoorFit.when(answer.miss_of_figures(knowns) > LARGE_MISS)
        | match answer.defect(knowns) {
            Some(Defect::NothingHappens) => Warning::NoCollision.into(),
            Some(_) => Warning::ContactPulls.into(),
            None => of_restitution(answer, knowns),
        }
}

pub fn of_restitution(answer: &Answer, knowns: &Knowns) -> Warnings {
    let is_oblique = answer.normal.is_some_and(|normal| {
        let is_across =
            |velocity| length(&normal.tangential(velocity)) > LARGE_MISS * length(velocity);
        SIDES.iter().any(|side| is_across(&answer.velocities[side.before()]))
    });
    let totals = &knowns.totals;
    let is_explosion = totals.energy_lost.or(totals.fraction_lost).is_some_and(|lost| lost < 0.0);
    Warning::of_restitution(answer.restitution.unwrap_or(0.0), is_oblique)
        - Warning::Superelastic.when(is_explosion)
}
