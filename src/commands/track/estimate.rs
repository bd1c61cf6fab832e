//! The final fits on each side of an impact, and their errors.

use std::ops::Range;

use super::{
    corner::{Corner, crossing},
    fit::{Coordinates, Curve, Fit, Noise, Sample, of_body},
    noise::{self, LEAST_NOISE, redundancy},
    pieces::MIN_SAMPLES,
    rest::until_rest,
};
use crate::{
    commands::pair::fields::VELOCITIES,
    record::{Deviation, Field, Key, Size, Step},
    value::AXES,
};

/// The share of a side that is left out at its far end, where the next force may have begun unseen.
const MARGIN: f64 = 0.08;

/// A side's own variance is drawn toward that of the whole track, as if by this many samples.
const POOLED_SAMPLES: f64 = 10.0;

/// In standard deviations: slowing that is seen, other curvature that is, and slowing that may be there.
const SLOWING: f64 = 2.5;
const CURVATURE: f64 = 4.0;
const DOUBTFUL: f64 = 1.2;

/// A recoil gives a ratio of masses from this many standard deviations.
const RECOIL: f64 = 3.0;

pub enum Curvature {
    Unseen,
    /// The slowing, in standard deviations of one side's.
    Doubtful(f64),
    Seen,
}

pub struct Side {
    pub range: Range<usize>,
    pub fit: Fit,
    /// Of one sample, as it counts toward the fit's errors.
    variances: Coordinates,
}

pub struct Estimate {
    pub time: f64,
    pub sides: [Side; 2],
    /// Whether the side after ends where a body comes to rest.
    has_stop: bool,
}

