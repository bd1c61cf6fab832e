//! The final fits on each side of an impact.

use std::ops::Range;

use super::{
    corner::Corner,
    fit::CurveFit,
    noise::LEAST_NOISE,
    rest::until_rest,
    sample::{Coordinates, Noise, Sample, of_body},
    segments::MIN_SAMPLES,
};

/// The share of a side that is left out at its far end, where the next force may have begun unseen.
const MARGIN: f64 = 0.08;

/// A recoil gives a ratio of masses from this many standard deviations.
const RECOIL: f64 = 3.0;

pub struct Stretch {
    pub range: Range<usize>,
    pub fit: CurveFit,
    /// Of one sample, as it counts toward the fit's errors.
    pub variances: Coordinates,
}

pub struct Estimate {
    pub time: f64,
    pub sides: [Stretch; 2],
    /// Whether the side after ends where a body comes to rest.
    pub has_stop: bool,
}

impl Stretch {
    /// Many outliers mean that the samples are not those of one motion.
    pub fn is_sound(&self) -> bool {
        self.fit.count >= MIN_SAMPLES.max(self.range.len() * 3 / 4)
    }
}

impl Estimate {
    /// With parabolas. `window` bounds the time on each side.
    pub fn new(corner: &Corner, samples: &[Sample], noise: &Noise, window: f64) -> Self {
        let stopped = until_rest(corner, samples, noise);
        let Corner { time, sides: [before, after], .. } = stopped.as_ref().unwrap_or(corner);
        // Only a sample right at the corner belongs to both sides.
        let slack = (samples[after.end - 1].time - samples[before.start].time)
            / (after.end - before.start) as f64
            / 10.0;
        let margin = |side: &Range<usize>, is_whole: bool| {
            if is_whole { 0 } else { (MARGIN * side.len() as f64) as usize }
        };
        let side = |free: Range<usize>, start: f64, end: f64| {
            let count = |is_past: &dyn Fn(f64) -> bool| {
                samples[free.clone()].partition_point(|sample| !is_past(sample.time))
            };
            let range =
                free.start + count(&|time| time >= start)..free.start + count(&|time| time > end);
            Stretch {
                fit: CurveFit::without_outliers(&samples[range.clone()], noise).0,
                range,
                variances: Coordinates::zeros(),
            }
        };
        let sides = [
            side(
                before.start + margin(before, before.start == 0)..before.end,
                time - window,
                time + slack,
            ),
            side(
                after.start..after.end - margin(after, after.end == samples.len()),
                time - slack,
                time + window,
            ),
        ];
        Self { time: *time, sides, has_stop: stopped.is_some() }
    }

    /// The velocities after, minus those before.
    pub fn jump(&self) -> Coordinates {
        let [before, after] = self.sides.each_ref().map(|side| side.fit.velocity(self.time));
        after - before
    }

    /// Whether the body's velocity is seen to jump away from the other.
    pub fn recoils(&self, body: usize) -> bool {
        let jump = self.jump();
        let [own, other] = [body, 1 - body].map(|body| of_body(&jump, body));
        let away = (own - other).normalize();
        let variance = |side: &Stretch| {
            of_body(&side.variances, body).dot(&away.component_mul(&away))
                * side.fit.velocity_variance(self.time)
        };
        own.dot(&away)
            > RECOIL * self.sides.iter().map(variance).sum::<f64>().sqrt()
                + LEAST_NOISE * other.norm()
    }
}
