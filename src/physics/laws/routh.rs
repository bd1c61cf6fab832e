//! Poisson's and Stronge's laws, by Routh's process: follow the impact as the normal impulse
//! grows, with friction opposing the slip of each moment.
//!
//! The impact ends once the rebound has given back its share of what compression took in. Both are
//! summed over all phases, because in 3D a rebound can turn into compression again.

use nalgebra::Matrix2;

use super::{
    local::{Local, Solution},
    tangent::{ROUNDING, Tangent, direction, divide, size},
};
use crate::physics::{contact::Law, error::Error, roots};

/// Swerving slip settles in tens of steps; this only bounds the time.
const MAX_STEPS: usize = 5_000;

/// An impact in progress.
pub struct Process<'a> {
    pub local: &'a Local,
    pub friction: f64,
    /// Whether compression and rebound are measured in work (Stronge) or in impulse (Poisson).
    pub measures_work: bool,
    /// The share of compression that comes back: `e²` of the work, or `e` of the impulse.
    share: f64,
    pub normal_impulse: f64,
    pub tangential_impulse: Tangent,
    pub normal_speed: f64,
    pub slip: Tangent,
    pub compression: f64,
    pub rebound: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Ended,
    Continues,
}

pub fn solve(local: &Local, friction: f64, restitution: f64, law: Law) -> Result<Solution, Error> {
    let measures_work = law == Law::Stronge;
    let mut process = Process {
        local,
        friction,
        measures_work,
        share: if measures_work { restitution * restitution } else { restitution },
        normal_impulse: 0.0,
        tangential_impulse: Tangent::zeros(),
        normal_speed: local.closing,
        slip: local.slip,
        compression: 0.0,
        rebound: 0.0,
    };
    if !(0..MAX_STEPS).any(|_| process.advance() == Phase::Ended) {
        return Err(Error::StepLimit);
    }
    let Process { normal_impulse, tangential_impulse, normal_speed, slip, .. } = process;
    let mut compression = process.compression * local.speed_unit;
    if measures_work {
        compression *= local.speed_unit;
    }
    Ok(Solution {
        compression: Some(compression),
        ..local.solution(normal_impulse, tangential_impulse, normal_speed, slip)
    })
}

impl Process<'_> {
    /// What the rebound has yet to give back.
    pub fn owed(&self) -> f64 {
        (self.share * self.compression - self.rebound).max(0.0)
    }

    /// `b − μ T s`: the change of slip per unit of normal impulse, while sliding along `s`.
    pub fn slip_rate(&self, along: &Tangent) -> Tangent {
        self.local.coupling - self.local.tangential * along * self.friction
    }

    /// A bound on [`Self::slip_rate`] in any direction.
    pub fn fastest_slip_rate(&self) -> f64 {
        self.local.coupling.amax() + self.friction * self.local.tangential.amax()
    }

    fn advance(&mut self) -> Phase {
        let Some(along) = direction(&self.slip).filter(|_| !self.slip_is_negligible()) else {
            return self.go_on_from_rest();
        };
        let rate = self.slip_rate(&along);
        if along.perp(&rate).abs() > ROUNDING * (1.0 + self.fastest_slip_rate()) {
            return self.swerve(&along);
        }
        let growth = along.dot(&rate);
        let until_rest = if growth < 0.0 { size(&self.slip) / -growth } else { f64::INFINITY };
        let phase = self.go_straight(along * -self.friction, along * growth, until_rest);
        if phase == Phase::Continues {
            self.slip = Tangent::zeros();
        }
        phase
    }

    /// Whether the impulse that could stop the slip is lost in the rounding of the whole impulse.
    fn slip_is_negligible(&self) -> bool {
        let Local { tangential, closing, .. } = self.local;
        let softest = tangential.determinant() / tangential.trace();
        let impulse = self.normal_impulse - closing;
        self.slip.amax() <= f64::EPSILON * impulse * softest * self.friction.min(1.0)
    }

    /// Without slip, the contact sticks if friction can hold it. Otherwise it slides off along the
    /// one direction that its own sliding keeps: `s = (μT + k)⁻¹ b`, with `|s| = 1` and `k > 0`.
    fn go_on_from_rest(&mut self) -> Phase {
        let Local { coupling, tangential, .. } = self.local;
        self.slip = Tangent::zeros();
        let holding = -divide(coupling, tangential);
        if size(&holding) <= self.friction {
            return self.go_straight(holding, Tangent::zeros(), f64::INFINITY);
        }
        let heading = |growth: f64| {
            divide(coupling, &(tangential * self.friction + Matrix2::from_diagonal_element(growth)))
        };
        let growth = roots::between(0.0, size(coupling), |k| 1.0 / size(&heading(k)) - 1.0);
        let along = direction(&heading(growth)).unwrap_or_else(Tangent::x);
        self.go_straight(along * -self.friction, along * growth, f64::INFINITY)
    }

    /// Runs for at most `limit` of normal impulse, with friction and slip growing at fixed rates.
    fn go_straight(&mut self, friction_rate: Tangent, slip_rate: Tangent, mut limit: f64) -> Phase {
        let rate = 1.0 + self.local.coupling.dot(&friction_rate);
        // The normal speed is linear, so it changes sign at most once.
        for _ in 0..2 {
            let speed = self.normal_speed;
            let compressing = speed < 0.0 || (speed == 0.0 && rate < 0.0);
            let turns = if compressing { rate > 0.0 } else { rate < 0.0 };
            let until_turn = if turns { -speed / rate } else { f64::INFINITY };
            let until_end = if compressing { f64::INFINITY } else { self.until_repaid(rate) };
            let step = limit.min(until_turn).min(until_end);

            self.normal_impulse += step;
            self.tangential_impulse += friction_rate * step;
            self.slip += slip_rate * step;
            self.normal_speed = if step == until_turn { 0.0 } else { speed + rate * step };
            let mean_speed = f64::midpoint(speed, self.normal_speed).abs();
            self.account(compressing, if self.measures_work { mean_speed * step } else { step });

            if step == until_end {
                return Phase::Ended;
            }
            if step == limit {
                break;
            }
            limit -= step;
        }
        Phase::Continues
    }

    pub fn account(&mut self, compressing: bool, amount: f64) {
        *if compressing { &mut self.compression } else { &mut self.rebound } += amount;
    }

    /// The normal impulse that completes the rebound while the normal speed grows at `rate`.
    fn until_repaid(&self, rate: f64) -> f64 {
        let (owed, speed) = (self.owed(), self.normal_speed);
        if !self.measures_work || owed == 0.0 {
            return owed;
        }
        // speed·x + rate·x²/2 = owed
        let discriminant = speed * speed + 2.0 * rate * owed;
        if discriminant < 0.0 { f64::INFINITY } else { 2.0 * owed / (speed + discriminant.sqrt()) }
    }
}
