//! Solves a problem without spin or friction: by algebra where that settles it, and then by fitting.

pub mod algebra;
pub mod answer;
mod candidates;
pub mod constraint;
pub mod eliminate;
mod equations;
mod homotopy;
mod model;
mod no_answer;
mod point;
pub mod roots;
mod sensitivity;
pub mod state;
mod subsets;
mod underdetermined;
pub mod warnings;

use collide::Error;

use self::{
    answer::{Answer, EXACT},
    candidates::{Candidates, smallest_residual},
    model::Model,
    roots::{Roots, without_collision},
    subsets::are_enough,
};
use super::{
    given::{Given, LARGE_MISS, WITHIN_ROUNDING},
    knowns::Knowns,
    unsolved::{Nearest, Unsolved},
};
use crate::analysis::warning::{Warning, Warnings};

/// How many collisions a search starts from, where the algebra gives it none.
const STARTS: u32 = 64;

/// A fit of an open problem has run away if it is this many times faster than any given speed.
const RUNAWAY: f64 = 1e3;

/// The answers, the best first, and the warnings about that one.
pub type Answers = (Vec<Answer>, Warnings);

/// The one answer where every mass and velocity is known.
pub fn measured(knowns: &Knowns) -> Result<Answer, Unsolved> {
    let roots = Roots::of(knowns);
    if roots.has_overflowed {
        return Err(Error::Overflow.into());
    }
    roots.real.into_iter().next().ok_or(Unsolved::NoneFound(Nearest::Nothing))
}

pub fn solve(knowns: &Knowns, givens: &[Given]) -> Result<Answers, Unsolved> {
    let (answers, warnings) = answers(knowns, givens)?;
    let of_best = answers.first().map(|best| warnings::of_answer(best, knowns));
    Ok((answers, knowns.warnings | warnings | of_best.unwrap_or_default()))
}

fn answers(knowns: &Knowns, givens: &[Given]) -> Result<Answers, Unsolved> {
    let roots = Roots::of(knowns);
    if roots.has_overflowed {
        return Err(Error::Overflow.into());
    }
    // Two directions can say the same, and the algebra takes their rounding for information.
    if knowns.may_repeat_a_direction() {
        let model = Model::new(knowns, givens.to_vec());
        if !are_enough(&model)
            && let Some(point) = underdetermined::any_solution(&model, &roots.real)
        {
            return Err(underdetermined::too_little(&model, Some(point)));
        }
    }
    let of_algebra = |answers: Vec<Answer>| {
        let is_ill_conditioned = answers
            .first()
            .is_some_and(|first| first.collides() && sensitivity::of_root(knowns, givens, first));
        (answers, Warning::IllConditioned.when(is_ill_conditioned))
    };
    let is_settled = !roots.is_open && !knowns.lacks_mass();
    // Measurements are reported as they are, however odd.
    if is_settled && knowns.is_all_measured() {
        return Ok(of_algebra(roots.real));
    }
    let physical = roots.physical(knowns);
    if is_settled && physical.is_empty() {
        let untouched = without_collision(knowns);
        if !untouched.is_empty() && !hides_collision(knowns, givens, &roots) {
            return Ok((untouched, Warnings::empty()));
        }
    } else if is_settled && roots.near.is_empty() {
        // Rounding cannot choose among the roots if nothing is surplus, or there is only one.
        if knowns.surplus() <= 0 {
            return Ok(of_algebra(smallest_residual(physical, knowns)));
        }
        let is_unique =
            roots.real.len() == 1 && roots.is_complete && !knowns.may_repeat_a_direction();
        if is_unique && !knowns.has_errors && physical[0].miss(knowns) <= LARGE_MISS {
            let (answers, warnings) = of_algebra(physical.clone());
            if warnings.is_empty() {
                return Ok((answers, warnings));
            }
        }
    }

    let model = Model::new(knowns, givens.to_vec());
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

/// Whether only the rounding of surplus values keeps the equations from having a collision for a root.
fn hides_collision(knowns: &Knowns, givens: &[Given], roots: &Roots) -> bool {
    knowns.surplus() > 0 && {
        let model = Model::new(knowns, givens.to_vec());
        let candidates = Candidates::of_roots(&model, roots, &[]);
        candidates.nearest().is_some_and(|one| one.fit.misfit.weighted_norm <= WITHIN_ROUNDING)
    }
}

fn fit_roots(
    model: &Model<'_>,
    roots: &Roots,
    physical: Vec<Answer>,
) -> Result<Vec<Answer>, Unsolved> {
    let knowns = model.knowns;
    match Candidates::of_roots(model, roots, &physical).best() {
        best if !best.is_empty() => Ok(best),
        // The given values contradict each other, and the warnings will say where.
        _ if !physical.is_empty() => Ok(smallest_residual(physical, knowns)),
        _ if knowns.surplus() <= 0 && roots.is_complete && are_enough(model) => {
            Err(no_answer::proved(knowns, &roots.real))
        }
        _ => search(model, roots),
    }
}

/// Fits from an even spread of starts. This reaches the few problems of a higher degree, and tells
/// too little from too much.
fn search(model: &Model<'_>, roots: &Roots) -> Result<Vec<Answer>, Unsolved> {
    if model.knowns.lacks_mass() || !are_enough(model) {
        return Err(underdetermined::too_little(model, None));
    }
    let mut candidates = Candidates::new(model);
    for number in 0..STARTS {
        candidates.add_point(&model.start(number));
    }
    let best = candidates.best();
    let nearest = candidates.nearest().map(|nearest| nearest.fit.point);
    // Beside a huge speed along the surface, the rounding of the normal can make up for anything.
    let runs_away = |answer: &Answer| answer.speed_scale() > RUNAWAY * model.knowns.speed_scale();
    match nearest {
        _ if roots.is_open
            && model.knowns.normal.is_some()
            && best.first().is_some_and(runs_away) =>
        {
            Err(underdetermined::too_little(model, None))
        }
        Some(point) if !best.is_empty() && underdetermined::is_free(model, &point) => {
            Err(underdetermined::too_little(model, Some(point)))
        }
        _ if !best.is_empty() => Ok(best),
        _ => {
            let nearest = nearest.map(|point| model.prediction(&point));
            let cause = no_answer::cause(model.knowns, &roots.real);
            Err(Unsolved::none_found(&model.givens, nearest.as_ref(), cause))
        }
    }
}
