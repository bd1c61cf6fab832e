//! Solves a problem without spin or friction: by algebra where that settles it, and then by fitting.

mod algebra;
pub mod answer;
mod candidates;
mod constraint;
mod doubts;
mod eliminate;
mod equations;
pub mod explain;
mod explain_algebra;
mod freedom;
mod homotopy;
mod model;
mod no_answer;
mod point;
mod roots;
mod sensitivity;
mod state;
mod subsets;

use self::{
    answer::{Answer, EXACT},
    candidates::{Candidates, least_missing},
    model::Model,
    roots::{Roots, without_collision},
    subsets::{are_enough, subsets},
};
use super::{
    given::{self, LARGE_MISS},
    knowns::Knowns,
    refusal::{self, Unsolved},
};
use crate::{
    record::{Scenario, Warning, Warnings},
    value::InputError,
};

/// How many collisions a search starts from, where the algebra gives it none.
const STARTS: u32 = 64;

/// The answers, the best first, and the warnings about that one.
pub type Answers = (Vec<Answer>, Warnings);

pub fn solve(scenario: &Scenario<'_>, knowns: &Knowns) -> Result<Answers, Unsolved> {
    let (answers, warnings) = answers(scenario, knowns)?;
    let doubts = answers.first().map(|best| doubts::warnings(best, knowns));
    Ok((answers, knowns.warnings | warnings | doubts.unwrap_or_default()))
}

fn answers(scenario: &Scenario<'_>, knowns: &Knowns) -> Result<Answers, Unsolved> {
    let roots = Roots::of(knowns);
    if roots.has_overflowed {
        return Err(InputError::overflow().into());
    }
    let of_algebra = |answers: Vec<Answer>| {
        let is_ill = answers
            .first()
            .is_some_and(|first| first.collides() && sensitivity::of_root(knowns, first));
        (answers, Warning::IllConditioned.when(is_ill))
    };
    let is_settled = !roots.is_open && !knowns.lacks_mass();
    // Measurements are reported as they are, however odd.
    if is_settled && knowns.is_all_measured() {
        return Ok(of_algebra(roots.real));
    }
    let physical = roots.physical(knowns);
    if is_settled && physical.is_empty() {
        let untouched = without_collision(knowns);
        if !untouched.is_empty() {
            return Ok((untouched, Warnings::empty()));
        }
    } else if is_settled && roots.near.is_empty() {
        // Rounding cannot choose among the roots if nothing is surplus, or there is only one.
        if knowns.surplus() <= 0 {
            return Ok(of_algebra(least_missing(physical, knowns)));
        }
        if roots.real.len() == 1 && roots.is_complete && meets_all(&physical[0], knowns) {
            let (answers, warnings) = of_algebra(physical.clone());
            if warnings.is_empty() {
                return Ok((answers, warnings));
            }
        }
    }

    let model = Model::new(knowns, given::all(scenario, knowns));
    let answers =
        if is_settled { fit_roots(&model, &roots, physical)? } else { search(&model, &roots)? };
    match answers.first() {
        Some(first) if first.is_fitted => {
            let is_inexact = knowns.surplus() <= 0 && first.miss(knowns) > EXACT;
            let warnings = Warning::IllConditioned.when(sensitivity::of_fit(&model, first))
                | Warning::NearestFit.when(is_inexact);
            Ok((answers, warnings))
        }
        _ => Ok(of_algebra(answers)),
    }
}

fn meets_all(answer: &Answer, knowns: &Knowns) -> bool {
    knowns.totals.is_empty() && answer.miss(knowns) <= LARGE_MISS
}

fn fit_roots(
    model: &Model<'_>,
    roots: &Roots,
    physical: Vec<Answer>,
) -> Result<Vec<Answer>, Unsolved> {
    let (knowns, mut candidates) = (model.knowns, Candidates::new(model));
    physical.iter().for_each(|root| candidates.add_root(root.clone()));
    roots.near.iter().for_each(|root| candidates.add_start(root));
    if knowns.surplus() > 0 && !(candidates.has_sound_root() && roots.is_complete) {
        for subset in subsets(model) {
            let Roots { real, near, .. } = Roots::of(&subset);
            real.iter().chain(&near).for_each(|root| candidates.add_start(root));
        }
    }
    match candidates.best() {
        best if !best.is_empty() => Ok(best),
        // The given values contradict each other, and the warnings will say where.
        _ if !physical.is_empty() => Ok(least_missing(physical, knowns)),
        _ if knowns.surplus() <= 0 && roots.is_complete && are_enough(model) => {
            Err(no_answer::proved(knowns, &roots.real).into())
        }
        _ => search(model, roots),
    }
}

/// Fits from an even spread of starts. This reaches the few problems of a higher degree, and tells
/// too little from too much.
fn search(model: &Model<'_>, roots: &Roots) -> Result<Vec<Answer>, Unsolved> {
    if model.knowns.lacks_mass() || !are_enough(model) {
        return Err(Unsolved::TooLittle(freedom::too_little(model, None)));
    }
    let mut candidates = Candidates::new(model);
    (0..STARTS).for_each(|number| candidates.add_point(&model.start(number)));
    let (best, nearest) =
        (candidates.best(), candidates.nearest().map(|nearest| nearest.fit.point));
    match nearest {
        Some(point) if !best.is_empty() && freedom::is_free(model, &point) => {
            Err(Unsolved::TooLittle(freedom::too_little(model, Some(point))))
        }
        _ if !best.is_empty() => Ok(best),
        _ => {
            let nearest = nearest.map(|point| model.motion(&point));
            Err(refusal::none_found(
                &model.givens,
                nearest.as_ref(),
                no_answer::cause(model.knowns, &roots.real),
            )
            .into())
        }
    }
}
