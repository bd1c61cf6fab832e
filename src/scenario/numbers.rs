//! Plain numbers to and from text, and the two meanings of a comma.

use super::fault::{Checked, Fault, quoted};

/// What a comma between two digits means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Decimal {
    /// `2.5` is a number, and `2,5` a vector.
    #[default]
    Point,
    /// `2,5` is a number.
    Comma,
    /// A table whose separator allows either, and whose numbers have not yet shown which.
    Unsettled,
}

/// The bytes that [`short_decimal`] may look at.
pub const LOOKAHEAD: usize = 24;

/// Reads the finite number that `text` starts with, and gives its length in bytes.
pub fn leading_number(text: &[u8]) -> Option<(f64, usize)> {
    fast_float2::parse_partial::<f64, _>(text).ok().filter(|(number, _)| number.is_finite())
}

/// Like [`leading_number`], for up to eight digits around a decimal `mark`, as most measured data has.
/// It stops after the eighth digit and before any exponent, so the caller has to look at what follows.
///
/// The digits and the power of ten are both exact as doubles, so one division rounds correctly
/// (Clinger's fast path). Taking the digits eight at a time leaves no branch to mispredict.
#[inline(always)]
pub fn short_decimal(text: &[u8; LOOKAHEAD], mark: u8) -> Option<(f64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    #[rustfmt::skip]
    const DIVISORS: [[f64; 8]; 2] = [
        [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7],
        [-1.0, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7],
    ];
    // Eight bytes as digit values, the first lowest; and the top bit of each that is no digit.
    let load =
        |at: usize| Some(u64::from_le_bytes(*text[at..].first_chunk()?) ^ (EACH_BYTE * 0x30));
    let non_digits =
        |values: u64| (values.wrapping_add(EACH_BYTE * 0x76) | values) & (EACH_BYTE * 0x80);

    let sign = usize::from(text[0] == b'-');
    let (with_point, shifted) = (load(sign)?, load(sign + 1)?);
    let point = non_digits(with_point);
    let before = point.trailing_zeros() as usize / 8;
    if !(1..8).contains(&before) || text[sign + before] != mark {
        return None;
    }
    // The bytes below the point, and those above it moved down into its place.
    let below = (point ^ (point - 1)) >> 8;
    let digits = with_point & below | shifted & !below;
    let count = non_digits(digits).trailing_zeros() as usize / 8;

    // Pairs of digits, then fours, then all eight.
    let mut integer = digits.wrapping_shl(64 - 8 * count as u32);
    integer = integer.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    integer = integer.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    integer = integer.wrapping_mul(10_000 << 32 | 1) >> 32;
    Some((integer as i64 as f64 / DIVISORS[sign][(count - before) % 8], sign + count + 1))
}

/// Cuts `text` into the number or fraction that it starts with, and what follows.
pub fn split_number(text: &str) -> Option<(f64, &str)> {
    fn split(text: &str) -> Option<(f64, &str)> {
        leading_number(text.as_bytes())
            .map(|(number, length)| (number, text[length..].trim_start()))
    }
    let (number, rest) = split(text)?;
    match rest.strip_prefix('/').and_then(|divisor| split(divisor.trim_start())) {
        Some((divisor, rest)) => {
            Some((number / divisor, rest)).filter(|(ratio, _)| ratio.is_finite())
        }
        None => Some((number, rest)),
    }
}

pub fn is_number(text: &str) -> bool {
    leading_number(text.as_bytes()).is_some_and(|(_, length)| length == text.len())
}

/// The digits and marks that `text` starts with, less a sign.
fn numeral(text: &str) -> &str {
    let text = text.trim_start_matches(['+', '-', '−']);
    &text[..text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(text.len())]
}

/// Whether the numeral could be an integer with `mark` between its thousands, as `1,500` could.
fn could_be_grouped(numeral: &str, mark: char) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    numeral.split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && digits(first)
            && !first.starts_with('0')
            && rest.split(mark).all(|group| group.len() == 3 && digits(group))
    })
}

/// Whether the text starts like `1,200`.
pub fn is_grouped(text: &str) -> bool {
    could_be_grouped(numeral(text), ',')
}

impl Decimal {
    /// The mark that one number proves a table to use, if it proves any.
    pub fn shown_by(number: &str) -> Option<Self> {
        let numeral = numeral(number);
        let marks = (numeral.matches('.').count(), numeral.matches(',').count());
        let (mark, decimal) = match marks {
            (1, 0) => ('.', Self::Point),
            (0, 1) => (',', Self::Comma),
            _ => return None,
        };
        let has_exponent =
            number.split_once(numeral).is_some_and(|(_, rest)| rest.starts_with(['e', 'E']));
        (has_exponent || !could_be_grouped(numeral, mark)).then_some(decimal)
    }

