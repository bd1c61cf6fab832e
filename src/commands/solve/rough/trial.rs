//! One impact, resolved for trial values of the unknowns.

use collide::{Vector, length};

use super::unknown::Unknown;
use crate::{
    commands::{
        pair::{
            outcome::{Outcome, energy},
            refusal,
            resolution::Resolution,
        },
        solve::{
            given::{self, Given, Motion},
            knowns::Knowns,
            least_squares::{self, Numbers},
        },
    },
    record::{BODIES, Field, Key, Record, Scenario, Warning},
    value::{AXES, Result, Value},
};

#[derive(Clone)]
pub struct Trial {
    /// The coordinates of the unknowns.
    pub point: Numbers,
    pub values: Vec<(Key, Value)>,
    pub resolution: Resolution,
}

/// `resolve`, as a function of the unknowns.
pub struct Forward<'a> {
    scenario: &'a Scenario<'a>,
    pub unknowns: &'a [Unknown],
    /// The scenario's, with the latest trial values.
    record: Record,
    /// Whether some trial had friction at several points in 3D, which takes hundreds of times as long.
    pub is_costly: bool,
}

impl<'a> Forward<'a> {
    pub fn new(scenario: &'a Scenario<'a>, unknowns: &'a [Unknown]) -> Self {
        Self { scenario, unknowns, record: scenario.record.clone(), is_costly: false }
    }

    pub fn at(&mut self, point: &Numbers) -> Result<Trial> {
        let mut coordinates = point.iter().copied();
        let value = |unknown: &Unknown| {
            (unknown.key, unknown.value(&mut coordinates, self.scenario.dimension))
        };
        let values: Vec<_> = self.unknowns.iter().map(value).collect();
        values.iter().for_each(|(key, value)| self.record.replace(*key, value.clone().into()));
        let trial = Scenario { record: &self.record, ..*self.scenario };
        // A restitution that is sought is Newton's, whatever the given velocities do to the energy.
        let resolution = if self.scenario.has(Field::Restitution) {
            Resolution::new(&trial)?
        } else {
            Resolution::by_pure_law(&trial)?
        };
        self.is_costly |= resolution.warnings.contains(Warning::LoadAssumed);
        Ok(Trial { point: point.clone(), values, resolution })
    }

    /// The index of an unknown's first coordinate.
    pub fn coordinate_of(&self, key: Key) -> Option<usize> {
        let place = self.unknowns.iter().position(|unknown| unknown.key == key)?;
        Some(
            self.unknowns[..place]
                .iter()
                .map(|unknown| unknown.ranges(self.scenario.dimension).len())
                .sum(),
        )
    }

    /// `None` where the bodies do not collide.
    pub fn motion(&mut self, point: &Numbers) -> Option<Motion> {
        self.at(point)
            .ok()
            .filter(|trial| trial.resolution.impact.acted)
            .map(|trial| trial.motion())
    }

    /// The best fit that `start` leads to.
    pub fn fit(&mut self, givens: &[Given], start: Numbers) -> Option<Trial> {
        // Weights that differ widely make a narrow valley, so even ones lead the way to it.
        let even =
            Vec::from_iter(givens.iter().map(|given| Given { error: given.scale, ..*given }));
        let point = [&even[..], givens].into_iter().try_fold(start, |start, givens| {
            let mut residuals =
                |point: &Numbers| Some(given::residuals(givens, &self.motion(point)?));
            least_squares::minimise(&mut residuals, start)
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
    /// Refuses what `resolve` would, with the values that were found.
    pub fn check(&self, scenario: &Scenario<'_>) -> Result<()> {
        let mut record = scenario.record.clone();
        for (key, value) in &self.values {
            record.replace(*key, value.clone().into());
        }
        refusal::check(&Scenario { record: &record, ..*scenario }, &self.resolution)
    }

    pub fn motion(&self) -> Motion {
        let Resolution { collision, impact, .. } = &self.resolution;
        let [a, b] = &collision.bodies;
        Motion {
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
    pub fn as_measured(&self, knowns: &Knowns, scenario: &Scenario<'_>) -> Outcome {
        let mut outcome = self.resolution.outcome();
        for (index, body) in outcome.after.iter_mut().enumerate() {
            let known = &knowns.velocities[index + 2];
            let measured = known.restore(known.along_heading(body.velocity));
            outcome.changes[index] += measured - body.velocity;
            body.velocity = measured;
            body.spin = match scenario.record.get(Field::SpinAfter.of(BODIES[index])) {
                Some(Value::Vector(parts)) => {
                    Vector::from_fn(|axis, _| parts.get(AXES[axis]).unwrap_or(body.spin[axis]))
                }
                Some(&Value::Number(z)) => Vector::z() * z,
                _ => body.spin,
            };
        }
        let change = energy(&self.resolution.bodies_after()) - energy(&outcome.after);
        outcome.energy_lost = knowns.totals.energy_lost.unwrap_or(outcome.energy_lost + change);
        outcome
    }
}
