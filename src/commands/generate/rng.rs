//! Random short decimals.

use collide::Vector;

/// SplitMix64. It is written out because a seed must give the same scenarios in every release,
/// which no random-number crate promises for its ranges.
pub struct Rng(u64);

impl Rng {
    /// The stream for one scenario, which depends on nothing but the seed and its index.
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Self(Self(seed).next().wrapping_add(index)).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.next() % count as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Puts the components in a random order, each with a random sign.
    pub fn scramble(&mut self, components: &mut [f64]) {
        for axis in 0..components.len() {
            components.swap(axis, axis + self.below(components.len() - axis));
            components[axis] *= self.pick(&[1.0, -1.0]);
        }
    }

    /// From `low` to `high` in steps of `step`.
    pub fn between(&mut self, low: f64, high: f64, step: f64) -> f64 {
        short(low + step * self.below(((high - low) / step).round() as usize + 1) as f64)
    }

    pub fn vector(&mut self, dimension: usize, reach: f64) -> Vector {
        Vector::from_fn(
            |axis, _| if axis < dimension { self.between(-reach, reach, 0.1) } else { 0.0 },
        )
    }

    pub fn until<T>(&mut self, draw: impl Fn(&mut Self) -> T, accept: impl Fn(&T) -> bool) -> T {
        loop {
            let value = draw(self);
            if accept(&value) {
                return value;
            }
        }
    }
}

/// Drops the binary noise from a sum or product of short decimals.
pub fn short(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}
