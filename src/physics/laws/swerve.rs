//! Routh's process while the slip changes direction, which happens only in 3D.
//!
//! Against `dτ = dpn / r`, with the slip written as `r s` for a unit vector `s`, the equations are
//! polynomial and stay regular as the slip dies away:
//!
//! ```text
//! v = b − μ T s      s′ = (s × v) s⊥      r′ = (s · v) r      pn′ = r      pt′ = −μ r s
//! ```
//!
//! So their Taylor coefficients follow from a recurrence. One step is exact to rounding, and its
//! polynomials locate the end of compression and of the impact without further integration.

use super::{
    routh::{Phase, Process},
    tangent::{Tangent, size},
};
use crate::physics::roots::{self, polynomial};

/// Near `−ln(ε)/2`, where a Taylor method does the least work.
const TERMS: usize = 20;

type Series = [f64; TERMS];

/// The impact from now on, as power series in `τ`. The impulses and the work start from 0.
#[derive(Default)]
struct Expansion {
    heading: [Series; 2],
    /// `r` as a share of its present value.
    slip: Series,
    normal_impulse: Series,
    tangential_impulse: [Series; 2],
    normal_speed: Series,
    /// The derivative of `normal_speed`.
    acceleration: Series,
    work: Series,
}

/// Coefficient `k` of the product of two series.
fn product(first: &Series, second: &Series, k: usize) -> f64 {
    first[..=k].iter().zip(second[..=k].iter().rev()).map(|(a, b)| a * b).sum()
}

impl Process<'_> {
    /// Takes one step, or as much of it as the impact lasts.
    pub(super) fn swerve(&mut self, along: &Tangent) -> Phase {
        let series = self.expand(along);
        let reach = series.reach();
        let speed = |tau: f64| polynomial(&series.normal_speed, tau);
        let acceleration = |tau: f64| polynomial(&series.acceleration, tau);

        // Cut the step where the normal speed peaks, then where it is zero: each piece is
        // all compression or all rebound.
        let cut = |start: f64, end: f64, f: &dyn Fn(f64) -> f64| {
            if (f(start) < 0.0) == (f(end) < 0.0) { start } else { roots::between(start, end, f) }
        };
        let peak = cut(0.0, reach, &acceleration);
        let cuts = [0.0, cut(0.0, peak, &speed), peak, cut(peak, reach, &speed), reach];

        let measure = if self.measures_work { &series.work } else { &series.normal_impulse };
        let (mut stop, mut phase) = (reach, Phase::Continues);
        for piece in cuts.windows(2).filter(|piece| piece[0] < piece[1]) {
            let (start, end) = (piece[0], piece[1]);
            let before = polynomial(measure, start);
            let amount = |tau: f64| (polynomial(measure, tau) - before).abs();
            let compressing = speed(f64::midpoint(start, end)) < 0.0;
            let owed = self.owed();
            if !compressing && amount(end) >= owed {
                (stop, phase) =
                    (roots::between(start, end, |tau| amount(tau) - owed), Phase::Ended);
                break;
            }
            self.account(compressing, amount(end));
        }

        let pair = |[x, y]: &[Series; 2]| Tangent::new(polynomial(x, stop), polynomial(y, stop));
        self.normal_impulse += polynomial(&series.normal_impulse, stop);
        self.tangential_impulse += pair(&series.tangential_impulse);
        self.normal_speed = speed(stop);
        self.slip = pair(&series.heading) * (size(&self.slip) * polynomial(&series.slip, stop));
        phase
    }

    fn expand(&self, along: &Tangent) -> Expansion {
        // τ is scaled so that the slip's direction and logarithm change at rates of about 1.
        let pace = self.fastest_slip_rate();
        let coupling = self.local.coupling / pace;
        let drag = self.local.tangential * (self.friction / pace);
        let impulse_rate = size(&self.slip) / pace;

        let mut series = Expansion::default();
        let [x, y] = &mut series.heading;
        let (slip, normal_speed) = (&mut series.slip, &mut series.normal_speed);
        (x[0], y[0], slip[0], normal_speed[0]) = (along.x, along.y, 1.0, self.normal_speed);
        let [mut vx, mut vy, mut turning, mut growth] = [Series::default(); 4];
        for k in 0..TERMS - 1 {
            let constant = if k == 0 { coupling } else { Tangent::zeros() };
            let v = constant - drag * Tangent::new(x[k], y[k]);
            (vx[k], vy[k]) = (v.x, v.y);
            turning[k] = product(x, &vy, k) - product(y, &vx, k);
            growth[k] = product(x, &vx, k) + product(y, &vy, k);

            let normal = impulse_rate * slip[k];
            let tangential = Tangent::new(product(slip, x, k), product(slip, y, k))
                * (-self.friction * impulse_rate);
            series.acceleration[k] = normal + self.local.coupling.dot(&tangential);

            let integral = 1.0 / (k + 1) as f64;
            x[k + 1] = -product(y, &turning, k) * integral;
            y[k + 1] = product(x, &turning, k) * integral;
            slip[k + 1] = product(slip, &growth, k) * integral;
            normal_speed[k + 1] = series.acceleration[k] * integral;
            series.normal_impulse[k + 1] = normal * integral;
            series.tangential_impulse[0][k + 1] = tangential.x * integral;
            series.tangential_impulse[1][k + 1] = tangential.y * integral;
            series.work[k + 1] = impulse_rate * product(slip, normal_speed, k) * integral;
        }
        series
    }
}

impl Expansion {
    /// How far the series hold: up to where their last two terms reach rounding error.
    fn reach(&self) -> f64 {
        let limit = |k: usize| {
            let term = self.heading[0][k].abs() + self.heading[1][k].abs() + self.slip[k].abs();
            (f64::EPSILON / term.max(f64::MIN_POSITIVE)).powf(1.0 / k as f64)
        };
        limit(TERMS - 2).min(limit(TERMS - 1))
    }
}
