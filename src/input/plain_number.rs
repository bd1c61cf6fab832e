//! A quick reader for plain decimals such as `-12.375`, which are most of a large file.
//!
//! It is a fast path: whatever it declines goes to the general parser, and it gives the same bits
//! as that would. A library parser branches on the sign and on each digit, and in a table of
//! numbers those branches are mispredicted. This one takes sixteen digits at a time.

use wide::{bytemuck::cast, i16x8, i32x8, u8x16, u16x8};

use crate::value::{AXES, Part, Parts, leading_number};

/// A number is read from a window that has this many bytes before it, and `AFTER` from its start.
const BEFORE: usize = 40;
const AFTER: usize = 40;

type Window = [u8; BEFORE + AFTER];

/// Fewer digits than this are exact as a double, and so is the power of ten that divides them.
const FEW_DIGITS: usize = 13;

/// Every power of five that fits in 64 bits.
const POWERS_OF_FIVE: [u64; 28] = {
    let mut powers = [1; 28];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = 5 * powers[index - 1];
        index += 1;
    }
    powers
};

/// Looking the sign up saves a branch that would be mispredicted half the time.
#[rustfmt::skip]
static SIGNED_POWERS_OF_TEN: [[f64; FEW_DIGITS]; 2] = [
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12],
    [-1e0, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7, -1e8, -1e9, -1e10, -1e11, -1e12],
];

/// The sixteen bytes from `n` are a mask of the last `n` lanes.
static LAST_LANES: [[u8; 16]; 3] = [[0; 16], [0xff; 16], [0xff; 16]];

/// A copy of one record, padded so that a whole window surrounds each of its bytes.
#[derive(Default)]
pub struct PaddedRecord(Vec<u8>);

/// Reads the plain numbers of a padded record.
#[derive(Clone, Copy)]
pub struct PlainNumbers<'a>(&'a [u8]);

impl PaddedRecord {
    #[inline(always)]
    pub fn load(&mut self, record: &str, padding: u8) -> PlainNumbers<'_> {
        self.0.resize(BEFORE, 0);
        self.0.extend_from_slice(record.as_bytes());
        self.0.extend_from_slice(&[padding; AFTER]);
        PlainNumbers(&self.0)
    }
}

impl PlainNumbers<'_> {
    /// The JSON number at this position if it is plain, and the position after it.
    #[inline(always)]
    pub fn json(&self, position: usize) -> Option<(f64, usize)> {
        let window = self.window(position)?;
        let (number, end) = number(window, BEFORE, b'.')?;
        let first = BEFORE + usize::from(window[BEFORE] == b'-');
        let has_leading_zero = (window[first] == b'0') & window[first + 1].is_ascii_digit();
        let is_incomplete = window[end - 1] == b'.';
        (!(has_leading_zero | is_incomplete)).then_some((number, position + end - BEFORE))
    }

    /// The table cell at this position if it is a plain number, quoted or not, and the position of
    /// the next cell. The padding has to be the delimiter.
    #[inline(always)]
    pub fn cell(&self, position: usize, mark: u8, delimiter: u8) -> Option<(f64, usize)> {
        let window = self.window(position)?;
        let start = BEFORE + usize::from(window[BEFORE] == b' ' && delimiter != b' ');
        let (number, end) = if window[start] == b'"' {
            let (number, end) = number(window, start + 1, mark)?;
            (window[end] == b'"').then_some((number, end + 1))?
        } else {
            number(window, start, mark)?
        };
        (window[end] == delimiter).then_some((number, position + end + 1 - BEFORE))
    }

    /// Likewise for a cell such as `"5,0"`, `"(5, 0)"` or `"[5, 0, 1]"`, in a table with decimal points.
    pub fn vector_cell(&self, position: usize, delimiter: u8) -> Option<(Parts, usize)> {
        let bytes = self.0.get(BEFORE..)?;
        let mut at = position;
        let is_quoted = bytes.get(at) == Some(&b'"');
        if !is_quoted && matches!(delimiter, b',' | b' ') {
            return None;
        }
        at += usize::from(is_quoted);
        let closing = match bytes.get(at)? {
            b'(' => Some(b')'),
            b'[' => Some(b']'),
            _ => None,
        };
        at += usize::from(closing.is_some());
        let start = at;
        let mut parts = Parts::components(&[]);
        for axis in AXES {
            let (component, end) = number(self.window(at)?, BEFORE, b'.')?;
            parts.set(axis, component);
            at += end - BEFORE;
            if axis == Part::Z || bytes.get(at) != Some(&b',') {
                break;
            }
            if closing.is_none() && may_be_inside_number(&bytes[start..at], &bytes[at + 1..]) {
                return None;
            }
            at += 1 + usize::from(bytes.get(at + 1) == Some(&b' '));
        }
        for expected in closing.into_iter().chain(is_quoted.then_some(b'"')).chain([delimiter]) {
            if bytes.get(at) != Some(&expected) {
                return None;
            }
            at += 1;
        }
        parts.get(Part::Y).map(|_| (parts, at))
    }

    fn window(&self, position: usize) -> Option<&Window> {
        self.0.get(position..)?.first_chunk()
    }
}

