//! The positions at one time, and the noise in them.

use collide::{Vector, nalgebra::Vector6};

use crate::analysis::Side;

/// One number for each coordinate: A's x, y and z, then B's.
pub type Coordinates = Vector6<f64>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub position: Coordinates,
}

/// The scatter of each coordinate, as the tests for a change of motion assume it.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub sigmas: Coordinates,
    /// How many coordinates change.
    pub count: f64,
    /// `1/σ²`, or 0 for a coordinate that never changes.
    pub weights: Coordinates,
    /// A sample whose χ² is above this does not belong to a fit. By chance, 1 in 50,000 is.
    pub outlier_limit: f64,
}

impl Noise {
    pub fn new(sigmas: Coordinates) -> Self {
        let count = sigmas.iter().filter(|sigma| **sigma > 0.0).count() as f64;
        let weights = sigmas.map(|sigma| if sigma > 0.0 { sigma.powi(-2) } else { 0.0 });
        Self { sigmas, count, weights, outlier_limit: count + 6.0 * count.sqrt() + 12.0 }
    }

    pub fn chi_squared(&self, residual: &Coordinates) -> f64 {
        residual.component_mul(&self.weights).dot(residual)
    }
}

pub fn of_body(coordinates: &Coordinates, side: Side) -> Vector {
    match side {
        Side::A => coordinates.fixed_rows::<3>(0).into(),
        Side::B => coordinates.fixed_rows::<3>(3).into(),
    }
}

/// From the first sample to the last.
pub fn duration(samples: &[Sample]) -> f64 {
    match samples {
        [first, .., last] => last.time - first.time,
        _ => 0.0,
    }
}
