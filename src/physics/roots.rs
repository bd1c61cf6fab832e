//! Roots of smooth functions, to full relative precision in a bounded number of steps.

/// Secant steps before the search falls back on bisection, which needs at most 64 more.
const SECANT_STEPS: u32 = 40;

/// The root of `f` between `low` and `high`, both 0 or more, where it changes sign (Dekker's method).
pub fn between(low: f64, high: f64, f: impl Fn(f64) -> f64) -> f64 {
    let (mut best, mut other) = ((low, f(low)), (high, f(high)));
    let mut previous = other;
    for step in 0..SECANT_STEPS + 64 {
        if other.1.abs() < best.1.abs() {
            (previous, best, other) = (best, other, best);
        }
        let (least, width) = (f64::EPSILON * best.0, other.0 - best.0);
        if best.1 == 0.0 || width.abs() <= 2.0 * least {
            break;
        }
        let secant = best.1 * ((previous.0 - best.0) / (best.1 - previous.1));
        let x = if step >= SECANT_STEPS {
            // Halving the bit patterns halves the number of doubles left, at any magnitude.
            f64::from_bits(u64::midpoint(best.0.to_bits(), other.0.to_bits()))
        } else if secant.abs() < least {
            best.0 + least.copysign(width)
        } else if (0.0..=0.5).contains(&(secant / width)) {
            best.0 + secant
        } else {
            best.0 + width / 2.0
        };
        previous = best;
        best = (x, f(x));
        if (best.1 < 0.0) != (previous.1 < 0.0) {
            other = previous;
        }
    }
    best.0
}

/// The value at `x` of the polynomial with these coefficients, lowest power first.
pub fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// Where a cubic changes sign between 0 and 1, in rising order.
pub fn of_cubic_in_unit_interval(cubic: [f64; 4]) -> impl Iterator<Item = f64> {
    // Its turning points, by the quadratic formula that does not cancel. NaN means none.
    let (a, b, c) = (3.0 * cubic[3], cubic[2], cubic[1]);
    let q = -(b + (b * b - a * c).sqrt().copysign(b));
    let [first, second] = [q / a, c / q].map(|x| if x > 0.0 { x.min(1.0) } else { 0.0 });
    let edges = [0.0, first.min(second), first.max(second), 1.0];
    (0..3).filter_map(move |i| {
        let value = |x: f64| polynomial(&cubic, x);
        let (low, high) = (edges[i], edges[i + 1]);
        ((value(low) < 0.0) != (value(high) < 0.0)).then(|| between(low, high, value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_keep_relative_precision_at_any_magnitude() {
        for root in [0.7, 1e-5, 1e-120] {
            let found = between(0.0, 1.0, |x| (x / root).powi(2) - 1.0);
            assert!((found / root - 1.0).abs() < 1e-15, "expected {root}, found {found}");
        }
    }

    #[test]
    fn all_three_roots_of_a_cubic_are_found() {
        // (x − 0.1)(x − 0.5)(x − 0.9)
        let found: Vec<_> = of_cubic_in_unit_interval([-0.045, 0.59, -1.5, 1.0]).collect();
        assert_eq!(found.len(), 3);
        for (found, expected) in found.iter().zip([0.1, 0.5, 0.9]) {
            assert!((found - expected).abs() < 1e-14, "expected {expected}, found {found}");
        }
    }
}
