//! One body's free motion on one side of a jump, with its errors.
//!
//! The window is the longest in which a parabola is adequate by BIC, and whose velocity agrees with
//! that of every shorter one (Lepski's method). That ends it before a stop, a push or a glitch. One
//! more term is then fitted, which puts what is too slight to be seen into the error.
//! The samples are averaged in blocks, whose scatter shows drift and filtering as well as noise.

use collide::{
    Vector,
    nalgebra::{Matrix5, Matrix5x3, Vector5},
};

use super::{
    sample::{Noise, Sample, duration, of_body},
    segments::MIN_SAMPLES,
};
use crate::analysis::{Phase, Side};

const MAX_BLOCKS: usize = 24;
/// Each window that is tried has this share of the samples of the one before.
const SHRINKAGE: f64 = 0.75;
const MIN_WINDOW_SAMPLES: usize = 8;
/// Two windows agree within this many standard deviations.
const AGREEMENT: f64 = 2.5;
/// A window is never taken to have less than this share of the variance of the whole track.
const LEAST_VARIANCE: f64 = 0.6;
/// The noise of the whole track counts as this many degrees of freedom in that of a window.
const POOLED_FREEDOM: f64 = 5.0;
/// Drag and lift change as fast as the velocity does, so a jerk is expected of up to this times `a²/v`.
const JERK: f64 = 1.0;
/// A body is away from where it ends by this many standard deviations. It has stopped there if it would
/// otherwise have gone on for the second number of times that.
const AWAY: f64 = 2.5;
const STOPPED: f64 = 5.0;
/// The numbers of terms.
const PARABOLA: usize = 3;
const CUBIC: usize = 4;
const QUARTIC: usize = 5;

/// A curve that the user has chosen. The number of terms is the discriminant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CurveKind {
    Line = 2,
    Parabola,
}

#[derive(Clone, Debug)]
pub struct Curve {
    /// Of the first and the last sample that it is fitted to.
    pub times: [f64; 2],
    origin: Vector,
    /// For each axis, the factors of the powers of a time that runs from −1 to 1.
    terms: Matrix5x3<f64>,
    covariances: [Matrix5<f64>; 3],
    /// The variance of a sample, as it counts toward those.
    scatter: Vector,
}

/// The samples of a window, as the means of blocks.
struct Blocks {
    times: [f64; 2],
    origin: Vector,
    /// The mean powers of the time, and the mean position.
    rows: Vec<(Vector5<f64>, Vector)>,
    /// The mean number of samples in a block.
    length: f64,
    /// Of a block's position, if the noise were that of the whole track.
    expected_variances: Vector,
}

impl Curve {
    /// The window lies next to the jump, and is at least `shortest` long if the samples are.
    pub fn fit(
        samples: &[Sample],
        phase: Phase,
        side: Side,
        noise: &Noise,
        kind: Option<CurveKind>,
        shortest: f64,
    ) -> Option<Self> {
        if let Some(kind) = kind {
            return Blocks::new(samples, side, noise).fit(kind as usize, Vector::zeros());
        }
        if of_body(&noise.sigmas, side) == Vector::zeros() {
            return Some(Self::at_rest(samples, side));
        }
        let samples =
            if phase == Phase::After { until_rest(samples, side, noise) } else { samples };
        let mut windows = Vec::new();
        let mut window = samples;
        while windows.is_empty()
            || window.len() >= MIN_WINDOW_SAMPLES && duration(window) >= shortest
        {
            let blocks = Blocks::new(window, side, noise);
            let parabola = blocks.fit(PARABOLA, Vector::zeros())?;
            windows.push((blocks, parabola));
            let count = (window.len() as f64 * SHRINKAGE) as usize;
            window = match phase {
                Phase::Before => &window[window.len() - count..],
                Phase::After => &window[..count],
            };
        }
        let near_end =
            if phase == Phase::Before { samples[samples.len() - 1].time } else { samples[0].time };
        let is_sound = |&index: &usize| {
            let (blocks, parabola) = &windows[index];
            let agrees = |(_, shorter): &(Blocks, Self)| parabola.agrees_with(shorter, near_end);
            windows[index + 1..].iter().all(agrees) && blocks.is_adequate(parabola)
        };
        let variance = |index: &usize| windows[*index].1.velocity_variances(near_end).sum();
        let least_uncertain =
            || (0..windows.len()).min_by(|x, y| variance(x).total_cmp(&variance(y)));
        let chosen = (0..windows.len()).find(is_sound).or_else(least_uncertain)?;
        let (blocks, parabola) = windows.swap_remove(chosen);
        let [start, end] = blocks.times;
        let speed =
            parabola.velocity(start).norm().hypot(parabola.velocity(end).norm()) / 2_f64.sqrt();
        let jerk = JERK * parabola.acceleration(start).norm_squared() / speed;
        let cubic_term = jerk * parabola.half_width().powi(3) / 6.0;
        let variances = blocks.variances(&parabola, PARABOLA);
        let stiffness = variances / cubic_term.powi(2);
        if stiffness.sum().is_finite() { blocks.fit(CUBIC, stiffness) } else { Some(parabola) }
    }

