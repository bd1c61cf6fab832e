//! `--map`: the user's own name for a field or for a body.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use super::{phrase::Phrase, target::Target};
use crate::{
    record::fields::{
        field::{Field, Fields},
        key::{Key, Scope},
    },
    value::{InputError, Result, quoted},
};

#[derive(Clone)]
pub struct Mapping {
    pub name: String,
    pub(super) to: Mapped,
    /// Whether any key or column has had that name.
    was_used: Arc<AtomicBool>,
}

#[derive(Clone, Copy)]
pub(super) enum Mapped {
    Field(Target),
    Body(Scope),
}

impl Mapping {
    /// Parses `FIELD=NAME`.
    pub fn parse(text: &str, fields: Fields) -> Result<Self> {
        let Some((field, name)) = text.split_once('=').filter(|(_, name)| !name.trim().is_empty())
        else {
            let text = quoted(text);
            return Err(format!(
                "{text} needs a field and the name of your column; write it as ma=weight"
            )
            .into());
        };
        let mut to = Mapped::parse(field, fields).map_err(|error| match Key::named(name) {
            Some(_) => error.with_advice(&format!("The field comes first: {name}={field}")),
            None => error,
        })?;
        let reversed = name.trim_start().strip_prefix(['-', '−']);
        if reversed.is_some() {
            match &mut to {
                Mapped::Field(target) if target.value_type.kind.is_numeric() && !target.is_sd => {
                    target.value_type.is_reversed = true
                }
                _ => {
                    return Err(format!(
                        "{} has no sign to reverse; drop the minus",
                        quoted(field)
                    )
                    .into());
                }
            }
        }
        Ok(Self { name: reversed.unwrap_or(name).into(), to, was_used: Arc::default() })
    }

    /// What follows its name, if `text` starts with that. `bodies[0]` is the same as `bodies.0`.
    pub(super) fn rest_of<'t>(&self, text: &'t str) -> Option<&'t str> {
        strip_name(text, &self.name)
    }

    /// Whether it names a path that goes through this key.
    pub(super) fn goes_through(&self, key: &str) -> bool {
        let mut steps = self.name.match_indices(['.', '[']);
        steps.any(|(at, _)| at > 0 && strip_name(key, &self.name[..at]) == Some(""))
    }

    /// How many objects deep its name is.
    pub(super) fn depth(&self) -> usize {
        self.name.matches(['.', '[']).count()
    }

    /// A copy that is marked as used by itself.
    pub(super) fn unmarked(&self) -> Self {
        Self { was_used: Arc::default(), ..self.clone() }
    }

    pub(super) fn mark_used(&self) {
        self.was_used.store(true, Ordering::Relaxed);
    }

    pub fn was_used(&self) -> bool {
        self.was_used.load(Ordering::Relaxed)
    }

    /// The error if no name is its own. `lack` says what does not have it.
    pub fn unused(&self, lack: &str) -> InputError {
        let what = match self.to {
            Mapped::Field(target) => target.to_string(),
            Mapped::Body(body) => body.letter().into(),
        };
        InputError::new(format!(
            "--map takes {what} from {}, but {lack}; check its spelling",
            quoted(&self.name)
        ))
    }
}

impl Mapped {
    fn parse(text: &str, fields: Fields) -> Result<Self> {
        if fields.contains(Field::Bodies) {
            return Target::of_ball_or_wall(text)
                .or_else(|_| Target::parse(text, fields))
                .map(Self::Field);
        }
        match Phrase::parse(text).only_body() {
            Some(body) => Ok(Self::Body(body)),
            None => Target::parse(text, fields).map(Self::Field),
        }
    }
}

/// `text` without the name that it starts with, whatever their case and separators.
fn strip_name<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let is_separator = |character: char| character.is_whitespace() || "_-.[]".contains(character);
    let mut rest = text.trim_start_matches(is_separator);
    for wanted in name.chars().filter(|&character| !is_separator(character)) {
        rest = rest.strip_prefix(|found: char| found.eq_ignore_ascii_case(&wanted))?;
        rest = rest.trim_start_matches(is_separator);
    }
    Some(rest)
}
