//! A quick reader for plain decimals such as `-12.375`, which are most of a large file.
//!
//! It is a fast path: whatever it declines goes to the general parser, and it gives the same bits
//! as that would. A library parser branches on the sign and on each digit, and in a table of
//! numbers those branches are mispredicted. This one takes sixteen digits at a time.

use wide::{bytemuck::cast, i16x8, i32x8, u8x16, u16x8};

use crate::value::leading_number;

/// A number is read from a window that has this many bytes before it, and `AFTER` from its start.
const BEFORE: usize = 40;
const AFTER: usize = 40;

type Window = [u8; BEFORE + AFTER];

/// A decimal of fewer bytes than this is exact as a double but for the power of ten that divides it.
const LANES: usize = 16;

/// For each power of ten: the first 64 bits of its reciprocal, and the exponent, as a double stores
/// it, of the 65th bit of a product with those.
static RECIPROCALS: [(u64, u32); 28] = {
    let mut reciprocals = [(1 << 63, 1023 + 2); 28];
    let mut power = 1;
    while power < reciprocals.len() {
        let fives = 5_u128.pow(power as u32);
        let shift = 64 + fives.ilog2();
        reciprocals[power] = (((1 << shift) / fives) as u64, 1023 + 65 - shift - power as u32);
        power += 1;
    }
    reciprocals
};

/// Looking the sign up saves a branch that would be mispredicted half the time.
static SIGNED_POWERS_OF_TEN: [[f64; LANES]; 2] = {
    let mut powers = [[1.0; LANES], [-1.0; LANES]];
    let mut index = 1;
    while index < LANES {
        powers[0][index] = 10.0 * powers[0][index - 1];
        powers[1][index] = -powers[0][index];
        index += 1;
    }
    powers
};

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
        let first = BEFORE + usize::from(window[BEFORE] == b'-');
        if (window[first] == b'0') & window[first + 1].is_ascii_digit() {
            return None;
        }
        match decimal(window, BEFORE, b'.') {
            Some((number, end)) if window[end] | 0x20 != b'e' && window[end - 1] != b'.' => {
                Some((number, position + end - BEFORE))
            }
            _ => json_by_library(window).map(|(number, length)| (number, position + length)),
        }
    }

    /// The table cell at this position if it is a plain number, quoted or not, and the position of
    /// the next cell. The padding has to be the delimiter.
    #[inline(always)]
    pub fn cell(&self, position: usize, mark: u8, delimiter: u8) -> Option<(f64, usize)> {
        let window = self.window(position)?;
        let (number, length) = match cell(
            window,
            delimiter,
            #[inline(always)]
            |start| decimal(window, start, mark),
        ) {
            Some(found) => found,
            None => cell_by_library(window, mark, delimiter)?,
        };
        Some((number, position + length))
    }

    /// Likewise for a cell such as `5 m/s`, in a table with decimal points. It has the unit's text too.
    pub fn cell_with_unit(&self, position: usize, delimiter: u8) -> Option<(f64, &str, usize)> {
        let window = self.window(position)?;
        let (number, end) = decimal(window, BEFORE, b'.')?;
        let start = end + usize::from(window[end] == b' ' && delimiter != b' ');
        let is_of_unit = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b'/';
        let (unit, rest) =
            window[start..].split_at(window[start..].iter().take_while(is_of_unit).count());
        if rest.first() != Some(&delimiter) || !unit.first()?.is_ascii_alphabetic() {
            return None;
        }
        Some((number, str::from_utf8(unit).ok()?, position + start + unit.len() + 1 - BEFORE))
    }

    /// Likewise for a cell such as `"5,0"`, `"(5, 0)"` or `"[5, 0, 1]"`, in a table with decimal points.
    /// It has the components, and how many there are.
    pub fn vector_cell(&self, position: usize, delimiter: u8) -> Option<([f64; 3], usize, usize)> {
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
        let mut components = [0.0; 3];
        let mut count = 0;
        loop {
            let (component, end) = number(self.window(at)?, BEFORE, b'.')?;
            components[count] = component;
            count += 1;
            at += end - BEFORE;
            if count == components.len() || bytes.get(at) != Some(&b',') {
                break;
            }
            if closing.is_none() && may_be_inside_number(&bytes[start..at], &bytes[at + 1..]) {
                return None;
            }
            at += 1 + usize::from(bytes.get(at + 1) == Some(&b' '));
        }
        let mut expect = |byte: u8| {
            at += 1;
            bytes.get(at - 1) == Some(&byte)
        };
        let is_closed =
            closing.is_none_or(&mut expect) && (!is_quoted || expect(b'"')) && expect(delimiter);
        if is_closed && count > 1 { Some((components, count, at)) } else { None }
    }

    #[inline(always)]
    fn window(&self, position: usize) -> Option<&Window> {
        self.0.get(position..position.wrapping_add(BEFORE + AFTER))?.first_chunk()
    }
}