    /// For a body whose position never changes.
    fn at_rest(samples: &[Sample], side: Side) -> Self {
        Self {
            times: [samples[0].time, samples[samples.len() - 1].time],
            origin: of_body(&samples[0].position, side),
            terms: Matrix5x3::zeros(),
            covariances: [Matrix5::zeros(); 3],
            scatter: Vector::zeros(),
        }
    }

    fn agrees_with(&self, shorter: &Self, time: f64) -> bool {
        let difference = self.velocity(time) - shorter.velocity(time);
        // A few samples may scatter little by chance, so they are allowed the scatter of the many.
        let allowance = self.scatter.zip_map(&shorter.scatter, |own, other| (own / other).max(1.0));
        let variances = shorter.velocity_variances(time).component_mul(&allowance);
        difference.abs() <= variances.map(f64::sqrt) * AGREEMENT
    }

    pub fn covers(&self, time: f64) -> bool {
        (self.times[0]..=self.times[1]).contains(&time)
    }

    pub fn reverse(&mut self) {
        self.origin = -self.origin;
        self.terms = -self.terms;
    }

    pub fn position(&self, time: f64) -> Vector {
        self.origin + self.terms.tr_mul(&self.powers(time, 0))
    }

    pub fn velocity(&self, time: f64) -> Vector {
        self.terms.tr_mul(&self.powers(time, 1))
    }

    pub fn acceleration(&self, time: f64) -> Vector {
        self.terms.tr_mul(&self.powers(time, 2))
    }

    pub fn position_variances(&self, time: f64) -> Vector {
        self.covariances(time, [0, 0])
    }

    pub fn velocity_variances(&self, time: f64) -> Vector {
        self.covariances(time, [1, 1])
    }

    /// Between the position and the velocity.
    pub fn mixed_covariances(&self, time: f64) -> Vector {
        self.covariances(time, [0, 1])
    }

    fn covariances(&self, time: f64, derivatives: [usize; 2]) -> Vector {
        let [left, right] = derivatives.map(|order| self.powers(time, order));
        Vector::from_fn(|axis, _| left.dot(&(self.covariances[axis] * right)))
    }

    fn half_width(&self) -> f64 {
        (self.times[1] - self.times[0]) / 2.0
    }

    /// The powers of the scaled time, differentiated this often.
    fn powers(&self, time: f64, order: usize) -> Vector5<f64> {
        let mut powers = powers_of((time - self.times[0]) / self.half_width() - 1.0);
        for _ in 0..order {
            let slope =
                Vector5::new(0.0, powers[0], 2.0 * powers[1], 3.0 * powers[2], 4.0 * powers[3]);
            powers = slope / self.half_width();
        }
        powers
    }
}

/// The samples up to where the body comes to rest, if it does. No polynomial follows a stop.
fn until_rest<'a>(samples: &'a [Sample], side: Side, noise: &Noise) -> &'a [Sample] {
    let last = &samples[samples.len().saturating_sub(MIN_WINDOW_SAMPLES)..];
    let end = last.iter().map(|sample| of_body(&sample.position, side)).sum::<Vector>()
        / last.len() as f64;
    let error = of_body(&noise.sigmas, side).norm();
    let distance = |sample: &Sample| (of_body(&sample.position, side) - end).norm() / error;
    let is_away = |pair: &[Sample]| pair.iter().all(|sample| distance(sample) > AWAY);
    let starts_away = distance(&samples[0]) + distance(&samples[1]) > 1.5 * AWAY;
    let Some(index) = samples.windows(2).rposition(is_away).or(starts_away.then_some(0)) else {
        return samples;
    };
    let (moving, resting) = samples.split_at(index + 2);
    // At its mean speed it would have gone on much further, and the last of its way is within the noise.
    let way_left = distance(&moving[0]) * resting.len() as f64 / moving.len() as f64;
    if resting.len() < MIN_WINDOW_SAMPLES || way_left < STOPPED * AWAY {
        return samples;
    }
    let count = moving.len() as f64 * (1.0 + (AWAY / distance(&moving[0])).sqrt());
    &samples[..(count as usize).clamp(MIN_SAMPLES + 1, samples.len())]
}

fn powers_of(x: f64) -> Vector5<f64> {
    let square = x * x;
    Vector5::new(1.0, x, square, square * x, square * square)
}

