//! The velocities on both sides of a gap between two stretches, at the time where their curves cross.
//! That is the centroid of the force, however long the contact lasts.

use std::ops::Range;

use collide::Vector;

use super::{
    curve::{Curve, CurveKind},
    sample::{Coordinates, Noise, Sample, duration},
    segments::MIN_SAMPLES,
    width::samples_in_contact,
};
use crate::analysis::{Both, Phase, SIDES, Side};

/// A speed, or a change of it, counts from this many standard deviations.
pub const SIGNIFICANT: f64 = 3.5;
/// What has not yet died down is left out beside a contact, for this share of its duration in all.
const MARGIN: f64 = 1.0;
/// Each window is at least this many times as long as the contact.
const SHORTEST_WINDOW: f64 = 2.0;
/// The share of a contact by which its start may be misplaced.
const MISPLACED: f64 = 0.35;
const CROSSING_STEPS: usize = 6;

#[derive(Clone, Copy, Default)]
pub struct FitOptions {
    /// `None` leaves it to the data.
    pub curve: Option<CurveKind>,
    pub window: Option<f64>,
}

#[derive(Clone)]
pub struct Jump {
    pub time: f64,
    pub before: Both<Curve>,
    pub after: Both<Curve>,
    /// The samples of free motion before it and after it.
    pub free: [Range<usize>; 2],
    /// The times of the last sample before it and of the first after it.
    gap: [f64; 2],
    /// The mean time from one sample to the next.
    step: f64,
}

/// A vector whose components have independent errors.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: Vector,
    pub variances: Vector,
}

impl Estimate {
    pub fn minus(&self, other: &Self) -> Self {
        Self { value: self.value - other.value, variances: self.variances + other.variances }
    }

    pub fn error_along(&self, direction: &Vector) -> f64 {
        self.variances.dot(&direction.component_mul(direction)).sqrt()
    }

    pub fn error(&self) -> f64 {
        self.variances.sum().sqrt()
    }

    /// Whether its component in this direction is significant, and above `least`.
    pub fn exceeds(&self, direction: &Vector, least: f64) -> bool {
        self.value.dot(direction) > least.max(SIGNIFICANT * self.error_along(direction))
    }

    /// In standard deviations.
    pub fn size(&self) -> f64 {
        let squared =
            |value: f64, variance: f64| if variance > 0.0 { value * value / variance } else { 0.0 };
        self.value.zip_map(&self.variances, squared).sum().sqrt()
    }
}

impl Jump {
    pub fn fit(
        samples: &[Sample],
        free: [Range<usize>; 2],
        noise: &Noise,
        options: FitOptions,
    ) -> Option<Self> {
        let mut jump = Self::fit_without(samples, free.clone(), 0, noise, options)?;
        // Near a corner, a sample fits both sides, and may have been given to the wrong one.
        let [before, after] = free;
        let cut = samples.partition_point(|sample| sample.time < jump.time);
        let has_room = (before.start + MIN_SAMPLES..=after.end - MIN_SAMPLES).contains(&cut);
        if before.end == after.start && has_room && cut != before.end && !jump.has_long_gap() {
            jump =
                Self::fit_without(samples, [before.start..cut, cut..after.end], 0, noise, options)?;
        }
        if jump.has_long_gap() {
            return Some(jump);
        }
        let [of_a, of_b] = SIDES.map(|side| jump.change(side).value);
        let change = Coordinates::from_iterator(of_a.iter().chain(&of_b).copied());
        match samples_in_contact(
            jump.free.clone().map(|range| &samples[range]),
            jump.time,
            &change,
            noise,
        ) {
            0 => Some(jump),
            count => Self::fit_without(samples, jump.free, count, noise, options),
        }
    }

    /// Without the samples in contact, of which each side has `count`.
    fn fit_without(
        samples: &[Sample],
        free: [Range<usize>; 2],
        count: usize,
        noise: &Noise,
        options: FitOptions,
    ) -> Option<Self> {
        let [mut early, mut late] = free.clone().map(|range| &samples[range]);
        early = &early[..early.len() - count];
        late = &late[count..];
        let gap = [early.last()?.time, late.first()?.time];
        let middle = f64::midpoint(gap[0], gap[1]);
        let step = (duration(early) + duration(late)) / (early.len() + late.len() - 2) as f64;
        let contact = (gap[1] - gap[0] - step).max(0.0);
        let margin = |side: &[Sample]| {
            ((MARGIN * contact / 2.0 / step).round() as usize)
                .min(side.len().saturating_sub(MIN_SAMPLES) / 4)
        };
        early = &early[..early.len() - margin(early)];
        late = &late[margin(late)..];
        if let Some(window) = options.window {
            early = &early[early.partition_point(|sample| sample.time < middle - window)..];
            late = &late[..late.partition_point(|sample| sample.time <= middle + window)];
        }
        if early.len().min(late.len()) < MIN_SAMPLES {
            return None;
        }
        let curves = |samples, phase| {
            let fit = |side| {
                Curve::fit(samples, phase, side, noise, options.curve, SHORTEST_WINDOW * contact)
            };
            Some([fit(Side::A)?, fit(Side::B)?])
        };
        let before = curves(early, Phase::Before)?;
        let after = curves(late, Phase::After)?;
        let mut jump = Self { time: middle, before, after, free, gap, step };
        for _ in 0..CROSSING_STEPS {
            let pulls = jump.pulls();
            let delay: f64 =
                SIDES.iter().map(|&side| pulls[side].dot(&jump.miss(side).value)).sum();
            jump.time = (jump.time - delay).clamp(early[0].time, late[late.len() - 1].time);
        }
        jump.time.is_finite().then_some(jump)
    }

