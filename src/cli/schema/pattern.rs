//! Regular expressions for names and values as text. JSON Schema has no flag for ignoring case.

use crate::value::{PLUS_MINUS, Quantity, Unit, normalise};

/// What may stand anywhere in a name or a choice.
pub const FILLER: &str = r"[\s_.-]*";

pub const BLANK: &str = r"^\s*$";

/// A value for `solve` to find, alone or as part of a vector.
pub const UNKNOWN: &str = r"(^|[,;@(\[])\s*\?\s*($|[,;@)\]])";

/// A value with an uncertainty somewhere in it.
pub fn measured() -> String {
    format!(
        r"[0-9][^0-9]*[0-9]?\s*({})\s*\.?[0-9]",
        PLUS_MINUS.map(|mark| mark.replace('+', r"\+")).join("|")
    )
}

/// Full-width forms are read as their ASCII twins, which no pattern here spells out.
pub const FULL_WIDTH: &str = "[！-～]";

const MINUS: &str = "−–‐‑-";
const NUMERAL: &str = r"(\.?[0-9][0-9.,]*)([Ee][+−–‐‑-]?[0-9]+)?";

fn any_case(word: &str, between: &str) -> String {
    let letter = |c: char| match c {
        'a'..='z' | 'A'..='Z' => format!("[{}{}]", c.to_ascii_uppercase(), c.to_ascii_lowercase()),
        '.' => r"\.".into(),
        '1' if !between.is_empty() => "[1₁]".into(),
        '2' if !between.is_empty() => "[2₂]".into(),
        _ => c.into(),
    };
    word.chars().map(letter).collect::<Vec<_>>().join(between)
}

/// One of these words, in any case.
pub fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    format!("({})", Vec::from_iter(words.into_iter().map(|word| any_case(word, ""))).join("|"))
}

/// One of these names, in any case and with any filler.
pub fn names<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let loose = |name: T| any_case(&normalise(name.as_ref()), FILLER);
    let mut all: Vec<String> = names.into_iter().map(loose).collect();
    all.sort();
    all.dedup();
    format!("{FILLER}({}){FILLER}", all.join("|"))
}

/// A number or a fraction, perhaps with a unit. A unit of one word has to measure the quantity.
pub fn number(quantity: Quantity) -> String {
    let signed = format!("[+{MINUS}]?{NUMERAL}");
    let named = Vec::from_iter(
        Unit::names(quantity).filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic())),
    );
    let named = if named.is_empty() { String::new() } else { format!("{}[Ss]?|", words(named)) };
    let compound = r"([A-Za-z]+\s+\S|[A-Za-z]+[^A-Za-z\s+]|[^A-Za-z0-9\s.,@+±])[^@+]*";
    format!(r"^\s*{signed}(\s*/\s*{signed})?\s*({named}{compound})?\s*$")
}

/// A number with a word after it that is no unit vector.
pub fn with_one_word() -> String {
    format!(r"^\s*[+{MINUS}]?{NUMERAL}\s*[A-Za-z]{{2,}}\s*$")
}

/// A number without a unit that is certainly above 1.
pub const ABOVE_ONE: &str = r"^\s*([2-9]|[1-9][0-9]+)(\.[0-9]*)?\s*$";

/// A number that is certainly below 0.
pub fn negative() -> String {
    format!(r"^\s*[{MINUS}]0*\.?0{{0,9}}[1-9][0-9.]*\s*[A-Za-z%]*$")
}
