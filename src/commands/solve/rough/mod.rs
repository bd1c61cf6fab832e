//! Solves a problem with spin or friction, by finding the values for which `resolve` ends as given.

mod scan;
mod trial;
mod underdetermined;
mod unknown;

pub use self::trial::Trial;
use self::{trial::Forward, unknown::Unknown};
use super::{
    conditioning::is_fit_ill_conditioned,
    errors::none_found,
    given::{self, Given, LARGE_MISS, Misfit, WITHIN_ROUNDING, good_fits},
    knowns::Knowns,
    least_squares::Numbers,
};
use crate::{
    record::{
        BODIES, CORRECTION_METHODS, CorrectionMethod, Field, Key, Record, Scenario, Warning,
        Warnings,
    },
    value::{InputError, Result, Value, listed},
};

const MAX_UNKNOWNS: usize = 2;

/// Only the values afterwards are fitted, so their misses hold the rounding of the others too.
const ALLOWED: f64 = 5.0 * WITHIN_ROUNDING;

/// The nearest collision is no answer at all if it misses a given by more than this share.
const POOR_MISS: f64 = 0.15;

/// Fits nearer than this to each other are the same.
const SAME: f64 = 1e-3;

/// Whether anything can make the impulse differ from that between two smooth balls.
pub fn applies(scenario: &Scenario<'_>) -> Result<bool> {
    let (record, marked) = (scenario.record, scenario.record.unknown);
    let rough = Field::Friction
        | Field::Spin
        | Field::Inertia
        | Field::RestitutionThreshold
        | Field::CorrectionMethod
        | Field::Shape
        | Field::Weld;
    let has_effect = |key: Key| match (key.field, record.get(key)) {
        (_, None) => false,
        (Field::Inertia, Some(Value::Number(moment))) => moment.is_finite(),
        (Field::Weld, _) => scenario.switch(Field::Weld) && scenario.dimension > 1,
        (Field::CorrectionMethod, _) => has_baumgarte(record),
        (_, Some(&Value::Number(number))) => number != 0.0,
        (_, Some(Value::Vector(parts))) => parts.iter().any(|(_, number)| number != 0.0),
        _ => true,
    };
    for body in BODIES {
        let is_named = |field: Field| marked.has(field.of(body)) || has_effect(field.of(body));
        let starts_spinning = has_effect(Field::SpinAfter.of(body)) && !is_named(Field::Spin);
        let may_turn =
            is_named(Field::Inertia) || is_named(Field::Shape) || scenario.switch(Field::Weld);
        if starts_spinning && !may_turn {
            return Err(cannot_start_spinning(scenario, Field::Inertia.of(body)));
        }
    }
    let placement = Field::Position | Field::Angle | Field::Radius | Field::Contact;
    Ok(!marked.fields().is_disjoint(rough | placement)
        || !record.given().fields().is_disjoint(rough) && Key::all(rough).any(has_effect))
}

fn cannot_start_spinning(scenario: &Scenario<'_>, inertia: Key) -> InputError {
    let remedy = "a number, a shape such as sphere, or ? to find it";
    if scenario.has(inertia) {
        inertia
            .error(format!("inf keeps the spin at 0, but the body spins afterwards; give {remedy}"))
    } else {
        scenario
            .missing(inertia, &format!("a body that spins afterwards needs its inertia: {remedy}"))
    }
}

pub fn has_baumgarte(record: &Record) -> bool {
    record.choice(Field::CorrectionMethod, &CORRECTION_METHODS) == CorrectionMethod::Baumgarte
}

