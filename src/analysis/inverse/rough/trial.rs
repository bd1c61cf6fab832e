//! One impact, resolved for trial values of the unknowns.

use collide::{Vector, length};

use super::unknown::Unknown;
use crate::analysis::{
    fit::{self, Numbers},
    input::Input,
    inverse::{
        given::{self, Given, Prediction},
        problem::Problem,
    },
    outcome::{Outcome, energy},
    setup::{Setup, SetupError, refusal, resolution::Resolution},
    side::SIDES,
    warning::Warning,
};

#[derive(Clone)]
pub struct Trial {
    /// The coordinates of the unknowns.
    pub point: Numbers,
    /// That of a number is its `x`.
    pub values: Vec<(Input, Vector)>,
    pub resolution: Resolution,
}

/// The impact as a function of the unknowns.
pub struct Forward<'a> {
    /// With the latest trial values.
    setup: Setup,
    pub unknowns: &'a [Unknown],
    has_given_restitution: bool,
    /// Whether some trial had friction at several points in 3D, which takes hundreds of times as long.
    pub is_costly: bool,
}

impl<'a> Forward<'a> {
    pub fn new(setup: &Setup, unknowns: &'a [Unknown]) -> Self {
        let has_given_restitution = setup.contact.restitution.is_some();
        Self { setup: setup.clone(), unknowns, has_given_restitution, is_costly: false }
    }

    pub fn at(&mut self, point: &Numbers) -> Result<Trial, SetupError> {
        let mut coordinates = point.iter().copied();
        let mut values = Vec::new();
        for unknown in self.unknowns {
            let value = unknown.value(&mut coordinates, self.setup.dimension);
            self.setup.set(unknown.input, value);
            values.push((unknown.input, value));
        }
        // A restitution that is sought is Newton's, whatever the given velocities do to the energy.
        let resolution = if self.has_given_restitution {
            Resolution::new(&self.setup)?
        } else {
            Resolution::by_pure_law(&self.setup)?
        };
        self.is_costly |= resolution.warnings.contains(Warning::LoadAssumed);
        Ok(Trial { point: point.clone(), values, resolution })
    }

    /// The index of an unknown's first coordinate.
    pub fn coordinate_of(&self, input: Input) -> Option<usize> {
        let place = self.unknowns.iter().position(|unknown| unknown.input == input)?;
        Some(
            self.unknowns[..place]
                .iter()
                .map(|unknown| unknown.ranges(self.setup.dimension).len())
                .sum(),
        )
    }

    /// `None` where the bodies do not collide.
    pub fn prediction(&mut self, point: &Numbers) -> Option<Prediction> {
        self.at(point)
            .ok()
            .filter(|trial| trial.resolution.impact.acted)
            .map(|trial| trial.prediction())
    }

    /// The best fit that `start` leads to.
    pub fn fit(&mut self, givens: &[Given], start: Numbers) -> Option<Trial> {
        // Weights that differ widely make a narrow valley, so even ones lead the way to it.
        let even =
            Vec::from_iter(givens.iter().map(|given| Given { error: given.scale, ..*given }));
        let point = [&even[..], givens].into_iter().try_fold(start, |start, givens| {
            let mut residuals =
                |point: &Numbers| Some(given::residuals(givens, &self.prediction(point)?));
            fit::minimise(&mut residuals, start)
        })?;
        self.at(&point).ok()
    }

    /// The largest relative difference between the values of two trials.
    pub fn distance(&self, first: &Trial, second: &Trial) -> f64 {
        let pairs = self.unknowns.iter().zip(first.values.iter().zip(&second.values));
        pairs
            .map(|(unknown, (first, second))| unknown.distance(&first.1, &second.1))
            .fold(0.0, f64::max)
    }
}

impl Trial {
    /// Refuses what the setup would, with the values that were found.
    pub fn check(&self, setup: &Setup) -> Result<(), SetupError> {
        let mut setup = setup.clone();
        for &(input, value) in &self.values {
            setup.set(input, value);
        }
        refusal::check(&setup, &self.resolution.collision, &self.resolution.impact)
    }

    pub fn prediction(&self) -> Prediction {
        let Resolution { collision, impact, .. } = &self.resolution;
        let [a, b] = &collision.bodies;
        Prediction {
            masses: [a.mass.get(), b.mass.get()],
            velocities: [a.velocity, b.velocity, impact.a.velocity, impact.b.velocity],
            spins_after: [impact.a.spin, impact.b.spin],
            normal: collision.contact.normal.get(),
            restitution: self.resolution.given_restitution(),
            impulse: length(&impact.impulse_vector),
            normal_impulse: impact.impulse.abs(),
            effective_mass: impact.effective_mass,
            closing_speed: impact.closing_speed,
            energy_before: energy(&collision.bodies),
            energy_lost: impact.energy_lost,
        }
    }

    /// Its outcome, with the values that were measured afterwards in place of the fitted ones.
    pub fn as_measured(&self, problem: &Problem) -> Outcome {
        let knowns = &problem.knowns;
        let mut outcome = self.resolution.outcome();
        for side in SIDES {
            let body = &mut outcome.after[side];
            let known = &knowns.velocities[side.after()];
            let measured = known.restore(known.along_heading(body.velocity));
            outcome.changes[side] += measured - body.velocity;
            body.velocity = measured;
            body.spin = Vector::from_fn(|axis, _| {
                problem.spins_after[side][axis].unwrap_or(body.spin[axis])
            });
        }
        let change = energy(&self.resolution.bodies_after()) - energy(&outcome.after);
        outcome.energy_lost = knowns.totals.energy_lost.unwrap_or(outcome.energy_lost + change);
        outcome
    }
}