/// Whether a comma could be a mark inside one number, as in `1,200`, `1.200,5` or `2,05`.
fn may_be_inside_number(before: &[u8], after: &[u8]) -> bool {
    let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_padded = digits > 1 && after[0] == b'0';
    let follows_group = before.len() > 3 && before[before.len() - 4] == b'.';
    digits == 3 || is_padded || digits > 0 && follows_group
}

/// The number that starts at `start`, and its end.
#[inline(always)]
fn number(window: &Window, start: usize, mark: u8) -> Option<(f64, usize)> {
    let (number, end) = decimal(window, start, mark)?;
    if window[end] | 0x20 == b'e' {
        with_exponent(window, start, mark)
    } else {
        Some((number, end))
    }
}

#[inline(never)]
fn with_exponent(window: &Window, start: usize, mark: u8) -> Option<(f64, usize)> {
    let text = &window[start..window.len() - 2];
    let (number, length) = leading_number(text)?;
    // JSON has no `1.e5`, and the window may have cut the number short.
    let is_whole = length < text.len()
        && !text[..length].windows(2).any(|pair| pair[0] == b'.' && pair[1] > b'9');
    (mark == b'.' && is_whole).then_some((number, start + length))
}

/// The decimal that starts at `start`, and its end. It stops before any exponent.
#[inline(always)]
fn decimal(window: &Window, start: usize, mark: u8) -> Option<(f64, usize)> {
    // Sixteen bytes, in which each digit has become its value and anything else is above 9.
    let load = |at: usize| Some(u8x16::new(*window.get(at..)?.first_chunk()?) ^ u8x16::splat(b'0'));
    let non_digits = |at: usize| Some(load(at)?.saturating_add(u8x16::splat(0x76)).to_bitmask());
    let mask =
        |lanes: usize| Some(u8x16::new(*LAST_LANES.as_flattened().get(lanes..)?.first_chunk()?));

    let sign = usize::from(window[start] == b'-');
    let first = start + sign;
    let stops = non_digits(first)? | non_digits(first + 16)? << 16;
    let whole_digits = stops.trailing_zeros() as usize;
    let (digits, end) = match (stops & stops.wrapping_sub(1)).trailing_zeros() as usize {
        _ if whole_digits == 0 => return None,
        length if window[first + whole_digits] == mark => (length - 1, first + length),
        _ => (whole_digits, first + whole_digits),
    };
    let decimals = digits.wrapping_sub(whole_digits);
    // The value of the sixteen digits before the last `skipped`, with the mark left out.
    let sixteen = |skipped: usize| {
        let fraction = load(end - 16 - skipped)?;
        let whole = load(first + digits - 16 - skipped)?;
        let lanes = mask(decimals.saturating_sub(skipped))?.bitselect(fraction, whole);
        Some(value_of(lanes & mask(digits.saturating_sub(skipped))?))
    };
    let number = if digits < FEW_DIGITS {
        sixteen(0)? as i64 as f64 / SIGNED_POWERS_OF_TEN[sign].get(decimals)?
    } else if digits < POWERS_OF_FIVE.len() {
        let mantissa = sixteen(16)?.checked_mul(10_u64.pow(16))?.checked_add(sixteen(0)?)?;
        divided_by_power_of_ten(mantissa, decimals)?.copysign(SIGNED_POWERS_OF_TEN[sign][0])
    } else {
        return None;
    };
    Some((number, end))
}

/// The number that sixteen digits spell: by pairs, then fours, then eights.
#[inline(always)]
fn value_of(digits: u8x16) -> u64 {
    let pairs: i16x8 =
        cast((u16x8::new(cast::<_, [u16; 8]>(digits).map(u16::from_le)) * (10 << 8 | 1)) >> 8);
    let fours = pairs.dot(i16x8::new([100, 1, 100, 1, 100, 1, 100, 1]));
    let fours = i16x8::from_i32x8_saturate(cast::<_, i32x8>([fours; 2]));
    let [high, low, ..]: [u32; 4] = cast(fours.dot(i16x8::new([10_000, 1, 10_000, 1, 0, 0, 0, 0])));
    u64::from(high) * 100_000_000 + u64::from(low)
}

