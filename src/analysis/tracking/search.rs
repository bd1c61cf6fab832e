//! Finds the corners of a track: the times at which some velocity jumps.

use std::ops::Range;

use super::{
    contacts::free_segments,
    corner::Corner,
    fit::CurveFit,
    noise,
    sample::{Coordinates, Noise, Sample},
    segments::{FEW_SAMPLES, Segment, split},
    smooth::is_smooth,
};

/// A jump counts from this many standard deviations, which is more than a search through noise finds.
const SIGNIFICANT: f64 = 7.0;

/// It also has to be this many times what the acceleration beside it would do in the same time.
const ABRUPT: f64 = 2.0;

/// A jump below this share of the top speed may be the wandering of a real track.
const SMALL: f64 = 0.05;

/// Motion that is not quite a parabola looks like drift too, so what the residuals add is bounded.
const FEEDBACK_ROUNDS: usize = 4;
const MAX_INFLATION: f64 = 9.0;

/// The search ends once the noise grows by less than this factor, or after this many rounds.
const SETTLED: f64 = 1.1;
const MAX_ROUNDS: usize = 24;

pub struct Findings {
    pub noise: Noise,
    pub corners: Vec<Corner>,
    /// From the first sample of free motion to the last.
    pub free: Range<usize>,
    pub top_speed: f64,
    pub starts_at_rest: bool,
}

/// Filtering and drift scatter samples by more than neighbours differ. The track then falls into
/// segments without a jump between them, and is split again with the noise that those show.
pub fn search(samples: &[Sample], mut noise: Noise, has_b: bool) -> Findings {
    let mut round = 0;
    loop {
        let segments = split(samples, &noise);
        let in_segments: usize = segments.iter().map(|segment| segment.range.len()).sum();
        let segments = free_segments(samples, segments, &noise);
        let findings = Findings::new(samples, &segments, noise, has_b);
        let is_large = |corner: &&Corner| corner.jump().norm() > SMALL * findings.top_speed;
        let jumps = findings.corners.iter().filter(is_large).count();

        let mut sigmas = noise.sigmas;
        if segments.len() > 1 + jumps && round < FEEDBACK_ROUNDS {
            sigmas = sigmas.sup(&residual_noise(
                samples,
                segments.iter().map(|segment| (&segment.range, &segment.fit)),
                &noise,
                MAX_INFLATION,
            ));
        }
        if segments.len() > 8 + 4 * jumps || 2 * in_segments < samples.len() {
            let least = noise
                .sigmas
                .iter()
                .copied()
                .filter(|size| *size > 0.0)
                .fold(f64::INFINITY, f64::min);
            sigmas = sigmas.map(|size| if size > 0.0 { size.max(2.0 * least) } else { 0.0 });
        }
        if sigmas <= noise.sigmas * SETTLED || round == MAX_ROUNDS {
            return findings;
        }
        noise = Noise::new(sigmas);
        round += 1;
    }
}

/// The size of independent errors that would disturb the fits as much as their residuals do.
fn residual_noise<'a>(
    samples: &[Sample],
    fits: impl Iterator<Item = (&'a Range<usize>, &'a CurveFit)>,
    noise: &Noise,
    max_inflation: f64,
) -> Coordinates {
    let mut squares = Coordinates::zeros();
    let mut freedom = 0.0;
    for (range, fit) in fits {
        let inflation = noise::variance_inflation(fit, &samples[range.clone()], noise);
        squares += fit.squares().component_mul(&inflation.map(|count| count.min(max_inflation)));
        freedom += fit.degrees_of_freedom();
    }
    (squares / freedom).map(f64::sqrt)
}

impl Findings {
    fn new(samples: &[Sample], segments: &[Segment], noise: Noise, has_b: bool) -> Self {
        let is_jump = |corner: &Corner| {
            let jump = corner.jump();
            let along =
                corner.fits.iter().map(|fit| fit.acceleration().dot(&jump)).fold(0.0, f64::max);
            // Drift bends a track too, so the jump has to stand out from the sides' own residuals.
            let own = residual_noise(
                samples,
                corner.sides.iter().zip(&corner.fits),
                &noise,
                f64::INFINITY,
            );
            corner.significance(&Noise::new(noise.sigmas.sup(&own))) >= SIGNIFICANT
                && jump.norm_squared() > ABRUPT * along * corner.duration(samples)
                && !is_smooth(samples, corner, &noise)
        };
        let corners = segments.windows(2).map(|pair| Corner::between(samples, &pair[0], &pair[1]));
        // Lines would make a bounce of the top of one body's flight.
        let corners =
            corners.map(|corner| if has_b { corner.straightened(&noise) } else { corner });
        let corners = corners.filter(|corner| corner.significance(&noise) >= SIGNIFICANT / 2.0);
        let corners =
            corners.filter_map(|corner| corner.refined(samples, &noise)).filter(is_jump).collect();
        // What is left of a speed after its error is surely there.
        let speed = |fit: &CurveFit, time: f64| {
            fit.velocity(time).norm()
                - 3.0 * fit.velocity_variance(time).sqrt() * noise.sigmas.norm()
        };
        let speeds = segments
            .iter()
            .flat_map(|segment| segment.times(samples).map(|time| speed(&segment.fit, time)));
        let top_speed = speeds.fold(0.0, f64::max);
        let starts_at_rest = segments
            .first()
            .is_some_and(|first| speed(&first.fit, first.times(samples)[0]) < SMALL * top_speed);
        // A parabola can round a corner that has too few samples beyond it.
        let is_free = |segment: &&Segment| {
            let [start, end] = segment.times(samples);
            segment.range.len() >= FEW_SAMPLES
                || segment.fit.acceleration().norm() * (end - start) < top_speed / 4.0
        };
        let ends = segments.iter().find(is_free).zip(segments.iter().rfind(is_free));
        let free = ends.map_or(0..0, |(first, last)| first.range.start..last.range.end);
        Self { noise, corners, free, top_speed, starts_at_rest }
    }
}
