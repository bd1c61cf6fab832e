//! Where the fits of a whole setup start: the lowest points of a grid over its unknowns.

use super::{friction, given::Given, impact::ImpactModel, model::Model};
use crate::analysis::{Input, fit::Numbers};

/// About how many points a grid has.
pub const COARSE: usize = 2400;
/// The same where that leads to no close fit.
pub const FINE: usize = 36_000;
/// A single coordinate needs fewer.
const MAX_SIDE_SHARE: usize = 10;
/// With more coordinates the grid covers only ordinary values, and beyond the second number it is too large.
const MAX_WIDE: usize = 2;
pub const MAX_COORDINATES: usize = 15;
const MAX_STARTS: usize = 24;

/// A start from each local minimum of the misfit, with the givens held as they are. `base` has the
/// coordinates that the model holds.
pub fn starts(
    model: &Model<'_>,
    impact: &ImpactModel,
    base: &Numbers,
    size: usize,
) -> Vec<Numbers> {
    let count = impact.unknown_count();
    // Weights that differ widely make a narrow valley, so even ones lead the way to it.
    let mut even = model.holding(|index| index >= count);
    even.givens = model
        .givens
        .iter()
        .filter(|given| !given.measure.is_input())
        .map(|given| Given { error: given.scale, ..*given })
        .collect();
    let all = Vec::from_iter(
        impact.unknowns.iter().flat_map(|unknown| unknown.ranges(even.freedom() <= MAX_WIDE)),
    );
    let ranges = Vec::from_iter(even.free.iter().map(|&index| all[index]));
    let cost = |step: &Numbers| Some(even.residuals(&even.moved(base, step))?.norm_squared());
    let friction = impact.coordinate_of(Input::Friction).filter(|index| even.free.contains(index));
    let mut starts: Vec<Numbers> = Vec::new();
    let mut add = |start: &Numbers| {
        let point = even.fit(start)?.point;
        let is_new = starts.iter().all(|other| (other - &point).amax() > 1e-3);
        is_new.then(|| starts.push(point.clone())).map(|()| point)
    };
    for start in local_minima(&ranges, size, cost) {
        // Where the contact sticks the misfit is level, and hides a minimum just below that friction.
        if let Some(point) = add(&even.moved(base, &start))
            && let Some(index) = friction
            && let Some(mut edge) = friction::edge(impact, &point)
        {
            edge[index] *= 0.999;
            add(&edge);
        }
    }
    starts
}

/// The points that no neighbour along an axis is lower than, the lowest first.
fn local_minima(
    ranges: &[[f64; 2]],
    size: usize,
    mut cost: impl FnMut(&Numbers) -> Option<f64>,
) -> Vec<Numbers> {
    let side = ((size as f64).powf(1.0 / ranges.len().max(1) as f64) as usize)
        .clamp(2, size / MAX_SIDE_SHARE);
    let strides = || (0..ranges.len() as u32).map(|axis| side.pow(axis));
    let point = |index: usize| {
        let coordinates = ranges.iter().zip(strides()).map(|([low, high], stride)| {
            low + (high - low) * ((index / stride % side) as f64 + 0.5) / side as f64
        });
        Numbers::from_iterator(ranges.len(), coordinates)
    };
    let costs: Vec<f64> = (0..side.pow(ranges.len() as u32))
        .map(|index| cost(&point(index)).filter(|cost| cost.is_finite()).unwrap_or(f64::INFINITY))
        .collect();
    // Of a level stretch, only the first point counts.
    let is_lowest = |&index: &usize| {
        let here = costs[index];
        here.is_finite()
            && strides().all(|stride| {
                let place = index / stride % side;
                (place == 0 || costs[index - stride] > here * (1.0 + 1e-12))
                    && (place + 1 == side || costs[index + stride] >= here * (1.0 - 1e-12))
            })
    };
    let mut lowest: Vec<usize> = (0..costs.len()).filter(is_lowest).collect();
    lowest.sort_by(|&x, &y| costs[x].total_cmp(&costs[y]));
    lowest.into_iter().take(MAX_STARTS).map(point).collect()
}
