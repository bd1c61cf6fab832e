//! Where fits start: the lowest points of a grid over the unknowns.

use crate::analysis::fit::Numbers;

/// The points along each coordinate, by the number of coordinates.
const POINTS: [usize; 3] = [1, 240, 48];

/// The multiples of those. The finer grid is for when the coarse one leads to no close fit.
pub const GRID_REFINEMENTS: [usize; 2] = [1, 4];

const MAX_STARTS: usize = 24;

/// The points that no neighbour along an axis is lower than, the lowest first.
pub fn local_minima(
    ranges: &[[f64; 2]],
    refinement: usize,
    mut cost: impl FnMut(&Numbers) -> Option<f64>,
) -> Vec<Numbers> {
    let side = refinement * POINTS[ranges.len()];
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
