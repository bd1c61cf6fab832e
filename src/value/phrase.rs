//! Pieces of messages: quoted text, lists, and text that is safe to show on a terminal.

use std::borrow::Cow;

/// The user's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

/// Whether a terminal would act on the character: a control, or a change of writing direction.
pub fn is_terminal_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with an escape sequence for each such character.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_terminal_control) {
        return text.into();
    }
    let escape =
        |c: char| if is_terminal_control(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect::<String>().into()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a", "a and b", "a, b and c".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// "a, b and 3 more", with the first `most` of the items. `rest` follows the count of the others.
pub fn listed_briefly(
    items: impl ExactSizeIterator<Item = String>,
    most: usize,
    rest: &str,
) -> String {
    let others =
        if items.len() > most { Some(format!("{} {rest}", items.len() - most)) } else { None };
    listed(items.take(most).chain(others), "and")
}