    /// Rewrites one number with a decimal point, or says why its marks cannot be trusted.
    pub fn with_point(self, number: &str) -> Checked<String> {
        let numeral = numeral(number);
        let (points, commas) = (numeral.matches('.').count(), numeral.matches(',').count());
        let pointed = number.replace(',', ".");
        let whole = || number.replace([',', '.'], "");
        let shown = quoted(number);
        let message = match (self, Self::shown_by(number), points, commas) {
            (_, _, 0, 0) | (Self::Point, _, 1, 0) | (_, Some(Self::Point), ..) => {
                return Ok(number.into());
            }
            (Self::Comma, _, 0, 1) | (Self::Unsettled, Some(Self::Comma), ..) => {
                return Ok(pointed);
            }
            (Self::Point, Some(Self::Comma), ..) => {
                format!(
                    "{shown} has a comma where one number is needed; for a decimal, write {pointed}"
                )
            }
            (_, _, 1, 0) | (_, _, 0, 1) => {
                let option =
                    if self == Self::Point { "" } else { ", or set --decimal to point or comma" };
                let decimal = pointed.trim_end_matches('0').trim_end_matches('.');
                format!(
                    "{shown} is ambiguous, as its mark may be a decimal or a thousands separator; \
                     write {decimal} or {}{option}",
                    whole()
                )
            }
            _ => format!("{shown} is not one number; remove any thousands separators"),
        };
        Err(Fault::new(message))
    }
}

/// `value` to `digits` significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    let text = format!("{value:.*e}", digits.saturating_sub(1));
    text.parse().ok().filter(|rounded: &f64| rounded.is_finite()).unwrap_or(value)
}

/// The shortest text that reads back as `value`, with no `.0` and no `-0`.
pub fn shortest(value: f64) -> String {
    let value = value + 0.0;
    if value == 0.0 || !value.is_finite() || (1e-5..1e15).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// `value` to `digits` significant digits, for people.
pub fn significant(value: f64, digits: usize) -> String {
    let value = rounded(value, digits);
    if value.abs() >= 10f64.powi(digits.max(6) as i32 + 3) {
        format!("{value:e}")
    } else {
        shortest(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::seeded(4000))]

        #[test]
        fn short_decimals_match_the_standard_library(number in r"-?[0-9]{1,4}\.[0-9]{0,4}|-?[0-9]\.[0-9]{7}|[0-9]{7}\.[0-9]", rest in "[,; x][ -~]{24}") {
            let (found, length) = short_decimal(format!("{number}{rest}").as_bytes().first_chunk().unwrap(), b'.').unwrap();
            assert_eq!((found.to_bits(), length), (number.parse::<f64>().unwrap().to_bits(), number.len()));
        }

        #[test]
        fn whatever_is_read_short_is_read_rightly(text in "[-0-9.]{0,12}[0-9.,e:/-]{24}") {
            if let Some((found, length)) = short_decimal(text.as_bytes().first_chunk().unwrap(), b'.') {
                assert_eq!(found.to_bits(), text[..length].parse::<f64>().unwrap().to_bits());
            }
        }
    }

    #[test]
    fn marks_are_read_only_where_they_are_certain() {
        use Decimal::*;
        #[rustfmt::skip]
        let cases = [
            (Point, "1.500", Some("1.500")), (Point, "1,5", None), (Point, "1,500", None), (Point, "1,500.5", None),
            (Comma, "1,500", Some("1.500")), (Comma, "1.5", Some("1.5")), (Comma, "1.500", None), (Comma, "1.500,5", None),
            (Unsettled, "-0,500", Some("-0.500")), (Unsettled, "1,500e3", Some("1.500e3")),
            (Unsettled, "1,500", None), (Unsettled, "1.500", None), (Unsettled, "1234.500", Some("1234.500")),
        ];
        for (decimal, text, expected) in cases {
            assert_eq!(decimal.with_point(text).ok().as_deref(), expected, "{decimal:?} {text}");
        }
    }

    #[test]
    fn numbers_for_people_are_short() {
        #[rustfmt::skip]
        let cases = [
            (15.120000000000001, "15.12"), (-0.0, "0"), (1234567.0, "1234570"), (6.25e9, "6.25e9"),
            (6.79348e-17, "6.79348e-17"), (0.00012, "0.00012"), (f64::MAX, "1.79769e308"),
        ];
        for (value, expected) in cases {
            assert_eq!(significant(value, 6), expected);
        }
    }
}
