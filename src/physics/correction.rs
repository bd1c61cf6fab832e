use super::{
    body::Mass,
    error::Error,
    vector::{Normal, Vector},
};

/// Who moves when an overlap is removed. An immovable body never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Half each.
    #[default]
    Equal,
    /// In proportion to inverse mass, which leaves the common centre of mass where it is.
    Mass,
}

impl Split {
    /// A's and B's shares of the correction. They add up to 1 unless both are immovable.
    #[inline]
    pub fn shares(self, a: Mass, b: Mass) -> [f64; 2] {
        match (a.is_infinite(), b.is_infinite(), self) {
            (true, true, _) => [0.0, 0.0],
            (true, false, _) => [0.0, 1.0],
            (false, true, _) => [1.0, 0.0],
            (false, false, Self::Equal) => [0.5, 0.5],
            (false, false, Self::Mass) => {
                [1.0 / (1.0 + a.get() / b.get()), 1.0 / (1.0 + b.get() / a.get())]
            }
        }
    }
}

/// An overlap of two bodies, and how much of it to remove.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    depth: f64,
    slop: f64,
    factor: f64,
}

impl Overlap {
    /// Of `depth` (m), the first `slop` (m) is left alone, and `factor` of the rest is removed.
    ///
    /// # Errors
    ///
    /// [`Error::Overlap`] if a length is negative or not finite, or `factor` is outside `0..=1`.
    #[inline]
    pub fn new(depth: f64, slop: f64, factor: f64) -> Result<Self, Error> {
        let is_length = |value: f64| (0.0..=f64::MAX).contains(&value);
        let valid = is_length(depth) && is_length(slop) && (0.0..=1.0).contains(&factor);
        valid.then_some(Self { depth, slop, factor }).ok_or(Error::Overlap)
    }

    /// How deep the bodies overlap, in m.
    pub fn depth(&self) -> f64 {
        self.depth
    }

    /// The depth that is left alone, in m.
    pub fn slop(&self) -> f64 {
        self.slop
    }

    /// The share of the remaining depth that is removed.
    pub fn factor(&self) -> f64 {
        self.factor
    }

    /// The depth to remove, in m: `factor · max(depth − slop, 0)`.
    pub fn correction(&self) -> f64 {
        self.factor * (self.depth - self.slop).max(0.0)
    }

    /// Linear projection: how far A and B move, given their [shares](Split::shares).
    #[inline]
    pub fn projection(&self, normal: &Normal, [share_a, share_b]: [f64; 2]) -> [Vector; 2] {
        let correction = normal.get() * self.correction();
        [correction * -share_a, correction * share_b]
    }

    /// Baumgarte's method: the parting speed that makes the correction in one step of `dt` seconds.
    pub fn bias_speed(&self, dt: f64) -> f64 {
        self.correction() / dt
    }
}
