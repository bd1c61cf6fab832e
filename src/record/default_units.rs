//! The units that the user names for all numbers that have none.

use crate::value::{Notation, Parsed, Quantity, Result, Unit, is_same_name};

const SI: [&str; 2] = ["SI", "MKS"];

/// `--units`: those of the numbers that have none.
#[derive(Clone, Debug, Default)]
pub struct DefaultUnits {
    /// Each with its name.
    pub units: Vec<(Unit, String)>,
    /// Whether the numbers of every other quantity are in SI.
    pub is_si: bool,
}

impl DefaultUnits {
    pub fn parse(names: &[String]) -> Result<Self> {
        let mut parsed = Self::default();
        for name in names {
            if is_si(name) {
                parsed.is_si = true;
                continue;
            }
            let unit = Unit::any(name)?;
            if parsed.of(unit.quantity).is_some() {
                return Err(format!("two are units of {}; keep one", unit.quantity.noun()).into());
            }
            parsed.units.push((unit, name.trim().into()));
        }
        if let (Some((_, mass)), None) =
            (parsed.of(Quantity::Mass), parsed.of(Quantity::InverseMass))
        {
            let name = format!("1/{mass}");
            parsed.units.extend(Unit::parse(&name).map(|unit| (unit, name)));
        }
        Ok(parsed)
    }

    pub fn of(&self, quantity: Quantity) -> Option<(Unit, &str)> {
        let (unit, name) = self.units.iter().find(|(unit, _)| unit.quantity == quantity)?;
        Some((*unit, name))
    }

    /// Gives an option's number the unit of its quantity, unless it has one.
    pub fn apply(&self, parsed: &mut Parsed<f64>, quantity: Quantity) {
        if Notation::has_unit(parsed.notation) || parsed.notation.contains(Notation::AngleUnit) {
            return;
        }
        if let Some((unit, _)) = self.of(quantity) {
            parsed.value = unit.in_base_unit(parsed.value);
            parsed.notation = (parsed.notation - Notation::Bare) | unit.notation;
        } else if self.is_si && parsed.notation.contains(Notation::Bare) {
            parsed.notation = (parsed.notation - Notation::Bare) | Notation::BaseUnit;
        }
    }
}

pub fn is_si(text: &str) -> bool {
    SI.iter().any(|word| is_same_name(word, text))
}
