//! The kinds of solver that collision code has.

use collide::Vector;

#[derive(Clone, Copy)]
pub(super) enum Solver {
    Converged,
    /// One impulse, against the slip from before or after the normal impulse.
    OnePass {
        size: fn(&FrictionState) -> f64,
        slip_is_stale: bool,
    },
    /// Sequential impulses on the normal and on two tangents, of which `axis` is the first.
    Square {
        axis: Vector,
        passes: usize,
    },
}

/// The inputs of a rule for the size of the friction impulse.
pub(super) struct FrictionState {
    pub slip_speed: f64,
    /// `k` along the slip and along the normal, and without the rotation terms.
    pub k: f64,
    pub normal_k: f64,
    pub linear_k: f64,
    /// `μ·j`
    pub limit: f64,
}

impl FrictionState {
    pub fn coulomb(&self) -> f64 {
        (self.slip_speed / self.k).min(self.limit)
    }
}
