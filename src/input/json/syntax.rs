//! Messages for invalid JSON, and the compact form of valid JSON.

use std::borrow::Cow;

use jiter::{JiterError, JiterErrorType, JsonErrorType};

use crate::value::{InputError, Result, is_non_finite, quoted};

const MAX_LEVELS: usize = 128;

fn too_deep() -> InputError {
    InputError::new(format!("the JSON is nested more than {MAX_LEVELS} levels deep; flatten it"))
}

/// Follows the strings of a text, a character at a time.
#[derive(Default)]
struct Strings {
    is_open: bool,
    is_escaped: bool,
}

impl Strings {
    /// Whether the next character is part of a string.
    fn has(&mut self, character: char) -> bool {
        let was_open = self.is_open;
        let is_quote = character == '"' && !self.is_escaped;
        self.is_escaped = was_open && !self.is_escaped && character == '\\';
        self.is_open ^= is_quote;
        was_open || is_quote
    }
}

/// A valid value from `level` levels down, without the white space between its tokens.
pub fn compact(value: &str, level: usize) -> Result<Cow<'_, str>> {
    if !value.starts_with(['{', '[']) {
        return Ok(value.into());
    }
    let mut compact = String::new();
    let mut depth = level;
    let mut strings = Strings::default();
    for character in value.chars() {
        match character {
            _ if strings.has(character) => {}
            ' ' | '\t' | '\r' | '\n' => continue,
            '{' | '[' if depth == MAX_LEVELS => return Err(too_deep()),
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            _ => {}
        }
        compact.push(character);
    }
    Ok(compact.into())
}

/// The text with quotes around each bare NaN or infinity, as Python and C write them. `None` if
/// it has none.
pub fn with_non_finite_quoted(text: &str) -> Option<String> {
    let mut quoted = String::new();
    let mut strings = Strings::default();
    let is_separator =
        |character: char| strings.has(character) || "[]{},: \t\r\n".contains(character);
    for piece in text.split_inclusive(is_separator) {
        let token = piece.trim_end_matches(|character| "[]{},: \t\r\n".contains(character));
        // Microsoft's C library prints `-nan(ind)`.
        if is_non_finite(token.trim_start_matches('-').trim_end_matches("(ind)")) {
            quoted.extend(["\"", token, "\"", &piece[token.len()..]])
        } else {
            quoted.push_str(piece)
        }
    }
    (quoted.len() > text.len()).then_some(quoted)
}

/// Describes a syntax error, and recognises those that come from Python, JavaScript or a word processor.
pub fn explain(error: &JiterError, text: &str, first_line: u64) -> InputError {
    use JsonErrorType::*;
    let at =
        (0..=error.index.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let (before, after) = text.split_at(at);
    let token = text
        [before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-').len()..]
        .trim_start_matches('-');
    let starts = |words: &[&str]| words.iter().any(|word| token.starts_with(word));
    let last_key = || before.rsplit('"').nth(1).unwrap_or_default();
    let cause = match &error.error_type {
        JiterErrorType::JsonError(RecursionLimitExceeded) => return too_deep(),
        JiterErrorType::JsonError(EofWhileParsingList | EofWhileParsingObject | EofWhileParsingString | EofWhileParsingValue) => {
            return InputError::new("the JSON is cut off; complete the object, or write it again");
        }
        JiterErrorType::JsonError(ControlCharacterWhileParsingString) => "a string is cut off, or holds a raw control character; close or escape it".into(),
        _ if starts(&["Infinity", "inf"]) => "JSON has no Infinity, though Python writes it; for a mass or inertia write \"inf\", in quotes".into(),
        _ if starts(&["NaN", "nan"]) => format!("{} is NaN, which JSON does not allow; see where the program that wrote it divides 0 by 0, or inf by inf", quoted(last_key())),
        _ if starts(&["True", "False", "None"]) => "JSON writes Python's True, False and None as true, false and null; use json.dumps".into(),
        _ if after.starts_with(['/', '#']) => "JSON allows no comments; remove this one".into(),
        _ if after.starts_with(['\'', '“', '”']) => "JSON needs plain double quotes around keys and text; replace these".into(),
        JiterErrorType::JsonError(TrailingComma) => "JSON allows no trailing comma; remove it".into(),
        JiterErrorType::JsonError(TrailingCharacters) if after.starts_with(',') => {
            "a trailing comma follows the object; remove it, or put [ and ] around all the objects".into()
        }
        JiterErrorType::JsonError(TrailingCharacters) => "more follows the object; put one scenario on each line".into(),
        JiterErrorType::JsonError(KeyMustBeAString) => "a key must be in double quotes; add them".into(),
        JiterErrorType::JsonError(NumberOutOfRange) => "the number is beyond the range of double precision; use larger units".into(),
        JiterErrorType::JsonError(other) => format!("this is not JSON ({other}); correct it, or put a value with a unit in quotes"),
        JiterErrorType::WrongType { .. } => "a scenario must be a JSON object, such as {\"ma\": 2, \"va\": [5, 0]}".into(),
    };
    let column = before.rsplit(['\n', '\r']).next().unwrap_or_default().chars().count() + 1;
    InputError::new(cause).at(match before.matches('\n').count() as u64 {
        0 => format!("character {column}"),
        lines => format!("character {column} of line {}", first_line + lines),
    })
}
