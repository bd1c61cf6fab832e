//! The balls, walls and pairs of a scene. Each is read and validated as a small record of its own.

use std::sync::Arc;

use compact_str::{CompactString, format_compact};

use crate::{
    record::{
        KeySet,
        fields::{field::Field, key::Key},
    },
    value::{InputError, Parsed, Value, quoted},
};

/// The values of one ball, wall or pair.
#[derive(Clone, Debug)]
pub struct Element {
    /// [`Field::Bodies`], [`Field::Walls`] or [`Field::Pairs`].
    pub list: Field,
    pub entries: Arc<[(Key, Parsed)]>,
    /// The keys that were there, but empty.
    pub blank: KeySet,
}

impl Element {
    fn given_name(&self) -> Option<CompactString> {
        self.entries.iter().find_map(|(key, parsed)| match (key.field, &parsed.value) {
            (Field::Name, Value::Text(text)) => Some(text.plain().trim().into()),
            _ => None,
        })
    }

    /// What a message calls it, given its name.
    pub fn label(&self, name: &str) -> String {
        let name = if self.list == Field::Pairs { name.into() } else { quoted(name) };
        format!("{} {name}", self.list.element_noun().unwrap_or_default())
    }

    pub fn error(&self, name: &str, error: InputError) -> InputError {
        without_flags(&error).at(self.label(name))
    }
}

/// An element's keys have no flags, so a message must not show them as such.
pub fn without_flags(error: &InputError) -> InputError {
    InputError::new(error.text(false).replace('`', ""))
}

/// The name of each. Balls without one are A, B, ... Z, AA; walls are `wall`, or `wall1`, `wall2`.
pub fn names(elements: &[Element]) -> Vec<CompactString> {
    let wall_count = elements.iter().filter(|element| element.list == Field::Walls).count();
    let mut balls = 1..;
    let mut walls = 1..;
    let mut pairs = 1..;
    let name = |element: &Element| {
        let default = match element.list {
            Field::Bodies => letters(balls.next().unwrap_or_default()),
            Field::Walls if wall_count == 1 => "wall".into(),
            Field::Walls => format_compact!("wall{}", walls.next().unwrap_or(0)),
            _ => format_compact!("{}", pairs.next().unwrap_or(0)),
        };
        element.given_name().filter(|name| !name.is_empty()).unwrap_or(default)
    };
    elements.iter().map(name).collect()
}

/// As a spreadsheet names its columns, from 1.
fn letters(number: usize) -> CompactString {
    let Some(index) = number.checked_sub(1) else { return CompactString::default() };
    format_compact!("{}{}", letters(index / 26), char::from(b'A' + (index % 26) as u8))
}
