//! Whether a comma is a decimal mark, a thousands separator or a list separator.

use std::borrow::Cow;

use super::{
    error::{InputError, Result},
    phrase::quoted,
};

/// What a comma between two digits means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Decimal {
    /// `2.5` is a number, and `2,5` a vector.
    #[default]
    Point,
    /// `2,5` is a number.
    Comma,
    /// The table's separator allows either mark, and no number has shown which it uses.
    Unknown,
}

/// The digits and marks that `text` starts with, without a sign.
fn numeral(text: &str) -> &str {
    let text = text.trim_start_matches(['+', '-', '−']);
    &text[..text.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')).count()]
}

/// How many points a numeral has, and how many commas.
fn count_marks(numeral: &str) -> (usize, usize) {
    let count = |mark: u8| numeral.bytes().filter(|&byte| byte == mark).count();
    (count(b'.'), count(b','))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the numeral could be an integer with `mark` between its thousands, as `1,500` could.
pub fn could_be_grouped(numeral: &str, mark: char) -> bool {
    numeral.split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && is_digits(first)
            && !first.starts_with('0')
            && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
    })
}

/// Whether the text starts like `1,200`, with this mark.
pub fn is_grouped_by(text: &str, mark: char) -> bool {
    could_be_grouped(numeral(text), mark)
}

impl Decimal {
    /// The decimal mark of a number like `1,500.25`, `1.500,25` or `1,500,000`, whose several marks
    /// show which of them separates the thousands.
    pub fn of_grouped(number: &str) -> Option<Self> {
        let numeral = numeral(number);
        let (points, commas) = count_marks(numeral);
        if points + commas < 2 {
            return None;
        }
        let fits = |&(separator, mark, _): &(char, char, Self)| {
            let (whole, fraction) = numeral.split_once(mark).unwrap_or((numeral, "0"));
            could_be_grouped(whole, separator) && is_digits(fraction)
        };
        let styles = [(',', '.', Self::Point), ('.', ',', Self::Comma)];
        Some(styles.into_iter().find(fits)?.2)
    }

    /// The mark that one number proves a table to use, if it proves any.
    pub fn shown_by(number: &str) -> Option<Self> {
        let numeral = numeral(number);
        let (mark, decimal) = match count_marks(numeral) {
            (1, 0) => ('.', Self::Point),
            (0, 1) => (',', Self::Comma),
            _ => return Self::of_grouped(number),
        };
        let has_exponent =
            number.split_once(numeral).is_some_and(|(_, rest)| rest.starts_with(['e', 'E']));
        (has_exponent || !could_be_grouped(numeral, mark)).then_some(decimal)
    }

    /// Rewrites one number with a decimal point, or says why it is ambiguous.
    pub fn with_point(self, number: &str) -> Result<Cow<'_, str>> {
        match (self, count_marks(numeral(number))) {
            (_, (0, 0)) | (Self::Point, (1, 0)) => Ok(number.into()),
            (_, marks) => self.rewritten(number, marks).map(Cow::Owned),
        }
    }

    fn rewritten(self, number: &str, (points, commas): (usize, usize)) -> Result<String> {
        match Self::of_grouped(number) {
            Some(Self::Comma) => return Ok(number.replace('.', "").replace(',', ".")),
            Some(_) => return Ok(number.replace(',', "")),
            None => {}
        }
        let pointed = number.replace(',', ".");
        let whole = || number.replace([',', '.'], "");
        let shown = || quoted(number);
        let message = match (self, Self::shown_by(number), points, commas) {
            (_, Some(Self::Point), ..) => {
                return Ok(number.into());
            }
            (Self::Comma, _, 0, 1) | (Self::Unknown, Some(Self::Comma), ..) => {
                return Ok(pointed);
            }
            (Self::Point, Some(Self::Comma), ..) => {
                format!(
                    "{} has a comma where one number is needed; for a decimal, write {pointed}",
                    shown()
                )
            }
            (_, _, 1, 0) | (_, _, 0, 1) => {
                let option =
                    if self == Self::Point { "" } else { ", or set --decimal to point or comma" };
                let decimal = pointed.trim_end_matches('0').trim_end_matches('.');
                format!(
                    "{} is ambiguous, as its mark may be a decimal or a thousands separator; \
                     write {decimal} or {}{option}",
                    shown(),
                    whole()
                )
            }
            _ => format!("{} is not one number; remove any thousands separators", shown()),
        };
        Err(InputError::new(message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_read_only_where_they_are_certain() {
        use Decimal::*;
        #[rustfmt::skip]
        let cases = [
            (Point, "1.500", Some("1.500")), (Point, "1,5", None), (Point, "1,500", None), (Point, "1,500.5", Some("1500.5")),
            (Comma, "1,500", Some("1.500")), (Comma, "1.5", Some("1.5")), (Comma, "1.500", None), (Comma, "1.500,5", Some("1500.5")),
            (Unknown, "-1.500.000", Some("-1500000")), (Point, "1,50.5", None), (Point, "1,500.5.2", None), (Comma, "1.500,", None),
            (Unknown, "-0,500", Some("-0.500")), (Unknown, "1,500e3", Some("1.500e3")),
            (Unknown, "1,500", None), (Unknown, "1.500", None), (Unknown, "1234.500", Some("1234.500")),
        ];
        for (decimal, text, expected) in cases {
            assert_eq!(decimal.with_point(text).ok().as_deref(), expected, "{decimal:?} {text}");
        }
    }
}
