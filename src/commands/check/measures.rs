//! What can be measured of a wrong result, whatever its cause.

use Group::*;
use collide::{Body, Vector, length};

use super::{
    judgement::Judgement,
    observed::{Bodies, SIGNS},
};

/// Measures of one group tell the same thing in different terms.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Bounce,
    Friction,
    Spin,
    Velocity,
    Position,
}

pub struct Measure {
    /// For people; `{}` stands for the figure. Advice may follow a semicolon.
    pub statement: &'static str,
    pub group: Group,
    /// Figures below this size are told apart by their difference, and above it by their ratio.
    pub unit: f64,
    /// `None` where it does not apply, or is as it should be.
    pub of: fn(&Fault<'_>) -> Option<f64>,
}

const fn ratio(
    group: Group,
    statement: &'static str,
    of: fn(&Fault<'_>) -> Option<f64>,
) -> Measure {
    Measure { statement, group, unit: 0.25, of }
}

const fn size(group: Group, statement: &'static str, of: fn(&Fault<'_>) -> Option<f64>) -> Measure {
    Measure { statement, group, unit: 1e-6, of }
}

#[rustfmt::skip]
pub static MEASURES: [Measure; 19] = [
    ratio(Bounce, "the impulse is {} of the right one", |f| f.if_bounce_is_off(f.judgement.impulse_ratio())),
    ratio(Bounce, "it behaves as if e were {}", |f| f.if_bounce_is_off(f.judgement.restitution_achieved())),
    ratio(Bounce, "it behaves as if e were {} times the given one", |f| f.restitution_ratio()),
    size(Bounce, "the bodies part faster than they should, by {}", |f| f.extra_parting()),
    size(Bounce, "the bodies part faster than they should, by {} times the overlap", |f| Some(f.extra_parting()? / f.judgement.expected.collision.depth())),
    size(Bounce, "the impulse is {}", |f| f.if_bounce_is_off(Some(f.normal_impulse()).filter(|_| f.acts()))),
    ratio(Bounce, "A receives {} of the right impulse", |f| f.own_ratio(0)),
    ratio(Bounce, "B receives {} of the right impulse", |f| f.own_ratio(1)),
    ratio(Friction, "it behaves as if μ were {}", |f| f.coefficient()),
    ratio(Friction, "it behaves as if μ were {} times the given one", |f| Some(f.coefficient()? / f.friction())),
    ratio(Friction, "the friction impulse is {} of the right one", |f| f.friction_ratio()),
    size(Friction, "the impulse is {}° off the normal", |f| Some(f.coefficient()?.atan().to_degrees()).filter(|_| f.friction() == 0.0)),
    ratio(Spin, "the spins change by {} of what the impulse gives them", |f| f.torque_ratio().filter(|_| f.keeps_momentum())),
    ratio(Spin, "the spins afterwards are {} of the right ones", |f| f.scale(|body| body.spin, f.judgement.observed.reach)),
    ratio(Velocity, "the velocities afterwards are {} of the right ones", |f| f.scale(|body| body.velocity, [1.0; 2])),
    size(Velocity, "the speed afterwards is limited to {}", |f| f.speed_limit()),
    size(Velocity, "each free body gains a velocity of {}; if that is gravity, give --step and --gravity", |f| f.drift()),
    size(Position, "the bodies move on for {} s; give that as --step", |f| f.step()),
    ratio(Position, "the position correction is {} of the overlap", |f| f.correction()),
];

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

    /// Each measure's figure.
    pub fn figures(&self) -> impl Iterator<Item = Option<f64>> {
        MEASURES.iter().map(|measure| (measure.of)(self).filter(|figure| figure.is_finite()))
    }

