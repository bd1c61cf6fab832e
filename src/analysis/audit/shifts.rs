//! How far the engine moved the bodies, less what their motion in a time step accounts for.

use collide::{Normal, Vector, length};

use super::observed::{Observed, relative};
use crate::analysis::{
    setup::{Setup, collision::Correction, resolution::Resolution},
    side::{Both, SIDES, Side},
};

#[derive(Clone)]
pub struct Shifts {
    /// From where each body was as they met to its observed position.
    pub moves: Both<Option<Vector>>,
    /// For each body, how far its velocities before and after would take it in the step.
    travels: [Vec<Vector>; 2],
    normal: Normal,
    scale: f64,
    /// In a step the contact turns, and with it the overlap and its correction. This bounds the effect.
    pub slack: f64,
}

impl Shifts {
    /// `None` if no position was observed. `gravity_delta_v` is that of the whole step.
    pub fn new(
        expected: &Resolution,
        observed: &Observed,
        step: Option<f64>,
        gravity_delta_v: Vector,
    ) -> Option<Self> {
        observed.positions[Side::A].or(observed.positions[Side::B])?;
        let collision = &expected.collision;
        let mut shifts = Self {
            moves: SIDES.map(|side| Some(observed.positions[side]? - collision.positions[side]?)),
            travels: Default::default(),
            normal: collision.contact.normal,
            scale: observed.length_scale,
            slack: 0.0,
        };
        let Some(step) = step else { return Some(shifts) };
        let before = collision.bodies;
        let after = observed.bodies(expected);
        for (travels, side) in shifts.travels.iter_mut().zip(SIDES) {
            let delta_v =
                if before[side].mass.is_infinite() { Vector::zeros() } else { gravity_delta_v };
            let first = before[side].velocity;
            let last = after[side].velocity;
            // The positions are those at which the bodies meet, which may be within the step.
            let so_far = first * collision.meeting.time();
            let velocities =
                [first - delta_v, first, first + delta_v, last - delta_v, last, last + delta_v];
            travels.extend(velocities.map(|velocity| velocity * step - so_far));
        }
        let [speed, spin] = [before, after].iter().fold([0.0_f64; 2], |[speed, spin], [a, b]| {
            let turning = length(&a.spin) + length(&b.spin);
            [speed.max(length(&(b.velocity - a.velocity))), spin.max(turning)]
        });
        let reach = observed.max_reach();
        let turn = step * (speed / reach + spin);
        shifts.slack = turn.min(1.0) * (collision.depth() + turn * reach);
        shifts.scale += step * observed.speed_scale;
        Some(shifts)
    }

    /// What is left of a body's move beyond `due`, once it has had the nearest travel in the range.
    fn excess(&self, side: Side, due: &Vector) -> Option<Vector> {
        let moved = self.moves[side]? - due;
        let Some(first) = self.travels[side].first() else { return Some(moved) };
        let normal = self.normal.get();
        let split = |vector: &Vector| self.normal.tangential(vector).push(vector.dot(&normal));
        let travels = self.travels[side].iter().map(split);
        let [low, high] =
            travels.fold([split(first); 2], |[low, high], x| [low.inf(&x), high.sup(&x)]);
        let left = split(&moved) - split(&moved).sup(&low).inf(&high);
        Some(left.xyz() + normal * left.w)
    }

    /// Each body's move that has to be a correction of the overlap.
    pub fn corrections(&self) -> Both<Option<Vector>> {
        SIDES.map(|side| self.excess(side, &Vector::zeros()))
    }

    /// The same, where a Baumgarte step may have moved the bodies with their velocities, which are
    /// judged on their own.
    pub fn least_corrections(
        &self,
        expected: &Resolution,
        seen: &Observed,
    ) -> Both<Option<Vector>> {
        let mut corrections = self.corrections();
        if let Correction::Baumgarte { dt } = expected.collision.correction {
            for (shift, velocity) in corrections.iter_mut().zip(seen.velocities) {
                let stepped = shift.map(|shift| shift - velocity * dt);
                if stepped.as_ref().map(length) < shift.as_ref().map(length) {
                    *shift = stepped;
                }
            }
        }
        corrections
    }

    /// The correction that is nearest to the observed one, where the setup fixes its split or its size.
    pub fn nearest_correction(&self, setup: &Setup, expected: &Resolution) -> Option<Both<Vector>> {
        let collision = &expected.collision;
        let Correction::Projection(split) = collision.correction else { return None };
        let overlap = collision.overlap?;
        let normal = self.normal.get();
        let corrections = self.corrections();
        let outward = |side: Side| match corrections[side] {
            Some(shift) => Some(shift.dot(&normal) * side.sign()),
            None => collision.bodies[side].mass.is_infinite().then_some(0.0),
        };
        let [a, b] = [outward(Side::A)?, outward(Side::B)?];
        let moves = match (setup.correction.split, setup.correction.factor) {
            (Some(_), None) => {
                let [ma, mb] = collision.bodies.map(|body| body.mass);
                split.shares(ma, mb).map(|share| share * (a + b).max(0.0))
            }
            (None, Some(_)) => {
                let total = overlap.correction();
                let of_a = f64::midpoint(a, total - b).max(0.0).min(total);
                [of_a, total - of_a]
            }
            _ => return None,
        };
        Some(SIDES.map(|side| normal * (moves[side] * side.sign())))
    }

    /// The largest relative error of a position, if the corrections should have been `predicted`.
    pub fn error(&self, predicted: Both<Vector>) -> f64 {
        let errors = SIDES.map(|side| self.excess(side, &predicted[side]));
        let largest = errors.iter().flatten().map(length).fold(0.0, f64::max);
        self.relative((largest - self.slack).max(0.0))
    }

    pub fn relative(&self, distance: f64) -> f64 {
        relative(distance, self.scale)
    }
}