impl Blocks {
    fn new(samples: &[Sample], side: Side, noise: &Noise) -> Self {
        let start = samples[0].time;
        let half_width = duration(samples) / 2.0;
        let origin = of_body(&samples[0].position, side);
        let count = samples.len() / samples.len().div_ceil(MAX_BLOCKS);
        let mut rows = Vec::new();
        for index in 0..count {
            let block =
                &samples[index * samples.len() / count..(index + 1) * samples.len() / count];
            let mut powers = Vector5::zeros();
            let mut position = Vector::zeros();
            for sample in block {
                powers += powers_of((sample.time - start) / half_width - 1.0);
                position += of_body(&sample.position, side) - origin;
            }
            rows.push((powers / block.len() as f64, position / block.len() as f64));
        }
        let sigmas = of_body(&noise.sigmas, side);
        let length = samples.len() as f64 / count as f64;
        Self {
            times: [start, samples[samples.len() - 1].time],
            origin,
            rows,
            length,
            expected_variances: sigmas.component_mul(&sigmas) / length,
        }
    }

    /// Whether two more terms gain less than BIC asks of them.
    fn is_adequate(&self, parabola: &Curve) -> bool {
        let quartic =
            if self.rows.len() > QUARTIC { self.fit(QUARTIC, Vector::zeros()) } else { None };
        let Some(quartic) = quartic else { return true };
        let gains = self.squares(parabola) - self.squares(&quartic);
        let mut excess = 0.0;
        for (gain, variance) in gains.iter().zip(&(quartic.scatter / self.length)) {
            if *variance > 0.0 {
                excess += gain / variance - 2.0 * (self.rows.len() as f64).ln();
            }
        }
        excess <= 0.0
    }

    /// Least squares with this many terms. `stiffness` holds the last of them toward 0, as a ridge.
    fn fit(&self, count: usize, stiffness: Vector) -> Option<Curve> {
        let mut normal = Matrix5::zeros();
        let mut sums = Matrix5x3::zeros();
        let used = Vector5::from_fn(|term, _| f64::from(term < count));
        for (powers, position) in &self.rows {
            let powers = powers.component_mul(&used);
            normal += powers * powers.transpose();
            sums += powers * position.transpose();
        }
        let unused = Matrix5::from_diagonal(&used.map(|used| 1.0 - used));
        let mut curve = Curve {
            times: self.times,
            origin: self.origin,
            terms: sums,
            covariances: [normal; 3],
            scatter: Vector::zeros(),
        };
        for axis in 0..3 {
            if self.expected_variances[axis] == 0.0 {
                continue;
            }
            let mut normal = normal + unused;
            normal[(count - 1, count - 1)] += stiffness[axis];
            let inverse = normal.cholesky()?.inverse() - unused;
            curve.terms.set_column(axis, &(inverse * sums.column(axis)));
            curve.covariances[axis] = inverse;
        }
        let variances =
            self.variances(&curve, count).component_mul(&self.inflations(&curve, count));
        for axis in 0..3 {
            curve.covariances[axis] *= variances[axis];
        }
        curve.scatter = variances * self.length;
        Some(curve)
    }

    fn residuals(&self, curve: &Curve) -> Vec<Vector> {
        self.rows.iter().map(|(powers, position)| position - curve.terms.tr_mul(powers)).collect()
    }

    fn squares(&self, curve: &Curve) -> Vector {
        self.residuals(curve).iter().map(|residual| residual.component_mul(residual)).sum()
    }

    /// Of one block, by its scatter about a curve of this many terms.
    fn variances(&self, curve: &Curve, count: usize) -> Vector {
        let freedom = self.rows.len().saturating_sub(count) as f64;
        let pooled = (self.squares(curve) + self.expected_variances * POOLED_FREEDOM)
            / (freedom + POOLED_FREEDOM);
        pooled.sup(&(self.expected_variances * LEAST_VARIANCE))
    }

    /// How many blocks count as one. Residuals that follow their neighbours with a significant
    /// correlation ρ make that `(1 + ρ) / (1 − ρ)` in the middle of a window, and about twice that at its end.
    fn inflations(&self, curve: &Curve, count: usize) -> Vector {
        let residuals = self.residuals(curve);
        let products: Vector =
            residuals.windows(2).map(|pair| pair[0].component_mul(&pair[1])).sum();
        let length = residuals.len() as f64;
        products.zip_map(&self.squares(curve), |products, squares| {
            // A fit takes some of the correlation out of its residuals.
            let correlation = products / squares + count as f64 / length;
            if correlation > 2.0 / length.sqrt() {
                2.0 * ((1.0 + correlation) / (1.0 - correlation).max(0.0)).min(length)
            } else {
                1.0
            }
        })
    }
}
