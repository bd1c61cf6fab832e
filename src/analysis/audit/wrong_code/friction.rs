//! The ways in which collision code finds the friction impulse.

use std::mem::replace;

use collide::{Law, Restitution, Vector, length};

use super::{
    model::{EngineModel, Wrench},
    solver::{FrictionState, Solver},
};
use crate::analysis::side::Side;

/// Sequential impulses have settled once a pass changes them by less than this share.
const SETTLED: f64 = 1e-10;

impl EngineModel<'_> {
    pub(super) fn has_friction(&self) -> bool {
        self.contact.friction.get() > 0.0
    }

    /// The whole impulse of code that sizes the normal one as `j`.
    pub(super) fn with_friction(&self, j: f64) -> Option<Wrench> {
        let is_plain =
            !self.has_friction() && !self.contact.stick && self.contact.bias_speed == 0.0;
        match self.solver {
            _ if is_plain && self.points.is_empty() => Some((self.normal() * j).into()),
            Solver::Converged => self.converged(j),
            _ if !self.points.is_empty() => None,
            Solver::OnePass { size, slip_is_stale } => Some(self.one_pass(j, size, slip_is_stale)),
            Solver::Square { axis, passes } => Some(self.square(j, axis, passes)),
        }
    }

    /// An iterative solver aims to change the closing speed by `j·k`.
    fn converged(&self, j: f64) -> Option<Wrench> {
        let normal = self.normal();
        let mut seen = self.seen(&self.before);
        let mut contact = self.contact;
        let u = self.contact_velocity(&self.before).dot(&normal);
        let change = j * self.k_along(&normal);
        let e = change / -u - 1.0;
        if u < 0.0 && e > -SETTLED || !self.tests_approach && (contact.stick || u == 0.0) {
            contact.restitution = Restitution::superelastic(e.max(0.0)).ok()?;
        } else if change > 0.0 {
            seen[Side::B].velocity -= normal * (u + change);
            contact.restitution = Restitution::PLASTIC;
            contact.law = Law::Newton;
        } else {
            return if self.points.is_empty() {
                Some(self.one_pass(j, FrictionState::coulomb, false))
            } else {
                None
            };
        }
        self.solve(&seen, &contact)
    }

    fn one_pass(&self, j: f64, size: fn(&FrictionState) -> f64, slip_is_stale: bool) -> Wrench {
        let bounce = self.normal() * j;
        let measured = if slip_is_stale { self.before } else { self.struck(bounce.into()) };
        let slip = self.contact.normal.tangential(&self.contact_velocity(&measured));
        let Some(along) = slip.try_normalize(0.0) else { return bounce.into() };
        let friction = FrictionState {
            slip_speed: length(&slip),
            k: self.k_along(&along),
            normal_k: self.k(),
            linear_k: self.linear_k,
            limit: self.contact.friction.get() * j.abs(),
        };
        (bounce - along * size(&friction)).into()
    }

    fn square(&self, j: f64, axis: Vector, passes: usize) -> Wrench {
        let normal = self.normal();
        let axes = [normal, axis, normal.cross(&axis)];
        let k = axes.map(|axis| self.k_along(&axis));
        let parting = self.contact_velocity(&self.before).dot(&normal) + j * k[0];
        let mut totals = [0.0; 3];
        let mut impulse = Vector::zeros();
        for _ in 0..passes {
            let earlier = impulse;
            for (row, axis) in axes.iter().enumerate() {
                let speed = self.contact_velocity(&self.struck(impulse.into())).dot(axis);
                let limit = self.contact.friction.get() * totals[0];
                let total = match row {
                    0 => (totals[0] + (parting - speed) / k[0]).max(0.0),
                    _ => (totals[row] - speed / k[row]).max(-limit).min(limit),
                };
                impulse += axis * (total - replace(&mut totals[row], total));
            }
            if length(&(impulse - earlier)) <= SETTLED * length(&impulse) {
                break;
            }
        }
        impulse.into()
    }
}
