//! One number with its unit, and what is wrong with a text that is none.

use std::borrow::Cow;

use super::{
    decimal::Decimal,
    error::{InputError, Result},
    number::{split_number, starts_with_digit},
    phrase::quoted,
    quantity::Quantity,
    unit::Unit,
};

pub const INFINITY_WORDS: [&str; 6] = ["inf", "infinity", "infinite", "∞", "fixed", "static"];

pub const NON_FINITE_WORDS: [&str; 7] = ["nan", "inf", "infinity", "∞", "#qnan", "#ind", "#inf"];

/// Marks a number that is to be found.
pub const UNKNOWN: &str = "?";

pub fn number_and_unit(
    text: &str,
    decimal: Decimal,
    quantity: Quantity,
) -> Result<(f64, Option<Unit>)> {
    let text = text.trim();
    if text == UNKNOWN {
        return Ok((f64::NAN, None));
    }
    let text = decimal.with_point(text)?;
    let (number, rest) = split_number(&text).ok_or_else(|| not_a_number(&text))?;
    if rest.is_empty() {
        return Ok((number, None));
    }
    if rest.starts_with("x10^")
        || rest.starts_with(|c: char| c.is_ascii_digit() || ",.;:'+-×*^)]".contains(c))
    {
        return Err(not_a_number(&text));
    }
    if rest.strip_prefix('x').is_some_and(starts_with_digit) {
        let text = quoted(&text);
        return Err(format!("{text} is not a number; write a vector with commas, as in 4,3").into());
    }
    Ok((number, Some(Unit::of(quantity, rest)?)))
}

/// Puts ASCII in place of the signs and spaces of word processors and East Asian keyboards.
pub fn to_ascii_signs(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.trim_ascii().into();
    }
    let ascii = |c: char| match c {
        '−' | '–' | '‐' | '‑' => '-',
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.trim().chars().map(ascii).collect()
}

/// Whether the text starts as a number or a vector does, whatever follows.
pub fn starts_like_number(text: &str) -> bool {
    starts_with_digit(to_ascii_signs(text).trim_start_matches(['(', '[', ' ', '+', '-', '.']))
}

pub fn is_infinity(text: &str) -> bool {
    let text = text.strip_prefix('+').unwrap_or(text);
    INFINITY_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether the word is how some language prints a NaN or an infinity, without its sign.
pub fn is_non_finite(word: &str) -> bool {
    NON_FINITE_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn has_non_finite(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic() && !"#∞".contains(c)).any(is_non_finite)
}

fn not_a_number(text: &str) -> InputError {
    let shown = quoted(text);
    let is_missing = ["nan", "na", "n/a", "#n/a", "null", "none", "-"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    InputError::new(if text.is_empty() {
        "a number is missing; write one such as 2 or a vector such as 5,0".into()
    } else if is_missing {
        format!("{shown} is not a number; give a finite one, or leave the field out")
    } else if is_infinity(text.trim_start_matches('-')) {
        format!("{shown} is not finite; only a mass or an inertia can be inf")
    } else if text.contains("10^") {
        format!("{shown} is not a number; write a power of ten as in 3e5")
    } else if text == "\"" {
        "this is a ditto mark or a stray quote; write the value out".into()
    } else if text.strip_prefix("--").is_some_and(|flag| flag.starts_with(char::is_alphabetic)) {
        format!("its value is missing, so {shown} was taken for it; add the value")
    } else if text.parse::<f64>().is_ok_and(f64::is_infinite) {
        format!("{shown} is beyond the range of double precision; use larger units")
    } else {
        format!(
            "{shown} is not a number; write it as 2, 2.5e-3, 1/3 or 150 g, with no thousands separators"
        )
    })
}
