//! The positions at one time, and the noise in them.

use collide::{Vector, nalgebra::Vector6};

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

    /// The product of two displacements, in units of the noise.
    pub fn dot(&self, first: &Coordinates, second: &Coordinates) -> f64 {
        first.component_mul(&self.weights).dot(second)
    }

    pub fn chi_squared(&self, residual: &Coordinates) -> f64 {
        self.dot(residual, residual)
    }
}

/// The three coordinates of the body of this index.
pub fn of_body(coordinates: &Coordinates, body: usize) -> Vector {
    coordinates.fixed_rows::<3>(3 * body).into()
}
