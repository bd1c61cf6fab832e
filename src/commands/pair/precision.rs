//! How far off each given number may be: by its stated uncertainty, or else by the digits that it
//! is written with.

use std::ops::RangeInclusive;

use crate::{
    record::{EXACT_DIGITS, Fields, Key, MACHINE_DIGITS, Record, Step},
    value::DISTANCES,
};

/// A round number such as 2 or 0.8 is taken to have this many digits. So is one whose own are lost.
const ROUND_DIGITS: i32 = 3;

/// Beside rounded numbers none is trusted to more digits, or a fit would heed it alone.
const MAX_DIGITS: i32 = 7;

pub struct Precision<'a> {
    record: &'a Record,
    /// How many significant digits a number is credited with.
    digits: RangeInclusive<i32>,
    /// The power of ten of the last digit, where all numbers may have the same decimals.
    last_place: Option<i32>,
}

impl<'a> Precision<'a> {
    /// Of numbers that a person has typed, each with its own digits.
    pub fn typed(record: &'a Record) -> Self {
        let digits: Vec<i32> = record
            .numbers()
            .filter(|&(key, _)| record.stated_deviation(key).is_none())
            .map(|(key, number)| record.digits(key, number))
            .filter(|&digits| digits >= ROUND_DIGITS)
            .collect();
        // One long number may be a fraction, such as 1/3.
        let is_exact = digits.len() > 1 && digits.iter().all(|&digits| digits >= MACHINE_DIGITS);
        let digits = if is_exact { EXACT_DIGITS..=EXACT_DIGITS } else { ROUND_DIGITS..=MAX_DIGITS };
        Self { record, digits, last_place: None }
    }

    /// Of numbers that a program has printed, to a number of decimals or of significant digits.
    /// Zeros at the end may be lost, so this is the finest of each that some number of `fields` shows.
    pub fn printed(record: &'a Record, fields: Fields) -> Self {
        let mut most_digits = 1;
        let mut last_place = 0;
        for (key, number) in record.numbers().filter(|(key, _)| fields.contains(key.field)) {
            let mut digits = record.digits(key, number);
            if let Some(decimals) = record.decimals(key, number) {
                last_place = last_place.min(-decimals);
                if digits > 0 {
                    digits = (first_place(record, key, number) + 1 + decimals).min(EXACT_DIGITS);
                }
            }
            if digits > 0 {
                most_digits = most_digits.max(digits);
                last_place = last_place.min(first_place(record, key, number) + 1 - digits);
            }
        }
        Self { record, digits: most_digits..=most_digits, last_place: Some(last_place) }
    }

    /// The standard deviation of `number`, which `key` gives, or else half a unit in its last place.
    pub fn error(&self, key: Key, number: f64) -> f64 {
        let Some(stated) = self.record.stated_deviation(key) else {
            return self.half_unit(key, number);
        };
        match self.record.get(key).and_then(|value| Step::new(key, 0.0).start(value)) {
            // A speed goes as the root of its distance.
            Some(distance) if is_distance(key) => stated * number / (2.0 * distance),
            _ => stated,
        }
    }

    /// Half a unit in the last place that this precision gives a number.
    pub fn half_unit(&self, key: Key, number: f64) -> f64 {
        // A speed that comes from a distance has no digits of its own.
        let own = if is_distance(key) { 0 } else { self.record.digits(key, number) };
        let digits = own.clamp(*self.digits.start(), *self.digits.end());
        let place = match self.last_place {
            Some(last) => {
                last.max(first_place(self.record, key, number).saturating_add(1 - digits))
            }
            None if number == 0.0 => 1 - digits,
            None => first_place(self.record, key, number).saturating_add(1 - digits),
        };
        0.5 * self.record.unit_size(key) * 10_f64.powi(place)
    }

    /// Half a unit in the last place that the number shows; infinite for 0, which shows none.
    pub fn own_half_unit(&self, key: Key, number: f64) -> f64 {
        match self.record.digits(key, number) {
            0 => f64::INFINITY,
            digits => {
                let place = first_place(self.record, key, number) + 1 - digits;
                0.5 * self.record.unit_size(key) * 10_f64.powi(place)
            }
        }
    }

    /// The relative error of a number whose digits are not known.
    pub fn roughest(&self) -> f64 {
        10_f64.powi(-self.digits.start())
    }

    pub fn most_digits(&self) -> i32 {
        *self.digits.end()
    }

    pub fn has_only_whole_numbers(&self) -> bool {
        self.last_place >= Some(0)
    }
}

fn is_distance(key: Key) -> bool {
    key.part.is_some_and(|part| DISTANCES.contains(part))
}

/// The power of ten of the first digit.
fn first_place(record: &Record, key: Key, number: f64) -> i32 {
    (number / record.unit_size(key)).abs().log10().floor() as i32
}
