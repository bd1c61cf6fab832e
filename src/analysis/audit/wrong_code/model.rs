//! Collision code as a set of choices. The right ones give the expected result, and a mistake
//! changes some of them. So mistakes can be combined.

use std::ops::Add;

use collide::{Body, Contact, PatchImpact, Restitution, Vector};

use super::{evidence::Evidence, solver::Solver};
use crate::analysis::{
    audit::observed::Bodies,
    side::{SIDES, Side},
};

#[derive(Clone, Copy)]
pub struct EngineModel<'a> {
    pub(super) before: Bodies,
    pub(super) contact: Contact,
    /// From the contact to each of its points. Empty unless there are several.
    pub(super) points: &'a [Vector],

    /// What each body's velocity and spin count for in the contact velocity.
    pub(super) velocity_weights: [f64; 2],
    pub(super) spin_weights: [f64; 2],
    /// Added to the contact velocity.
    pub(super) extra_velocity: Vector,
    pub(super) tests_approach: bool,
    /// `u`, from the contact velocity and the normal.
    pub(super) closing_speed: fn(&Vector, &Vector) -> f64,

    /// `k = linear_k + turning_weight · Σ (r × n)²/I`
    pub(super) linear_k: f64,
    pub(super) turning_weight: f64,
    /// `j = −gain · rebound(e) · u / k`
    pub(super) gain: f64,
    pub(super) rebound: fn(f64) -> f64,
    pub(super) e: f64,
    pub(super) component: BounceComponent,
    pub(super) sharing: Sharing,
    pub(super) solver: Solver,
    pub(super) bounce: Bounce,

    /// What the impulse on each body is multiplied by, to change its velocity.
    pub(super) inverse_masses: [f64; 2],
    /// The sign of each body's change of spin, and whether it is divided by the inertia.
    pub(super) torque_signs: [f64; 2],
    pub(super) uses_inertia: [bool; 2],
    /// Last changes to the result.
    pub(super) finish: fn(&Self, Bodies) -> Bodies,
    pub(super) damping: f64,
}

