//! What the engine gave, and how far that is from any prediction.

use collide::{Body, Vector, length};

use crate::{
    commands::pair::{collision::Collision, resolution::Resolution, solid::Solid},
    record::{BODIES, Field, Key, KeySet, Scenario, Scope},
    value::{InputError, Result},
};

/// Positions are judged against the overlap plus this fraction of their own size. At the default
/// tolerance that allows one part in 10⁶, which is a few roundings in single precision.
const POSITION_FRACTION: f64 = 0.01;

/// The sign of the impulse that A and B each receive, and of its way out along the normal.
pub const SIGNS: [f64; 2] = [-1.0, 1.0];

pub type Bodies = [Body; 2];

/// A relative error, and the largest that passes.
#[derive(Clone, Copy)]
pub struct RelativeError {
    pub size: f64,
    pub tolerance: f64,
}

impl RelativeError {
    pub fn fails(self) -> bool {
        self.size > self.tolerance
    }
}

/// A value that was not finite is NaN throughout.
#[derive(Clone)]
pub struct Observed {
    pub velocities: [Vector; 2],
    pub spins: [Option<Vector>; 2],
    pub positions: [Option<Vector>; 2],
    pub not_finite: KeySet,
    /// What gravity added after the impact. It has been taken off `velocities`.
    pub gravity_delta_vs: [Vector; 2],
    /// Whether the scenario says how its engine corrects positions.
    pub positions_are_exact: bool,
    /// The largest speed of the scenario, before or after, spin included.
    pub speed_scale: f64,
    pub length_scale: f64,
    /// The distance that turns each body's spin into a speed.
    pub reach: [f64; 2],
}

impl Observed {
    pub fn new(scenario: &Scenario<'_>, expected: &Resolution) -> Result<Self> {
        let (collision, record) = (&expected.collision, scenario.record);
        let exact_by = Field::Split | Field::CorrectionFactor;
        let mut observed = Self {
            velocities: [Vector::zeros(); 2],
            spins: [None; 2],
            positions: [None; 2],
            not_finite: KeySet::default(),
            gravity_delta_vs: [Vector::zeros(); 2],
            positions_are_exact: record.given().of(Scope::Scenario).is_superset(exact_by),
            speed_scale: 0.0,
            length_scale: collision.depth(),
            reach: [1.0; 2],
        };
        let mut read = |key: Key| {
            let value = if key.field == Field::SpinAfter {
                scenario.spin(key)
            } else {
                scenario.vector(key)
            };
            // JavaScript and serde write a NaN as null.
            let is_nan = record.with_null.has(key) && !matches!(value, Ok(Some(_)));
            if !is_nan && !record.not_finite.has(key) {
                return value;
            }
            observed.not_finite.insert(&key);
            Ok(Some(Vector::repeat(f64::NAN)))
        };
        for (index, body) in BODIES.into_iter().enumerate() {
            let (before, key) = (&collision.bodies[index], Field::VelocityAfter.of(body));
            observed.velocities[index] =
                read(key)?.or(before.mass.is_infinite().then_some(before.velocity)).ok_or_else(
                    || scenario.missing(key, "give the velocity that the engine computed"),
                )?;
            observed.spins[index] = read(Field::SpinAfter.of(body))?;
            observed.positions[index] = read(Field::PositionAfter.of(body))?;
            if observed.positions[index].is_some() {
                let remedy = "checking a position afterwards needs the position before";
                let missing = || scenario.missing(Field::Position.of(body), remedy);
                observed.length_scale +=
                    POSITION_FRACTION * collision.positions[index].ok_or_else(missing)?.amax();
            }
            let reaches = [
                collision.solid(index).map(Solid::extent),
                Some(length(&collision.arms()[index])),
                scenario.number(Field::Radius.of(body)),
            ];
            observed.reach[index] =
                reaches.into_iter().flatten().find(|&reach| reach > 0.0).unwrap_or(1.0);
        }
        observed.speed_scale =
            observed.fastest(&collision.bodies).max(observed.fastest(&expected.bodies_after()));
        if observed.speed_scale.is_finite() { Ok(observed) } else { Err(InputError::overflow()) }
    }

    pub fn is_finite(&self) -> bool {
        self.not_finite.is_empty()
    }

    pub fn max_reach(&self) -> f64 {
        self.reach[0].max(self.reach[1])
    }

    fn fastest(&self, bodies: &Bodies) -> f64 {
        let speed = |index: usize| {
            length(&bodies[index].velocity).max(length(&bodies[index].spin) * self.reach[index])
        };
        speed(0).max(speed(1))
    }

    /// The largest error of a velocity or spin, relative to the scenario's speeds.
    pub fn motion_error(&self, predicted: &Bodies) -> f64 {
        let error = |index: usize| {
            let spin =
                self.spins[index].map_or(0.0, |spin| length(&(spin - predicted[index].spin)));
            length(&(self.velocities[index] - predicted[index].velocity))
                .max(spin * self.reach[index])
        };
        relative(error(0).max(error(1)), self.speed_scale.max(self.fastest(predicted)))
    }

    /// The largest difference of a velocity, or of a spin that was observed, as a speed.
    pub fn distance(&self, first: &Bodies, second: &Bodies) -> f64 {
        let apart = |index: usize| {
            let spin = self.spins[index].map_or(0.0, |_| self.reach[index]);
            length(&(first[index].velocity - second[index].velocity))
                .max(spin * length(&(first[index].spin - second[index].spin)))
        };
        apart(0).max(apart(1))
    }

    pub fn impulse(&self, collision: &Collision) -> Vector {
        impulse_between(&collision.bodies, self.velocities)
    }

    /// The bodies afterwards. A spin that was not observed is taken to follow from the impulse.
    pub fn bodies(&self, expected: &Resolution) -> Bodies {
        let collision = &expected.collision;
        let excess = self.impulse(collision) - expected.impact.impulse_vector;
        let mut after = expected.bodies_after();
        for ((index, body), side) in after.iter_mut().enumerate().zip(SIGNS) {
            let implied = body.struck(&collision.arms()[index], &(excess * side)).spin;
            body.velocity = self.velocities[index];
            body.spin = self.spins[index].unwrap_or(implied);
        }
        after
    }

    /// The parting speed, at the point that approached fastest.
    pub fn parting_speed(&self, expected: &Resolution) -> f64 {
        let [a, b] = self.bodies(expected);
        expected.collision.leading_contact().relative_velocity(&a, &b).dot(&expected.normal())
    }
}

/// The impulse on B that gives these velocities, by the lighter body, which shows it best.
pub fn impulse_between([a, b]: &Bodies, [va, vb]: [Vector; 2]) -> Vector {
    let (ma, mb) = (a.mass.get(), b.mass.get());
    if ma < mb { (a.velocity - va) * ma } else { (vb - b.velocity) * mb }
}

/// Where nothing should move, any motion is wholly wrong.
pub fn relative(error: f64, scale: f64) -> f64 {
    match (error, scale) {
        (0.0, _) => 0.0,
        (_, 0.0) => 1.0,
        _ => (error / scale).min(f64::MAX),
    }
}
