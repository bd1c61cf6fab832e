//! The units that `--explain` works in: the user's own, where they are consistent.

use enumset::EnumSet;

use crate::{
    record::Record,
    value::{DISTANCES, HAND_UNITS, Notation, Quantity},
};

/// One unit of mass and one of speed, each with its name and its size in SI.
#[derive(Clone, Copy, Debug)]
pub struct WorkingUnits {
    mass: (&'static str, f64),
    speed: (&'static str, f64),
}

impl WorkingUnits {
    /// `None` unless all masses have one unit and all speeds another, not both SI, and no other
    /// value has a dimension. Momentum and restitution hold in any such pair.
    pub fn of(record: &Record) -> Option<Self> {
        let has_other_quantity = record.entries().any(|(key, _)| {
            !matches!(key.quantity(), Quantity::Mass | Quantity::Speed | Quantity::Ratio)
        });
        let is_plain = record.parts_given().is_disjoint(DISTANCES)
            && !record.notation().contains(Notation::Pixels);
        let units = Self {
            mass: only_unit(record, Quantity::Mass)?,
            speed: only_unit(record, Quantity::Speed)?,
        };
        (is_plain && !has_other_quantity && (units.mass.1, units.speed.1) != (1.0, 1.0))
            .then_some(units)
    }

    /// The size in SI of the quantity's unit.
    pub fn size(&self, quantity: Quantity) -> f64 {
        let [mass, length, ..] = quantity.powers();
        self.mass.1.powi(mass) * self.speed.1.powi(length)
    }

    pub fn name(&self, quantity: Quantity) -> String {
        let mass = self.mass.0;
        let speed = self.speed.0;
        match quantity {
            Quantity::Mass => mass.into(),
            Quantity::Speed => speed.into(),
            Quantity::Impulse => format!("{mass}·{speed}"),
            Quantity::Energy if speed.contains('/') => format!("{mass}·({speed})²"),
            Quantity::Energy => format!("{mass}·{speed}²"),
            _ => String::new(),
        }
    }
}

/// The unit of every value of this quantity. A zero or an infinity may have none.
fn only_unit(record: &Record, quantity: Quantity) -> Option<(&'static str, f64)> {
    let notations = || {
        let entries = record.entries().filter(|(key, _)| key.quantity() == quantity);
        entries.map(|(_, parsed)| parsed.notation)
    };
    let all: EnumSet<Notation> = notations().sum();
    if !all.contains(Notation::OtherUnit) {
        return Some((quantity.base_unit(), 1.0));
    }
    let mut units = HAND_UNITS.iter().filter(|unit| all.contains(unit.0));
    let (&(unit, _, name, size), None) = (units.next()?, units.next()) else { return None };
    let is_shared = all.is_disjoint(Notation::Bare | Notation::BaseUnit)
        && notations().all(|own| own.contains(unit) == own.contains(Notation::OtherUnit));
    is_shared.then_some((name, size))
}
