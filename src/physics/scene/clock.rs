//! Times with twice the digits of a double, so that a short step late in a run keeps all of its own.

/// The sum of two doubles, of which `low` is what `high` has rounded away.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Time {
    high: f64,
    low: f64,
}

impl Time {
    pub const START: Self = Self::at(0.0);
    pub const NEVER: Self = Self::at(f64::INFINITY);

    pub const fn at(seconds: f64) -> Self {
        Self { high: seconds + 0.0, low: 0.0 }
    }

    pub fn seconds(self) -> f64 {
        self.high
    }

    /// Adds a step that is not negative, by Knuth's exact sum.
    pub fn plus(self, step: f64) -> Self {
        let sum = self.high + step;
        let taken = sum - self.high;
        let rest = (self.high - (sum - taken)) + (step - taken) + self.low;
        let high = sum + rest;
        if high.is_finite() { Self { high, low: rest - (high - sum) } } else { Self::NEVER }
    }

    pub fn since(self, earlier: Self) -> f64 {
        (self.high - earlier.high) + (self.low - earlier.low)
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// An integer that sorts as the time does, with its lowest 32 bits free.
    pub fn sort_key(self) -> u128 {
        // The sign bit is flipped to sort negative values first, and then their other bits too.
        let low = self.low.to_bits().cast_signed();
        let low = (low ^ ((low >> 63) | i64::MIN)).cast_unsigned();
        u128::from(self.high.to_bits()) << 64 | u128::from(low >> 32 << 32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_below_the_rounding_of_a_double_are_kept_and_sorted() {
        let times = [-3e-17, -1e-20, 0.0, 1e-20, 3e-17].map(|low| Time { high: 1.0, low });
        assert!(times.is_sorted_by(|a, b| a < b && a.sort_key() < b.sort_key()));
        assert_eq!(Time::at(1.0).plus(1e-20).since(Time::at(1.0)), 1e-20);
        assert_eq!(Time::at(1.0).plus(f64::INFINITY), Time::NEVER);
    }
}
