//! How far the engine moved the bodies, less what their motion in a time step accounts for.

use collide::{Normal, Vector, length};

use super::observed::{Observed, relative};
use crate::commands::pair::{collision::Correction, resolution::Resolution};

#[derive(Clone)]
pub struct Shifts {
    /// From where each body was as they met to its observed position.
    pub moves: [Option<Vector>; 2],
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
        observed.positions[0].or(observed.positions[1])?;
        let collision = &expected.collision;
        let mut shifts = Self {
            moves: [0, 1]
                .map(|index| Some(observed.positions[index]? - collision.positions[index]?)),
            travels: Default::default(),
            normal: collision.contact.normal,
            scale: observed.length_scale,
            slack: 0.0,
        };
        let Some(step) = step else { return Some(shifts) };
        let (before, after) = (collision.bodies, observed.bodies(expected));
        for (index, travels) in shifts.travels.iter_mut().enumerate() {
            let delta_v =
                if before[index].mass.is_infinite() { Vector::zeros() } else { gravity_delta_v };
            let (first, last) = (before[index].velocity, after[index].velocity);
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
    fn excess(&self, index: usize, due: &Vector) -> Option<Vector> {
        let moved = self.moves[index]? - due;
        let Some(first) = self.travels[index].first() else { return Some(moved) };
        let normal = self.normal.get();
        let split = |vector: &Vector| self.normal.tangential(vector).push(vector.dot(&normal));
        let travels = self.travels[index].iter().map(split);
        let [low, high] =
            travels.fold([split(first); 2], |[low, high], x| [low.inf(&x), high.sup(&x)]);
        let left = split(&moved) - split(&moved).sup(&low).inf(&high);
        Some(left.xyz() + normal * left.w)
    }

    /// Each body's move that has to be a correction of the overlap.
    pub fn corrections(&self) -> [Option<Vector>; 2] {
        [0, 1].map(|index| self.excess(index, &Vector::zeros()))
    }

    /// The same, where a Baumgarte step may have moved the bodies with their velocities, which are
    /// judged on their own.
    pub fn least_corrections(&self, expected: &Resolution, seen: &Observed) -> [Option<Vector>; 2] {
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

    /// The largest relative error of a position, if the corrections should have been `predicted`.
    pub fn error(&self, predicted: [Vector; 2]) -> f64 {
        let errors = [0, 1].map(|index| self.excess(index, &predicted[index]));
        let largest = errors.iter().flatten().map(length).fold(0.0, f64::max);
        self.relative((largest - self.slack).max(0.0))
    }

    pub fn relative(&self, distance: f64) -> f64 {
        relative(distance, self.scale)
    }
}