impl Side {
    /// Many strays mean that the samples are not those of one motion.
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
            Side {
                fit: Fit::without_strays(&samples[range.clone()], noise).0,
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

    /// Whether the body's velocity is seen to jump away from the other.
    pub fn recoils(&self, body: usize) -> bool {
        let [before, after] = self.sides.each_ref().map(|side| side.fit.velocity(self.time));
        let [own, other] = [body, 1 - body].map(|body| of_body(&(after - before), body));
        let away = (own - other).normalize();
        let variance = |side: &Side| {
            of_body(&side.variances, body).dot(&away.component_mul(&away))
                * side.fit.covariance(self.time)[2]
        };
        own.dot(&away)
            > RECOIL * self.sides.iter().map(variance).sum::<f64>().sqrt()
                + LEAST_NOISE * other.norm()
    }

    /// The velocities in the order of [`VELOCITIES`], and their independent errors. An error in a
    /// position moves the crossing, and a body that accelerates has another velocity there.
    pub fn deviations(&self, noise: &Noise, keys: &[(usize, Key)]) -> Vec<Deviation> {
        let [before, after] = self.sides.each_ref().map(|side| side.fit.velocity(self.time));
        let pull =
            (after - before).component_mul(&noise.weights) / noise.chi_squared(&(after - before));
        let later = |delay: f64| {
            let steps = keys.iter().map(move |&(index, key)| {
                Step::new(key, self.sides[index / 6].fit.acceleration()[index % 6] * delay)
            });
            [Step::new(Field::Time.into(), delay)]
                .into_iter()
                .chain(steps)
                .filter(|step| step.length != 0.0)
        };
        let (mut deviations, mut time_variance) = (Vec::new(), 0.0);
        for &(index, key) in keys {
            let (side, sign) = (&self.sides[index / 6], if index < 6 { 1.0 } else { -1.0 });
            let ([position, both, velocity], size) =
                (side.fit.covariance(self.time), side.variances[index % 6].sqrt());
            let pull = sign * pull[index % 6] * size;
            time_variance += pull * pull * (position - both * both / velocity).max(0.0);
            let steps = [Step::new(key, size * velocity.sqrt())]
                .into_iter()
                .chain(later(pull * both / velocity.sqrt()));
            deviations.push(Deviation {
                key: key.whole(),
                steps: steps.collect(),
                size: Size::AsValue,
            });
        }
        let steps = later(time_variance.sqrt()).collect();
        deviations.push(Deviation { key: Field::Time.into(), steps, size: Size::AsValue });
        deviations
    }
}

/// The key of each fitted velocity, with its index among the coordinates before and then after.
pub fn keys(bodies: usize, dimension: usize) -> Vec<(usize, Key)> {
    let key = |index: usize| (index, VELOCITIES[index / 3].with_part(AXES[index % 3]));
    (0..12).filter(|index| index % 3 < dimension && index / 3 % 2 < bodies).map(key).collect()
}

fn sides(estimates: &[Estimate]) -> impl Iterator<Item = &Side> {
    estimates.iter().flat_map(|estimate| &estimate.sides)
}

/// Each coordinate's variance over all the fits, and its degrees of freedom.
fn pooled(estimates: &[Estimate]) -> (Coordinates, f64) {
    let freedom = sides(estimates).map(|side| side.fit.degrees_of_freedom()).sum::<f64>().max(1.0);
    (sides(estimates).map(|side| side.fit.squares()).sum::<Coordinates>() / freedom, freedom)
}

/// Whether the parabolas bend by more than their errors. Friction is looked for by itself, as it
/// shows sooner in all the sides together than in any one.
pub fn curvature(estimates: &[Estimate], samples: &[Sample]) -> Curvature {
    let least =
        noise::rounding(samples).max(LEAST_NOISE * LEAST_NOISE * noise::ranges(samples).max());
    let variances = pooled(estimates).0.map(|variance| variance.max(least * least));
    let (mut slowing, mut weights, mut strongest) = (0.0, Vec::new(), 0.0_f64);
    for (estimate, body) in estimates.iter().flat_map(|estimate| [(estimate, 0), (estimate, 1)]) {
        for Side { fit, .. } in &estimate.sides {
            let errors = of_body(&variances, body) * fit.acceleration_variance();
            let acceleration = of_body(&fit.acceleration(), body);
            strongest = strongest.max(acceleration.component_div(&errors.map(f64::sqrt)).amax());
            let line = fit.line();
            let velocity = of_body(&line.velocity(estimate.time), body);
            if velocity.norm_squared()
                > CURVATURE.powi(2)
                    * of_body(&variances, body).sum()
                    * line.covariance(estimate.time)[2]
            {
                let heading = velocity.normalize();
                let variance = heading.component_mul(&heading).dot(&errors);
                slowing -= acceleration.dot(&heading) / variance;
                weights.push(1.0 / variance);
            }
        }
    }
    match slowing / weights.iter().sum::<f64>().sqrt() {
        _ if estimates.iter().any(|estimate| estimate.has_stop) => Curvature::Seen,
        slowing if slowing > SLOWING || strongest > CURVATURE => Curvature::Seen,
        slowing if slowing > DOUBTFUL => {
            Curvature::Doubtful(slowing / (weights.len() as f64).sqrt())
        }
        _ => Curvature::Unseen,
    }
}

/// Takes this curve for every fit, and finds the times and the variances that go with it. `slowing`
/// is what lines may be hiding, as in [`Curvature::Doubtful`].
pub fn settle(
    estimates: &mut [Estimate],
    curve: Curve,
    slowing: f64,
    samples: &[Sample],
    noise: &Noise,
) {
    let rounding = noise::rounding(samples);
    estimates
        .iter_mut()
        .flat_map(|estimate| &mut estimate.sides)
        .for_each(|side| side.fit.curve = curve);
    let (pooled, all_freedom) = pooled(estimates);
    for estimate in estimates {
        estimate.time =
            crossing(estimate.sides.each_ref().map(|side| &side.fit), noise, estimate.time);
        for side in &mut estimate.sides {
            let freedom = side.fit.degrees_of_freedom() + POOLED_SAMPLES;
            // Two such standard deviations are about as wide as Student's 95% interval.
            let widening = (1.0 + 1.3 / freedom.min(all_freedom)).powi(2);
            let own = (side.fit.squares() + pooled * POOLED_SAMPLES) / freedom;
            // Slowing that is too slight to be sure of still shifts a line's velocity.
            let [line, parabola] =
                [side.fit.line(), side.fit.parabola()].map(|fit| fit.covariance(estimate.time)[2]);
            let bias = 1.0 + (parabola / line - 1.0) * slowing.powi(2);
            let own = own.map(|variance| variance.max(rounding.powi(2)) * widening * bias);
            side.variances =
                own.component_mul(&redundancy(&side.fit, &samples[side.range.clone()], noise));
        }
    }
}
