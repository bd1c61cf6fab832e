//! The least-squares parabola through samples, built up one sample at a time.
//!
//! The method is Givens rotations without square roots (Gentleman, 1973). It yields polynomials
//! that are orthogonal over the samples, so the variances of the terms add.

use collide::nalgebra::Vector3;

use super::sample::{Coordinates, Noise, Sample};

/// Outliers are taken out of a fit in at most this many rounds.
const MAX_ROUNDS: usize = 8;
const TERMS: usize = 3;

#[derive(Clone, Debug)]
pub struct Parabola {
    origin: f64,
    /// Each polynomial's sum of squares over the samples.
    norms: Vector3<f64>,
    /// With τ the time from `origin`, the polynomials are 1, `τ − a` and `τ² − b − c·(τ − a)`.
    shifts: [f64; TERMS],
    terms: [Coordinates; TERMS],
}

impl Parabola {
    pub fn new(origin: f64) -> Self {
        Self {
            origin,
            norms: Vector3::zeros(),
            shifts: [0.0; TERMS],
            terms: [Coordinates::zeros(); TERMS],
        }
    }

    pub fn through(samples: &[Sample], noise: &Noise) -> Self {
        let mut fit = Self::new(samples.first().map_or(0.0, |sample| sample.time));
        for sample in samples {
            fit.add(sample, noise, f64::INFINITY);
        }
        fit
    }

    /// The parabola through the samples without their outliers, and the samples that it is fitted to.
    pub fn without_outliers(samples: &[Sample], noise: &Noise) -> (Self, Vec<Sample>) {
        let mut kept = samples.to_vec();
        let mut round = 0;
        loop {
            let fit = Self::through(&kept, noise);
            // A sample pulls the fit toward itself by its leverage.
            let squared_residual = |sample: &Sample| {
                let residual = sample.position - fit.position(sample.time);
                noise.chi_squared(&residual) / (1.0 - fit.position_variance(sample.time)).max(1e-6)
            };
            let worst = kept.iter().map(squared_residual).fold(0.0, f64::max);
            if worst <= noise.outlier_limit || round == MAX_ROUNDS || kept.len() <= TERMS + 1 {
                return (fit, kept);
            }
            // A wild one pulls the fit away from good ones, so the worst go first.
            kept.retain(|sample| squared_residual(sample) <= noise.outlier_limit.max(0.7 * worst));
            round += 1;
        }
    }

    /// Takes the sample in, unless it would raise the fit's χ² by more than `limit`. Returns by how much.
    #[inline(always)]
    pub fn add(&mut self, sample: &Sample, noise: &Noise, limit: f64) -> Option<f64> {
        let row = self.polynomials(sample.time);
        let mut weight = 1.0;
        let mut norms = self.norms;
        let mut gains = Vector3::zeros();
        let mut residuals = [sample.position; TERMS + 1];
        for term in 0..TERMS {
            norms[term] += weight * row[term] * row[term];
            if norms[term] > 0.0 {
                let share = weight / norms[term];
                gains[term] = share * row[term];
                weight = share * self.norms[term];
            }
            residuals[term + 1] = residuals[term] - self.terms[term] * row[term];
        }
        let rise = weight * noise.chi_squared(&residuals[TERMS]);
        if rise > limit {
            return None;
        }
        let [a, b, c] = &mut self.shifts;
        *b += gains[0] * (row[2] + *c * row[1]);
        *a += gains[0] * row[1];
        *c += gains[1] * row[2];
        for term in 0..TERMS {
            self.terms[term] += residuals[term + 1] * gains[term];
        }
        self.norms = norms;
        Some(rise)
    }

    pub fn position(&self, time: f64) -> Coordinates {
        self.sum(self.polynomials(time))
    }

    /// For samples of variance 1.
    pub fn position_variance(&self, time: f64) -> f64 {
        self.variance(self.polynomials(time))
    }

    pub fn velocity(&self, time: f64) -> Coordinates {
        self.sum(self.slopes(time))
    }

    pub fn acceleration(&self) -> Coordinates {
        self.terms[2] * 2.0
    }

    /// For samples of variance 1.
    pub fn velocity_variance(&self, time: f64) -> f64 {
        self.variance(self.slopes(time))
    }

    /// For samples of variance 1.
    pub fn acceleration_variance(&self) -> f64 {
        self.variance(Vector3::z() * 2.0)
    }

    #[inline(always)]
    fn polynomials(&self, time: f64) -> Vector3<f64> {
        let time = time - self.origin;
        let [a, b, c] = self.shifts;
        Vector3::new(1.0, time - a, time * time - b - c * (time - a))
    }

    fn slopes(&self, time: f64) -> Vector3<f64> {
        Vector3::new(0.0, 1.0, 2.0 * (time - self.origin) - self.shifts[2])
    }

    fn sum(&self, factors: Vector3<f64>) -> Coordinates {
        (0..TERMS).map(|term| self.terms[term] * factors[term]).sum()
    }

    fn variance(&self, factors: Vector3<f64>) -> f64 {
        factors.component_div(&self.norms).dot(&factors)
    }
}
