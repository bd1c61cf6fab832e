//! How small a gap or a speed has to be to count as none. Each is a share of the scene's own size
//! or speed, so the units do not matter.

use super::outcome::SceneError;

/// Of the largest length: a gap that is a touch.
const TOUCHING: f64 = 1e-12;
/// Of the summed radii: an overlap that is taken for a touch.
const SLIGHT: f64 = 1e-3;
/// Of the largest length: a few roundings of a position.
const GRAZING: f64 = 4e-15;
/// Of a speed or of gravity: a few roundings.
const STILL: f64 = 1e-14;
/// Of the top speed: an approach that is too slow to bounce.
const SLOW: f64 = 1e-9;

/// Of the largest length: far more than the last bounces of a collapse or of a fall can cover.
const REAL_GAP: f64 = 1e-7;

/// Fourth powers of these stay within a double.
const RANGE: std::ops::RangeInclusive<f64> = 1e-60..=1e60;

#[derive(Clone, Copy, Default)]
pub struct Scales {
    /// The largest coordinate or radius so far.
    pub length: f64,
    /// The top speed so far.
    pub top_speed: f64,
    /// The same, but lowered once everything has become far slower.
    pub recent_speed: f64,
    pub gravity: f64,
}

impl Scales {
    pub fn include_length(&mut self, length: f64) {
        self.length = self.length.max(length);
    }

    pub fn include_speed(&mut self, speed: f64) {
        self.recent_speed = self.recent_speed.max(speed);
        self.top_speed = self.top_speed.max(speed);
    }

    pub fn check(&self) -> Result<(), SceneError> {
        let fits = |size: f64| size == 0.0 || RANGE.contains(&size);
        let all_fit = fits(self.length) && fits(self.top_speed) && fits(self.gravity);
        if all_fit { Ok(()) } else { Err(SceneError::Range) }
    }

    pub fn real_gap(&self) -> f64 {
        REAL_GAP * self.length
    }

    pub fn touching_gap(&self) -> f64 {
        TOUCHING * self.length
    }

    /// At the start, things with these radii in all that overlap by no more than this only touch.
    pub fn slight_overlap(&self, radii: f64) -> f64 {
        SLIGHT * radii + self.touching_gap()
    }

    /// A path that would cut into a ball by no more than this passes it.
    pub fn grazing_depth(&self) -> f64 {
        GRAZING * self.length
    }

    /// An approach no faster than this is none.
    pub fn still_speed(&self) -> f64 {
        STILL * self.recent_speed
    }

    /// Whether a speed is within the rounding of the top speed.
    pub fn is_rounding(&self, speed: f64) -> bool {
        speed <= STILL * self.top_speed
    }

    pub fn still_acceleration(&self) -> f64 {
        STILL * self.gravity
    }

    /// A slower approach does not bounce. Under gravity its bounce would not clear the touching gap.
    pub fn bounce_speed(&self) -> f64 {
        (SLOW * self.top_speed).max((2.0 * self.gravity * self.touching_gap()).sqrt())
    }

    /// A slip no faster than this is rolling.
    pub fn rolling_slip(&self) -> f64 {
        SLOW * self.top_speed
    }

    /// How long an approach that counts as none takes to use up the touching gap, once there is this speed.
    pub fn drift_time(&self, speed: f64) -> f64 {
        self.touching_gap() / (STILL * self.recent_speed.max(speed))
    }

    /// Events this near in time may be at one instant. Their gaps decide.
    pub fn instant_window(&self) -> f64 {
        if self.top_speed > 0.0 { 1e3 * self.touching_gap() / self.top_speed } else { 0.0 }
    }
}
