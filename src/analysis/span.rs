//! The average force of an impact, from how long or how far it lasts.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImpactSpan {
    Duration(f64),
    /// The distance over which a steady force ends the approach.
    Distance(f64),
}

impl ImpactSpan {
    /// `F = J / t`, or `F = m·u² / 2d` for the effective mass `m` and the closing speed `u`.
    pub fn average_force(self, impulse: f64, effective_mass: f64, closing_speed: f64) -> f64 {
        match self {
            Self::Duration(duration) => impulse / duration,
            Self::Distance(_) if impulse == 0.0 => 0.0,
            Self::Distance(distance) => effective_mass * closing_speed.powi(2) / (2.0 * distance),
        }
    }
}
