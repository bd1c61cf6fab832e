//! Splits a track into segments, in each of which every coordinate follows a parabola.
//!
//! It is optimal partitioning (Jackson and others, 2005): the split with the least χ², plus a
//! penalty for each segment. No sample costs more than an outlier does. Old candidate change points
//! are pruned geometrically, so the work for a sample grows only as the logarithm of their number.

use std::ops::Range;

use super::{
    parabola::Parabola,
    sample::{Noise, Sample},
};

/// One more than a parabola needs, so that a segment can show its scatter.
pub const MIN_SAMPLES: usize = 4;

/// The starts that are kept are about their age over this apart.
const DENSITY: usize = 4;

#[derive(Clone)]
pub struct Segment {
    pub range: Range<usize>,
    pub fit: Parabola,
}

/// The last segment of some way to split the samples so far.
struct OpenSegment {
    start: usize,
    fit: Parabola,
    cost: f64,
    /// If it has been the best, it is never thinned out.
    has_led: bool,
}

/// The samples that fit some segment, and the segments of those.
pub fn split(samples: &[Sample], noise: &Noise) -> (Vec<Sample>, Vec<Segment>) {
    let starts = best_starts(samples, noise);
    let mut ranges = Vec::new();
    let mut end = samples.len();
    while end > 0 {
        ranges.push(starts[end - 1]..end);
        end = starts[end - 1];
    }
    let mut inliers = Vec::new();
    let mut segments = Vec::new();
    for range in ranges.into_iter().rev() {
        let (fit, mut kept) = Parabola::without_outliers(&samples[range], noise);
        if kept.len() >= MIN_SAMPLES {
            segments.push(Segment { range: inliers.len()..inliers.len() + kept.len(), fit });
            inliers.append(&mut kept);
        }
    }
    (inliers, segments)
}

fn largest_power_of_two_dividing(number: usize) -> usize {
    1 << number.trailing_zeros().min(30)
}

/// For each sample, where the last segment starts in the best split that ends with it.
fn best_starts(samples: &[Sample], noise: &Noise) -> Vec<usize> {
    // Noise alone gains a new segment about as much as its terms, and more the more places it has.
    let terms = 3.0 * noise.count;
    let penalty = terms + 4.0 * terms.sqrt() + 3.0 * (samples.len() as f64).ln().max(4.0);
    let mut candidates = Vec::<OpenSegment>::new();
    let mut least = 0.0;
    let best_start = |(index, sample): (usize, &Sample)| {
        candidates.push(OpenSegment {
            start: index,
            fit: Parabola::new(sample.time),
            cost: least + penalty,
            has_led: false,
        });
        least += noise.outlier_limit;
        let mut leader = None;
        for candidate in &mut candidates {
            let rise = candidate.fit.add(sample, noise, noise.outlier_limit);
            candidate.cost += rise.unwrap_or(noise.outlier_limit);
            if rise.is_some() && candidate.cost < least {
                least = candidate.cost;
                leader = Some(candidate);
            }
        }
        let start = leader.map_or(index, |leader| {
            leader.has_led = true;
            leader.start
        });
        candidates.retain(|OpenSegment { start, cost, has_led, .. }| {
            let spacing = largest_power_of_two_dividing(*start).max(2);
            *cost <= least + penalty + noise.outlier_limit
                && (*has_led || (index - start) / DENSITY < spacing)
        });
        start
    };
    samples.iter().enumerate().map(best_start).collect()
}
