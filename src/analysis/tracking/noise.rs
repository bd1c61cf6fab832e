//! How much the samples scatter, told without knowing where the motion changes.

use super::{
    fit::CurveFit,
    sample::{Coordinates, Noise, Sample},
};

/// Exact data are taken to scatter by this share of their range.
pub const LEAST_NOISE: f64 = 1e-6;

/// Half of a normal distribution is within this many standard deviations.
const MEDIAN_DEVIATION: f64 = 0.6745;

/// With this many samples, a coordinate is taken to have at least half the noise of any other.
const POOLING_SAMPLES: f64 = 30.0;

/// Rounding shows in at least this many third differences. Impacts in exact data show in fewer.
const ROUNDED_SAMPLES: usize = 8;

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
    let own =
        Coordinates::from_fn(
            |index, _| if ranges[index] > 0.0 { roughness(samples, index) } else { 0.0 },
        );
    // A median of few is often too low, and too little noise is the worse mistake.
    let count = samples.len() as f64;
    let of_others = own.max() * POOLING_SAMPLES / (POOLING_SAMPLES + count);
    let safe = |size: f64| (size.hypot(of_others) * (1.0 + count.sqrt().recip())).max(least);
    Noise::new(own.zip_map(&ranges, |size, range| if range > 0.0 { safe(size) } else { 0.0 }))
}

/// The third divided difference of four samples is 0 on any parabola, so its median shows the noise
/// whatever the impacts do. It is weighted by distance, as a body at rest may show none.
fn roughness(samples: &[Sample], index: usize) -> f64 {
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
    let mut differences: Vec<(f64, f64)> = samples.windows(4).map(difference).collect();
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

/// How many samples of a fit count as one. Residuals that follow their neighbours with a
/// correlation ρ make that `(1 + ρ) / (1 − ρ)`.
pub fn variance_inflation(fit: &CurveFit, samples: &[Sample], noise: &Noise) -> Coordinates {
    let (_, kept) = CurveFit::without_outliers(samples, noise);
    let residuals: Vec<Coordinates> = kept.iter().map(|sample| fit.residual(sample)).collect();
    let products: Coordinates =
        residuals.windows(2).map(|pair| pair[0].component_mul(&pair[1])).sum();
    let count = kept.len() as f64;
    products.zip_map(&fit.squares(), |products, squares| {
        // A fit takes some of the correlation out of its residuals.
        let correlation = products / squares + (fit.curve as usize as f64) / count;
        let is_seen = correlation > 2.5 / count.sqrt();
        if is_seen { ((1.0 + correlation) / (1.0 - correlation).max(0.0)).min(count) } else { 1.0 }
    })
}
