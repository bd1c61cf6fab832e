//! The digits that a record's numbers were written with, as far as their values tell.

use super::store::Record;
use crate::{
    record::fields::key::Key,
    value::{Decimal, HAND_UNITS, Notation, Quantity, Value},
};

/// From this many digits on, a number was written by a program, and is exact.
pub const MACHINE_DIGITS: i32 = 10;
pub const EXACT_DIGITS: i32 = 14;

impl Record {
    /// Each value that is one number, and each part of a vector.
    pub fn numbers(&self) -> impl Iterator<Item = (Key, f64)> {
        self.entries().flat_map(|(key, parsed)| match &parsed.value {
            Value::Vector(parts) => {
                parts.iter().map(|(part, x)| (key.with_part(part), x)).collect()
            }
            value => Vec::from_iter(value.as_number().map(|number| (key, number))),
        })
    }

    /// Notes the numbers in a text that it was read from, whose last decimal is 0.
    #[inline(never)]
    pub fn note_zeros(&mut self, text: &str, decimal: Decimal) {
        let mark = if decimal == Decimal::Comma { ',' } else { '.' };
        for numeral in text.split(|c: char| !c.is_ascii_alphanumeric() && c != mark) {
            if let Some((whole, fraction)) = numeral.split_once(mark)
            && fraction.ends_with('0')
            && fraction.bytes().all(|byte| byte.is_ascii_digit())
            // A language that prints every digit still writes 4 as 4.0.
            && fraction.len() > 1
            && let Ok(size) = format!("{whole}.{fraction}").parse()
            {
                self.padded.push((size, fraction.len() as i32));
            }
        }
    }

    /// How many decimals the key's number was written with, if its value does not show them all.
    pub fn decimals(&self, key: Key, number: f64) -> Option<i32> {
        let size = (number / self.unit_size(key)).abs();
        let same = self.padded.iter().filter(|(written, _)| (written - size).abs() <= 1e-14 * size);
        same.map(|(_, decimals)| *decimals).min()
    }

    /// The size of the unit that the key was written in, where its notation tells.
    pub fn unit_size(&self, key: Key) -> f64 {
        let is_its_unit = |&&(notation, quantity, ..): &&(Notation, Quantity, &str, f64)| {
            quantity == key.quantity()
                && self.parsed(key).is_some_and(|parsed| parsed.notation.contains(notation))
        };
        HAND_UNITS.iter().find(is_its_unit).map_or(1.0, |unit| unit.3)
    }

    /// The significant digits of the key's number; 0 for a zero or an infinity.
    pub fn digits(&self, key: Key, number: f64) -> i32 {
        let size = (number / self.unit_size(key)).abs();
        if !size.is_normal() {
            return 0;
        }
        let mantissa = size / 10_f64.powi(size.log10().floor() as i32);
        let is_enough = |&digits: &i32| {
            let shifted = mantissa * 10_f64.powi(digits - 1);
            (shifted - shifted.round()).abs() <= 1e-14 * shifted
        };
        (1..MACHINE_DIGITS).find(is_enough).unwrap_or(EXACT_DIGITS)
    }
}
