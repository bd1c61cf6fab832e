//! Where fits start: the lowest points of a grid over the unknowns.

use crate::commands::solve::least_squares::Numbers;

/// The points along each coordinate, by the number of coordinates.
const POINTS: [usize; 3] = [1, 240, 48];

/// The multiples of those. The finer grid is for when the coarse one leads to no close fit.
pub const FINENESSES: [usize; 2] = [1, 4];

const MAX_STARTS: usize = 24;

/// The points that no neighbour along an axis is lower than, the lowest first.
pub fn valleys(
    ranges: &[[f64; 2]],
    fineness: usize,
    mut height: impl FnMut(&Numbers) -> Option<f64>,
) -> Vec<Numbers> {
    let side = fineness * POINTS[ranges.len()];
    let strides = || (0..ranges.len() as u32).map(|axis| side.pow(axis));
    let point = |index: usize| {
        let coordinates = ranges.iter().zip(strides()).map(|([low, high], stride)| {
            low + (high - low) * ((index / stride % side) as f64 + 0.5) / side as f64
        });
        Numbers::from_iterator(ranges.len(), coordinates)
    };
    let heights: Vec<f64> = (0..side.pow(ranges.len() as u32))
        .map(|index| {
            height(&point(index)).filter(|height| height.is_finite()).unwrap_or(f64::INFINITY)
        })
        .collect();
    // Of a level stretch, only the first point counts.
    let is_lowest = |&index: &usize| {
        let here = heights[index];
        here.is_finite()
            && strides().all(|stride| {
                let place = index / stride % side;
                (place == 0 || heights[index - stride] > here * (1.0 + 1e-12))
                    && (place + 1 == side || heights[index + stride] >= here * (1.0 - 1e-12))
            })
    };
    let mut lowest: Vec<usize> = (0..heights.len()).filter(is_lowest).collect();
    lowest.sort_by(|&x, &y| heights[x].total_cmp(&heights[y]));
    lowest.into_iter().take(MAX_STARTS).map(point).collect()
}