/// Whether a comma could be a mark inside one number, as in `1,200`, `1.200,5` or `2,05`.
fn may_be_inside_number(before: &[u8], after: &[u8]) -> bool {
    let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_padded = digits > 1 && after[0] == b'0';
    let follows_group = before.len() > 3 && before[before.len() - 4] == b'.';
    digits == 3 || is_padded || digits > 0 && follows_group
}

/// The number that `read` finds in a cell, after any space and in any quotes, and the length of the
/// cell with its delimiter.
#[inline(always)]
fn cell(
    window: &Window,
    delimiter: u8,
    read: impl Fn(usize) -> Option<(f64, usize)>,
) -> Option<(f64, usize)> {
    let (number, end) = if window[BEFORE] >= b'-' {
        read(BEFORE)?
    } else {
        let start = BEFORE + usize::from(window[BEFORE] == b' ' && delimiter != b' ');
        let quotes = usize::from(window[start] == b'"');
        let (number, end) = read(start + quotes)?;
        if quotes > 0 && window[end] != b'"' {
            return None;
        }
        (number, end + quotes)
    };
    if window[end] == delimiter { Some((number, end + 1 - BEFORE)) } else { None }
}

/// JSON has a digit before any point, and one after it.
#[cold]
fn json_by_library(window: &Window) -> Option<(f64, usize)> {
    let (number, end) = by_library(window, BEFORE, b'.')?;
    if window[end - 1] == b'.' { None } else { Some((number, end - BEFORE)) }
}

#[cold]
fn cell_by_library(window: &Window, mark: u8, delimiter: u8) -> Option<(f64, usize)> {
    cell(window, delimiter, |start| number(window, start, mark))
}

/// The number that starts at `start`, and its end.
#[inline(always)]
fn number(window: &Window, start: usize, mark: u8) -> Option<(f64, usize)> {
    match decimal(window, start, mark) {
        Some((number, end)) if window[end] | 0x20 != b'e' => Some((number, end)),
        _ => by_library(window, start, mark),
    }
}

/// The decimal that starts at `start`, and its end. It may stop before an exponent.
#[inline(always)]
fn decimal(window: &Window, start: usize, mark: u8) -> Option<(f64, usize)> {
    let sign = usize::from(window[start] == b'-');
    let first = start + sign;
    let stops = non_digits(window, first)?;
    let short = Digits::new(window, first, stops | u32::MAX << LANES, mark)?;
    if short.length < LANES {
        let divisor = SIGNED_POWERS_OF_TEN[sign][short.decimals % LANES];
        return Some((short.sixteen(0)? as i64 as f64 / divisor, short.end()));
    }
    let stops = stops | non_digits(window, first + LANES)? << LANES;
    let long = Digits::new(window, first, stops | 1 << 31, mark)?;
    if long.length >= RECIPROCALS.len() {
        return None;
    }
    let high @ ..1000 = long.sixteen(LANES)? else { return None };
    let (exponent, end) = long.exponent();
    let power = long.decimals.wrapping_add_signed(-exponent);
    let number = divided(high * 10_u64.pow(16) + long.sixteen(0)?, power)?;
    Some((number * SIGNED_POWERS_OF_TEN[sign][0], end))
}