/// `mantissa / 10^power`, correctly rounded.
///
/// It divides by `5^power` to over 60 bits. The lowest bit records any remainder, so converting the
/// quotient to a double rounds as the exact value would.
#[inline(always)]
fn divided_by_power_of_ten(mantissa: u64, power: usize) -> Option<f64> {
    let divisor = *POWERS_OF_FIVE.get(power)?;
    let shift = (62 + mantissa.leading_zeros()).checked_sub(divisor.leading_zeros())?;
    let dividend = u128::from(mantissa) << shift;
    let quotient = (dividend / u128::from(divisor)) as u64;
    let is_inexact = quotient.wrapping_mul(divisor) != dividend as u64;
    let power_of_two = f64::from_bits((1023 - u64::from(shift) - power as u64) << 52);
    Some((quotient | u64::from(is_inexact)) as i64 as f64 * power_of_two)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        record::{Field, Scope},
        value::{Decimal, Value},
    };

    fn standard(number: &str) -> Option<(u64, usize)> {
        Some((number.parse::<f64>().unwrap().to_bits(), number.len()))
    }

    fn quick(text: &str, mark: u8) -> Option<(u64, usize)> {
        let mut padded = PaddedRecord::default();
        let numbers = padded.load(text, b' ');
        decimal(numbers.window(0)?, BEFORE, mark)
            .map(|(number, end)| (number.to_bits(), end - BEFORE))
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded(10_000))]

        #[test]
        fn decimals_match_the_standard_library(
            number in r"-?(0|[1-9][0-9]{0,6})(\.[0-9]{1,12})?|-?[0-9]\.[0-9]{13,18}|0\.0{1,8}[0-9]{16,17}|[0-9]{8,18}|[0-9]{8,14}\.[0-9]{0,5}",
            rest in "|[; e\"][ -~]{0,40}",
        ) {
            assert_eq!(quick(&format!("{number}{rest}"), b'.'), standard(&number));
            assert_eq!(quick(&format!("{}{rest}", number.replace('.', ",")), b','), standard(&number));
        }

        #[test]
        fn a_vector_is_read_as_the_general_parser_reads_it(
            items in proptest::collection::vec(r" ?-?[0-2]{1,4}(\.[0-2]{1,4})?(e-?1)?", 2..5),
            brackets in proptest::sample::select(&[("", ""), ("", ""), ("(", ")"), ("[", "]"), ("(", "]")]),
        ) {
            let text = format!("{}{}{}", brackets.0, items.join(",").trim_start(), brackets.1);
            let mut padded = PaddedRecord::default();
            let value_type = Field::Velocity.of(Scope::A).value_type();
            if let Some((parts, _)) = padded.load(&format!("\"{text}\""), b',').vector_cell(0, b',') {
                assert_eq!(value_type.convert(&Value::Vector(parts), None), value_type.text(&text, Decimal::Point));
            }
        }

        #[test]
        fn whatever_is_read_is_read_rightly(text in "[-0-9.]{0,3}[0-9]{0,30}[0-9.,e:/-]{0,24}") {
            if let Some((bits, length)) = quick(&text, b'.') {
                assert_eq!(Some((bits, length)), standard(&text[..length]));
            }
            let mut padded = PaddedRecord::default();
            let numbers = padded.load(&text, b' ');
            assert!(numbers.json(0).is_none_or(|(_, end)| serde_json::from_str::<f64>(&text[..end]).is_ok()));
        }
    }

    #[test]
    fn numbers_at_and_beside_a_tie_round_to_even() {
        // 2^22 + 2^−31 and 2^53 + 1 are each half-way between two doubles.
        for number in [
            "4194304.000000000465",
            "4194304.000000000466",
            "0.5",
            "-0",
            "0.0000000000000000000001",
        ] {
            assert_eq!(quick(number, b'.'), standard(number));
        }
        assert_eq!(
            divided_by_power_of_ten(90_071_992_547_409_930, 1),
            Some(9_007_199_254_740_992.0)
        );
        assert_eq!(
            divided_by_power_of_ten(90_071_992_547_409_931, 1),
            Some(9_007_199_254_740_994.0)
        );
        assert_eq!(
            divided_by_power_of_ten(90_071_992_547_409_950, 1),
            Some(9_007_199_254_740_996.0)
        );
    }
}
