//! One column of the output, and where its value comes from.

use crate::{
    output::{
        column::Spread,
        settings::{Scale, Settings},
    },
    record::{Fields, Key, KeySet, SD, Scope},
    value::{Part, Quantity},
};

/// Columns that any command can write beside its results.
pub const STATUS_COLUMNS: [(&str, Source); 4] = [
    ("warnings", Source::Warnings),
    ("error", Source::Error),
    ("sampling", Source::Sampling),
    ("line", Source::Line),
];

/// What follows a result's name in those of the ends of its middle 95%.
pub const ENDS: [(&str, Source); 2] = [("_low", Source::Low), ("_high", Source::High)];

/// A slope from a small step has no more digits than this.
pub const DEVIATION_DIGITS: usize = 6;

/// Where a column's value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The command's column of this index, or a part of it.
    Result(usize, Option<Part>),
    Given(Key),
    /// The value of this axis of the sweep, which is in an element of a scene.
    Swept(usize),
    /// A value that was marked with `?`, and that no result shows.
    Found(Key),
    /// The standard deviation of [`Selected::measured`].
    Deviation,
    /// The ends of its middle 95%.
    Low,
    High,
    /// How many samples were drawn, and what became of them.
    Sampling,
    /// The user's own column, whose name in the input is [`Selected::stem`].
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
    pub stem: String,
    pub source: Source,
    pub spread: Spread,
    pub scale: Scale,
    /// Named in `--fields` or swept, so a table has it whether or not it applies.
    pub is_named: bool,
    pub is_swept: bool,
    /// If there are any, it is written only where one of these fields is given.
    pub needs: Fields,
    /// The field that it shows where its result has no value.
    pub fallback: Option<Key>,
    /// Whose drag factor its skid takes.
    pub body: Scope,
    pub measured: Option<Box<Selected>>,
}

impl Selected {
    pub fn new(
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
        let skidding = if part == Some(Part::Skid) { Key::named(stem) } else { None };
        let body = skidding.map_or(Scope::Scenario, |key| key.scope);
        Self {
            name,
            stem: stem.into(),
            source,
            spread,
            scale,
            is_named: false,
            is_swept: false,
            needs: Fields::empty(),
            fallback: None,
            body,
            measured: None,
        }
    }

    /// Whether it shows its source and nothing else, whatever is given.
    #[inline(always)]
    pub fn is_unconditional(&self) -> bool {
        self.needs.is_empty() && self.fallback.is_none()
    }

    #[inline(always)]
    pub fn is_due(&self, given: &KeySet) -> bool {
        self.needs.is_empty() || !self.needs.is_disjoint(given.fields())
    }

    pub fn given(key: Key, settings: &Settings) -> Self {
        // Rounding what was given would change the scenario.
        let scale = Scale { digits: None, ..settings.scale(key.quantity()) };
        let spread = Spread::of(key.field.spec().kind);
        Self::new(Source::Given(key), &key.whole().to_string(), key.part, spread, scale)
    }

    pub fn text((name, source): (&str, Source)) -> Self {
        Self::new(
            source,
            name,
            None,
            Spread::One,
            Scale { quantity: Quantity::Ratio, unit: None, digits: None },
        )
    }

    /// The column of its standard deviation.
    pub fn deviation(&self, settings: &Settings) -> Self {
        let digits = Some(settings.precision.unwrap_or(DEVIATION_DIGITS));
        Self {
            name: format!("{}{SD}", self.name),
            stem: format!("{}{SD}", self.name),
            source: Source::Deviation,
            scale: Scale { digits, ..self.scale.clone() },
            needs: Fields::empty(),
            measured: Some(Box::new(self.clone())),
            ..self.clone()
        }
    }

    /// The name of one component's column in a table.
    pub fn component_name(&self, axis: Part) -> String {
        match &self.measured {
            Some(measured) => {
                let end = ENDS.into_iter().find(|(_, source)| *source == self.source);
                measured.component_name(axis) + end.map_or(SD, |(suffix, _)| suffix)
            }
            None => format!("{}_{}", self.name, axis.name()),
        }
    }

    pub fn part(&self) -> Option<Part> {
        match self.source {
            Source::Result(_, part) | Source::Given(Key { part, .. }) => part,
            _ => None,
        }
    }
}