    /// Whether a body's velocity along the normal, its velocity along the surface and its spin are wrong.
    pub fn wrong_parts(&self, index: usize) -> [bool; 3] {
        let (observed, normal) =
            (&self.judgement.observed, self.judgement.expected.collision.contact.normal);
        let error = self.seen[index].velocity - self.right[index].velocity;
        let spin =
            observed.spins[index].map_or(0.0, |spin| length(&(spin - self.right[index].spin)));
        let errors = [
            error.dot(&normal.get()).abs(),
            length(&normal.tangential(&error)),
            spin * observed.reach[index],
        ];
        // The error as a whole may be beyond the allowance where neither component is.
        errors.map(|error| error > self.allowance / 2.0 && self.judgement.motion.fails())
    }

    fn free(&self) -> impl Iterator<Item = usize> + Clone {
        (0..2).filter(|&index| !self.before[index].mass.is_infinite())
    }

    /// Whether an error of this size in the impulse would show.
    fn shows(&self, impulse: f64) -> bool {
        let lighter = self.before[0].mass.get().min(self.before[1].mass.get());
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
        let mass = self.before[0].mass.get() + self.before[1].mass.get();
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

    fn own_ratio(&self, index: usize) -> Option<f64> {
        let expected = &self.judgement.expected;
        let change = self.seen[index].momentum() - self.before[index].momentum();
        let own = change.dot(&expected.normal()) * SIGNS[index];
        // A wall in the other's place does not hide a fault of this body alone.
        let may_be_alone = !self.keeps_momentum() || expected.collision.wall().is_some();
        (may_be_alone && self.wrong_parts(index)[0] && !self.before[index].mass.is_infinite())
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
        (differs && self.normal_impulse() > 0.0).then(|| friction / self.normal_impulse())
    }

    fn friction_ratio(&self) -> Option<f64> {
        let [seen, right] = self.frictions().filter(|_| self.extra_parting().is_none())?;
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
        self.factor((0..2).filter_map(|index| {
            let arm = expected.collision.arms()[index];
            let due = self.right[index].struck(&arm, &(excess * SIGNS[index])).spin;
            let spins = [observed.spins[index]?, due];
            Some(spins.map(|spin| (spin - self.before[index].spin) * observed.reach[index]))
        }))
    }

    fn scale(&self, part: fn(&Body) -> Vector, reach: [f64; 2]) -> Option<f64> {
        self.factor(
            self.free().map(|index| {
                [&self.seen, &self.right].map(|pair| part(&pair[index]) * reach[index])
            }),
        )
    }

    fn speed_limit(&self) -> Option<f64> {
        let speed = |pair: &Bodies| {
            self.free().map(|index| length(&pair[index].velocity)).fold(0.0, f64::max)
        };
        let limit = speed(&self.seen);
        (speed(&self.right) > limit + self.allowance).then_some(limit)
    }

    fn drift(&self) -> Option<f64> {
        let errors =
            self.free().map(|index| self.seen[index].velocity - self.right[index].velocity);
        let first = errors.clone().next()?;
        let is_common = errors.clone().all(|error| length(&(error - first)) <= self.allowance);
        // Off a wall, an error along the normal is one of the bounce.
        let collision = &self.judgement.expected.collision;
        let telling =
            collision.wall().map_or(first, |_| collision.contact.normal.tangential(&first));
        (is_common && length(&telling) > self.allowance).then(|| length(&first))
    }

    /// The correction has no part along the surface, so that part of the motion gives the time.
    fn step(&self) -> Option<f64> {
        let Judgement { expected, shifts, position, rules, .. } = self.judgement;
        let moves = shifts.as_ref().filter(|_| position.fails() && rules.step.is_none())?.moves;
        let is_overlapping = expected.collision.depth() > 0.0;
        let (mut along, mut size) = (0.0, 0.0);
        for (moved, body) in moves.iter().zip(&self.seen) {
            let velocity = match is_overlapping {
                true => expected.collision.contact.normal.tangential(&body.velocity),
                false => body.velocity,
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
        let [a, b] =
            shifts.as_ref().filter(|_| position.fails() && self.step().is_none())?.corrections();
        let apart = b.unwrap_or_default() - a.unwrap_or_default();
        Some(apart.dot(&expected.normal()) / expected.collision.depth())
    }
}
