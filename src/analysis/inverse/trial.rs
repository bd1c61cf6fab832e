//! The answer that a fit of a whole setup gives: the given values as they are, and the others so that
//! they keep momentum and angular momentum with those.

use collide::{Body, Law, Vector};

use super::{
    given::{self, Given, Prediction},
    impact::{self, ImpactModel},
    knowns::without_noise,
    problem::Problem,
};
use crate::analysis::{
    Both, Input, Outcome, SIDES, Side, energy,
    fit::{self, Numbers},
    momentum,
    setup::resolution::Resolution,
};

/// The impulse is held to that of the fit this weakly, which settles what is not measured.
const ANCHOR: f64 = 1e-6;
/// A smaller relative miss is that of the arithmetic.
const EXACT_FIT: f64 = 1e-10;

#[derive(Clone, Debug)]
pub struct Trial {
    /// Of the unknowns. That of a number is its `x`.
    pub values: Vec<(Input, Vector)>,
    /// How far the unknowns are from ordinary values.
    pub oddness: f64,
    /// Of the given values and the unknowns, by the law.
    pub resolution: Resolution,
    /// With every measured value as it was given.
    pub outcome: Outcome,
    pub restitution: f64,
    /// The largest share by which the law misses a given.
    pub misfit: f64,
    /// Whether any higher friction fits too.
    pub has_least_friction: bool,
}

impl Trial {
    pub fn new(problem: &Problem, model: &ImpactModel, point: &Numbers) -> Option<Self> {
        let resolve = |point: &Numbers| {
            let values = model.values(point);
            Some((
                model.resolve(&values).ok().filter(|resolution| resolution.impact.acted)?,
                values,
            ))
        };
        let as_given = model.as_given(point);
        let (resolution, mut values) = resolve(&as_given).or_else(|| resolve(point))?;
        let by_law = impact::prediction(&resolution, resolution.outcome(), values.clone());
        let miss = given::misfit(&problem.givens, &by_law).relative;
        // Stated errors say how the miss is to be shared.
        let misfit = if problem.knowns.has_errors {
            given::misfit(&problem.givens, &model.prediction(point)?).relative
        } else {
            miss
        };
        let mut outcome = resolution.outcome();
        if (miss > EXACT_FIT || problem.knowns.has_errors) && !problem.knowns.stick {
            outcome = with_measured_impulse(problem, &resolution).unwrap_or(outcome);
        }
        restore_measured(problem, &mut outcome);
        let is_ratio = problem.knowns.restitution.is_none()
            && resolution.collision.contact.law == Law::Newton
            && resolution.collision.point_offsets().is_empty();
        let restitution = match outcome.parting_speed {
            _ if problem.knowns.stick => 0.0,
            Some(parting)
                if is_ratio
                    && miss > EXACT_FIT
                    && resolution.collision.contact.bias_speed == 0.0 =>
            {
                parting / -resolution.impact.closing_speed
            }
            _ => resolution.given_restitution(),
        };
        values.truncate(model.unknowns.len());
        let misfit = if misfit > EXACT_FIT { misfit } else { 0.0 };
        Some(Self {
            values,
            oddness: as_given.norm(),
            resolution,
            outcome,
            restitution,
            misfit,
            has_least_friction: false,
        })
    }

    /// Of a setup with no unknowns, whose bodies do not collide.
    pub fn untouched(resolution: Resolution) -> Self {
        let (outcome, restitution) = (resolution.outcome(), resolution.given_restitution());
        Self {
            values: Vec::new(),
            oddness: 0.0,
            resolution,
            outcome,
            restitution,
            misfit: 0.0,
            has_least_friction: false,
        }
    }

    pub fn prediction(&self) -> Prediction {
        Prediction {
            restitution: self.restitution,
            ..impact::prediction(&self.resolution, self.outcome.clone(), self.values.clone())
        }
    }

    /// `None` where something outside holds a body.
    pub fn momentum_residual(&self) -> Option<Vector> {
        let Outcome { before, after, .. } = &self.outcome;
        let scale = self.outcome.largest_momentum();
        let collision = &self.resolution.collision;
        collision
            .wall()
            .is_none()
            .then(|| without_noise(momentum(after) - momentum(before), 100.0 * scale))
    }
}

/// The outcome with the impulse that fits the measurements best, whatever the law says.
fn with_measured_impulse(problem: &Problem, resolution: &Resolution) -> Option<Outcome> {
    let collision = &resolution.collision;
    let by_law = resolution.outcome();
    let size = by_law.impulse.norm();
    let outcome = |extra: &Numbers| {
        let extra = Vector::from_iterator(extra.iter().copied().chain([0.0; 2])) * size;
        let bodies = resolution.bodies_after();
        let [a, b]: Both<Body> =
            SIDES.map(|side| bodies[side].struck(&collision.arms()[side], &(extra * side.sign())));
        let after = collision.real(&[a, b]);
        let parting = collision.contact.relative_velocity(&a, &b)
            - collision.contact.relative_velocity(&bodies[Side::A], &bodies[Side::B]);
        Outcome {
            after,
            changes: SIDES.map(|side| after[side].velocity - by_law.before[side].velocity),
            impulse: by_law.impulse + extra,
            parting_speed: Some(
                resolution.impact.parting_speed + parting.dot(&resolution.normal()),
            ),
            energy_lost: by_law.energy_lost + energy(&by_law.after) - energy(&after),
            ..by_law.clone()
        }
    };
    let measured: Vec<Given> = problem
        .givens
        .iter()
        .filter(|given| !given.measure.is_input())
        .map(|given| given.widened())
        .collect();
    let mut residuals = |extra: &Numbers| {
        let misses = given::residuals(
            &measured,
            &impact::prediction(resolution, outcome(extra), Vec::new()),
        );
        Some(Numbers::from_iterator(
            misses.len() + extra.len(),
            misses.iter().copied().chain(extra.iter().map(|x| x * ANCHOR)),
        ))
    };
    Some(outcome(&fit::minimise(&mut residuals, Numbers::zeros(problem.knowns.dimension))?))
}

fn restore_measured(problem: &Problem, outcome: &mut Outcome) {
    let knowns = &problem.knowns;
    let fitted = energy(&outcome.after);
    for side in SIDES {
        let body = &mut outcome.after[side];
        let known = &knowns.velocities[side.after()];
        let measured = known.restore(known.along_heading(body.velocity));
        outcome.changes[side] += measured - body.velocity;
        body.velocity = measured;
        body.spin =
            Vector::from_fn(|axis, _| problem.spins_after[side][axis].unwrap_or(body.spin[axis]));
    }
    outcome.energy_lost =
        knowns.totals.energy_lost.unwrap_or(outcome.energy_lost + fitted - energy(&outcome.after));
}
