//! What can be measured of a wrong result, whatever its cause.

use collide::{Body, Vector, length};

use strum::VariantArray;

use super::{judgement::Judgement, observed::Bodies};
use crate::analysis::side::{SIDES, Side};

/// A figure that a wrong result shows.
#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
pub enum Symptom {
    ImpulseRatio,
    Restitution,
    RestitutionRatio,
    ExtraParting,
    ExtraPartingPerOverlap,
    Fall,
    Impulse,
    ShareOfA,
    ShareOfB,
    Friction,
    FrictionRatio,
    FrictionImpulseRatio,
    AngleOffNormal,
    TorqueRatio,
    SpinRatio,
    VelocityRatio,
    SpeedLimit,
    Drift,
    Step,
    CorrectionRatio,
}

/// Symptoms of one aspect tell the same thing in different terms.
#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Bounce,
    Friction,
    Spin,
    Velocity,
    Position,
}

impl Symptom {
    pub fn aspect(self) -> Aspect {
        use Symptom::*;
        match self {
            ImpulseRatio
            | Restitution
            | RestitutionRatio
            | ExtraParting
            | ExtraPartingPerOverlap
            | Fall
            | Impulse
            | ShareOfA
            | ShareOfB => Aspect::Bounce,
            Friction | FrictionRatio | FrictionImpulseRatio | AngleOffNormal => Aspect::Friction,
            TorqueRatio | SpinRatio => Aspect::Spin,
            VelocityRatio | SpeedLimit | Drift => Aspect::Velocity,
            Step | CorrectionRatio => Aspect::Position,
        }
    }

    /// A figure that is far below this size is 0.
    pub fn unit(self) -> f64 {
        use Symptom::*;
        match self {
            ExtraParting
            | ExtraPartingPerOverlap
            | Fall
            | Impulse
            | AngleOffNormal
            | SpeedLimit
            | Drift
            | Step => 1e-6,
            _ => 0.25,
        }
    }
}

/// Each figure that a wrong result shows, and how far an error of one tolerance moves it.
pub fn measure(judgement: &Judgement) -> Vec<(Symptom, f64, f64)> {
    let Judgement { motion, position, .. } = judgement;
    let fault = Fault::new(judgement);
    let mut further = judgement.clone();
    let growth = if motion.fails() { motion.tolerance / motion.size } else { 0.0 };
    for side in SIDES {
        let [seen, right] = [fault.seen[side], fault.right[side]];
        further.observed.velocities[side] += (seen.velocity - right.velocity) * growth;
        if let Some(spin) = &mut further.observed.spins[side] {
            *spin += (seen.spin - right.spin) * growth;
        }
    }
    let further = Fault::new(&further);
    let measured = |&symptom: &Symptom| {
        let figure = fault.figure(symptom)?;
        let error = match further.figure(symptom) {
            _ if symptom.aspect() == Aspect::Position => {
                figure * position.tolerance / position.size
            }
            Some(moved) => moved - figure,
            None => figure * growth,
        };
        Some((symptom, figure, error.abs()))
    };
    Symptom::VARIANTS.iter().filter_map(measured).collect()
}

/// A wrong result, beside the right one.
pub struct Fault<'a> {
    judgement: &'a Judgement,
    before: Bodies,
    right: Bodies,
    seen: Bodies,
    /// On B.
    impulse: Vector,
    /// The largest error of a speed that passes.
    allowance: f64,
}

impl<'a> Fault<'a> {
    pub fn new(judgement: &'a Judgement) -> Self {
        let Judgement { expected, observed, motion, .. } = judgement;
        Self {
            judgement,
            before: expected.collision.bodies,
            right: expected.bodies_after(),
            seen: observed.bodies(expected),
            impulse: observed.impulse(&expected.collision),
            allowance: motion.tolerance * observed.speed_scale,
        }
    }

