//! The average force of an impact, from how long or how far it lasts.

use crate::record::{Field, Scenario};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImpactSpan {
    Duration(f64),
    /// The distance over which a steady force ends the approach.
    Distance(f64),
}

impl ImpactSpan {
    #[inline(always)]
    pub fn given(scenario: &Scenario<'_>) -> Option<Self> {
        let distance = || scenario.number(Field::StoppingDistance).map(Self::Distance);
        scenario.number(Field::Duration).map(Self::Duration).or_else(distance)
    }

    /// If the field is one of the two that give a span.
    pub fn of(field: Field, value: f64) -> Option<Self> {
        match field {
            Field::Duration => Some(Self::Duration(value)),
            Field::StoppingDistance => Some(Self::Distance(value)),
            _ => None,
        }
    }

    /// `F = J / t`, or `F = m·u² / 2d` for the effective mass `m` and the closing speed `u`.
    pub fn average_force(self, impulse: f64, effective_mass: f64, closing_speed: f64) -> f64 {
        match self {
            Self::Duration(duration) => impulse / duration,
            Self::Distance(_) if impulse == 0.0 => 0.0,
            Self::Distance(distance) => effective_mass * closing_speed.powi(2) / (2.0 * distance),
        }
    }
}
