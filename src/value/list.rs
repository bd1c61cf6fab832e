//! Finding the items of a written list, where a comma may also be a decimal mark.

use enumset::EnumSet;

use super::{
    decimal::{Decimal, could_be_grouped, is_grouped_by},
    error::{InputError, Result},
    kind::Kind,
    notation::Notation,
    number::{is_number, split_number, starts_with_digit},
    phrase::quoted,
    scalar::starts_like_number,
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
    if !bracketed && is_one_number(text, &commas, kind, decimal)? {
        return Ok((vec![text], decimal));
    }
    Ok(match commas[..] {
        [_] => match split_at_spaces(text, bracketed)? {
            items if bracketed || items.len() > 1 => (items, Decimal::Point),
            items => (items, decimal),
        },
        _ if decimal == Decimal::Comma && text.contains(", ") => {
            (text.split(", ").collect(), Decimal::Comma)
        }
        _ => (commas, Decimal::Point),
    })
}

/// Whether only a bracket parts two numbers, as in `1.25(3)`. Those are not items of one list.
pub fn has_aside(text: &str) -> bool {
    text.match_indices(['(', '[', ')', ']']).any(|(at, _)| {
        let next = text[at + 1..].trim_start();
        text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '.')
            && starts_like_number(next)
            && !next.starts_with(['(', '['])
    })
}

/// Whether the text is like `2,5` or `1.234,5`: a vector, or one number with a decimal comma.
pub fn may_have_decimal_comma(text: &str) -> bool {
    text.split_once(',').is_some_and(|(whole, fraction)| {
        whole.ends_with(|c: char| c.is_ascii_digit())
            && starts_with_digit(fraction)
            && !fraction.contains(',')
            && (!text.contains('.') || Decimal::of_grouped(text) == Some(Decimal::Comma))
    })
}

/// Whether the commas of a text without brackets are inside one number.
fn is_one_number(text: &str, commas: &[&str], kind: Kind, decimal: Decimal) -> Result<bool> {
    let grouped = Decimal::of_grouped(text);
    let may_be_decimal = may_have_decimal_comma(text);
    if !may_be_decimal && grouped.is_none() {
        return Ok(false);
    }
    // Nobody writes the vector (1, 50) as 1,050. Only a vector can have two items.
    let is_padded = |item: &&str| item.strip_prefix('0').is_some_and(starts_with_digit);
    let has_several_points = commas[0].matches('.').count() > 1;
    if commas[1..].iter().any(is_padded)
        || has_several_points
        || commas.len() == 2 && kind != Kind::Vector
    {
        return Ok(true);
    }
    match decimal {
        Decimal::Unknown if may_be_decimal => Err(InputError::new(format!(
            "{} is ambiguous, as it may be a vector or a number with a decimal comma{}; \
             set --decimal to point or comma",
            quoted(text),
            if grouped.is_some() { " and a thousands separator" } else { "" }
        ))),
        _ => Ok(may_be_decimal && decimal == Decimal::Comma),
    }
}

/// `1 0 0 m/s`, or NumPy's `[5. 1e-3]`. A text that is no such list is one item.
fn split_at_spaces(text: &str, bracketed: bool) -> Result<Vec<&str>> {
    // Without brackets, `1 1/2` is a mixed fraction.
    let is_item = |word: &&str| {
        is_number(word) || bracketed && split_number(word).is_some_and(|(_, unit)| unit.is_empty())
    };
    let mut items = Vec::new();
    let mut rest = text;
    while let Some((item, next)) = rest.split_once(' ').filter(|(word, _)| is_item(word))
        && let next = next.trim_start()
        && split_number(next)
            .is_some_and(|(_, unit)| bracketed || !next[..next.len() - unit.len()].contains('/'))
    {
        items.push(item);
        rest = next;
    }
    items.push(rest);
    let whole = || {
        text.trim_start_matches(['+', '-']).split(|c: char| !c.is_ascii_digit() && c != ' ').next()
    };
    if !bracketed
        && items.len() > 1
        && whole().is_some_and(|whole| could_be_grouped(whole.trim_end(), ' '))
    {
        return Err(InputError::new(format!(
            "{} is ambiguous, as it may be a vector or a number with a space between its thousands; \
             write a number as 1200, and a vector as (1, 200)",
            quoted(text)
        )));
    }
    Ok(items)
}

/// The other readings of a text that was split into several items. Only the rest of the scenario
/// can rule them out.
pub fn other_readings(text: &str, decimal: Decimal) -> EnumSet<Notation> {
    if text.contains(';') {
        let is_one_group = text.starts_with('(') && text.matches('(').count() == 1;
        let all_have_commas = text.split(';').all(|item| item.contains(','));
        let may_be_several = all_have_commas && !is_one_group && decimal != Decimal::Comma;
        return may_be_several.then_some(Notation::MaybeSeveral).into_iter().collect();
    }
    // `1.125,0` is an ordinary vector, but `1.500,5` and `1.234,56` would be odd ones.
    let is_odd_vector = || {
        text.split_once(',').is_some_and(|(x, y)| {
            x.ends_with('0') || y.bytes().take_while(u8::is_ascii_digit).count() > 1
        })
    };
    match Decimal::of_grouped(text) {
        _ if is_grouped_by(text, ',') => Notation::MaybeGrouped.into(),
        Some(Decimal::Comma) if !is_odd_vector() => EnumSet::empty(),
        Some(_) => Notation::MaybeGroupedDecimal.into(),
        None => EnumSet::empty(),
    }
}