/// The answers, the best first, and the warnings about that one.
pub fn solve(scenario: &Scenario<'_>, knowns: &Knowns) -> Result<(Vec<Trial>, Warnings)> {
    let (unknowns, givens) = (unknown::all(scenario, knowns)?, given::all(scenario, knowns));
    let ranges: Vec<_> =
        unknowns.iter().flat_map(|unknown| unknown.ranges(scenario.dimension)).collect();
    if ranges.len() > MAX_UNKNOWNS {
        return Err(too_many(&unknowns, ranges.len(), scenario.dimension).into());
    }
    let mut forward = Forward::new(scenario, &unknowns);
    let mut fits = Vec::new();
    for refinement in scan::GRID_REFINEMENTS {
        fits.extend(fits_of_scan(&mut forward, &givens, &ranges, refinement)?);
        let is_close = fits.iter().any(|(_, misfit)| misfit.weighted_norm <= WITHIN_ROUNDING);
        if is_close || forward.is_costly && ranges.len() > 1 {
            break;
        }
    }
    fits.sort_by(|x, y| x.1.weighted_norm.total_cmp(&y.1.weighted_norm));
    let nearest = fits.first().map(|(trial, _)| trial.motion());
    let poor = fits
        .first()
        .filter(|(_, misfit)| misfit.relative <= POOR_MISS)
        .map(|(trial, _)| (trial.clone(), 0.0));
    fits.retain(|(_, misfit)| misfit.relative <= LARGE_MISS);
    let mut good = good_fits(fits, true, ALLOWED);
    good.extend(poor.filter(|_| good.is_empty()));
    // Of equal fits, the one with the most ordinary values comes first.
    good.sort_by(|(x, rank), (y, other)| {
        let is_odd = |trial: &Trial| trial.motion().restitution > 1.0 + SAME;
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
        let error = none_found(&givens, nearest.as_ref(), None);
        let is_at_limit = nearest.is_none_or(|motion| motion.restitution < SAME);
        let has_open_bounce = knowns.restitution.is_none() && !knowns.stick;
        return Err(if is_at_limit && has_open_bounce { beyond_a_bounce() } else { error }.into());
    };
    best.check(scenario)?;
    trials.iter().try_for_each(|trial| underdetermined::check(&mut forward, &givens, trial))?;
    let warnings = warnings(scenario, &mut forward, &givens, best, knowns);
    Ok((trials, warnings))
}

fn beyond_a_bounce() -> InputError {
    InputError::new(
        "no physical solution was found: with spin or friction, the bodies have to approach \
         and then bounce or `stick`, so a recoil or a shot that passes through is not solved; otherwise check the signs of the given values",
    )
}

fn too_many(unknowns: &[Unknown], count: usize, dimension: usize) -> InputError {
    let searched = unknowns.iter().filter(|unknown| !unknown.ranges(dimension).is_empty());
    let names = listed(searched.map(|unknown| format!("`{}`", unknown.name())), "and");
    InputError::new(format!(
        "too little is given: with spin or friction, solve finds up to {MAX_UNKNOWNS} numbers, and {count} are unknown in {names}; \
         give {} more, or leave out inertia, spin and friction, as momentum holds without them",
        count - MAX_UNKNOWNS
    ))
}

/// A fit from each local minimum of the misfit. If no trial can be resolved at all, the error says why.
fn fits_of_scan(
    forward: &mut Forward<'_>,
    givens: &[Given],
    ranges: &[[f64; 2]],
    refinement: usize,
) -> Result<Vec<(Trial, Misfit)>> {
    let starts = scan::local_minima(ranges, refinement, |point| {
        let motion = forward.motion(point)?;
        Some(
            givens
                .iter()
                .map(|given| {
                    Given { is_stated: false, ..*given }.relative_residual(&motion).powi(2)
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
        trials.extend(ranges.is_empty().then_some(any));
    }
    let with_misfit = |trial: Trial| {
        let misfit = given::misfit(givens, &trial.motion());
        (trial, misfit)
    };
    Ok(trials.into_iter().map(with_misfit).collect())
}

/// The fit near `best` for a scenario whose numbers are slightly changed.
fn refit(nudged: &Scenario<'_>, knowns: &Knowns, givens: &[Given], best: &Trial) -> Option<Trial> {
    let mut record = nudged.record.clone();
    // A restitution of 0 may have been nudged below 0, which `resolve` refuses.
    if let Some(restitution) = knowns.restitution {
        record.replace(Field::Restitution.into(), Value::from(restitution.abs()).into());
    }
    let scenario = Scenario { record: &record, ..*nudged };
    let unknowns = unknown::all(&scenario, knowns).ok()?;
    Forward::new(&scenario, &unknowns).fit(givens, best.point.clone())
}

fn warnings(
    scenario: &Scenario<'_>,
    forward: &mut Forward<'_>,
    givens: &[Given],
    best: &Trial,
    knowns: &Knowns,
) -> Warnings {
    let has_least_friction = underdetermined::with_least_friction(forward, best).is_some();
    let is_ill_conditioned = !has_least_friction
        && !best.values.is_empty()
        && is_fit_ill_conditioned(scenario, knowns, givens, |nudged, knowns, givens| {
            Some(forward.distance(best, &refit(nudged, knowns, &givens, best)?))
        });
    let (resolution, restitution) = (&best.resolution, best.motion().restitution);
    let is_found_above_1 = knowns.restitution.is_none() && !knowns.stick && restitution > 1.0;
    (resolution.warnings - Warning::EnergyGained.when(is_found_above_1))
        | Warning::Superelastic.when(is_found_above_1 && restitution > 1.0 + LARGE_MISS)
        | Warning::NoCollision.when(!resolution.impact.acted)
        | Warning::PoorFit.when(given::misfit(givens, &best.motion()).relative > LARGE_MISS)
        | Warning::FrictionAtLeast.when(has_least_friction)
        | Warning::IllConditioned.when(is_ill_conditioned)
}
