//! Where the free motion on one side meets that on the other, and how long the contact there lasts.

use std::ops::Range;

use super::{
    fit::CurveFit,
    sample::{Coordinates, Noise, Sample},
    segments::{MIN_SAMPLES, Segment},
};

/// Each round fits the sides without the contact that the one before has found.
const ROUNDS: usize = 3;

/// A difference of χ² of two standard deviations.
const TOLERATED: f64 = 4.0;

/// A force that rises and falls lasts longer than the steady one that fits it best.
const TAILS: f64 = 1.35;

/// Within this share of the longest contact that the samples allow, they could be well off the lines.
const CORE: f64 = 0.7;

pub struct Corner {
    pub time: f64,
    /// The samples of free motion before and after.
    pub sides: [Range<usize>; 2],
    pub fits: [CurveFit; 2],
}

/// The time at which the fits are nearest. For a force that keeps its direction, that is the mean
/// time of the force.
pub fn crossing([before, after]: [&CurveFit; 2], noise: &Noise, guess: f64) -> f64 {
    (0..8).fold(guess, |time, _| {
        let apart = after.position(time) - before.position(time);
        let jump = after.velocity(time) - before.velocity(time);
        Some(time - noise.dot(&apart, &jump) / noise.chi_squared(&jump))
            .filter(|time| time.is_finite())
            .unwrap_or(time)
    })
}

impl Corner {
    /// As the segments have it, half-way between them.
    pub fn between(samples: &[Sample], before: &Segment, after: &Segment) -> Self {
        Self {
            time: before.times(samples)[1].midpoint(after.times(samples)[0]),
            sides: [before.range.clone(), after.range.clone()],
            fits: [before.fit.clone(), after.fit.clone()],
        }
    }

    /// With lines, which show a jump in more noise, unless a side is seen to bend.
    pub fn straightened(self, noise: &Noise) -> Self {
        let bend =
            |fit: &CurveFit| noise.chi_squared(&fit.acceleration()) / fit.acceleration_variance();
        let is_straight = self.fits.iter().all(|fit| bend(fit) < noise.outlier_limit / 2.0);
        if is_straight { Self { fits: self.fits.map(|fit| fit.line()), ..self } } else { self }
    }

    pub fn velocities(&self) -> [Coordinates; 2] {
        self.fits.each_ref().map(|fit| fit.velocity(self.time))
    }

    pub fn jump(&self) -> Coordinates {
        let [before, after] = self.velocities();
        after - before
    }

    /// The variance of each velocity, for samples of variance 1.
    pub fn variances(&self) -> [f64; 2] {
        self.fits.each_ref().map(|fit| fit.velocity_variance(self.time))
    }

    /// The jump in standard deviations.
    pub fn significance(&self, noise: &Noise) -> f64 {
        (noise.chi_squared(&self.jump()) / self.variances().iter().sum::<f64>()).sqrt()
    }

    /// From the last free sample before it to the first after.
    pub fn duration(&self, samples: &[Sample]) -> f64 {
        samples[self.sides[1].start].time - samples[self.sides[0].end - 1].time
    }

    /// At the crossing of its fits, and with the samples near it given to the side that they fit.
    /// It is `None` if they do not cross, as when a tracker jumps to another object.
    pub fn refined(mut self, samples: &[Sample], noise: &Noise) -> Option<Self> {
        let outer = self.sides[0].start..self.sides[1].end;
        let gap = self.sides[0].end..self.sides[1].start;
        let curve = self.fits[0].curve;
        for round in 0..=ROUNDS {
            self.time = crossing(self.fits.each_ref(), noise, self.time);
            if !(samples[outer.start].time..samples[outer.end - 1].time).contains(&self.time) {
                return None;
            }
            let reach = self.reach(&samples[outer.clone()], &samples[gap.clone()], noise);
            let index = |time: f64| samples.partition_point(|sample| sample.time < time);
            let sides = [
                outer.start
                    ..index(self.time - reach)
                        .clamp(outer.start + MIN_SAMPLES, outer.end - MIN_SAMPLES),
                index(self.time + reach).clamp(outer.start + MIN_SAMPLES, outer.end - MIN_SAMPLES)
                    ..outer.end,
            ];
            if sides == self.sides || round == ROUNDS {
                break;
            }
            self.fits =
                sides.clone().map(|side| CurveFit::without_outliers(&samples[side], noise).0);
            for fit in self.fits.iter_mut() {
                fit.curve = curve;
            }
            self.sides = sides;
        }
        Some(self)
    }

    /// How far the contact reaches to each side of the corner, in time.
    fn reach(&self, samples: &[Sample], gap: &[Sample], noise: &Noise) -> f64 {
        let jump = self.jump();
        let size = noise.chi_squared(&jump).sqrt();
        // A sample's time from the corner, and how far it is off the fits along the jump.
        let offset = |sample: &Sample| {
            let residual = self.fits[usize::from(sample.time >= self.time)].residual(sample);
            ((sample.time - self.time).abs(), noise.dot(&residual, &jump) / size)
        };
        let mut offsets: Vec<(f64, f64)> = samples.iter().map(offset).collect();
        offsets.sort_by(|x, y| x.0.total_cmp(&y.0));

        // A steady force from −w to w rounds the corner by jump·(w − |τ|)² / 4w.
        let cost = |width: f64| -> f64 {
            let capped = |residual: f64| (residual * residual).min(noise.outlier_limit);
            let inside = offsets.iter().take_while(|(time, _)| *time < width);
            inside
                .map(|&(time, residual)| {
                    capped(residual - size * (width - time).powi(2) / (4.0 * width))
                        - capped(residual)
                })
                .sum()
        };
        let [shortest, longest] = [1, offsets.len() / 2].map(|at| offsets[at].0);
        let widths = std::iter::successors(Some(shortest / 4.0), |width| Some(width * 1.12));
        let costs: Vec<_> = widths
            .take_while(|width| *width < longest)
            .take(400)
            .map(|width| (width, cost(width)))
            .collect();
        let (best, least) = costs
            .iter()
            .copied()
            .fold((0.0, 0.0), |best, next| if next.1 < best.1 { next } else { best });
        let allowed = costs
            .iter()
            .rfind(|(_, cost)| *cost <= least + TOLERATED)
            .map_or(0.0, |(width, _)| *width);

        let seen = gap
            .iter()
            .map(offset)
            .filter(|(_, residual)| residual * residual > noise.outlier_limit)
            .map(|(time, _)| time);
        let fitted = if least < -TOLERATED { TAILS * best } else { 0.0 };
        seen.map(|time| TAILS.sqrt() * time).fold(fitted.max(CORE * allowed), f64::max)
    }
}
