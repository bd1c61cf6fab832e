//! The units that the user names for all numbers that have none.

use crate::value::{Result, Unit, is_same_name};

const SI: [&str; 2] = ["SI", "MKS"];

/// `--units`: those of the numbers that have none.
#[derive(Clone, Debug, Default)]
pub struct DefaultUnits {
    pub units: Vec<Unit>,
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
            if parsed.units.iter().any(|earlier| earlier.quantity == unit.quantity) {
                return Err(format!("two are units of {}; keep one", unit.quantity.noun()).into());
            }
            parsed.units.push(unit);
        }
        Ok(parsed)
    }
}

pub fn is_si(text: &str) -> bool {
    SI.iter().any(|word| is_same_name(word, text))
}
