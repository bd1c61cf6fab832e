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

/// Appends each number as the shortest text that reads back as the same double, and `separator` after it.
#[inline(always)]
pub fn write_plain<const N: usize>(
    numbers: [f64; N],
    separator: u8,
    out: &mut Vec<u8>,
) -> Checked<()> {
    // Formatting them all before copying any keeps the copies from waiting on the stores.
    let mut buffers = [(); N].map(|()| zmij::Buffer::new());
    let mut texts = [""; N];
    for ((text, buffer), number) in texts.iter_mut().zip(&mut buffers).zip(numbers) {
        if !number.is_finite() {
            return Err(Error::Overflow.into());
        }
        *text = buffer.format_finite(number + 0.0);
    }
    for text in texts {
        out.extend_from_slice(text.as_bytes());
        out.push(separator);
    }
    Ok(())
}

impl Scale {
    /// Whether finite numbers are written as they are, and no others.
    pub fn is_plain(&self) -> bool {
        self.unit.is_none() && self.digits.is_none() && !self.allows_infinity
    }

    /// The number to write, which is never NaN or −0, and infinite only for a mass or inertia.
    #[inline]
    pub fn apply(&self, value: f64) -> Checked<f64> {
        let number = if self.unit.is_none() && self.digits.is_none() {
            value
        } else {
            self.converted(value)
        };
        if number.is_finite() || self.allows_infinity && value == f64::INFINITY {
            Ok(number + 0.0)
        } else {
            Err(Error::Overflow.into())
        }
    }

    #[inline(never)]
    fn converted(&self, value: f64) -> f64 {
        let value = self.unit.as_ref().map_or(value, |named| named.unit.count_in(value));
        rounded(value, self.digits.unwrap_or(CONVERTED_DIGITS))
    }

    /// Appends the shortest text that reads back as the same double.
    #[inline]
    pub fn write(&self, value: f64, infinity: &[u8], out: &mut Vec<u8>) -> Checked<()> {
        let (number, mut buffer) = (self.apply(value)?, zmij::Buffer::new());
        out.extend_from_slice(if number.is_finite() {
            buffer.format_finite(number).as_bytes()
        } else {
            infinity
        });
        Ok(())
    }
}
