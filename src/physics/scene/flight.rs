//! A ball's path from one collision to the next.

use super::clock::Time;
use crate::physics::vector::Vector;

/// `p + v t + a t²/2`. It is rewritten only when the ball collides, so rounding does not add up.
#[derive(Clone, Copy)]
pub struct Flight {
    pub start: Time,
    pub position: Vector,
    pub velocity: Vector,
    pub acceleration: Vector,
    pub radius: f64,
    /// Counts its changes, so that a forecast from before one can be told.
    pub version: u32,
    pub is_movable: bool,
}

impl Flight {
    pub fn is_piston(&self) -> bool {
        !self.is_movable && self.velocity != Vector::zeros()
    }

    /// The same path, as from another time.
    #[inline(always)]
    pub fn at(&self, time: Time) -> Self {
        let elapsed = time.since(self.start);
        let gain = self.acceleration * elapsed;
        Self {
            start: time,
            position: self.position + (self.velocity + gain * 0.5) * elapsed,
            velocity: self.velocity + gain,
            ..*self
        }
    }
}