    /// How much earlier the crossing comes for a unit of each miss, by weighted least squares.
    pub fn pulls(&self) -> Both<Vector> {
        let weighted = SIDES.map(|side| {
            let weigh =
                |change: f64, variance: f64| if variance > 0.0 { change / variance } else { 0.0 };
            self.change(side).value.zip_map(&self.miss(side).variances, weigh)
        });
        let total: f64 =
            SIDES.iter().map(|&side| weighted[side].dot(&self.change(side).value)).sum();
        weighted.map(|weighted| weighted / total)
    }

    pub fn time_error(&self) -> f64 {
        let pulls = self.pulls();
        let [of_a, of_b] = SIDES.map(|side| self.miss(side).error_along(&pulls[side]));
        of_a.hypot(of_b)
    }

    pub fn curve(&self, phase: Phase, side: Side) -> &Curve {
        match phase {
            Phase::Before => &self.before[side],
            Phase::After => &self.after[side],
        }
    }

    fn position(&self, phase: Phase, side: Side) -> Estimate {
        let curve = self.curve(phase, side);
        Estimate {
            value: curve.position(self.time),
            variances: curve.position_variances(self.time),
        }
    }

    pub fn velocity(&self, phase: Phase, side: Side) -> Estimate {
        let curve = self.curve(phase, side);
        Estimate {
            value: curve.velocity(self.time),
            variances: curve.velocity_variances(self.time),
        }
    }

    /// `vb − va`
    pub fn relative_velocity(&self, phase: Phase) -> Estimate {
        self.velocity(phase, Side::B).minus(&self.velocity(phase, Side::A))
    }

    /// Of `vb − va`. It is along the impulse on B.
    pub fn relative_change(&self) -> Estimate {
        self.change(Side::B).minus(&self.change(Side::A))
    }

    pub fn change(&self, side: Side) -> Estimate {
        self.velocity(Phase::After, side).minus(&self.velocity(Phase::Before, side))
    }

    /// `pb − pa`, by the mean of both sides.
    pub fn offset(&self) -> Estimate {
        let offset = |phase| self.position(phase, Side::B).minus(&self.position(phase, Side::A));
        let (early, late) = (offset(Phase::Before), offset(Phase::After));
        Estimate {
            value: (early.value + late.value) / 2.0,
            variances: (early.variances + late.variances) / 4.0,
        }
    }

    /// How far the curve after is from the one before.
    fn miss(&self, side: Side) -> Estimate {
        self.position(Phase::After, side).minus(&self.position(Phase::Before, side))
    }

    /// The larger change of velocity of the two bodies.
    pub fn size(&self) -> f64 {
        self.change(Side::A).value.norm().max(self.change(Side::B).value.norm())
    }

    /// In standard deviations.
    pub fn significance(&self) -> f64 {
        self.change(Side::A).size().hypot(self.change(Side::B).size())
    }

    /// Whether it is far more than the free motion beside it would do in the same time, as the turn of
    /// a pendulum is not.
    pub fn is_abrupt(&self) -> bool {
        let time = self.gap[1] - self.gap[0] + 2.0 * self.step;
        let mut free_change: f64 = 0.0;
        for side in SIDES {
            let direction = self.change(side).value / self.size();
            for curve in [&self.before[side], &self.after[side]] {
                free_change = free_change.max(curve.acceleration(self.time).dot(&direction) * time);
            }
        }
        self.size() > 2.0 * free_change
    }

    /// Whether one force explains it: all coordinates cross at one time, which is in the gap.
    pub fn is_one_blow(&self) -> bool {
        let slack = 1.5 * self.step + (self.gap[1] - self.gap[0]) / 4.0;
        let outside = (self.gap[0] - self.time).max(self.time - self.gap[1]);
        let meets =
            |miss: Estimate| miss.value.norm() <= slack * self.size() + SIGNIFICANT * miss.error();
        outside
            <= (self.step / 2.0).max(MISPLACED * (self.gap[1] - self.gap[0]))
                + SIGNIFICANT * self.time_error()
            && SIDES.into_iter().all(|side| meets(self.miss(side)))
    }

    /// Whether more than two samples are missing.
    fn has_long_gap(&self) -> bool {
        self.gap[1] - self.gap[0] > 3.5 * self.step
    }

    /// Whether the samples that are missing lie on both sides, as those of a contact do.
    pub fn is_centred(&self) -> bool {
        let [start, end] = self.gap;
        (self.time - f64::midpoint(start, end)).abs() <= self.step.max((end - start) / 4.0)
    }

    /// As if B's sensor counted the other way.
    pub fn with_b_reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.before[Side::B].reverse();
        reversed.after[Side::B].reverse();
        reversed
    }
}