    /// `None` where the symptom does not apply, or is as it should be.
    pub fn figure(&self, symptom: Symptom) -> Option<f64> {
        let judgement = self.judgement;
        let figure = match symptom {
            Symptom::ImpulseRatio => self.if_bounce_is_off(judgement.impulse_ratio())?,
            Symptom::Restitution => self.if_bounce_is_off(judgement.restitution_achieved())?,
            Symptom::RestitutionRatio => self.restitution_ratio()?,
            Symptom::ExtraParting => self.extra_parting()?,
            Symptom::ExtraPartingPerOverlap => {
                // Bodies that only just touch all have much the same depth.
                let depth = judgement.expected.collision.depth();
                self.extra_parting().filter(|_| depth > 1e-3 * judgement.observed.max_reach())?
                    / depth
            }
            Symptom::Fall if judgement.diagnosis.is_fitted => {
                self.extra_parting()? / judgement.expected.impact.restitution
            }
            Symptom::Impulse if self.acts() => {
                self.if_bounce_is_off(Some(self.normal_impulse()))?
            }
            Symptom::ShareOfA => self.own_ratio(Side::A)?,
            Symptom::ShareOfB => self.own_ratio(Side::B)?,
            Symptom::Friction => self.coefficient()?,
            Symptom::FrictionRatio => self.coefficient()? / self.friction(),
            Symptom::FrictionImpulseRatio => self.friction_ratio()?,
            Symptom::AngleOffNormal if self.friction() == 0.0 => {
                self.coefficient()?.atan().to_degrees()
            }
            Symptom::TorqueRatio if self.keeps_momentum() => self.torque_ratio()?,
            Symptom::SpinRatio => self.scale(|body| body.spin, judgement.observed.reach)?,
            Symptom::VelocityRatio => self.scale(|body| body.velocity, [1.0; 2])?,
            Symptom::SpeedLimit => self.speed_limit()?,
            Symptom::Drift => self.drift()?,
            Symptom::Step => self.step()?,
            Symptom::CorrectionRatio => self.correction()?,
            Symptom::Fall | Symptom::Impulse | Symptom::AngleOffNormal | Symptom::TorqueRatio => {
                return None;
            }
        };
        figure.is_finite().then_some(figure)
    }

    /// Whether a body's velocity along the normal, its velocity along the surface and its spin are wrong.
    pub fn wrong_parts(&self, side: Side) -> [bool; 3] {
        let observed = &self.judgement.observed;
        let normal = self.judgement.expected.collision.contact.normal;
        let error = self.seen[side].velocity - self.right[side].velocity;
        let spin = observed.spins[side].map_or(0.0, |spin| length(&(spin - self.right[side].spin)));
        let errors = [
            error.dot(&normal.get()).abs(),
            length(&normal.tangential(&error)),
            spin * observed.reach[side],
        ];
        // The error as a whole may be beyond the allowance where neither component is.
        errors.map(|error| error > self.allowance / 2.0 && self.judgement.motion.fails())
    }

    fn free(&self) -> impl Iterator<Item = Side> + Clone {
        SIDES.into_iter().filter(|&side| !self.before[side].mass.is_infinite())
    }

    /// Whether an error of this size in the impulse would show.
    fn shows(&self, impulse: f64) -> bool {
        let lighter = self.before[Side::A].mass.get().min(self.before[Side::B].mass.get());
        impulse.abs() > self.allowance * lighter / 2.0
    }

    fn acts(&self) -> bool {
        self.shows(self.normal_impulse())
    }

    fn normal_impulse(&self) -> f64 {
        self.impulse.dot(&self.judgement.expected.normal())
    }

    fn friction(&self) -> f64 {
        self.judgement.expected.collision.contact.friction.get()
    }

    /// Whether both bodies had the same impulse, so that there is one to speak of.
    fn keeps_momentum(&self) -> bool {
        let momentum = |[a, b]: &Bodies| a.momentum() + b.momentum();
        let mass = self.before[Side::A].mass.get() + self.before[Side::B].mass.get();
        length(&(momentum(&self.seen) - momentum(&self.before))) <= self.allowance * mass
    }

    fn if_bounce_is_off(&self, figure: Option<f64>) -> Option<f64> {
        self.extra_parting().and(figure)
    }

    fn extra_parting(&self) -> Option<f64> {
        let Judgement { expected, observed, .. } = self.judgement;
        let extra = observed.parting_speed(expected) - expected.impact.parting_speed;
        // A wrong spin alone changes the parting speed too.
        let is_off = self.shows(self.normal_impulse() - expected.impact.impulse);
        (is_off && extra.abs() > self.allowance / 2.0 && self.keeps_momentum()).then_some(extra)
    }

    fn restitution_ratio(&self) -> Option<f64> {
        let achieved = self.if_bounce_is_off(self.judgement.restitution_achieved())?;
        // Any multiple of no bounce is no bounce.
        let ratio = achieved / self.judgement.expected.impact.restitution;
        (ratio.abs() > 1e-3).then_some(ratio)
    }

    fn own_ratio(&self, side: Side) -> Option<f64> {
        let expected = &self.judgement.expected;
        let change = self.seen[side].momentum() - self.before[side].momentum();
        let own = change.dot(&expected.normal()) * side.sign();
        // A wall in the other's place does not hide a fault of this body alone.
        let may_be_alone = !self.keeps_momentum() || expected.collision.wall().is_some();
        (may_be_alone && self.wrong_parts(side)[0] && !self.before[side].mass.is_infinite())
            .then_some(own / expected.impact.impulse)
    }

