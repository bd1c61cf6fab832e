//! The givens that sum an impact up: its impulse, its force and the energy that it takes.

use crate::{
    commands::pair::force::ImpactSpan,
    record::{Field, Key, Scenario},
    value::{Result, shortest},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub impulse: Option<f64>,
    pub force: Option<(f64, ImpactSpan)>,
    pub energy_lost: Option<f64>,
    pub fraction_lost: Option<f64>,
}

impl Totals {
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        let number = |field: Field| scenario.number(field);
        for field in [Field::Impulse, Field::AverageForce] {
            number(field).map(|size| check_size(field, size)).transpose()?;
        }
        if let Some(fraction) = number(Field::FractionLost).filter(|&fraction| fraction > 1.0) {
            let found = shortest(fraction);
            return Err(Key::from(Field::FractionLost).error(format!(
                "must be at most 1, but is {found}; if you meant {found}%, write {found}%"
            )));
        }
        let (force, span) = (number(Field::AverageForce), ImpactSpan::given(scenario));
        let finds_span = !scenario
            .record
            .unknown
            .fields()
            .is_disjoint(Field::Duration | Field::StoppingDistance);
        if force.is_some() && span.is_none() && !finds_span {
            return Err(scenario.missing(
                Field::Duration,
                "`average_force` needs that or `stopping_distance`, and either may be ? to find it",
            ));
        }
        Ok(Self {
            impulse: number(Field::Impulse),
            force: force.zip(span),
            energy_lost: number(Field::EnergyLost),
            fraction_lost: number(Field::FractionLost),
        })
    }

    /// Each that is given, with its field.
    pub fn iter(&self) -> impl Iterator<Item = (Field, f64)> + use<> {
        let all = [
            (Field::Impulse, self.impulse),
            (Field::AverageForce, self.force.map(|(force, _)| force)),
            (Field::EnergyLost, self.energy_lost),
            (Field::FractionLost, self.fraction_lost),
        ];
        all.into_iter().filter_map(|(field, value)| Some((field, value?)))
    }

    /// With each value replaced, or left out, by what `change` makes of it.
    pub fn map(&self, mut change: impl FnMut(Field, f64) -> Option<f64>) -> Self {
        Self {
            impulse: self.impulse.and_then(|value| change(Field::Impulse, value)),
            force: self
                .force
                .and_then(|(value, span)| Some((change(Field::AverageForce, value)?, span))),
            energy_lost: self.energy_lost.and_then(|value| change(Field::EnergyLost, value)),
            fraction_lost: self.fraction_lost.and_then(|value| change(Field::FractionLost, value)),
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
    pub fn measure_of_mass(&self) -> Option<(Field, f64)> {
        self.iter().find(|&(field, value)| field != Field::FractionLost && value != 0.0)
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

/// Validates an impulse or a force.
fn check_size(field: Field, size: f64) -> Result<f64> {
    if size < 0.0 {
        return Err(Key::from(field).error(format!(
            "must be 0 or more, but is {}; give its size, as the velocities show its direction",
            shortest(size)
        )));
    }
    Ok(size)
}
