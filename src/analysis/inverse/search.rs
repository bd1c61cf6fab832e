//! The answers to a problem: by algebra where that settles it, and otherwise by fits from many starts.

use collide::Error;

use super::{
    answer::{Answer, EXACT},
    candidates::{Candidates, smallest_residual},
    conditioning::is_ill_conditioned,
    impact::ImpactModel,
    model::Model,
    momentum,
    problem::Problem,
    scan,
    smooth::{
        no_answer,
        roots::{Roots, without_collision},
        subsets::are_enough,
    },
    trial::Trial,
    underdetermined::{self, too_little},
    unsolved::{Remedy, Unsolved},
};
use crate::analysis::{Input, LARGE_MISS, Warning, Warnings, fit::Numbers, setup::refusal};

/// How many collisions a search starts from, where the algebra gives it none.
const STARTS: u32 = 64;
/// A fit of an open problem has run away if it is this many times faster than any given speed.
const RUNAWAY: f64 = 1e3;
/// With nothing to spare, a collision that misses a given by more than this share is no answer.
const POOR_MISS: f64 = 0.15;

/// The answers, the best first, and the warnings about how that one was found.
pub type Answers = (Vec<Answer>, Warnings);

pub fn answers(problem: &Problem) -> Result<Answers, Unsolved> {
    if problem.is_rough() {
        let impact = ImpactModel::new(problem)?;
        of_impact(&Model::new(problem, Some(&impact)), &impact)
    } else {
        of_momentum(&Model::new(problem, None))
    }
}

fn of_momentum(model: &Model<'_>) -> Result<Answers, Unsolved> {
    let knowns = model.knowns;
    let roots = Roots::of(knowns);
    if roots.has_overflowed {
        return Err(Error::Overflow.into());
    }
    // Two directions can say the same, and the algebra takes their rounding for information.
    if knowns.may_repeat_a_direction()
        && !are_enough(model)
        && let Some(point) = underdetermined::any_solution(model, &roots.real)
    {
        return Err(too_little(model, Some(point)));
    }
    let needs_figure =
        knowns.finite_mass().is_none() && !knowns.totals.depend_on_mass() && knowns.has_mass();
    if roots.is_open || knowns.lacks_mass() || needs_figure {
        return search(model, &roots);
    }
    // Measurements are reported as they are, however odd.
    if knowns.is_all_measured() {
        return Ok(judged(model, roots.real));
    }
    let physical = roots.physical(knowns);
    if physical.is_empty() {
        let untouched = without_collision(knowns);
        // The rounding of surplus values may be all that keeps a collision from being a root.
        let hides_collision =
            || knowns.surplus() > 0 && Candidates::of_roots(model, &roots, &[]).has_close_fit();
        if !untouched.is_empty() && !hides_collision() {
            return Ok((untouched, Warnings::empty()));
        }
    } else if roots.near.is_empty() {
        // Rounding cannot choose among the roots if nothing is surplus, or there is only one.
        if knowns.surplus() <= 0 {
            return Ok(judged(model, smallest_residual(physical, knowns)));
        }
        let is_unique =
            roots.real.len() == 1 && roots.is_complete && !knowns.may_repeat_a_direction();
        if is_unique && !knowns.has_errors && physical[0].miss(knowns) <= LARGE_MISS {
            let (answers, warnings) = judged(model, physical.clone());
            if warnings.is_empty() {
                return Ok((answers, warnings));
            }
        }
    }
    match Candidates::of_roots(model, &roots, &physical).best() {
        best if !best.is_empty() => Ok(judged(model, best)),
        // The given values contradict each other, and the warnings will say where.
        _ if !physical.is_empty() => Ok(judged(model, smallest_residual(physical, knowns))),
        _ if knowns.surplus() <= 0 && roots.is_complete && are_enough(model) => {
            Err(no_answer::proved(knowns, &roots.real))
        }
        _ => search(model, &roots),
    }
}

/// With the warnings about the first.
fn judged(model: &Model<'_>, answers: Vec<Answer>) -> Answers {
    let Some(first) = answers.first().filter(|first| first.collides()) else {
        return (answers, Warnings::empty());
    };
    let is_inexact = first.is_fitted && model.surplus() <= 0 && first.miss(model.knowns) > EXACT;
    let warnings = Warning::IllConditioned.when(is_ill_conditioned(model, &first.point()))
        | Warning::NearestFit.when(is_inexact);
    (answers, warnings)
}

/// Fits from an even spread of starts. This reaches the problems that the algebra cannot state, and
/// tells too little from too much.
fn search(model: &Model<'_>, roots: &Roots) -> Result<Answers, Unsolved> {
    let knowns = model.knowns;
    if knowns.lacks_mass() || !are_enough(model) {
        return Err(too_little(model, None));
    }
    let starts =
        Vec::from_iter((0..STARTS).map(|number| momentum::start(knowns, &model.givens, number)));
    let Fitted { answers, point, .. } = best_fits(model, &starts).map_err(|nearest| {
        let nearest = nearest.and_then(|point| model.prediction(&point));
        Unsolved::none_found(&model.givens, nearest.as_ref(), no_answer::cause(knowns, &roots.real))
    })?;
    // Beside a huge speed along the surface, the rounding of the normal can make up for anything.
    if roots.is_open
        && knowns.normal.is_some()
        && answers[0].speed_scale() > RUNAWAY * knowns.speed_scale()
    {
        return Err(too_little(model, None));
    }
    if underdetermined::is_free(model, &point) {
        return Err(too_little(model, Some(point)));
    }
    Ok(judged(model, answers))
}

