//! Least-squares lines and parabolas through samples, built up one sample at a time.
//!
//! The method is Givens rotations without square roots (Gentleman, 1973). It yields polynomials
//! that are orthogonal over the samples, so the line is the parabola without its last term, and
//! the variances of the terms add.

use collide::nalgebra::Vector3;

use super::sample::{Coordinates, Noise, Sample};

/// Outliers are taken out of a fit in at most this many rounds.
const MAX_ROUNDS: usize = 8;

/// The number of terms is the discriminant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    Line = 2,
    Parabola,
}

#[derive(Clone, Debug)]
pub struct CurveFit {
    pub curve: Curve,
    pub count: usize,
    origin: f64,
    /// Each polynomial's sum of squares over the samples.
    norms: Vector3<f64>,
    /// With τ the time from `origin`, the polynomials are 1, `τ − a` and `τ² − b − c·(τ − a)`.
    shifts: [f64; 3],
    terms: [Coordinates; 3],
    /// The parabola's sum of squared residuals.
    squares: Coordinates,
}

impl CurveFit {
    pub fn new(origin: f64) -> Self {
        let zeros = Coordinates::zeros();
        Self {
            curve: Curve::Parabola,
            count: 0,
            origin,
            norms: Vector3::zeros(),
            shifts: [0.0; 3],
            terms: [zeros; 3],
            squares: zeros,
        }
    }

    /// The parabola through all of the samples.
    pub fn through(samples: &[Sample], origin: f64, noise: &Noise) -> Self {
        let mut fit = Self::new(origin);
        samples.iter().for_each(|sample| _ = fit.add(sample, noise, f64::INFINITY));
        fit
    }

    /// The parabola through the samples without their outliers, and the samples that it is fitted to.
    pub fn without_outliers(samples: &[Sample], noise: &Noise) -> (Self, Vec<Sample>) {
        let mut kept = samples.to_vec();
        let mut round = 0;
        loop {
            let fit = Self::through(&kept, kept.first().map_or(0.0, |sample| sample.time), noise);
            // A sample pulls the fit toward itself by its leverage.
            let squared_residual = |sample: &Sample| {
                noise.chi_squared(&fit.residual(sample))
                    / (1.0 - fit.covariance(sample.time)[0]).max(1e-6)
            };
            let worst = kept.iter().map(squared_residual).fold(0.0, f64::max);
            if worst <= noise.outlier_limit
                || round == MAX_ROUNDS
                || kept.len() <= Curve::Parabola as usize + 1
            {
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
        let mut residuals = [sample.position; 4];
        for term in 0..3 {
            norms[term] += weight * row[term] * row[term];
            if norms[term] > 0.0 {
                let share = weight / norms[term];
                gains[term] = share * row[term];
                weight = share * self.norms[term];
            }
            residuals[term + 1] = residuals[term] - self.terms[term] * row[term];
        }
        let rise = weight * noise.chi_squared(&residuals[3]);
        if rise > limit {
            return None;
        }
        let [a, b, c] = &mut self.shifts;
        *b += gains[0] * (row[2] + *c * row[1]);
        *a += gains[0] * row[1];
        *c += gains[1] * row[2];
        for term in 0..3 {
            self.terms[term] += residuals[term + 1] * gains[term];
        }
        self.squares += residuals[3].component_mul(&residuals[3]) * weight;
        self.norms = norms;
        self.count += 1;
        Some(rise)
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
        (0..self.curve as usize).map(|term| self.terms[term] * factors[term]).sum()
    }

    /// The same fit without its curvature.
    pub fn line(&self) -> Self {
        Self { curve: Curve::Line, ..self.clone() }
    }

    pub fn parabola(&self) -> Self {
        Self { curve: Curve::Parabola, ..self.clone() }
    }

    pub fn position(&self, time: f64) -> Coordinates {
        self.sum(self.polynomials(time))
    }

    pub fn velocity(&self, time: f64) -> Coordinates {
        self.sum(self.slopes(time))
    }

    pub fn acceleration(&self) -> Coordinates {
        self.sum(Vector3::z() * 2.0)
    }

    pub fn residual(&self, sample: &Sample) -> Coordinates {
        sample.position - self.position(sample.time)
    }

    /// For samples of variance 1: that of the position, its covariance with the velocity, and the
    /// variance of the velocity.
    pub fn covariance(&self, time: f64) -> [f64; 3] {
        let position = self.polynomials(time);
        let velocity = self.slopes(time);
        [(position, position), (position, velocity), (velocity, velocity)].map(|(x, y)| {
            (0..self.curve as usize).map(|term| x[term] * y[term] / self.norms[term]).sum()
        })
    }

    /// For samples of variance 1.
    pub fn velocity_variance(&self, time: f64) -> f64 {
        self.covariance(time)[2]
    }

    /// The parabola's, for samples of variance 1.
    pub fn acceleration_variance(&self) -> f64 {
        4.0 / self.norms[2]
    }

    /// The sum of the squared residuals.
    pub fn squares(&self) -> Coordinates {
        let left_out = if self.curve == Curve::Line { self.norms[2] } else { 0.0 };
        self.squares + self.terms[2].map(|term| left_out * term * term)
    }

    pub fn degrees_of_freedom(&self) -> f64 {
        self.count.saturating_sub(self.curve as usize) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For x = 1, 3, 2, 5, 4 at t = 0 to 4, the normal equations give these by hand.
    #[test]
    fn it_agrees_with_the_normal_equations() {
        let sample =
            |(time, x): (u8, f64)| Sample { time: f64::from(time), position: Coordinates::x() * x };
        let samples: Vec<_> = (0..).zip([1.0, 3.0, 2.0, 5.0, 4.0]).map(sample).collect();
        let (parabola, _) = CurveFit::without_outliers(&samples, &Noise::new(Coordinates::x()));
        let line = parabola.line();
        #[rustfmt::skip]
        let cases = [
            (line.position(0.0).x, 1.4), (line.velocity(9.0).x, 0.8), (line.squares().x, 3.6), (line.covariance(2.0)[2], 0.1),
            (line.covariance(0.0)[0], 0.6), (line.covariance(0.0)[1], -0.2), (parabola.acceleration().x, -2.0 / 7.0),
            (parabola.velocity(0.0).x, 0.8 + 4.0 / 7.0), (parabola.squares().x, 3.6 - 2.0 / 7.0), (parabola.acceleration_variance(), 4.0 / 14.0),
        ];
        for (found, expected) in cases {
            assert!((found - expected).abs() < 1e-12, "{found} against {expected}");
        }
    }
}