    /// The observed friction impulse and the right one, if friction is at fault.
    fn frictions(&self) -> Option<[Vector; 2]> {
        let expected = &self.judgement.expected;
        let normal = expected.collision.contact.normal;
        let frictions =
            [self.impulse, expected.impact.impulse_vector].map(|j| normal.tangential(&j));
        let differs = self.shows(length(&(frictions[0] - frictions[1])));
        (differs && self.acts() && self.keeps_momentum()).then_some(frictions)
    }

    /// The friction impulse over the normal one, which is μ for as long as the surfaces slide.
    fn coefficient(&self) -> Option<f64> {
        let friction = length(&self.frictions()?[0]);
        let differs = self
            .shows((friction - self.friction() * self.normal_impulse()) / (1.0 + self.friction()));
        if differs && self.normal_impulse() > 0.0 {
            Some(friction / self.normal_impulse())
        } else {
            None
        }
    }

    fn friction_ratio(&self) -> Option<f64> {
        if self.extra_parting().is_some() {
            return None;
        }
        let [seen, right] = self.frictions()?;
        Some(seen.dot(&right) / right.norm_squared())
    }

    /// The factor by which `right` gives `seen`, if there is one and it is not 1. Both are speeds.
    fn factor(&self, pairs: impl Iterator<Item = [Vector; 2]> + Clone) -> Option<f64> {
        let along: f64 = pairs.clone().map(|[seen, right]| seen.dot(&right)).sum();
        let factor = along / pairs.clone().map(|[_, right]| right.norm_squared()).sum::<f64>();
        let fits = |factor: f64| {
            pairs.clone().all(|[seen, right]| length(&(seen - right * factor)) <= self.allowance)
        };
        (fits(factor) && !fits(1.0)).then_some(factor)
    }

    fn torque_ratio(&self) -> Option<f64> {
        let Judgement { expected, observed, .. } = self.judgement;
        let excess = self.impulse - expected.impact.impulse_vector;
        self.factor(SIDES.into_iter().filter_map(|side| {
            let arm = expected.collision.arms()[side];
            let due = self.right[side].struck(&arm, &(excess * side.sign())).spin;
            let spins = [observed.spins[side]?, due];
            Some(spins.map(|spin| (spin - self.before[side].spin) * observed.reach[side]))
        }))
    }

    fn scale(&self, part: fn(&Body) -> Vector, reach: [f64; 2]) -> Option<f64> {
        self.factor(
            self.free()
                .map(|side| [&self.seen, &self.right].map(|pair| part(&pair[side]) * reach[side])),
        )
    }

    fn speed_limit(&self) -> Option<f64> {
        let speed = |pair: &Bodies| {
            self.free().map(|side| length(&pair[side].velocity)).fold(0.0, f64::max)
        };
        let limit = speed(&self.seen);
        (speed(&self.right) > limit + self.allowance).then_some(limit)
    }

    fn drift(&self) -> Option<f64> {
        let errors = self.free().map(|side| self.seen[side].velocity - self.right[side].velocity);
        let first = errors.clone().next()?;
        let is_common = errors.clone().all(|error| length(&(error - first)) <= self.allowance);
        // Off a wall, an error along the normal is one of the bounce.
        let collision = &self.judgement.expected.collision;
        let telling =
            collision.wall().map_or(first, |_| collision.contact.normal.tangential(&first));
        if is_common && length(&telling) > self.allowance { Some(length(&first)) } else { None }
    }

    /// The correction has no part along the surface, so that part of the motion gives the time.
    fn step(&self) -> Option<f64> {
        let Judgement { expected, shifts, position, rules, .. } = self.judgement;
        if !position.fails() || rules.step.is_some() {
            return None;
        }
        let moves = shifts.as_ref()?.moves;
        let is_overlapping = expected.collision.depth() > 0.0;
        let mut along = 0.0;
        let mut size = 0.0;
        for (moved, body) in moves.iter().zip(&self.seen) {
            let velocity = if is_overlapping {
                expected.collision.contact.normal.tangential(&body.velocity)
            } else {
                body.velocity
            };
            along += moved.map_or(0.0, |moved| moved.dot(&velocity));
            size += moved.map_or(0.0, |_| velocity.norm_squared());
        }
        let shows = |step: &f64| {
            shifts
                .as_ref()
                .is_some_and(|shifts| shifts.relative(step * size.sqrt()) > position.tolerance)
        };
        Some(along / size).filter(shows)
    }

    fn correction(&self) -> Option<f64> {
        let Judgement { expected, shifts, position, .. } = self.judgement;
        if !position.fails() || self.step().is_some() {
            return None;
        }
        let [a, b] = shifts.as_ref()?.corrections();
        let apart = b.unwrap_or_default() - a.unwrap_or_default();
        Some(apart.dot(&expected.normal()) / expected.collision.depth())
    }
}