struct Fitted<'a> {
    answers: Vec<Answer>,
    /// Of the first answer.
    point: Numbers,
    /// With the errors that the fit took the givens to have.
    model: Model<'a>,
}

/// The answers that these starts lead to. If no collision has the givens to their digits, they are
/// taken for measurements. The error has the nearest point, if there is one.
fn best_fits<'a>(model: &Model<'a>, starts: &[Numbers]) -> Result<Fitted<'a>, Option<Numbers>> {
    let widened = model.widened();
    let mut used = model;
    let mut candidates = Candidates::of_starts(model, starts);
    let may_disagree = model.surplus() > 0 || model.impact.is_some();
    if may_disagree && !candidates.has_close_fit() {
        used = &widened;
        candidates = Candidates::of_starts(used, starts);
    }
    let nearest = candidates.nearest().ok_or(None)?;
    let mut answers = candidates.best();
    if answers.is_empty()
        && may_disagree
        && (model.surplus() > 0 || nearest.answer.miss(model.knowns) <= POOR_MISS)
    {
        answers.push(nearest.answer.clone());
    }
    match answers.first().and_then(|first| candidates.fit_of(first)) {
        Some(fit) => Ok(Fitted { answers, point: fit.point.clone(), model: used.clone() }),
        None => Err(Some(nearest.fit.point.clone())),
    }
}

fn of_impact(model: &Model<'_>, impact: &ImpactModel) -> Result<Answers, Unsolved> {
    let count = impact.unknown_count();
    if count > scan::MAX_COORDINATES {
        let free = impact.unknowns.iter().map(|unknown| unknown.input).collect();
        return Err(Unsolved::TooLittle {
            free,
            remedy: Remedy::Several((count - scan::MAX_COORDINATES).max(2)),
        });
    }
    let any = impact.as_given(&Numbers::repeat(count, 1.0));
    let base = Numbers::zeros(impact.count());
    let mut starts = scan::starts(model, impact, &base, scan::COARSE);
    let miss = |start: &Numbers| model.at(start.clone()).misfit.relative;
    // Friction at several points in 3D takes hundreds of times as long.
    let is_costly = |start: &Numbers| {
        impact
            .resolve(&impact.values(start))
            .is_ok_and(|found| found.warnings.contains(Warning::LoadAssumed))
    };
    let close = if model.surplus() > 0 { POOR_MISS } else { EXACT };
    if count > 0 && !starts.iter().any(|start| miss(start) <= close || is_costly(start)) {
        starts.extend(scan::starts(model, impact, &base, scan::FINE));
    }
    if starts.is_empty() {
        let resolution = impact.resolve(&impact.values(&any))?;
        if count == 0 {
            return Ok((
                vec![Answer::of_trial(model.knowns, Trial::untouched(resolution))],
                Warning::NoCollision.into(),
            ));
        }
    }
    if model.surplus() < 0 && !starts.is_empty() {
        return Err(too_little(model, starts.into_iter().next()));
    }
    let found = best_fits(model, &starts);
    let nearest = match &found {
        Ok(fitted) => Some(&fitted.point),
        Err(nearest) => nearest.as_ref(),
    };
    let nearest = nearest.and_then(|point| model.prediction(&impact.as_given(point)));
    // A restitution that the fit holds at 0 would have bent the other unknowns.
    let is_beyond_bounce = model.knowns.restitution.is_none()
        && !model.knowns.stick
        && nearest.as_ref().is_none_or(|found| found.restitution < 1e-3);
    let Ok(Fitted { answers, point, model }) = found else {
        return Err(if is_beyond_bounce {
            Unsolved::BeyondABounce
        } else {
            Unsolved::none_found(&model.givens, nearest.as_ref(), None)
        });
    };
    let has_others = impact
        .unknowns
        .iter()
        .any(|unknown| !matches!(unknown.input, Input::Restitution | Input::Friction));
    if is_beyond_bounce && has_others && answers[0].miss(model.knowns) > LARGE_MISS {
        return Err(Unsolved::BeyondABounce);
    }
    let Some(trial) = &answers[0].trial else { return Ok((answers, Warnings::empty())) };
    refusal::check(
        &impact.setup(&impact.values(&impact.as_given(&point))),
        &trial.resolution.collision,
        &trial.resolution.impact,
    )?;
    let friction = impact.coordinate_of(Input::Friction).filter(|_| trial.has_least_friction);
    let model = model.holding(|index| Some(index) == friction);
    if underdetermined::is_free(&model, &point) {
        return Err(too_little(&model, Some(point)));
    }
    let warnings = Warning::IllConditioned
        .when(count > 0 && friction.is_none() && is_ill_conditioned(&model, &point));
    Ok((answers, warnings))
}
