//! How a result is to be judged.

use collide::Vector;

use super::mistake::Mistakes;

const DEFAULT_FRACTION: f64 = 1e-4;
pub const DEFAULT_TOLERANCE: Tolerance = Tolerance::Fraction(DEFAULT_FRACTION);

#[derive(Clone, Copy)]
pub struct Rules {
    pub tolerance: Tolerance,
    pub allowed: Mistakes,
    pub step: Option<f64>,
    pub gravity: Option<Gravity>,
    /// How far the engine's shapes may reach beyond the given ones, or its contacts lie apart.
    pub skin: f64,
}

impl Rules {
    /// Whether the gravity of the engine's step is known.
    pub fn has_gravity(&self) -> bool {
        self.step.is_some() && self.gravity.is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    Fraction(f64),
    /// The default fraction, and what rounding to the printed digits may add.
    Printed,
}

#[derive(Clone, Copy)]
pub struct Gravity {
    pub vector: Vector,
    /// How many components it was given with.
    pub dimension: usize,
}

impl Tolerance {
    pub fn fraction(self) -> f64 {
        if let Self::Fraction(fraction) = self { fraction } else { DEFAULT_FRACTION }
    }
}
