//! Finding the items of a written list, where a comma may also be a decimal mark.

use super::{
    decimal::Decimal,
    error::{InputError, Result},
    kind::Kind,
    phrase::quoted,
};

/// Splits a list, whose brackets have been removed, and returns the decimal mark of its items.
pub fn split(
    text: &str,
    bracketed: bool,
    kind: Kind,
    decimal: Decimal,
) -> Result<(Vec<&str>, Decimal)> {
    let text = text.trim();
    if text.contains(';') {
        let decimal = if text.contains(',') && decimal == Decimal::Point {
            Decimal::Unknown
        } else {
            decimal
        };
        return Ok((text.split(';').collect(), decimal));
    }
    let commas: Vec<&str> = text.split(',').collect();
    if let [whole, fraction] = commas[..]
        && !bracketed
        && !text.contains('.')
        && whole.ends_with(|c: char| c.is_ascii_digit())
        && fraction.starts_with(|c: char| c.is_ascii_digit())
    {
        let padded =
            fraction.starts_with('0') && fraction[1..].starts_with(|c: char| c.is_ascii_digit());
        return match decimal {
            // Only a vector can have two items.
            _ if kind != Kind::Vector => Ok((vec![text], decimal)),
            Decimal::Comma => Ok((vec![text], Decimal::Comma)),
            // Nobody writes the vector (1, 50) as 1,050.
            Decimal::Point if padded => Ok((vec![text], Decimal::Point)),
            Decimal::Point => Ok((commas, Decimal::Point)),
            Decimal::Unknown => Err(InputError::new(format!(
                "{} is ambiguous, as it may be a vector or a number with a decimal comma; \
                     set --decimal to point or comma",
                quoted(text)
            ))),
        };
    }
    Ok(match commas[..] {
        // NumPy prints a vector as [5. 0.].
        [_] if bracketed && !text.contains(char::is_alphabetic) => {
            (text.split_whitespace().collect(), Decimal::Point)
        }
        [_] if !bracketed => (commas, decimal),
        _ if decimal == Decimal::Comma && text.contains(", ") => {
            (text.split(", ").collect(), Decimal::Comma)
        }
        _ => (commas, Decimal::Point),
    })
}
