//! Vectors as books and engines print them: `2i+j`, `Vector2(1, 0)` and `X=1 Y=0`.

use enumset::EnumSet;

use super::{
    name::is_same_name,
    vector::{AXES, Part},
};

const OPENING: [char; 2] = ['(', '['];
const CLOSING: [char; 2] = [')', ']'];

/// The name of a vector's type has one of these in it. Any other name, such as `polar`, may
/// mean that the numbers are not components.
const TYPE_NAMES: [&str; 6] = ["vec", "point", "array", "tensor", "float", "double"];

/// The combining mark of `k̂`.
const HAT: char = '\u{302}';

/// The text without the names of its types, and with round brackets for braces and angle brackets.
pub fn without_type(text: &str) -> String {
    let text = text.replace(['{', '<', '⟨'], "(").replace(['}', '>', '⟩'], ")");
    let is_type = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && (name == "c" || TYPE_NAMES.iter().any(|word| name.to_lowercase().contains(word)))
    };
    // Each item may name its own, as in `(np.float64(1.0), np.float64(2.0))`.
    let untyped = |piece| match str::strip_suffix(piece, OPENING) {
        Some(name) if is_type(name.trim_start()) => &piece[name.len()..],
        _ => piece,
    };
    let plain: String = text.split_inclusive([',', '(', '[']).map(untyped).collect();
    if plain == text {
        return text;
    }
    // NumPy names the type of the items last, and C writes a single-precision number as 1.5f.
    let items = plain.split_once(", dtype=").map(|(items, _)| format!("{items})"));
    items.unwrap_or(plain).replace("f,", ",").replace("f)", ")")
}

/// The parts of `X=1 Y=0` or `(x: 1, y: 0)`, each with the text of its number.
pub fn labelled(text: &str) -> Option<Vec<(Part, String)>> {
    text.find([':', '='])?;
    let text = text.replace(['(', '[', ')', ']', '"', '\''], " ");
    let mut pieces = text.split([':', '=']).map(str::trim).peekable();
    let mut label = pieces.next()?;
    let mut parts = Vec::new();
    while let Some(piece) = pieces.next() {
        // Each piece but the last ends with the next label.
        let number = match pieces.peek() {
            Some(_) => piece.trim_end_matches(char::is_alphabetic),
            None => piece,
        };
        let part = EnumSet::<Part>::all().iter().find(|part| is_same_name(part.name(), label))?;
        parts.push((part, number.trim_end_matches([',', ';', ' ']).to_owned()));
        label = &piece[number.len()..];
    }
    Some(parts)
}

/// The terms of `2i - j`, `(2i + 3j) m/s` or `(2 m/s)î`, each with the text of its number.
pub fn unit_vectors(text: &str) -> Option<Vec<(Part, String)>> {
    let text = text.replace('î', "i").replace('ĵ', "j").replace(HAT, "");
    let is_letter = |c: Option<char>| c.is_some_and(char::is_alphabetic);
    let stands_alone = |&(at, _): &(usize, &str)| {
        !is_letter(text[..at].chars().next_back()) && !is_letter(text[at + 1..].chars().next())
    };
    let letters: Vec<_> = text.match_indices(['i', 'j', 'k']).filter(stands_alone).collect();
    let after = text[letters.last()?.0 + 1..].trim_start();
    let (mut start, unit) = match after.strip_prefix(CLOSING) {
        Some(unit) if text.starts_with(OPENING) => (1, unit),
        _ => (0, after),
    };
    if unit.trim_start().starts_with(|c: char| !c.is_alphabetic()) {
        return None;
    }
    let mut terms = Vec::new();
    for (at, letter) in letters {
        let term = text[start..at].trim().trim_end_matches(['*', '·', ' ']);
        if !terms.is_empty() && !term.starts_with(['+', '-']) {
            return None;
        }
        terms.push((AXES["ijk".find(letter)?], format!("{} {unit}", coefficient(term)?)));
        start = at + 1;
    }
    Some(terms)
}

/// Whether the text could as well be a number of thousands, as `5k` could.
pub fn may_be_thousands(text: &str, terms: &[(Part, String)]) -> bool {
    matches!(terms, [(Part::Z, _)]) && !text.contains(HAT)
}

/// The number before a unit vector, with one sign: `- (-3)` is `3`, and `-` is `-1`.
fn coefficient(term: &str) -> Option<String> {
    let size = term.strip_prefix(['+', '-']).unwrap_or(term).trim_start();
    let size =
        size.strip_prefix('(').and_then(|size| size.strip_suffix(')')).unwrap_or(size).trim();
    let is_negative = term.starts_with('-') != size.starts_with('-');
    let size = if size.is_empty() { "1" } else { size.strip_prefix('-').unwrap_or(size) };
    if !size.contains(OPENING) && !size.contains(CLOSING) {
        Some(format!("{}{size}", if is_negative { "-" } else { "" }))
    } else {
        None
    }
}
