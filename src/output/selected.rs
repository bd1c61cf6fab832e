//! One column of the output, and where its value comes from.

use super::{
    column::Spread,
    settings::{Scale, Settings},
};
use crate::{
    record::{Fields, Key, KeySet, Scope},
    value::{Part, Quantity},
};

/// Columns that any command can write beside its results.
pub const STATUS_COLUMNS: [(&str, Source); 3] =
    [("warnings", Source::Warnings), ("error", Source::Error), ("line", Source::Line)];

/// Where a column's value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The command's column of this index, or a part of it.
    Result(usize, Option<Part>),
    Given(Key),
    /// A value that was marked with `?`, and that no result shows.
    Found(Key),
    /// The passthrough column that is written under the same name.
    Passthrough,
    AllPassthrough,
    Warnings,
    Error,
    Line,
}

/// One column of the output.
#[derive(Clone, Debug)]
pub struct Selected {
    pub name: String,
    /// The name without its part.
    pub(super) stem: String,
    pub source: Source,
    pub spread: Spread,
    pub scale: Scale,
    /// Named in `--fields` or swept, so a table has it whether or not it applies.
    pub is_named: bool,
    pub is_swept: bool,
    /// If there are any, it is written only where one of these fields is given.
    pub(super) asked_by: Fields,
    /// What its name stands for where it is not asked for: a field, or the user's own column.
    pub(super) unasked: Option<Source>,
    /// Whose drag factor its skid takes.
    pub body: Scope,
}

impl Selected {
    pub(super) fn new(
        source: Source,
        stem: &str,
        part: Option<Part>,
        spread: Spread,
        scale: Scale,
    ) -> Self {
        let (name, spread) = match part {
            Some(part) => (format!("{stem}_{}", part.name()), Spread::One),
            None => (stem.to_owned(), spread),
        };
        let body = Key::named(stem).map_or(Scope::Scenario, |key| key.scope);
        let (stem, asked_by) = (stem.into(), Fields::empty());
        Self {
            name,
            stem,
            source,
            spread,
            scale,
            is_named: false,
            is_swept: false,
            asked_by,
            unasked: None,
            body,
        }
    }

    #[inline(always)]
    pub fn is_asked_by(&self, given: &KeySet) -> bool {
        self.asked_by.is_empty() || !self.asked_by.is_disjoint(given.fields())
    }

    pub(super) fn given(key: Key, settings: &Settings) -> Self {
        // Rounding what was given would change the scenario.
        let scale = Scale { digits: None, ..settings.scale(key.quantity()) };
        let spread = Spread::of(key.field.spec().kind);
        Self::new(Source::Given(key), &key.whole().to_string(), key.part, spread, scale)
    }

    pub(super) fn text((name, source): (&str, Source)) -> Self {
        Self::new(
            source,
            name,
            None,
            Spread::One,
            Scale { quantity: Quantity::Ratio, unit: None, digits: None },
        )
    }

    pub(super) fn part(&self) -> Option<Part> {
        match self.source {
            Source::Result(_, part) | Source::Given(Key { part, .. }) => part,
            _ => None,
        }
    }
}
