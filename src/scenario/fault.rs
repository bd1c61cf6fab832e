//! What is wrong with a scenario: its place, its cause and a remedy.

use std::borrow::Cow;

use collide::Error;

use super::{fields::Field, names::Target};

/// A message names fields in backticks, so that it can show them as flags to those who typed flags.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    place: Option<String>,
    message: String,
    missing: Option<Field>,
}

pub type Checked<T> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { place: None, message: message.into(), missing: None }))
    }

    #[cold]
    pub fn missing(field: Field, remedy: &str) -> Self {
        let mut fault = Self::new(format!("`{}` is missing; {remedy}", field.name()));
        fault.0.missing = Some(field);
        fault
    }

    pub fn missing_field(&self) -> Option<Field> {
        self.0.missing
    }

    #[cold]
    pub fn at(field: Field, message: impl Into<String>) -> Self {
        Self::new(message).placed(format!("`{}`", field.name()))
    }

    /// Names the key, column or flag that the fault is in.
    #[cold]
    pub fn placed(mut self, place: impl Into<String>) -> Self {
        self.0.place = Some(place.into());
        self
    }

    /// Adds a sentence.
    #[cold]
    pub fn advising(mut self, advice: &str) -> Self {
        let stop = if self.0.message.ends_with('?') { "" } else { "." };
        self.0.message = format!("{}{stop} {advice}", self.0.message);
        self
    }

    /// The whole message, safe for a terminal.
    pub fn describe(&self, as_flags: bool) -> String {
        let Details { place, message, .. } = &*self.0;
        let text = place.as_ref().map_or_else(|| message.clone(), |at| format!("{at}: {message}"));
        printable(&name_fields(&text, as_flags)).into_owned()
    }
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        let remedy = match error {
            Error::Inertia(_) => "leave it out, or write inf, for a body that does not turn",
            Error::AsymmetricTensor => "the entries across the diagonal must match",
            Error::IndefiniteTensor => "check the diagonal, and the signs of the other entries",
            Error::ZeroNormal => "give the direction from A to B, such as 1,0",
            Error::BothImmovable => "give `ma` or `mb` a finite mass",
            Error::BiasNeedsNewton => "set `law` to newton or `correction_method` to projection",
            Error::IllConditioned => "check `ia` and `ib`, or leave out the friction",
            Error::Overflow => "use units that bring them nearer to 1",
            _ => "correct that value",
        };
        Self::new(format!("{error}; {remedy}"))
    }
}

/// Shows each `` `field` `` in a message as `--field`, or bare.
pub fn name_fields(text: &str, as_flags: bool) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`') {
        shown.push_str(before);
        rest = match after.split_once('`').filter(|(name, _)| Target::named(name).is_some()) {
            Some((name, after)) => {
                shown.push_str(&if as_flags { flag(name) } else { name.to_owned() });
                after
            }
            None => {
                shown.push('`');
                after
            }
        };
    }
    shown + rest
}

pub fn flag(name: &str) -> String {
    format!("--{}", name.replace('_', "-"))
}

/// The user's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

/// Whether a terminal would act on the character: a control, or a change of writing direction.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each unprintable character spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let spell =
        |c: char| if is_unprintable(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect::<String>().into()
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
