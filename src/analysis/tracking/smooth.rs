//! Whether a corner is only the turn of a smooth motion, such as a pendulum's, that parabolas cannot follow.

use collide::nalgebra::{SMatrix, SVector};

use super::{
    corner::Corner,
    sample::{Coordinates, Noise, Sample},
};

/// A polynomial with this many terms follows a whole swing, but not a corner or a short contact.
const TERMS: usize = 7;

/// How many times the χ² of the two fits the polynomial may have. Sides that are shorter than their
/// contact fit well by being short. Otherwise it has to be the better by more than chance.
const LONG_TURN: f64 = 10.0;
const SHORT_TURN: f64 = 0.9;

/// Whether one polynomial through both sides and the contact fits as well as the two fits do.
pub fn is_smooth(samples: &[Sample], corner: &Corner, noise: &Noise) -> bool {
    let all = &samples[corner.sides[0].start..corner.sides[1].end];
    let start = all[0].time;
    let span = all[all.len() - 1].time - all[0].time;
    let powers = |sample: &Sample| {
        let time = 2.0 * (sample.time - start) / span - 1.0;
        SVector::<f64, TERMS>::from_fn(|power, _| time.powi(power as i32))
    };
    let mut normal = SMatrix::<f64, TERMS, TERMS>::zeros();
    let mut sums = SMatrix::<f64, TERMS, 6>::zeros();
    for sample in all {
        let powers = powers(sample);
        normal += powers * powers.transpose();
        sums += powers * (sample.position - all[0].position).transpose();
    }
    let Some(terms) = normal.cholesky().map(|normal| normal.solve(&sums)) else { return false };
    let squared_residual = |sample: &Sample| {
        noise.chi_squared(&(sample.position - all[0].position - terms.tr_mul(&powers(sample))))
    };
    let smooth = all.iter().map(squared_residual).sum::<f64>() / (all.len() - TERMS) as f64;
    let squares: Coordinates = corner.fits.iter().map(|fit| fit.squares()).sum();
    let freedom: f64 = corner.fits.iter().map(|fit| fit.degrees_of_freedom()).sum();
    let is_long = corner.sides[1].start - corner.sides[0].end
        > corner.sides[0].len().max(corner.sides[1].len());
    smooth / if is_long { LONG_TURN } else { SHORT_TURN } < squares.dot(&noise.weights) / freedom
}