#[inline(never)]
fn by_library(window: &Window, start: usize, mark: u8) -> Option<(f64, usize)> {
    let text = &window[start..window.len() - 2];
    if !matches!(text, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]) {
        return None;
    }
    let (number, length) = leading_number(text)?;
    // JSON has no `1.e5`, and the window may have cut the number short.
    let is_bare_point = |at: usize| text.get(at + 1) > Some(&b'9');
    let is_whole = length < text.len()
        && !text[..length].iter().position(|&byte| byte == b'.').is_some_and(is_bare_point);
    if is_whole && mark == b'.' { Some((number, start + length)) } else { None }
}

/// Where the digits of a decimal are in its window.
struct Digits<'a> {
    window: &'a Window,
    first: usize,
    /// In bytes, with the mark.
    length: usize,
    count: usize,
    /// How many of them follow the mark.
    decimals: usize,
}

impl<'a> Digits<'a> {
    /// `stops` has a bit for each byte from `first` on that is no digit.
    #[inline(always)]
    fn new(window: &'a Window, first: usize, stops: u32, mark: u8) -> Option<Self> {
        let whole = stops.trailing_zeros() as usize;
        if whole == 0 {
            return None;
        }
        if window[first + whole] != mark {
            return Some(Self { window, first, length: whole, count: whole, decimals: 0 });
        }
        let length = (stops & stops.wrapping_sub(1)).trailing_zeros() as usize;
        let count = length - 1;
        Some(Self { window, first, length, count, decimals: count.wrapping_sub(whole) })
    }

    fn end(&self) -> usize {
        self.first + self.length
    }

