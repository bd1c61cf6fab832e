//! Numbers with an uncertainty, such as `250 ± 1 g`, anywhere inside a value.
//!
//! The text is rewritten without them, so that every form of value takes them without knowing.

use std::ops::Range;

use super::{
    data::{Parsed, Value},
    decimal::Decimal,
    error::{InputError, Result},
    notation::Notation,
    number::{is_number, leading_number, split_number, starts_with_digit},
    phrase::quoted,
    range::{RANGE, as_uncertainties},
    unit::Unit,
};

const PLUS_MINUS: [&str; 3] = ["±", "+/-", "+-"];

/// No value needs more, and each costs a parse of the whole text.
const MAX_MARKS: usize = 200;

/// No unit is longer than this, with the number before it.
const MAX_TERM_BYTES: usize = 100;

/// A text without its uncertainties.
pub struct Rewritten {
    pub central: String,
    /// One for each uncertainty, with its number further from 0 by that much.
    pub raised: Vec<String>,
    /// The mark to read them with.
    pub decimal: Decimal,
}

/// A number, and the unit right after it.
struct Term {
    number: f64,
    unit: Option<Unit>,
    is_percentage: bool,
}

pub fn has_uncertainty(text: &str) -> bool {
    has_deviation(text) || has_range(text)
}

pub fn has_range(text: &str) -> bool {
    text.split_once(RANGE).is_some_and(|(low, _)| low.contains(|c: char| c.is_ascii_digit()))
}

/// The text with `±` for each of its spellings.
pub fn with_plus_minus_signs(text: &str) -> String {
    PLUS_MINUS.iter().fold(text.to_owned(), |text, mark| text.replace(mark, "±"))
}

fn has_deviation(text: &str) -> bool {
    PLUS_MINUS.iter().any(|mark| text.contains(mark)) || concise(text).is_some()
}

/// The first number that is written like `1.234(5)`: where it is, and it as `(1.234±5e-3)`.
fn concise(text: &str) -> Option<(Range<usize>, String)> {
    let is_in_numeral = |c: char| c.is_ascii_digit() || c == '.';
    for (open, _) in text.match_indices('(').take(MAX_MARKS) {
        let before = text[..open].trim_end_matches(is_in_numeral);
        let value = &text[before.len()..open];
        let (error, after) = text[open + 1..].split_once(')')?;
        // `Vector2(1)` is no measurement, and in `1,234(5)` the mark is in doubt.
        let is_in_word = before.ends_with(|c: char| c.is_alphabetic() || c == '_');
        let follows_comma = before.ends_with(',') && !value.contains('.');
        let has_numbers = is_number(value) && is_number(error) && error.chars().all(is_in_numeral);
        if is_in_word || follows_comma || !has_numbers || after.starts_with(is_in_numeral) {
            continue;
        }
        // Without a point of its own, the error counts in the value's last place.
        let places = match value.split_once('.') {
            Some((_, fraction)) if !error.contains('.') => fraction.len(),
            _ => 0,
        };
        return Some((
            before.len()..open + error.len() + 2,
            format!("({value}±{error}e-{places})"),
        ));
    }
    None
}

/// The numeral after each mark, which shows a decimal comma in `0,60±0,01`.
pub fn after_marks(text: &str) -> impl Iterator<Item = &str> {
    PLUS_MINUS.iter().flat_map(move |mark| text.split(mark).skip(1).map(str::trim_start))
}

/// One value from the readings of the central text and of each raised one.
pub fn measured(readings: impl Iterator<Item = Result<Parsed>>, is_range: bool) -> Result<Parsed> {
    let readings = readings.collect::<Result<Vec<_>>>()?;
    let mut notation = readings.first().map(|central| central.notation).unwrap_or_default();
    if is_range {
        notation |= Notation::Range;
    }
    Ok(Parsed {
        value: Value::Measured(readings.into_iter().map(|reading| reading.value).collect()),
        notation,
    })
}

