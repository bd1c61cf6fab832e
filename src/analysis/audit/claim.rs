//! A result that an engine reports beside the state afterwards, and the right one.

use collide::Vector;

/// A number is the `x` of a vector.
#[derive(Clone)]
pub struct Claim {
    pub name: String,
    /// NaN if it is not finite.
    pub reported: Vector,
    pub right: Vector,
    pub is_vector: bool,
    /// Relative to the scenario's size in this quantity, and beyond what rounding explains.
    pub error: f64,
}

impl Claim {
    pub fn of_numbers(name: &str, reported: f64, right: f64, error: f64) -> Self {
        let [reported, right] = [reported, right].map(|number| Vector::new(number, 0.0, 0.0));
        Self { name: name.into(), reported, right, is_vector: false, error }
    }
}