/// The part of a velocity that bounces.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BounceComponent {
    /// `(v·n)n`
    Normal,
    /// `v`
    Each,
    /// `vᵢnᵢ²`
    Components,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    /// One impulse acts on both bodies.
    Together,
    /// B's impulse is computed after A has had its own.
    InTurn,
    /// Each point gets the impulse that it would need alone, times this share.
    EachPoint { share: f64 },
    /// Each body bounces by itself.
    Alone { only_inward: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounce {
    WithFriction,
    /// After friction, by the impulse that was planned before it.
    Added,
    /// After friction, by the impulse that then gives the parting speed.
    ToTarget,
}

/// What B receives: an impulse at the contact, and an angular impulse about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Wrench(pub Vector, pub Vector);

impl From<Vector> for Wrench {
    fn from(impulse: Vector) -> Self {
        Self(impulse, Vector::zeros())
    }
}

impl Add for Wrench {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<'a> EngineModel<'a> {
    pub fn right(evidence: &'a Evidence<'a>) -> Self {
        let before = evidence.collision.bodies;
        let inverse_masses = before.map(|body| body.mass.inverse());
        let mut contact = evidence.collision.contact;
        contact.restitution_threshold = 0.0;
        Self {
            before,
            contact,
            points: &evidence.points,
            velocity_weights: [1.0; 2],
            spin_weights: [1.0; 2],
            extra_velocity: Vector::zeros(),
            tests_approach: !contact.stick && contact.bias_speed == 0.0,
            closing_speed: |velocity, normal| velocity.dot(normal),
            linear_k: inverse_masses[Side::A] + inverse_masses[Side::B],
            turning_weight: 1.0,
            gain: 1.0,
            rebound: |e| 1.0 + e,
            e: evidence.expected.impact.restitution,
            component: BounceComponent::Normal,
            sharing: Sharing::Together,
            solver: Solver::Converged,
            bounce: Bounce::WithFriction,
            inverse_masses,
            torque_signs: [1.0; 2],
            uses_inertia: [true; 2],
            finish: |_, after| after,
            damping: 1.0,
        }
    }

    /// The bodies afterwards, or `None` if these choices make no sense for them.
    pub fn run(&self) -> Option<Bodies> {
        if self.skips() {
            return Some(self.before);
        }
        let after = match (self.component, self.sharing) {
            (BounceComponent::Normal, Sharing::Together) => {
                self.apply(&self.before, self.wrench()?)
            }
            (BounceComponent::Normal, Sharing::InTurn) => {
                let [a, _] = self.apply(&self.before, self.wrench()?);
                let later = [a, self.before[Side::B]];
                let j = self.normal_impulse(&later, (self.rebound)(self.e));
                [a, self.apply(&later, (self.normal() * j).into())[1]]
            }
            (BounceComponent::Normal, Sharing::EachPoint { share }) => self.each_point(share)?,
            _ => self.bounce_velocities()?,
        };
        let mut after = (self.finish)(self, after);
        for body in after.iter_mut().filter(|body| !body.mass.is_infinite()) {
            body.velocity *= self.damping;
        }
        let is_finite = |body: &Body| (body.velocity.sum() + body.spin.sum()).is_finite();
        after.iter().all(is_finite).then_some(after)
    }

    /// With the contact moved by `offset`.
    pub(super) fn at(mut self, offset: Vector) -> Self {
        self.contact.arm_a += offset;
        self.contact.arm_b += offset;
        self
    }

    fn each_point(&self, share: f64) -> Option<Bodies> {
        let mut after = self.before;
        for &point in self.points {
            let alone = Self { points: &[], sharing: Sharing::Together, ..self.at(point) }.run()?;
            for side in SIDES {
                after[side].velocity += (alone[side].velocity - self.before[side].velocity) * share;
                after[side].spin += (alone[side].spin - self.before[side].spin) * share;
            }
        }
        Some(after)
    }

    /// Whether the code takes the bodies to be parting.
    pub fn skips(&self) -> bool {
        self.tests_approach && self.contact_velocity(&self.before).dot(&self.normal()) >= 0.0
    }

    pub fn knows_friction(&self) -> bool {
        self.component == BounceComponent::Normal && !matches!(self.sharing, Sharing::Alone { .. })
    }

    pub(super) fn normal(&self) -> Vector {
        self.contact.normal.get()
    }

    /// The bodies with the motion that the code takes them to have.
    pub(super) fn seen(&self, bodies: &Bodies) -> Bodies {
        let mut seen = *bodies;
        for (body, side) in seen.iter_mut().zip(SIDES) {
            body.velocity *= self.velocity_weights[side];
            body.spin *= self.spin_weights[side];
        }
        seen[Side::B].velocity += self.extra_velocity;
        seen
    }

    /// B's velocity relative to A's, at the point that approaches fastest.
    pub(super) fn contact_velocity(&self, bodies: &Bodies) -> Vector {
        let [a, b] = self.seen(bodies);
        let normal = self.normal();
        let middle = self.contact.relative_velocity(&a, &b);
        let at_points = self.points.iter().map(|point| middle + (b.spin - a.spin).cross(point));
        at_points.min_by(|x, y| x.dot(&normal).total_cmp(&y.dot(&normal))).unwrap_or(middle)
    }

    /// `Σ (r × d)·I⁻¹(r × d)` for the direction `d`.
    fn turning(&self, direction: &Vector) -> f64 {
        let term = |body: &Body, arm: &Vector| {
            let leverage = arm.cross(direction);
            leverage.dot(&body.inertia.spin_change(&leverage))
        };
        term(&self.before[Side::A], &self.contact.arm_a)
            + term(&self.before[Side::B], &self.contact.arm_b)
    }

    /// The right `k` for a direction.
    pub(super) fn k_along(&self, direction: &Vector) -> f64 {
        self.before[Side::A].mass.inverse()
            + self.before[Side::B].mass.inverse()
            + self.turning(direction)
    }

    /// The code's own `k` for the normal.
    pub(super) fn k(&self) -> f64 {
        self.linear_k + self.turning_weight * self.turning(&self.normal())
    }

    fn normal_impulse(&self, bodies: &Bodies, rebound: f64) -> f64 {
        let u = (self.closing_speed)(&self.contact_velocity(bodies), &self.normal());
        -self.gain * rebound * u / self.k()
    }

    fn wrench(&self) -> Option<Wrench> {
        let j = self.normal_impulse(&self.before, (self.rebound)(self.e));
        if self.bounce == Bounce::WithFriction {
            return self.with_friction(j);
        }
        let stopping = self.normal_impulse(&self.before, 1.0);
        let stopped = self.with_friction(stopping)?;
        let bounce = match self.bounce {
            _ if !self.points.is_empty() => {
                return Some(stopped + self.bounce_at_points(stopped, j / stopping - 1.0)?);
            }
            // Friction has changed the closing speed. The impulses so far may be taken back.
            Bounce::ToTarget => {
                (j - stopping + self.normal_impulse(&self.struck(stopped), 1.0)).max(-stopping)
            }
            _ => j - stopping,
        };
        Some(stopped + (self.normal() * bounce).into())
    }

    /// Each point is to part at `−e·u` for its `u` before. That is a plastic impact of bodies that
    /// have `e` times their first motion on top of their present one.
    fn bounce_at_points(&self, so_far: Wrench, e: f64) -> Option<Wrench> {
        let first = self.seen(&self.before);
        let mut bodies = self.seen(&self.struck(so_far));
        for (body, first) in bodies.iter_mut().zip(first) {
            body.velocity += first.velocity * e;
            body.spin += first.spin * e;
        }
        let mut smooth = Contact::new(self.contact.normal, Restitution::PLASTIC);
        smooth.arm_a = self.contact.arm_a;
        smooth.arm_b = self.contact.arm_b;
        self.solve(&bodies, &smooth)
    }

    pub(super) fn solve(&self, [a, b]: &Bodies, contact: &Contact) -> Option<Wrench> {
        let PatchImpact { impact, angular_impulse, .. } =
            collide::resolve_patch(a, b, contact, self.points).ok()?;
        Some(Wrench(impact.impulse_vector, angular_impulse))
    }

    /// The bodies once they have had the wrench as they should.
    pub(super) fn struck(&self, wrench: Wrench) -> Bodies {
        let inverse_masses = self.before.map(|body| body.mass.inverse());
        let right =
            Self { inverse_masses, torque_signs: [1.0; 2], uses_inertia: [true; 2], ..*self };
        right.apply(&self.before, wrench)
    }

    fn apply(&self, bodies: &Bodies, Wrench(impulse, twist): Wrench) -> Bodies {
        let arms = [self.contact.arm_a, self.contact.arm_b];
        let mut after = *bodies;
        for (body, side) in after.iter_mut().zip(SIDES) {
            body.velocity += impulse * (side.sign() * self.inverse_masses[side]);
            let torque =
                (arms[side].cross(&impulse) + twist) * (side.sign() * self.torque_signs[side]);
            body.spin +=
                if self.uses_inertia[side] { body.inertia.spin_change(&torque) } else { torque };
        }
        after
    }

    /// A response that knows nothing of spin or friction.
    fn bounce_velocities(&self) -> Option<Bodies> {
        let normal = self.normal();
        let seen = self.seen(&self.before);
        let mut after = self.before;
        let change = |velocity: Vector| {
            let part = match self.component {
                BounceComponent::Normal => normal * (self.closing_speed)(&velocity, &normal),
                BounceComponent::Each => velocity,
                BounceComponent::Components => {
                    velocity.component_mul(&normal).component_mul(&normal)
                }
            };
            part * (-self.gain * (self.rebound)(self.e))
        };
        let impulse = change(seen[Side::B].velocity - seen[Side::A].velocity) / self.linear_k;
        for (body, side) in after.iter_mut().zip(SIDES) {
            let is_inward = side.sign() * body.velocity.dot(&normal) < 0.0;
            body.velocity += match self.sharing {
                Sharing::Together => impulse * (side.sign() * self.inverse_masses[side]),
                Sharing::Alone { .. } if body.mass.is_infinite() => continue,
                Sharing::Alone { only_inward } if only_inward && !is_inward => continue,
                Sharing::Alone { .. } => change(body.velocity),
                Sharing::InTurn | Sharing::EachPoint { .. } => return None,
            };
        }
        Some(after)
    }
}
