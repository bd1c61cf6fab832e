//! Plain numbers to and from text.

/// Every power of ten that is exact as a double.
#[rustfmt::skip]
static POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// Reads the finite number that `text` starts with, and gives its length in bytes.
pub fn leading_number(text: &[u8]) -> Option<(f64, usize)> {
    fast_float2::parse_partial::<f64, _>(text).ok().filter(|(number, _)| number.is_finite())
}

/// Splits `text` into the number or fraction that it starts with, and what follows.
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

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// `value` to `digits` significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    rounded_by_scaling(value, digits).unwrap_or_else(|| rounded_as_text(value, digits))
}

fn rounded_as_text(value: f64, digits: usize) -> f64 {
    let text = format!("{value:.*e}", digits.saturating_sub(1));
    text.parse().ok().filter(|rounded: &f64| rounded.is_finite()).unwrap_or(value)
}

/// The same, where the digits and the power of ten that shifts them are both exact as doubles. Their
/// quotient is then rounded as the text would be.
fn rounded_by_scaling(value: f64, digits: usize) -> Option<f64> {
    if value == 0.0 {
        return Some(value);
    }
    let size = value.abs();
    let limit = *POWERS_OF_TEN[..=f64::DIGITS as usize].get(digits.max(1))?;
    // The binary exponent gives the number of digits before the point, or one fewer.
    let exponent = (size.to_bits() >> 52) as i32 - 1023;
    let whole_digits = ((exponent * 1233) >> 12) + 1;
    let mut shift = usize::try_from(digits.max(1) as i32 - whole_digits).ok()?;
    if size * POWERS_OF_TEN.get(shift)? >= limit {
        shift = shift.checked_sub(1)?;
    }
    let power = POWERS_OF_TEN[shift];
    let nearest = (size * power + 0.5) as i64 as f64;
    // A fused multiply-add shows whether rounding in the product has moved it across a half.
    let is_certain = size.mul_add(power, -nearest).abs() < 0.5;
    is_certain.then_some((nearest / power).copysign(value))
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

/// Likewise, but a value that had to be rounded keeps the zeros at its end, as in 4.30.
pub fn with_zeros(value: f64, digits: usize) -> String {
    let text = significant(value, digits);
    let short = rounded(value, digits);
    if (short - value).abs() <= 1e-9 * value.abs() || text.contains('e') || !short.is_normal() {
        return text;
    }
    let places = digits as i32 - 1 - short.abs().log10().floor() as i32;
    format!("{short:.*}", places.max(0) as usize)
}

/// `0.80 ± 0.03`: the error to one digit, or two if the first is 1, and the value to the same place.
pub fn with_error(value: f64, error: f64) -> String {
    let decade = |number: f64| number.abs().log10().floor() as i32;
    let with_1 = [2, 1]
        .map(|digits| rounded(error, digits))
        .into_iter()
        .find(|short| format!("{short:e}").starts_with('1'));
    let last = with_1.map_or(decade(error), |short| decade(short) - 1);
    let power = Some(decade(value.abs().max(error))).filter(|&power| power < -5 || last > 5);
    let in_places = |number: f64| {
        let number = number / 10_f64.powi(power.unwrap_or(0));
        let last = last - power.unwrap_or(0);
        let place = 10_f64.powi(last);
        format!("{:.*}", (-last).max(0) as usize, (number / place).round() * place + 0.0)
    };
    let text = format!("{} ± {}", in_places(value), in_places(error));
    power.map_or(text.clone(), |power| format!("({text})e{power}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_rounded_to_its_error() {
        #[rustfmt::skip]
        let cases = [
            (0.8, 0.0396, "0.80 ± 0.04"), (4.0, 0.12, "4.00 ± 0.12"), (123456.0, 2345.0, "123000 ± 2000"), (-0.001, 0.3, "0.0 ± 0.3"),
            (5.0, 0.096, "5.00 ± 0.10"), (6.644e-27, 2e-29, "(6.64 ± 0.02)e-27"), (0.0, 0.01, "0.000 ± 0.010"),
            (1700000001.1219, 0.002, "1700000001.122 ± 0.002"), (2.5e12, 3e10, "(2.50 ± 0.03)e12"),
        ];
        for (value, error, expected) in cases {
            assert_eq!(with_error(value, error), expected);
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded(50_000))]

        #[test]
        fn rounding_agrees_with_the_standard_library(
            text in r"-?([0-9]{1,17}|9{1,17}[0-9]?|10{0,15}[0-9]?|[0-9]{1,15}5)e(-[0-3]?[0-9]|[0-5])",
            digits in 1..18_usize,
        ) {
            let value: f64 = text.parse().unwrap();
            assert_eq!(rounded(value, digits).to_bits(), rounded_as_text(value, digits).to_bits());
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
