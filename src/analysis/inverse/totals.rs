//! The givens that sum an impact up: its impulse, its force and the energy that it takes.

use crate::analysis::{input::Total, span::ImpactSpan};

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub impulse: Option<f64>,
    pub force: Option<(f64, ImpactSpan)>,
    pub energy_lost: Option<f64>,
    pub fraction_lost: Option<f64>,
}

impl Totals {
    /// Each that is given.
    pub fn iter(&self) -> impl Iterator<Item = (Total, f64)> + use<> {
        let all = [
            (Total::Impulse, self.impulse),
            (Total::AverageForce, self.force.map(|(force, _)| force)),
            (Total::EnergyLost, self.energy_lost),
            (Total::FractionLost, self.fraction_lost),
        ];
        all.into_iter().filter_map(|(total, value)| Some((total, value?)))
    }

    /// With each value replaced, or left out, by what `change` makes of it.
    pub fn map(&self, mut change: impl FnMut(Total, f64) -> Option<f64>) -> Self {
        Self {
            impulse: self.impulse.and_then(|value| change(Total::Impulse, value)),
            force: self
                .force
                .and_then(|(value, span)| Some((change(Total::AverageForce, value)?, span))),
            energy_lost: self.energy_lost.and_then(|value| change(Total::EnergyLost, value)),
            fraction_lost: self.fraction_lost.and_then(|value| change(Total::FractionLost, value)),
        }
    }

    /// How long or how far the given force acts.
    pub fn span(&self) -> Option<ImpactSpan> {
        self.force.map(|(_, span)| span)
    }

    pub fn count(&self) -> usize {
        self.iter().count()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// The first that is in proportion to the masses, and so gives their size.
    pub fn measure_of_mass(&self) -> Option<(Total, f64)> {
        self.iter().find(|&(total, value)| total != Total::FractionLost && value != 0.0)
    }

    pub fn depend_on_mass(&self) -> bool {
        self.measure_of_mass().is_some()
    }

    /// The impulse, as it is given or as a force times a duration.
    pub fn whole_impulse(&self) -> Option<f64> {
        match self.force {
            Some((force, ImpactSpan::Duration(duration))) => {
                self.impulse.or(Some(force * duration))
            }
            _ => self.impulse,
        }
    }

    /// The work of a force over a stopping distance.
    pub fn work(&self) -> Option<f64> {
        if let (force, ImpactSpan::Distance(distance)) = self.force? {
            Some(force * distance)
        } else {
            None
        }
    }

    /// About how fast they would set this mass moving.
    pub fn typical_speed(&self, mass: f64) -> Option<f64> {
        let by_energy = || Some((self.work().or(self.energy_lost)?.abs() / mass).sqrt());
        self.whole_impulse()
            .map(|impulse| impulse / mass)
            .or_else(by_energy)
            .filter(|speed| speed.is_normal())
    }
}
