//! Splits a track into segments, in each of which every coordinate follows a parabola.
//!
//! It is optimal partitioning (Jackson and others, 2005): the split with the least χ², plus a
//! penalty for each segment. No sample costs more than an outlier does. Old candidate change points
//! are pruned geometrically, so the work for a sample grows only as the logarithm of their number.

use std::ops::Range;

use super::{
    fit::CurveFit,
    sample::{Noise, Sample},
};

/// One more than a parabola needs, so that a segment can show its scatter.
pub const MIN_SAMPLES: usize = 4;

/// A segment of fewer samples says little by itself.
pub const FEW_SAMPLES: usize = 16;

/// The starts that are kept are about their age over this apart.
const DENSITY: usize = 4;

pub struct Segment {
    pub range: Range<usize>,
    pub fit: CurveFit,
}

impl Segment {
    /// Without the outliers at its ends, and `None` if too few samples are left.
    pub fn new(samples: &[Sample], range: Range<usize>, noise: &Noise) -> Option<Self> {
        let (fit, kept) = CurveFit::without_outliers(&samples[range], noise);
        let index = |own: &Sample| samples.partition_point(|sample| sample.time < own.time);
        let range = index(kept.first()?)..index(kept.last()?) + 1;
        (fit.count >= MIN_SAMPLES).then_some(Self { range, fit })
    }

    /// Of its first and last samples.
    pub fn times(&self, samples: &[Sample]) -> [f64; 2] {
        [self.range.start, self.range.end - 1].map(|index| samples[index].time)
    }
}

/// The last segment of some way to split the samples so far.
struct OpenSegment {
    start: usize,
    fit: CurveFit,
    cost: f64,
    /// If it has been the best, it is never thinned out.
    has_led: bool,
}

/// The samples between the segments belong to none.
pub fn split(samples: &[Sample], noise: &Noise) -> Vec<Segment> {
    let starts = best_starts(samples, noise);
    let mut end = samples.len();
    let mut segments = Vec::new();
    while end > 0 {
        let range = starts[end - 1]..end;
        end = range.start;
        segments.extend(Segment::new(samples, range, noise));
    }
    segments.reverse();
    segments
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
            fit: CurveFit::new(sample.time),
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
