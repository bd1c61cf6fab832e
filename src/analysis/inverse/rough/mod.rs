//! Solves a problem with spin or friction, by finding the values for which its setup ends as given.

mod scan;
mod trial;
mod underdetermined;
mod unknown;

use self::trial::Forward;
pub use self::trial::Trial;
use super::{
    conditioning::{FIT_NUDGE, is_ill_conditioned},
    given::{self, Given, LARGE_MISS, Misfit, WITHIN_ROUNDING, good_fits},
    knowns::Knowns,
    problem::Problem,
    unsolved::Unsolved,
};
use crate::analysis::{
    fit::Numbers,
    side::SIDES,
    warning::{Warning, Warnings},
};

const MAX_UNKNOWNS: usize = 2;

/// Only the values afterwards are fitted, so their misses hold the rounding of the others too.
const ALLOWED: f64 = 5.0 * WITHIN_ROUNDING;

/// The nearest collision is no answer at all if it misses a given by more than this share.
const POOR_MISS: f64 = 0.15;

/// Fits nearer than this to each other are the same.
const SAME: f64 = 1e-3;

/// The answers, the best first, and the warnings about that one.
pub fn solve(problem: &Problem) -> Result<(Vec<Trial>, Warnings), Unsolved> {
    let Problem { setup, knowns, givens, .. } = problem;
    let unknowns = unknown::all(problem)?;
    let ranges: Vec<_> =
        unknowns.iter().flat_map(|unknown| unknown.ranges(setup.dimension)).collect();
    if ranges.len() > MAX_UNKNOWNS {
        let searched =
            unknowns.iter().filter(|unknown| !unknown.ranges(setup.dimension).is_empty());
        let unknowns = searched.map(|unknown| unknown.input).collect();
        return Err(Unsolved::TooManyUnknowns {
            unknowns,
            count: ranges.len(),
            limit: MAX_UNKNOWNS,
        });
    }
    let mut forward = Forward::new(setup, &unknowns);
    let mut fits = Vec::new();
    for refinement in scan::GRID_REFINEMENTS {
        fits.extend(fits_of_scan(&mut forward, givens, &ranges, refinement)?);
        let is_close = fits.iter().any(|(_, misfit)| misfit.weighted_norm <= WITHIN_ROUNDING);
        if is_close || forward.is_costly && ranges.len() > 1 {
            break;
        }
    }
    fits.sort_by(|x, y| x.1.weighted_norm.total_cmp(&y.1.weighted_norm));
    let nearest = fits.first().map(|(trial, _)| trial.prediction());
    let poor = fits
        .first()
        .filter(|(_, misfit)| misfit.relative <= POOR_MISS)
        .map(|(trial, _)| (trial.clone(), 0.0));
    fits.retain(|(_, misfit)| misfit.relative <= LARGE_MISS);
    let mut good = good_fits(fits, true, ALLOWED);
    if good.is_empty() {
        good.extend(poor);
    }
    // Of equal fits, the one with the most ordinary values comes first.
    good.sort_by(|(x, rank), (y, other)| {
        let is_odd = |trial: &Trial| trial.prediction().restitution > 1.0 + SAME;
        rank.total_cmp(other)
            .then(is_odd(x).cmp(&is_odd(y)))
            .then(x.point.norm().total_cmp(&y.point.norm()))
    });
    let mut trials: Vec<Trial> = Vec::new();
    for (trial, _) in good {
        let trial = underdetermined::with_least_friction(&mut forward, &trial).unwrap_or(trial);
        if trials.iter().all(|other| forward.distance(other, &trial) > SAME) {
            trials.push(trial);
        }
    }
    let Some(best) = trials.first() else {
        let error = Unsolved::none_found(givens, nearest.as_ref(), None);
        let is_at_limit = nearest.is_none_or(|prediction| prediction.restitution < SAME);
        let has_open_bounce = knowns.restitution.is_none() && !knowns.stick;
        return Err(if is_at_limit && has_open_bounce { Unsolved::BeyondABounce } else { error });
    };
    best.check(setup)?;
    for trial in &trials {
        underdetermined::check(&mut forward, givens, trial)?;
    }
    let warnings = warnings(problem, &mut forward, best);
    Ok((trials, warnings))
}

/// A fit from each local minimum of the misfit. If no trial can be resolved at all, the error says why.
fn fits_of_scan(
    forward: &mut Forward<'_>,
    givens: &[Given],
    ranges: &[[f64; 2]],
    refinement: usize,
) -> Result<Vec<(Trial, Misfit)>, Unsolved> {
    let starts = scan::local_minima(ranges, refinement, |point| {
        let prediction = forward.prediction(point)?;
        Some(
            givens
                .iter()
                .map(|given| {
                    Given { is_stated: false, ..*given }.relative_residual(&prediction).powi(2)
                })
                .sum(),
        )
    });
    let mut trials: Vec<_> =
        starts.into_iter().filter_map(|start| forward.fit(givens, start)).collect();
    // Where the contact sticks the misfit is level, and hides a minimum just below that friction.
    let edges: Vec<_> =
        trials.iter().filter_map(|trial| underdetermined::just_sliding(forward, trial)).collect();
    trials.extend(edges.into_iter().filter_map(|start| forward.fit(givens, start)));
    if trials.is_empty() {
        let any = forward.at(&Numbers::repeat(ranges.len(), 1.0))?;
        if ranges.is_empty() {
            trials.push(any);
        }
    }
    let with_misfit = |trial: Trial| {
        let misfit = given::misfit(givens, &trial.prediction());
        (trial, misfit)
    };
    Ok(trials.into_iter().map(with_misfit).collect())
}

/// The fit near `best` for givens that are slightly changed.
fn refit(problem: &Problem, knowns: &Knowns, givens: &[Given], best: &Trial) -> Option<Trial> {
    let mut nudged = Problem { knowns: knowns.clone(), ..problem.clone() };
    for side in SIDES {
        let body = &mut nudged.setup.bodies[side];
        body.mass = knowns.masses[side];
        let known = knowns.velocities[side.before()];
        if known.is_complete() {
            body.velocity = Some(known.components.map(Option::unwrap_or_default).into());
        }
    }
    // A restitution of 0 may have been nudged below 0, which is refused.
    nudged.setup.contact.restitution = knowns.restitution.map(f64::abs);
    let unknowns = unknown::all(&nudged).ok()?;
    Forward::new(&nudged.setup, &unknowns).fit(givens, best.point.clone())
}

fn warnings(problem: &Problem, forward: &mut Forward<'_>, best: &Trial) -> Warnings {
    let Problem { knowns, givens, .. } = problem;
    let has_least_friction = underdetermined::with_least_friction(forward, best).is_some();
    let is_sensitive = !has_least_friction
        && !best.values.is_empty()
        && is_ill_conditioned(knowns, givens, FIT_NUDGE, |knowns, givens| {
            Some(forward.distance(best, &refit(problem, knowns, &givens, best)?))
        });
    let resolution = &best.resolution;
    let restitution = best.prediction().restitution;
    let is_found_above_1 = knowns.restitution.is_none() && !knowns.stick && restitution > 1.0;
    (resolution.warnings - Warning::EnergyGained.when(is_found_above_1))
        | Warning::Superelastic.when(is_found_above_1 && restitution > 1.0 + LARGE_MISS)
        | Warning::NoCollision.when(!resolution.impact.acted)
        | Warning::PoorFit.when(given::misfit(givens, &best.prediction()).relative > LARGE_MISS)
        | Warning::FrictionAtLeast.when(has_least_friction)
        | Warning::IllConditioned.when(is_sensitive)
}
