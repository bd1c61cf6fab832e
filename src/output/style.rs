//! Numbers in the units and to the precision that were asked for.

use collide::Error;

use crate::scenario::{
    fault::{Checked, Fault, quoted},
    numbers::rounded,
    units::{Quantity, Unit},
};

/// Converting in and out rounds twice, which would print 20 mph as 20.000000000000004.
const CONVERTED_DIGITS: usize = 15;

pub const TEXT_DIGITS: usize = 6;

#[derive(Clone, Debug)]
pub struct NamedUnit {
    pub unit: Unit,
    pub name: String,
}

#[derive(Clone, Debug, Default)]
pub struct Style {
    units: [Option<NamedUnit>; Quantity::COUNT],
    pub precision: Option<usize>,
    pub colour: bool,
    /// Whether text leaves its warnings out.
    pub quiet: bool,
    /// Whether the output goes to a terminal, which control characters must not reach.
    pub terminal: bool,
    /// Whether the scenario came from flags, so that messages should name flags.
    pub names_flags: bool,
}

/// How one column's numbers are written.
#[derive(Clone, Debug)]
pub struct Scale {
    pub unit: Option<NamedUnit>,
    pub digits: Option<usize>,
    allows_infinity: bool,
}

impl Style {
    /// Adds one unit of `--to`.
    pub fn convert_to(&mut self, name: &str) -> Checked<()> {
        let (unit, name) = (Unit::any(name)?, name.trim().to_owned());
        let slot = &mut self.units[unit.quantity as usize];
        if let Some(earlier) = slot {
            let (earlier, name) = (quoted(&earlier.name), quoted(&name));
            return Err(Fault::new(format!(
                "{earlier} and {name} are both units of {}; keep one",
                unit.quantity.noun()
            )));
        }
        *slot = Some(NamedUnit { unit, name });
        Ok(())
    }

    pub fn converts(&self) -> bool {
        self.units.iter().any(Option::is_some)
    }

    pub fn unit(&self, quantity: Quantity) -> Option<&NamedUnit> {
        self.units[quantity as usize].as_ref()
    }

    pub fn text_digits(&self) -> usize {
        self.precision.unwrap_or(TEXT_DIGITS)
    }

    pub fn scale(&self, quantity: Quantity) -> Scale {
        let allows_infinity = matches!(quantity, Quantity::Mass | Quantity::Inertia);
        Scale { unit: self.unit(quantity).cloned(), digits: self.precision, allows_infinity }
    }
}

impl Scale {
    /// The number to write, which is never NaN or −0, and infinite only for a mass or inertia.
    #[inline]
    pub fn apply(&self, value: f64) -> Checked<f64> {
        let number = match (&self.unit, self.digits) {
            (None, None) => value,
            (None, Some(digits)) => rounded(value, digits),
            (Some(named), digits) => {
                rounded(named.unit.count_in(value), digits.unwrap_or(CONVERTED_DIGITS))
            }
        };
        if number.is_finite() || self.allows_infinity && value == f64::INFINITY {
            Ok(number + 0.0)
        } else {
            Err(Error::Overflow.into())
        }
    }

    /// Appends the shortest text that reads back as the same double.
    #[inline]
    pub fn write(&self, value: f64, infinity: &[u8], out: &mut Vec<u8>) -> Checked<()> {
        let number = self.apply(value)?;
        if number.is_finite() {
            out.extend_from_slice(zmij::Buffer::new().format_finite(number).as_bytes());
        } else {
            out.extend_from_slice(infinity);
        }
        Ok(())
    }
}
