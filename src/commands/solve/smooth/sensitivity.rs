//! The conditioning of a root and of a fit: each is found again from slightly different values.

use super::{answer::Answer, model::Model, roots::Roots};
use crate::{
    commands::solve::{
        conditioning::{ROOT_NUDGE, is_fit_ill_conditioned, is_ill_conditioned},
        given::Given,
        knowns::Knowns,
    },
    record::Scenario,
};

/// Whether a root is ill-conditioned.
pub fn of_root(scenario: &Scenario<'_>, knowns: &Knowns, answer: &Answer) -> bool {
    is_ill_conditioned(scenario, knowns, ROOT_NUDGE, |_, nudged| {
        Roots::of(nudged).real.iter().map(|other| answer.distance(other)).reduce(f64::min)
    })
}

/// Whether a fit of the model is ill-conditioned.
pub fn of_fit(scenario: &Scenario<'_>, model: &Model<'_>, answer: &Answer) -> bool {
    let refit = |givens: Vec<Given>| {
        let model = Model::new(model.knowns, givens);
        Some(Answer::fitted(model.knowns, &model.motion(&model.fit(&answer.point())?.point)))
    };
    let Some(here) = refit(model.givens.clone()) else { return true };
    is_fit_ill_conditioned(scenario, model.knowns, &model.givens, |_, _, givens| {
        Some(here.distance(&refit(givens)?))
    })
}
