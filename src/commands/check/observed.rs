//! What the engine gave, and how far that is from any prediction.

use collide::{Body, Vector, length};

use crate::{
    commands::pair::resolution::Resolution,
    record::{BODIES, Field, Scenario, Scope},
    value::{InputError, Result},
};

/// Positions are judged against the overlap plus this fraction of their own size. At the default
/// tolerance that allows one part in 10⁶, which is a few roundings in single precision.
const POSITION_FRACTION: f64 = 0.01;

pub struct Observed {
    pub velocities: [Vector; 2],
    pub spins: [Option<Vector>; 2],
    pub positions: [Option<Vector>; 2],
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
        let collision = &expected.collision;
        let mut observed = Self {
            velocities: [Vector::zeros(); 2],
            spins: [None; 2],
            positions: [None; 2],
            positions_are_exact: scenario
                .record
                .given()
                .of(Scope::Scenario)
                .is_superset(Field::Split | Field::CorrectionFactor),
            speed_scale: 0.0,
            length_scale: collision.depth(),
            reach: [1.0; 2],
        };
        let arms = collision.arms();
        for (index, body) in BODIES.into_iter().enumerate() {
            let before = &collision.bodies[index];
            observed.velocities[index] = match scenario.vector(Field::VelocityAfter.of(body))? {
                Some(velocity) => velocity,
                None if before.mass.is_infinite() => before.velocity,
                None => {
                    return Err(scenario.missing(
                        Field::VelocityAfter.of(body),
                        "give the velocity that the engine computed",
                    ));
                }
            };
            observed.spins[index] = scenario.spin(Field::SpinAfter.of(body))?;
            observed.positions[index] = scenario.vector(Field::PositionAfter.of(body))?;
            if observed.positions[index].is_some() {
                let missing = || {
                    scenario.missing(
                        Field::Position.of(body),
                        "checking a position afterwards needs the position before",
                    )
                };
                observed.length_scale +=
                    POSITION_FRACTION * collision.positions[index].ok_or_else(missing)?.amax();
            }
            let reaches = [Some(length(&arms[index])), scenario.number(Field::Radius.of(body))];
            observed.reach[index] =
                reaches.into_iter().flatten().find(|&reach| reach > 0.0).unwrap_or(1.0);
        }
        observed.speed_scale =
            observed.fastest(&collision.bodies).max(observed.fastest(&expected.bodies_after()));
        if observed.speed_scale.is_finite() { Ok(observed) } else { Err(InputError::overflow()) }
    }

    fn fastest(&self, bodies: &[Body; 2]) -> f64 {
        let speed = |index: usize| {
            length(&bodies[index].velocity).max(length(&bodies[index].spin) * self.reach[index])
        };
        speed(0).max(speed(1))
    }

    /// The largest error of a velocity or spin, relative to the scenario's speeds.
    pub fn motion_error(&self, predicted: &[Body; 2]) -> f64 {
        let error = |index: usize| {
            let spin =
                self.spins[index].map_or(0.0, |spin| length(&(spin - predicted[index].spin)));
            length(&(self.velocities[index] - predicted[index].velocity))
                .max(spin * self.reach[index])
        };
        relative(error(0).max(error(1)), self.speed_scale.max(self.fastest(predicted)))
    }

    /// How far each observed position is from where the body was as they met.
    pub fn shifts(&self, expected: &Resolution) -> [Option<Vector>; 2] {
        [0, 1].map(|index| Some(self.positions[index]? - expected.collision.positions[index]?))
    }

    /// The largest error of a position if the bodies should have moved by `predicted`.
    pub fn shift_error(&self, expected: &Resolution, predicted: [Vector; 2]) -> f64 {
        let errors = self
            .shifts(expected)
            .into_iter()
            .zip(predicted)
            .filter_map(|(seen, due)| Some(length(&(seen? - due))));
        relative(errors.fold(0.0, f64::max), self.length_scale)
    }
}

/// Where nothing should move, any motion is wholly wrong.
pub fn relative(error: f64, scale: f64) -> f64 {
    match (error, scale) {
        (0.0, _) => 0.0,
        (_, 0.0) => 1.0,
        _ => (error / scale).min(f64::MAX),
    }
}
