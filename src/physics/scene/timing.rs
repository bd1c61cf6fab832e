//! How long it takes until two things touch. Infinity means never.
//!
//! Things that overlap by rounding, and part too slowly to get clear, touch again at that overlap.

use crate::physics::{roots, vector::Vector};

/// What counts as none.
#[derive(Clone, Copy)]
pub struct Noise {
    pub depth: f64,
    pub speed: f64,
    pub acceleration: f64,
}

/// For a gap along one direction: `gap + rate·t + acceleration·t²/2`.
#[inline(always)]
pub fn to_plane(gap: f64, rate: f64, acceleration: f64, noise: &Noise) -> f64 {
    let beyond = |value: f64, noise: f64| if value.abs() > noise { value } else { 0.0 };
    let (rate, acceleration) =
        (beyond(rate, noise.speed), beyond(acceleration, noise.acceleration));
    if acceleration == 0.0 {
        return if rate < 0.0 { (gap / -rate).max(0.0) } else { f64::INFINITY };
    }
    let discriminant = rate * rate - 2.0 * acceleration * gap;
    match (rate < 0.0, acceleration < 0.0) {
        (true, _) if gap <= 0.0 => 0.0,
        (true, _) if discriminant > 0.0 => 2.0 * gap / (discriminant.sqrt() - rate),
        (false, true) if discriminant > 0.0 => (rate + discriminant.sqrt()) / -acceleration,
        (false, true) => 2.0 * rate / -acceleration,
        _ => f64::INFINITY,
    }
}

/// B's motion relative to A's.
pub struct Relative {
    pub offset: Vector,
    pub velocity: Vector,
    pub acceleration: Vector,
    /// The sum of the radii.
    pub reach: f64,
}

impl Relative {
    /// The first root of `|offset + velocity·t + acceleration·t²/2| = reach` on the way in.
    #[inline(always)]
    pub fn to_touch(&self, noise: &Noise) -> f64 {
        let Self { offset, velocity, acceleration, reach } = self;
        if acceleration.norm_squared() > noise.acceleration.powi(2) {
            return self.along_parabola(noise);
        }
        let (closing, distance_squared) = (offset.dot(velocity), offset.norm_squared());
        // The cross product keeps the digits that b² − ac loses for distant balls.
        let speed_squared = velocity.norm_squared();
        let discriminant = reach * reach * speed_squared - offset.cross(velocity).norm_squared();
        let meets = (closing < 0.0)
            & (discriminant > 2.0 * reach * noise.depth * speed_squared)
            & (closing * closing > noise.speed.powi(2) * distance_squared);
        if meets {
            ((distance_squared - reach * reach) / (discriminant.sqrt() - closing)).max(0.0)
        } else {
            f64::INFINITY
        }
    }

    /// The squared distance is a quartic. Between its turning points it has at most one root.
    #[inline(never)]
    fn along_parabola(&self, noise: &Noise) -> f64 {
        let Self { offset, mut velocity, acceleration, reach } = *self;
        let (distance, closing) = (offset.norm(), offset.dot(&velocity));
        if closing.abs() <= noise.speed * distance && distance > 0.0 {
            velocity -= offset * (closing / offset.norm_squared());
        }
        // After this time the acceleration has carried them apart for good. It is the unit below.
        let (speed, pull) = (velocity.norm(), acceleration.norm());
        let horizon = (speed + (speed * speed + 2.0 * pull * (distance + reach)).sqrt()) / pull;
        let (linear, square) = (velocity * horizon, acceleration * (0.5 * horizon * horizon));

        let at_start = offset.norm_squared() - reach * reach;
        let excess = |time: f64| match (linear + square * time) * time {
            // A short way is lost in the rounding of the sum.
            way if way.norm_squared() < reach * reach => at_start + way.dot(&(2.0 * offset + way)),
            way => (offset + way).norm_squared() - reach * reach,
        };
        let half_slope = [
            offset.dot(&linear),
            linear.norm_squared() + 2.0 * offset.dot(&square),
            3.0 * linear.dot(&square),
            2.0 * square.norm_squared(),
        ];
        let (mut start, floor) = (0.0, at_start.min(0.0) - 2.0 * reach * noise.depth);
        for end in roots::of_cubic_in_unit_interval(half_slope) {
            if excess(end) < floor {
                let level = if excess(start) > 0.0 { 0.0 } else { at_start.min(excess(start)) };
                return horizon * roots::between(start, end, |time| excess(time) - level);
            }
            start = end;
        }
        f64::INFINITY
    }
}
