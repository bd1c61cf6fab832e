//! How the user wants results written: units, precision and colour.

use enumset::{EnumSet, enum_set};
use strum::{EnumCount, IntoEnumIterator};

use super::cell::Cell;
use crate::{
    record::{Field, Record, Scenario},
    value::{InputError, Notation, Quantity, Result, Unit, UnitSystem, quoted, rounded},
};

/// Converting in and out rounds twice, which would print 20 mph as 20.000000000000004.
const CONVERTED_DIGITS: usize = 15;

const TEXT_DIGITS: usize = 6;

const LENGTHS: EnumSet<Notation> = enum_set!(Notation::Pixels | Notation::RealLength);

#[derive(Clone, Debug)]
pub struct NamedUnit {
    pub unit: Unit,
    pub name: String,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// `--to`
    pub units: Units,
    pub precision: Option<usize>,
    pub colour: bool,
    /// Whether pictures have y pointing down, as a screen does.
    pub y_down: bool,
    /// Whether text leaves its warnings out.
    pub quiet: bool,
    /// Whether the output goes to a terminal, which control characters must not reach.
    pub terminal: bool,
    /// Whether the scenario came from flags, so that messages should name flags.
    pub names_flags: bool,
}

/// At most one unit for each quantity.
#[derive(Clone, Debug, Default)]
pub struct Units {
    named: [Option<NamedUnit>; Quantity::COUNT],
    notation: EnumSet<Notation>,
}

/// How one column's numbers are written.
#[derive(Clone, Debug)]
pub struct Scale {
    pub quantity: Quantity,
    pub unit: Option<NamedUnit>,
    pub digits: Option<usize>,
}

impl Units {
    pub fn parse(names: &[String]) -> Result<Self> {
        let mut units = Self::default();
        for name in names {
            let unit = Unit::any(name)?;
            let name = name.trim();
            // Any unit here states that the input is in base units, even one of angle.
            units.notation |= unit.notation | Notation::BaseUnit;
            if let Some(earlier) =
                units.named[unit.quantity as usize].replace(NamedUnit { unit, name: name.into() })
            {
                let earlier = quoted(&earlier.name);
                let name = quoted(name);
                let noun = unit.quantity.noun();
                return Err(
                    format!("{earlier} and {name} are both units of {noun}; keep one").into()
                );
            }
        }
        Ok(units)
    }

    /// What results are in where these name no unit, given how the input was written.
    pub fn system(&self, input: EnumSet<Notation>) -> UnitSystem {
        UnitSystem::of(input | self.notation)
    }

    /// An echo is read again, and beside a US unit a bare number is refused. So there it names SI
    /// units too, but none for masses that `flags` give only as a ratio.
    pub fn name_all_beside_us_units(&mut self, flags: &Record) {
        if !self.notation.contains(Notation::UsUnit) {
            return;
        }
        let has_relative_masses = flags.notation().contains(Notation::UsUnit)
            && flags.written(Notation::Bare).any(|key| key.field == Field::Mass);
        for quantity in Quantity::iter() {
            let is_needed =
                if quantity.has_mass() { !has_relative_masses } else { quantity.has_length() };
            if is_needed {
                self.name_base_unit(quantity);
            }
        }
    }

    /// Has the quantity's values written with their unit, even if that is the base unit.
    pub fn name_base_unit(&mut self, quantity: Quantity) {
        if let Some(unit) = Unit::parse(quantity.base_unit()) {
            let name = quantity.base_unit().into();
            self.named[quantity as usize].get_or_insert(NamedUnit { unit, name });
            self.notation |= unit.notation;
        }
    }

    /// Refuses to convert between pixels and real lengths, or masses that have no unit.
    #[inline(always)]
    pub fn check_can_convert(&self, scenario: &Scenario<'_>) -> Result<()> {
        if !scenario.has_mass_unit() && self.of(Quantity::Mass).is_some() {
            return Err("the masses have no unit, so --to cannot convert them; give them one, or add --units kg or --units lb".into());
        }
        if !self.notation.is_disjoint(LENGTHS)
            && (self.notation | scenario.notation).is_superset(LENGTHS)
        {
            return Err("--to cannot convert between pixels and real lengths, as a pixel has no size; use one of the two throughout".into());
        }
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &NamedUnit> {
        self.named.iter().flatten()
    }

    pub fn of(&self, quantity: Quantity) -> Option<&NamedUnit> {
        self.named[quantity as usize].as_ref()
    }
}

impl Settings {
    pub fn text_digits(&self) -> usize {
        self.precision.unwrap_or(TEXT_DIGITS)
    }

    pub fn scale(&self, quantity: Quantity) -> Scale {
        Scale { quantity, unit: self.units.of(quantity).cloned(), digits: self.precision }
    }

    /// Refuses a cell that has a number which cannot be written.
    pub fn check(&self, cell: &Cell<'_>, scale: &Scale) -> Result<()> {
        match cell {
            Cell::Number(number) => scale.apply(*number).map(drop),
            Cell::Vector(vector) | Cell::Spin(vector) => {
                vector.iter().try_for_each(|&number| scale.apply(number).map(drop))
            }
            Cell::List(items) => items.iter().try_for_each(|item| self.check(item, scale)),
            Cell::Keyed(entries) => {
                entries.iter().try_for_each(|(_, item)| self.check(item, scale))
            }
            Cell::Object(members) => members
                .iter()
                .try_for_each(|member| self.check(&member.cell, &self.scale(member.quantity))),
            Cell::Word(_) | Cell::Switch(_) | Cell::Count(_) | Cell::Text(_) => Ok(()),
        }
    }
}

impl Scale {
    pub fn convert(&self, value: f64) -> f64 {
        self.unit.as_ref().map_or(value, |named| named.unit.in_this_unit(value))
    }

    /// The number to write. It is never NaN or −0, and is infinite only for a mass or an inertia.
    #[inline(always)]
    pub fn apply(&self, value: f64) -> Result<f64> {
        if self.keeps(value) { Ok(value + 0.0) } else { self.rounded(value) }
    }

    /// Whether the value is finite, and is written as it is.
    #[inline(always)]
    pub fn keeps(&self, value: f64) -> bool {
        self.unit.is_none() && self.digits.is_none() && value.abs() <= f64::MAX
    }

    #[inline(never)]
    fn rounded(&self, value: f64) -> Result<f64> {
        let number = rounded(self.convert(value), self.digits.unwrap_or(CONVERTED_DIGITS));
        let is_immovable = || {
            value == f64::INFINITY && matches!(self.quantity, Quantity::Mass | Quantity::Inertia)
        };
        if number.is_finite() || is_immovable() {
            Ok(number + 0.0)
        } else {
            Err(InputError::overflow())
        }
    }
}
