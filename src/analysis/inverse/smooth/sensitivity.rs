//! The conditioning of a root and of a fit: each is found again from slightly different values.

use super::{answer::Answer, model::Model, roots::Roots};
use crate::analysis::inverse::{
    conditioning::{FIT_NUDGE, ROOT_NUDGE, is_ill_conditioned},
    given::Given,
    knowns::Knowns,
};

/// Whether a root is ill-conditioned.
pub fn of_root(knowns: &Knowns, givens: &[Given], answer: &Answer) -> bool {
    is_ill_conditioned(knowns, givens, ROOT_NUDGE, |nudged, _| {
        Roots::of(nudged).real.iter().map(|other| answer.distance(other)).reduce(f64::min)
    })
}

/// Whether a fit of the model is ill-conditioned.
pub fn of_fit(model: &Model<'_>, answer: &Answer) -> bool {
    let refit = |givens: Vec<Given>| {
        let model = Model::new(model.knowns, givens);
        Some(Answer::fitted(model.knowns, &model.prediction(&model.fit(&answer.point())?.point)))
    };
    let Some(here) = refit(model.givens.clone()) else { return true };
    is_ill_conditioned(model.knowns, &model.givens, FIT_NUDGE, |_, givens| {
        Some(here.distance(&refit(givens)?))
    })
}
