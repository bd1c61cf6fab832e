//! How much the samples scatter, told without knowing where the motion changes.

use std::ops::Range;

use super::sample::{Coordinates, Noise, Sample};

/// Exact data are taken to scatter by this share of their range.
const LEAST_NOISE: f64 = 1e-6;

/// Half of a normal distribution is within this many standard deviations.
const MEDIAN_DEVIATION: f64 = 0.6745;

/// With this many samples, a coordinate is taken to have at least half the noise of any other.
const POOLING_SAMPLES: f64 = 30.0;

/// Rounding shows in at least this many third differences. Impacts in exact data show in fewer.
const ROUNDED_SAMPLES: usize = 8;
/// Drift is told from at least this many differences of blocks, which are at most this long, and has
/// to be this many times the noise.
const DRIFT_DIFFERENCES: usize = 20;
const MAX_BLOCK: usize = 32;
const DRIFT_SEEN: f64 = 2.2;

/// The largest and the smallest differences that a track shows.
pub struct Extent {
    pub ranges: Coordinates,
    /// See [`rounding`].
    pub rounding: f64,
}

impl Extent {
    pub fn of(samples: &[Sample]) -> Self {
        let ranges = ranges(samples);
        Self { ranges, rounding: rounding(samples, ranges.max()) }
    }
}

/// Each coordinate's largest value minus its smallest.
pub fn ranges(samples: &[Sample]) -> Coordinates {
    let bounds = samples.iter().map(|sample| (sample.position, sample.position));
    let (low, high) =
        bounds.reduce(|all, next| (all.0.inf(&next.0), all.1.sup(&next.1))).unwrap_or_default();
    high - low
}

pub fn estimate(samples: &[Sample], &Extent { ranges, rounding }: &Extent) -> Noise {
    let least = rounding.max(LEAST_NOISE * ranges.max());
    let own = Coordinates::from_fn(|index, _| {
        if ranges[index] > 0.0 { roughness(samples.windows(4), index) } else { 0.0 }
    });
    // A median of few is often too low, and too little noise is the worse mistake.
    let count = samples.len() as f64;
    let of_others = own.max() * POOLING_SAMPLES / (POOLING_SAMPLES + count);
    let safe = |size: f64| (size.hypot(of_others) * (1.0 + count.sqrt().recip())).max(least);
    Noise::new(own.zip_map(&ranges, |size, range| if range > 0.0 { safe(size) } else { 0.0 }))
}

/// The independent noise that would scatter the means of blocks as the stretches show them to scatter,
/// if that is clearly more than `noise`. The blocks are the longest of which there are enough.
pub fn with_drift(samples: &[Sample], stretches: &[Range<usize>], noise: &Noise) -> Option<Noise> {
    let count_of = |length: usize| {
        stretches.iter().map(|stretch| (stretch.len() / length).saturating_sub(3)).sum::<usize>()
    };
    let length = (2..=MAX_BLOCK).rev().find(|&length| count_of(length) >= DRIFT_DIFFERENCES)?;
    let mut means = Vec::new();
    for stretch in stretches {
        means.push(Vec::from_iter(samples[stretch.clone()].chunks_exact(length).map(mean)));
    }
    let mut sigmas = noise.sigmas;
    for (index, sigma) in sigmas.iter_mut().enumerate() {
        let seen = roughness(means.iter().flat_map(|means| means.windows(4)), index)
            * (length as f64).sqrt();
        if *sigma > 0.0 && seen > DRIFT_SEEN * *sigma {
            *sigma = seen;
        }
    }
    (sigmas != noise.sigmas).then(|| Noise::new(sigmas))
}

fn mean(block: &[Sample]) -> Sample {
    let count = block.len() as f64;
    let first = block[0].time;
    Sample {
        time: first + block.iter().map(|sample| sample.time - first).sum::<f64>() / count,
        position: block.iter().map(|sample| sample.position).sum::<Coordinates>() / count,
    }
}

/// The third divided difference of four samples is 0 on any parabola, so its median shows the noise
/// whatever the impacts do. It is weighted by distance, as a body at rest may show none.
fn roughness<'a>(fours: impl Iterator<Item = &'a [Sample]>, index: usize) -> f64 {
    let difference = |four: &[Sample]| {
        let span = four[3].time - four[0].time;
        let x = |at: usize| four[at].position[index];
        let factors: [f64; 4] = std::array::from_fn(|at| {
            (0..4)
                .filter(|&other| other != at)
                .map(|other| span / (four[at].time - four[other].time))
                .product()
        });
        let sum: f64 = (1..4).map(|at| factors[at] * (x(at) - x(0))).sum();
        // One outlier cannot make both of these long.
        let distance = (x(3) - x(0)).abs().min(3.0 * (x(2) - x(1)).abs());
        (sum.abs() / factors.iter().map(|factor| factor * factor).sum::<f64>().sqrt(), distance)
    };
    let mut differences: Vec<(f64, f64)> = fours.map(difference).collect();
    differences.sort_unstable_by(|x, y| x.0.total_cmp(&y.0));
    let mut left = differences.iter().map(|(_, distance)| distance).sum::<f64>() / 2.0;
    let median = differences.into_iter().find(|(_, distance)| {
        left -= distance;
        left <= 0.0
    });
    median.map_or(0.0, |(size, _)| size / MEDIAN_DEVIATION)
}

/// The standard deviation of rounding to a step, such as a pixel or an encoder's count, or 0. A
/// steady motion can hide it for long, by advancing a whole number of steps each time.
fn rounding(samples: &[Sample], range: f64) -> f64 {
    let third = |four: &[Sample]| {
        (four[3].position - four[0].position - (four[2].position - four[1].position) * 3.0).abs()
    };
    let differences = || {
        samples
            .windows(4)
            .flat_map(|four| <[f64; 6]>::from(third(four)))
            .filter(|size| *size > 10.0 * LEAST_NOISE * range)
    };
    let step = differences().fold(f64::INFINITY, f64::min);
    let steps = || differences().map(|size| size / step).filter(|steps| *steps < 5.0);
    let is_rounded = step < 0.02 * range
        && steps().all(|steps| (steps - steps.round()).abs() < 0.1)
        && steps().count() >= ROUNDED_SAMPLES;
    if is_rounded { step / 12_f64.sqrt() } else { 0.0 }
}