    /// An exponent of two digits, as C and NumPy write it, or else 0; and the end of the number.
    #[inline(always)]
    fn exponent(&self) -> (isize, usize) {
        match self.window[self.end()..] {
            [b'e', sign @ (b'+' | b'-'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', next, ..]
                if !next.is_ascii_digit() && self.decimals > 0 =>
            {
                let size = isize::from(10 * (tens - b'0') + (ones - b'0'));
                (if sign == b'-' { -size } else { size }, self.end() + 4)
            }
            _ => (0, self.end()),
        }
    }

    /// The value of the sixteen digits before the last `skipped`, with the mark left out.
    #[inline(always)]
    fn sixteen(&self, skipped: usize) -> Option<u64> {
        let fraction = lanes(self.window, self.end() - LANES - skipped)?;
        let whole = lanes(self.window, self.first + self.count - LANES - skipped)?;
        let last = |count: usize| {
            lanes(LAST_LANES.as_flattened(), count.saturating_sub(skipped) % (2 * LANES))
        };
        let digits = last(self.decimals)?.bitselect(fraction, whole) ^ u8x16::splat(b'0');
        Some(value_of(digits & last(self.count)?))
    }
}

#[inline(always)]
fn lanes(bytes: &[u8], at: usize) -> Option<u8x16> {
    Some(u8x16::new(*bytes.get(at..)?.first_chunk()?))
}

/// A bit for each of sixteen bytes that is no digit.
#[inline(always)]
fn non_digits(window: &Window, at: usize) -> Option<u32> {
    let values = lanes(window, at)? ^ u8x16::splat(b'0');
    Some(values.saturating_add(u8x16::splat(0x76)).to_bitmask())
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

/// `mantissa / 10^power`, unless it is too near the middle of two doubles to tell which is nearer.
///
/// The product with a reciprocal that was rounded down is short of the truth by less than 2 in its
/// last place. If both ends of that range round to one double, so does the truth.
#[inline(always)]
fn divided(mantissa: u64, power: usize) -> Option<f64> {
    let (reciprocal, scale) = *RECIPROCALS.get(power)?;
    let shift = (mantissa | 1).leading_zeros();
    let product = ((u128::from(mantissa << shift) * u128::from(reciprocal)) >> 65) as i64;
    let [low, high] = [product as f64, product.wrapping_add(2) as f64];
    let power_of_two = f64::from_bits(u64::from(scale - shift) << 52);
    if low == high { Some(low * power_of_two) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        record::{Field, Scope},
        value::{Decimal, Parsed, Part, Unit, ValueType},
    };

    fn standard(number: &str) -> Option<(u64, usize)> {
        Some((number.parse::<f64>().unwrap().to_bits(), number.len()))
    }

    fn quick(text: &str, mark: u8) -> Option<(u64, usize)> {
        let mut padded = PaddedRecord::default();
        let numbers = padded.load(text, b' ');
        number(numbers.window(0)?, BEFORE, mark)
            .map(|(number, end)| (number.to_bits(), end - BEFORE))
    }

    proptest::proptest! {
            #![proptest_config(crate::seeded(10_000))]

            #[test]
            fn decimals_match_the_standard_library(
                number in r"-?(0|[1-9][0-9]{0,6})(\.[0-9]{1,12})?|-?[0-9]\.[0-9]{13,18}|0\.0{1,8}[0-9]{16,17}|-?[0-9]\.[0-9]{14,18}e[-+][0-2][0-9]|[0-9]{8,18}|[0-9]{8,14}\.[0-9]{0,5}",
                rest in "|[; \"][ -~]{0,40}",
            ) {
                assert_eq!(quick(&format!("{number}{rest}"), b'.'), standard(&number));
                // Only a long number that is next to a tie, or far from 1, is declined.
                let with_comma = quick(&format!("{}{rest}", number.replace('.', ",")), b',');
                assert!(with_comma == standard(&number) || with_comma.is_none() && number.len() >= LANES);
            }

            #[test]
            fn a_vector_is_read_as_the_general_parser_reads_it(
                items in proptest::collection::vec(r" ?-?[0-2]{1,4}(\.[0-2]{1,4})?(e-?1)?", 2..5),
                brackets in proptest::sample::select(&[("", ""), ("", ""), ("(", ")"), ("[", "]"), ("(", "]")]),
            ) {
                let text = format!("{}{}{}", brackets.0, items.join(",").trim_start(), brackets.1);
                let mut padded = PaddedRecord::default();
                let value_type = Field::Velocity.of(Scope::A).value_type();
                if let Some((components, count, _)) = padded.load(&format!("\"{text}\""), b',').vector_cell(0, b',') {
                let Parsed { value, notation } = value_type.vector(components, count).unwrap();
                assert_eq!(Ok(Parsed { value: value.into(), notation }), value_type.text(&text, Decimal::Point));
                }
            }

            #[test]
    fn a_unit_is_read_as_the_general_parser_reads_it(text in r"-?[0-9]{1,4}(\.[0-9]{0,17})? ?(m/s|mph|km/h|KN|kg|e|x|/s|m/|)") {
        let mut padded = PaddedRecord::default();
        let value_type = Field::Velocity.of(Scope::A).with_part(Part::X).value_type();
        if let Some((number, unit, _)) = padded.load(&text, b',').cell_with_unit(0, b',')
            && let Ok(unit) = Unit::of(value_type.quantity, unit)
        {
            let Parsed { value, notation } = ValueType { unit: Some(unit), ..value_type }.number(number).unwrap();
            assert_eq!(Ok(Parsed { value: value.into(), notation }), value_type.text(&text, Decimal::Point));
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
            "0.00000000000000000",
            "9007199254740993.0",
            "9007199254740993.1",
            "9007199254740995.0",
            "9007199254740993",
        ] {
            assert_eq!(quick(number, b'.'), standard(number), "{number}");
        }
    }
}
