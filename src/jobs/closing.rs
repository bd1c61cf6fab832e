//! `closing`: how fast do two bodies approach, how near will they come, and when do they touch?

use collide::Vector;

use super::results::{Cell, Output};
use crate::scenario::{Scenario, encounter::Encounter, fault::Checked};

#[rustfmt::skip]
pub const OUTPUTS: &[Output] = {
    use Output::*;
    &[
        Status, Normal, RelativeVelocity, ClosingSpeed, NormalVelocity, TangentialVelocity,
        Distance, ClosestTime, ClosestDistance, ImpactTime,
    ]
};

#[derive(Clone, Debug)]
pub struct Closing {
    pub encounter: Encounter,
    pub relative_velocity: Vector,
    pub closing_speed: f64,
}

pub fn run(scenario: &Scenario<'_>) -> Checked<Closing> {
    let encounter = scenario.encounter()?;
    let relative_velocity = encounter.velocities[1] - encounter.velocities[0];
    let normal = encounter.normal.get();
    // At the closest approach the terms of the dot product cancel, to within their rounding.
    let rounding = 8.0 * f64::EPSILON * relative_velocity.component_mul(&normal).amax();
    let closing_speed = relative_velocity.dot(&normal);
    let closing_speed = if closing_speed.abs() < rounding { 0.0 } else { closing_speed };
    Ok(Closing { encounter, relative_velocity, closing_speed })
}

pub fn trend(closing_speed: f64) -> &'static str {
    match closing_speed {
        0.0 => "steady",
        ..0.0 => "approaching",
        _ => "separating",
    }
}

impl Closing {
    pub fn get(&self, output: Output) -> Option<Cell<'static>> {
        use Cell::{Number, Vector, Word};
        let Encounter { normal, at, course, .. } = &self.encounter;
        let normal_velocity = normal.get() * self.closing_speed;
        Some(match output {
            Output::Status => Word(trend(self.closing_speed)),
            Output::Normal => Vector(normal.get()),
            Output::RelativeVelocity => Vector(self.relative_velocity),
            Output::ClosingSpeed => Number(self.closing_speed),
            Output::NormalVelocity => Vector(normal_velocity),
            Output::TangentialVelocity => Vector(self.relative_velocity - normal_velocity),
            Output::Distance => Number(course.as_ref()?.approach.distance),
            Output::ClosestTime => Number(at + course.as_ref()?.approach.closest_time),
            Output::ClosestDistance => Number(course.as_ref()?.approach.closest_distance),
            Output::ImpactTime => Number(at + course.as_ref()?.touch?.time),
            _ => return None,
        })
    }
}
