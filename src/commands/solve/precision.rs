//! How far off each given number may be: by its stated uncertainty, or else by the digits that it
//! is written with.

use crate::{
    record::{EXACT_DIGITS, Key, MACHINE_DIGITS, Record, Step},
    value::DISTANCES,
};

/// A round number such as 2 or 0.8 is taken to have this many digits. So is one whose own are lost.
const ROUND_DIGITS: i32 = 3;

/// Beside rounded numbers none is trusted to more digits, or a fit would heed it alone.
const MAX_DIGITS: i32 = 7;

pub struct Precision<'a> {
    record: &'a Record,
    /// The fewest and the most digits that a number is credited with.
    range: [i32; 2],
}

impl<'a> Precision<'a> {
    pub fn new(record: &'a Record) -> Self {
        let digits: Vec<i32> = record
            .numbers()
            .filter(|&(key, _)| record.stated_deviation(key).is_none())
            .map(|(key, number)| record.digits(key, number))
            .filter(|&digits| digits >= ROUND_DIGITS)
            .collect();
        let fewest = digits.iter().copied().min().unwrap_or(ROUND_DIGITS);
        // One long number may be a fraction, such as 1/3.
        let is_exact = fewest >= MACHINE_DIGITS && digits.len() > 1;
        let range = if is_exact { [EXACT_DIGITS; 2] } else { [ROUND_DIGITS, MAX_DIGITS] };
        Self { record, range }
    }

    /// The standard deviation of `number`, which `key` gives, or else half a unit in its last place.
    pub fn error(&self, key: Key, number: f64) -> f64 {
        let (unit, [fewest, most]) = (self.record.unit_size(key), self.range);
        // A speed that comes from a distance has no digits of its own.
        let is_derived = key.part.is_some_and(|part| DISTANCES.contains(part));
        if let Some(stated) = self.record.stated_deviation(key) {
            let distance = self.record.get(key).and_then(|value| Step::new(key, 0.0).start(value));
            return distance
                .filter(|_| is_derived)
                .map_or(stated, |distance| stated * number / (2.0 * distance));
        }
        let digits =
            if is_derived { fewest } else { self.record.digits(key, number).clamp(fewest, most) };
        let size = if number == 0.0 { 1.0 } else { (number / unit).abs() };
        0.5 * unit * 10_f64.powi(size.log10().floor() as i32 + 1 - digits)
    }

    /// The relative error of a number whose digits are not known.
    pub fn roughest(&self) -> f64 {
        10_f64.powi(-self.range[0])
    }
}