/// With `is_list`, a comma may separate numbers.
pub fn rewrite(text: &str, decimal: Decimal, is_list: bool) -> Result<Rewritten> {
    if has_range(text) {
        if has_deviation(text) {
            return Err(format!(
                "{} has both a range and a ±; give its parts one by one",
                quoted(text)
            )
            .into());
        }
        return rewrite(&as_uncertainties(text, decimal, is_list)?, Decimal::Point, is_list);
    }
    let mut marked = with_plus_minus_signs(text);
    for _ in 0..=MAX_MARKS {
        let Some((place, written_out)) = concise(&marked) else { break };
        marked.replace_range(place, &written_out);
    }
    let refuse = |cause: &str| InputError::new(format!("{} {cause}", quoted(text)));
    let form = if is_list {
        "each number with its own, as in 5±0.1,0±0.2 or 12±1 @ 60±3"
    } else {
        "it as 250±1, 250 ± 1 g or 2±5%, with no thousands separator"
    };
    let unreadable = || refuse(&format!("is not a number with an uncertainty; write {form}"));
    if marked.matches('±').count() > MAX_MARKS {
        return Err(refuse(&format!("has over {MAX_MARKS} uncertainties; give fewer")));
    }
    let has_bare_comma = marked.split(',').skip(1).any(starts_with_digit);
    let has_comma_in_error =
        after_marks(&marked).any(|error| error.strip_prefix("0,").is_some_and(starts_with_digit));
    let decimal = match decimal {
        _ if !is_list || !has_bare_comma => decimal,
        Decimal::Unknown if has_comma_in_error => Decimal::Comma,
        Decimal::Unknown if marked.contains('.') => Decimal::Point,
        Decimal::Unknown => {
            return Err(refuse(
                "is ambiguous, as its commas may be decimal marks; set --decimal to point or comma",
            ));
        }
        Decimal::Point if has_comma_in_error => {
            return Err(refuse("has a decimal comma; write it with points, as in 0.60±0.01"));
        }
        _ => decimal,
    };
    let joins_commas = !is_list || decimal == Decimal::Comma;

    let mut pieces = marked.split('±');
    let mut central = pieces.next().unwrap_or_default().to_owned();
    let mut numbers = Vec::new();
    for piece in pieces.map(str::trim_start) {
        if piece.starts_with('-') {
            return Err(refuse("has a negative uncertainty; a standard deviation is 0 or more"));
        }
        central.truncate(central.trim_end().len());
        let from = numbers.last().map_or(0, |(place, _): &(Range<usize>, f64)| place.end);
        let (mut place, value) =
            last_term(&central, from, decimal, joins_commas).ok_or_else(unreadable)?;
        let (error, mut rest) =
            first_term(piece, &value, decimal, joins_commas).ok_or_else(unreadable)?;
        let size = match (value.unit, error.unit) {
            _ if error.is_percentage && !value.is_percentage => value.number * error.number / 100.0,
            (Some(own), Some(other)) => own.in_this_unit(other.in_base_unit(error.number)),
            _ => error.number,
        };
        // The brackets of `(250 ± 1) g` are not those of a vector.
        if let Some(before) =
            central[..place.start].trim_end_matches(['-', '+', ' ']).strip_suffix('(')
            && let Some(after) = rest.trim_start().strip_prefix(')')
            && before.len() >= from
        {
            central.remove(before.len());
            place = place.start - 1..place.end - 1;
            rest = after;
        }
        numbers.push((place, value.number + size));
        central += rest;
    }
    let raise = |(place, number): &(Range<usize>, f64)| {
        let before = &central[..place.start];
        let after = &central[place.end..];
        // An exponent keeps a point from passing for a separator, but `(2.5 ± 0.1)e3` has one already.
        let has_power =
            after.starts_with(['e', 'E']) && leading_number(&after.as_bytes()[1..]).is_some();
        if has_power {
            format!("{before}{number}{after}")
        } else {
            format!("{before}{number:e}{after}")
        }
    };
    Ok(Rewritten { raised: numbers.iter().map(raise).collect(), central, decimal })
}

/// The number without a sign that `text` starts with, and its length.
fn numeral(text: &str, decimal: Decimal, joins_commas: bool) -> Option<(f64, usize)> {
    let is_comma_inside = |at: usize| joins_commas && starts_with_digit(&text[at + 1..]);
    let is_outside = |&(at, c): &(usize, char)| {
        !(c.is_ascii_digit() || c == '.' || c == ',' && is_comma_inside(at))
    };
    let digits = text.char_indices().find(is_outside).map_or(text.len(), |(at, _)| at);
    let rest = &text[digits..];
    // An exponent or a divisor may follow.
    let whole = match decimal.with_point(&text[..digits]) {
        _ if digits == 0 => return None,
        Err(_) if rest.starts_with(['e', 'E']) => text[..digits].replace(',', ".") + rest,
        pointed => pointed.ok()?.into_owned() + rest,
    };
    let (number, after) = split_number(&whole)?;
    Some((number, text[..text.len().checked_sub(after.len())?].trim_end().len()))
}

/// The term that `text` ends with, and the place of its number, which is not before `from`.
fn last_term(
    text: &str,
    from: usize,
    decimal: Decimal,
    joins_commas: bool,
) -> Option<(Range<usize>, Term)> {
    let earliest = from.max(text.len().saturating_sub(MAX_TERM_BYTES));
    let is_inside = |c: char| c.is_ascii_digit() || c == '.' || c == ',' && joins_commas;
    let mut starts = text
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| at >= earliest && !text[..at].ends_with(is_inside));
    starts.find_map(|start| {
        let (number, length) = numeral(&text[start..], decimal, joins_commas)?;
        let name = text[start + length..].trim();
        if starts_with_digit(name) {
            return None;
        }
        let unit = if name.is_empty() { None } else { Some(Unit::parse(name)?) };
        Some((start..start + length, Term { number, unit, is_percentage: name == "%" }))
    })
}

/// The term that `text` starts with, and the rest. A unit that `value` lacks is left in the rest,
/// where it then applies to both.
fn first_term<'t>(
    text: &'t str,
    value: &Term,
    decimal: Decimal,
    joins_commas: bool,
) -> Option<(Term, &'t str)> {
    let (number, length) = numeral(text, decimal, joins_commas)?;
    let rest = &text[length..];
    if let Some(rest) = rest.trim_start().strip_prefix('%') {
        return Some((Term { number, unit: None, is_percentage: true }, rest));
    }
    let ends = (1..=rest.len().min(MAX_TERM_BYTES)).rev().filter(|&end| rest.is_char_boundary(end));
    let with_unit = ends.filter(|&end| !rest[..end].ends_with(' ')).find_map(|end| {
        let unit = Unit::parse(rest[..end].trim())
            .filter(|unit| Some(unit.quantity) == value.unit.map(|own| own.quantity))?;
        Some((Some(unit), &rest[end..]))
    });
    let (unit, rest) = with_unit.unwrap_or((None, rest));
    Some((Term { number, unit, is_percentage: false }, rest))
}
