//! Compass directions: `NW`, `north-east`, `N20W`, `30° south of east`.

use super::{decimal::Decimal, number::leading_number};

const POINTS: [&str; 16] = [
    "n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw",
    "nnw",
];

const SHORTENED: [(&str, &str); 9] = [
    ("north", "n"),
    ("east", "e"),
    ("south", "s"),
    ("west", "w"),
    ("due", ""),
    ("degrees", ""),
    ("deg", ""),
    ("°", ""),
    ("º", ""),
];

/// The bearing in degrees that the text names, if it is written with the points of the compass.
pub fn bearing(text: &str, decimal: Decimal) -> Option<f64> {
    // Every vector passes through here, and most end in a digit.
    if !text.trim_end().ends_with(char::is_alphabetic) {
        return None;
    }
    let text = decimal.with_point(text).ok()?.to_lowercase();
    let text = SHORTENED.iter().fold(text, |text, (long, short)| text.replace(long, short));
    let text: String = text.split_whitespace().collect();
    if !text.starts_with('-')
        && let Some(point) = point(&text.replace('-', ""))
    {
        return Some(point);
    }
    let (from, degrees, towards) = match text.split_once("of") {
        Some((turn, from)) => {
            let (degrees, towards) = turn.split_at_checked(turn.len().checked_sub(1)?)?;
            (from, degrees, towards)
        }
        None => (text.get(..1)?, text.get(1..text.len() - 1)?, text.get(text.len() - 1..)?),
    };
    let is_whole = |&(number, length): &(f64, usize)| {
        length == degrees.len() && (0.0..=90.0).contains(&number)
    };
    let from = point(from)?;
    let (degrees, _) = leading_number(degrees.as_bytes()).filter(is_whole)?;
    match (point(towards)? - from).rem_euclid(360.0) {
        90.0 => Some(from + degrees),
        270.0 => Some((from - degrees).rem_euclid(360.0)),
        _ => None,
    }
}

fn point(name: &str) -> Option<f64> {
    POINTS.iter().position(|point| *point == name).map(|index| index as f64 * 22.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compass_directions_are_bearings() {
        #[rustfmt::skip]
        let cases = [
            ("N", Some(0.0)), ("NW", Some(315.0)), ("ssw", Some(202.5)), ("north-east", Some(45.0)), ("due West", Some(270.0)),
            ("N20W", Some(340.0)), ("S 12.5° E", Some(167.5)), ("N20E", Some(20.0)), ("30 deg south of east", Some(120.0)),
            ("30° E of N", Some(30.0)), ("10 degrees north of west", Some(280.0)),
            ("N20S", None), ("N120E", None), ("N-20E", None), ("20", None), ("2e", None), ("-e", None), ("NS", None), ("", None), ("of n", None), ("t", None),
        ];
        for (text, expected) in cases {
            assert_eq!(bearing(text, Decimal::Point), expected, "{text}");
        }
    }
}
