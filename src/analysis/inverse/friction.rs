//! A contact that stops sliding bounds its friction only from below, so the least one is given.

use collide::{Law, Slip, length};

use super::{
    given::WITHIN_ROUNDING,
    impact::ImpactModel,
    model::{Fit, Model},
};
use crate::analysis::{Input, fit::Numbers};

/// In the friction's coordinate, which is logarithmic above 0.01: a factor of about 2.
const DOUBLING: f64 = 0.7;
/// A fit is as good as the best if its misfit is larger by less than this many errors.
const AS_GOOD: f64 = 0.5;
/// A fit may end just on the sliding side of the edge; this step takes it across.
const ACROSS_EDGE: f64 = 1e-3;
const PROFILE_STEPS: usize = 14;

/// The fit with the least friction that is as good as this one, if a range of frictions is.
pub fn least(model: &Model<'_>, fit: &Fit) -> Option<Fit> {
    let impact = model.impact?;
    let index = impact.coordinate_of(Input::Friction)?;
    let allowed = fit.misfit.weighted_norm + AS_GOOD;
    let mut stuck = fit.point.clone();
    stuck[index] = stuck[index].abs() + ACROSS_EDGE;
    let resolution = impact
        .resolve(&impact.values(&stuck))
        .ok()
        .filter(|resolution| resolution.impact.slip == Slip::Sticks)?;
    let fit = &Some(model.at(stuck)).filter(|stuck| stuck.misfit.weighted_norm <= allowed)?;
    let held = model.holding(|other| other == index);
    let refit = |start: &Numbers, coordinate: f64| {
        let mut start = start.clone();
        start[index] = coordinate;
        held.fit(&start).filter(|fit| fit.misfit.weighted_norm <= allowed)
    };
    let mut least = edge(impact, &fit.point).map_or_else(|| fit.clone(), |point| model.at(point));
    // Under the other laws the sliding before the stop counts too, so less friction may fit with another bounce.
    if resolution.collision.contact.law != Law::Newton {
        let own = least.point[index].abs();
        refit(&fit.point, own + DOUBLING).or_else(|| refit(&fit.point, own - DOUBLING / 4.0))?;
        let (mut low, mut high) = (0.0, own);
        for _ in 0..PROFILE_STEPS {
            let middle = f64::midpoint(low, high);
            match refit(&least.point, middle) {
                Some(fit) => (high, least) = (middle, fit),
                None => low = middle,
            }
        }
    }
    // If no friction fits as well, it is not even bounded. Measurements that disagree get their best fit.
    let is_close = least.misfit.weighted_norm <= WITHIN_ROUNDING;
    (!is_close || refit(&least.point, 0.0).is_none()).then_some(least)
}

/// The point with the least friction that gives the same impulse, if a higher one does.
pub fn edge(impact: &ImpactModel, point: &Numbers) -> Option<Numbers> {
    let index = impact.coordinate_of(Input::Friction)?;
    let impulse = impact.resolve(&impact.values(point)).ok()?.impact.impulse_vector;
    let same_at = |coordinate: f64| {
        let mut point = point.clone();
        point[index] = coordinate;
        let other = impact.resolve(&impact.values(&point)).ok()?.impact;
        let is_same = length(&(other.impulse_vector - impulse)) <= 1e-9 * length(&impulse);
        (is_same && other.slip == Slip::Sticks).then_some(point)
    };
    let (mut low, mut high) = (0.0, point[index].abs() + DOUBLING);
    let mut least = same_at(high)?;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        match same_at(middle) {
            Some(same) => (high, least) = (middle, same),
            None => low = middle,
        }
    }
    Some(least)
}
