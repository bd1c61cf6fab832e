//! How far rounding may have moved each given number, judged by the digits that it is written with.

use crate::{
    record::{Key, Record},
    value::{DISTANCES, HAND_UNITS, Notation, Quantity, Value},
};

/// A round number such as 2 or 0.8 is taken to have this many digits. So is one whose own are lost.
const ROUND_DIGITS: i32 = 3;

/// From this many digits on, a number was written by a program, and is exact.
const MACHINE_DIGITS: i32 = 10;
const EXACT_DIGITS: i32 = 14;

/// Beside rounded numbers none is trusted to more digits, or a fit would heed it alone.
const MOST_DIGITS: i32 = 7;

pub struct Precision<'a> {
    record: &'a Record,
    /// The fewest and the most digits that a number is credited with.
    range: [i32; 2],
}

impl<'a> Precision<'a> {
    pub fn new(record: &'a Record) -> Self {
        let numbers = record.entries().flat_map(|(key, parsed)| match &parsed.value {
            Value::Vector(parts) => {
                parts.iter().map(|(part, x)| (key.with_part(part), x)).collect()
            }
            value => Vec::from_iter(value.as_number().map(|number| (key, number))),
        });
        let digits: Vec<i32> = numbers
            .map(|(key, number)| digits(record, key, number))
            .filter(|&digits| digits >= ROUND_DIGITS)
            .collect();
        let fewest = digits.iter().copied().min().unwrap_or(ROUND_DIGITS);
        // One long number may be a fraction, such as 1/3.
        let is_exact = fewest >= MACHINE_DIGITS && digits.len() > 1;
        let range = if is_exact { [EXACT_DIGITS; 2] } else { [ROUND_DIGITS, MOST_DIGITS] };
        Self { record, range }
    }

    /// Half a unit in the last place of `number`, which `key` gives.
    pub fn error(&self, key: Key, number: f64) -> f64 {
        let (unit, [fewest, most]) = (unit_of(self.record, key), self.range);
        // A speed that comes from a distance has no digits of its own.
        let is_derived = key.part.is_some_and(|part| DISTANCES.contains(part));
        let digits =
            if is_derived { fewest } else { digits(self.record, key, number).clamp(fewest, most) };
        let size = if number == 0.0 { 1.0 } else { (number / unit).abs() };
        0.5 * unit * 10_f64.powi(size.log10().floor() as i32 + 1 - digits)
    }

    /// The relative error of a number whose digits are not known.
    pub fn roughest(&self) -> f64 {
        10_f64.powi(-self.range[0])
    }
}

/// The size of the unit that the key was written in, where its notation tells.
fn unit_of(record: &Record, key: Key) -> f64 {
    let is_its_unit = |&&(notation, quantity, ..): &&(Notation, Quantity, &str, f64)| {
        quantity == key.quantity() && record.written(notation).any(|written| written == key.whole())
    };
    HAND_UNITS.iter().find(is_its_unit).map_or(1.0, |unit| unit.3)
}

/// The significant digits of a number as it was written; 0 for a zero or an infinity.
fn digits(record: &Record, key: Key, number: f64) -> i32 {
    let size = (number / unit_of(record, key)).abs();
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
