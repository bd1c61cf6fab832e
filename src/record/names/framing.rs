//! What the kind of a record means for finding it in an input: its size, and its header.

use super::{
    phrase::Phrase,
    samples::naming_advice,
    vocabulary::{Nested, RecordKind, Vocabulary},
};
use crate::record::fields::field::Field;

/// The most bytes that a record may have, and the error of a longer one.
#[derive(Clone, Copy)]
pub struct RecordLimit {
    pub bytes: usize,
    pub error: &'static str,
}

impl RecordLimit {
    pub const USUAL: Self = Self {
        bytes: 1 << 20,
        error: "the record is longer than the limit of 1 MiB; put one scenario on each line, or in each element of an array",
    };

    const WITH_LISTS: Self = Self {
        bytes: 64 << 20,
        error: "the scene is longer than the limit of 64 MiB; write fewer digits or keys, or split it",
    };
}

impl Vocabulary {
    /// The same, for the rows of a table.
    pub fn for_tables(&self) -> Self {
        self.for_kind(self.row_kind)
    }

    /// The fields that hold a list of elements.
    pub fn lists(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().filter(|field| field.element_noun().is_some())
    }

    pub fn record_limit(&self) -> RecordLimit {
        let has_lists = self.kind == RecordKind::Scenario && self.lists().next().is_some();
        if has_lists { RecordLimit::WITH_LISTS } else { RecordLimit::USUAL }
    }

    /// The names that a header might have, for a message.
    pub fn typical_names(&self) -> &'static [&'static str] {
        match self.kind {
            RecordKind::Sample => &["t", "pa", "pb"],
            RecordKind::Body | RecordKind::Element(_) => &["mass", "x", "y", "vx", "vy", "radius"],
            RecordKind::Scenario | RecordKind::Result => &["ma", "va", "mb", "vb"],
        }
    }

    /// Whether a field's name is more likely part of a title. A tracker calls its objects "mass A"
    /// and "mass B".
    pub fn is_title_word(&self, name: &str) -> bool {
        self.kind == RecordKind::Sample
            && self.key_named(name).is_some_and(|key| key.field == Field::Mass)
    }

    /// Whether a key of JSON gives a mass or a velocity, or may have one inside it.
    pub fn describes_a_body(&self, key: &str) -> bool {
        let field = self.key_named(key).map(|key| key.stands_for().unwrap_or(key).field);
        matches!(field, Some(Field::Mass | Field::Velocity | Field::VelocityAfter | Field::Bodies))
            || Phrase::parse(key).only_body().is_some()
            || self.nested(key) == Some(Nested::List)
            || self.mappings.iter().any(|mapping| mapping.rest_of(key) == Some(""))
    }

    /// Whether a header of this many columns may name only one field: flags give the rest, or the rows
    /// are the frames.
    pub fn needs_one_column(&self, columns: usize) -> bool {
        let preset = self.preset.with_derived().body_fields();
        if self.kind == RecordKind::Sample {
            columns == 1
        } else {
            !preset.is_disjoint(Field::Mass | Field::Velocity)
        }
    }

    /// What to type for a table of this many columns that names no fields, if it can be guessed.
    pub fn naming_advice(&self, count: usize, header: Option<&[String]>) -> Option<String> {
        if self.kind == RecordKind::Sample { Some(naming_advice(count, header)) } else { None }
    }
}
