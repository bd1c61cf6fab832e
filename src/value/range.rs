//! A number that is known only to lie in a range, such as `0.55..0.75`.

use super::{
    decimal::Decimal,
    error::Result,
    number::{rounded, split_number},
    phrase::quoted,
};

pub const RANGE: &str = "..";

/// The text with each range as its middle and its standard deviation, which is `width/√12`.
pub fn as_uncertainties(text: &str, decimal: Decimal, is_list: bool) -> Result<String> {
    let pointed =
        if decimal == Decimal::Comma || !is_list { text.replace(',', ".") } else { text.into() };
    let is_separator = |c: char| ",;@∠()[]".contains(c);
    let mut written = String::new();
    for item in pointed.split_inclusive(is_separator) {
        let inner = item.trim_end_matches(is_separator);
        let Some((low, high)) = inner.split_once(RANGE) else {
            written += item;
            continue;
        };
        let ends = split_number(low.trim()).zip(split_number(high.trim()));
        let is_range = |((low, first), (high, unit)): &((f64, &str), (f64, &str))| {
            low <= high && (first.is_empty() || first == unit) && !unit.starts_with('.')
        };
        let is_doubtful =
            inner.contains("...") || !is_list && decimal != Decimal::Comma && text.contains(',');
        let Some(((low, _), (high, unit))) = ends.filter(is_range).filter(|_| !is_doubtful) else {
            return Err(format!(
                "{} is not a range; write the lower end first, as in 0.55..0.75 or 20..30 mph",
                quoted(text)
            )
            .into());
        };
        let middle = rounded(f64::midpoint(low, high), f64::DIGITS as usize);
        let deviation = (high - low) / 12_f64.sqrt();
        written += &format!("{middle:e}{unit}±{deviation:e}{unit}{}", &item[inner.len()..]);
    }
    Ok(written)
}
