//! Comparing names loosely, and suggesting one for a misspelling.

fn significant_characters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|&c| !c.is_whitespace() && !"_-.".contains(c))
        .map(|c| c.to_ascii_lowercase())
}

/// The name in lower case, without spaces, `_`, `-` and `.`.
pub fn normalise(name: &str) -> String {
    significant_characters(name).collect()
}

pub fn is_same_name(first: &str, second: &str) -> bool {
    significant_characters(first).eq(significant_characters(second))
}

/// The candidate that `text` most resembles, if at most a third of it differs.
pub fn nearest<'a>(text: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = text.to_lowercase().chars().take(64).collect();
    let scored =
        candidates.map(|known| (strsim::osa_distance(&typed, &known.to_lowercase()), known));
    let (edits, known) = scored.min_by_key(|&(edits, _)| edits)?;
    (edits * 3 <= typed.len().max(known.len())).then_some(known)
}
