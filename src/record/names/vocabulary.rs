//! What one name means in one run, given the command and its options.

use std::borrow::Cow;

use enumset::EnumSet;
use strum::IntoEnumIterator;

use super::{
    doubt::Doubt,
    mapping::Mapping,
    passthrough::{Passthrough, UnitOf},
    phrase::{Phrase, Subject, element_fields},
    target::{Target, split_unit, without_sd},
};
use crate::{
    record::{
        default_units::DefaultUnits,
        fields::{
            field::{Field, Fields},
            key::Key,
            key_set::KeySet,
        },
    },
    value::{Part, Quantity, Result, Unit, is_same_name, normalise, quoted},
};

/// How many objects deep a field can be without `--map`, as in `after.bodies.0.state.velocity`.
const USUAL_DEPTH: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Field(Target),
    /// The standard deviation of a field.
    Deviation(Target),
    /// The flag of this key gives the value, so the input's is not read.
    Replaced(Key, Target),
    Passthrough(Passthrough),
}

/// What a key of JSON is, if its value has values of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Nested {
    /// An object whose keys go on with its name, as those of a body do.
    Object,
    /// Likewise, but it may be an array too.
    List,
    Units,
}

/// What one record of an input describes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RecordKind {
    #[default]
    Scenario,
    /// The positions at one time.
    Sample,
    /// One ball of a scene, as a row that may have the scene's values too.
    Body,
    /// One object of this list of a scene.
    Element(Field),
    /// A row of an earlier run's output, whose header may name results alone.
    Result,
}

impl RecordKind {
    /// Whether a table of these may give any number of scenarios, and is not just one.
    pub fn lists_scenarios(self) -> bool {
        self != Self::Body
    }
}

/// A name that some command writes.
#[derive(Clone, Copy)]
pub struct ResultName {
    pub name: &'static str,
    pub parts: EnumSet<Part>,
    /// Whether the command of this run does.
    pub is_own: bool,
}

#[derive(Clone, Default)]
pub struct Vocabulary {
    /// The fields that the command accepts.
    pub fields: Fields,
    /// Those of them that have an effect on it.
    pub used: Fields,
    /// Whether the command takes a NaN or an infinity for a result.
    pub reads_non_finite: bool,
    /// Whether a record keeps the numbers that were written with zeros at their end.
    pub counts_zeros: bool,
    pub takes_uncertainty: bool,
    pub kind: RecordKind,
    /// The kind of a table's rows, which need not be that of JSON's objects.
    pub row_kind: RecordKind,
    /// The keys that flags and sweeps set whole.
    pub replaced: KeySet,
    /// The keys that they set in whole or in part.
    pub preset: KeySet,
    pub mappings: Vec<Mapping>,
    /// `--units`
    pub units: DefaultUnits,
    /// `--ignore`
    pub ignored: Vec<String>,
    pub results: Vec<ResultName>,
}

/// A name once `--ignore` and `--map` have had their say, and its unit is split off.
pub(super) enum Reading<'t> {
    Ignored,
    Mapped(Result<Target>),
    UnitOf(UnitOf),
    Words { name: Cow<'t, str>, phrase: Phrase, unit: Option<&'t str> },
}

impl Vocabulary {
    /// The same, for records of another kind.
    pub fn for_kind(&self, kind: RecordKind) -> Self {
        let mut vocabulary = Self { kind, ..self.clone() };
        if let RecordKind::Element(list) = kind {
            vocabulary.fields = element_fields(list);
            vocabulary.used = element_fields(list);
            vocabulary.replaced = KeySet::default();
            vocabulary.preset = KeySet::default();
        }
        vocabulary
    }

    fn subject(&self) -> Subject {
        match self.kind {
            RecordKind::Scenario | RecordKind::Result => Subject::of(self.fields),
            RecordKind::Sample => Subject::Sample,
            RecordKind::Body => Subject::Element(Field::Bodies),
            RecordKind::Element(list) => Subject::Element(list),
        }
    }

    /// What the rows of a table of balls have beside the command's own fields.
    fn row_fields(&self) -> Fields {
        if self.kind == RecordKind::Body { element_fields(Field::Bodies) } else { Fields::empty() }
    }

    /// The key that the phrase spells, if the command reads that.
    pub(super) fn key(&self, phrase: &Phrase) -> Option<Key> {
        let accepted = |subject| {
            let key = phrase.key(subject)?;
            (self.fields | self.row_fields()).contains(key.field).then_some(key)
        };
        match accepted(self.subject()) {
            None if self.kind == RecordKind::Body => {
                accepted(Subject::Scene).filter(|key| self.fields.contains(key.field))
            }
            found => found,
        }
    }

    /// What a name means by itself. [`super::bind`] also reads those that depend on the others.
    pub fn meaning(&self, text: &str) -> Result<Meaning> {
        self.meaning_of(text, &self.read(text))
    }

    pub(super) fn read<'t>(&self, text: &'t str) -> Reading<'t> {
        let (mut name, unit) = name_and_unit(text);
        if self.ignores(text) || self.ignores(&name) {
            return Reading::Ignored;
        }
        if let Some(reading) = self.mapped_field(text, &name, unit) {
            return reading;
        }
        if let Some(renamed) = self.mapped_object(&name) {
            name = renamed.into();
        }
        if let Some(unit_of) = self.unit_of(&name) {
            return Reading::UnitOf(unit_of);
        }
        // Loggers put the name of the data set first, as in `Video Analysis: X`.
        let last_piece = name.rsplit(':').next().unwrap_or_default();
        let phrase =
            Phrase::parse(if self.kind == RecordKind::Sample { last_piece } else { &name });
        Reading::Words { name, phrase, unit }
    }

    pub(super) fn meaning_of(&self, text: &str, reading: &Reading<'_>) -> Result<Meaning> {
        let target = match reading {
            Reading::Ignored => return Ok(Meaning::Passthrough(self.own_column(text))),
            &Reading::UnitOf(unit_of) => {
                let column = self.own_column(text);
                let is_unknown = !self.is_result(text);
                return Ok(Meaning::Passthrough(Passthrough {
                    unit_of: Some(unit_of),
                    is_unknown,
                    ..column
                }));
            }
            Reading::Mapped(target) => target.clone(),
            Reading::Words { name, phrase, unit } => match self.target(phrase) {
                Some(target) => target.in_unit(*unit),
                None => return Ok(Meaning::Passthrough(self.unread_column(text, name, *unit))),
            },
        };
        let advice =
            || format!("If it is not a field, add --ignore {}", quoted(split_unit(text).0));
        Ok(self.meaning_of_target(target.map_err(|error| error.with_advice(&advice()))?))
    }

    fn target(&self, phrase: &Phrase) -> Option<Target> {
        let target = Target::new(self.key(phrase)?, None);
        match (phrase.is_sd, self.takes_uncertainty) {
            (false, _) => Some(target),
            (true, true) => target.sd(),
            (true, false) => None,
        }
    }

    pub(super) fn meaning_of_target(&self, mut target: Target) -> Meaning {
        if target.is_sd {
            return Meaning::Deviation(target);
        }
        // A tracker writes NaN where it has lost its object.
        target.value_type.is_observed |=
            self.kind == RecordKind::Sample && target.key.field != Field::Mass;
        match self.replaced.iter().find(|flag| flag.replaces(target.key.whole())) {
            Some(flag) => Meaning::Replaced(flag, target),
            None => Meaning::Field(target),
        }
    }

    pub(super) fn own_column(&self, text: &str) -> Passthrough {
        let (name, _) = name_and_unit(text);
        Passthrough {
            name: text.into(),
            is_result: self.results_named(&name).any(|result| result.is_own),
            spells: Phrase::parse(&name).key(self.subject()),
            ..Passthrough::default()
        }
    }

    fn unread_column(&self, text: &str, name: &str, unit: Option<&str>) -> Passthrough {
        let mut column = self.own_column(text);
        column.is_unknown = !self.is_result(name);
        if let Some(key) = Key::mistaken(name, self.fields) {
            column.doubt = Some(Doubt::Misspelt(key));
        } else if column.is_unknown && !name.starts_with("input_") {
            column.doubt = Doubt::of(name, unit, self.subject(), self.used | self.row_fields());
        }
        if column.doubt.is_some_and(|doubt| doubt.is_settled_by(self.preset)) {
            column.doubt = None;
        }
        column
    }

    /// What a key or column of this name may give the unit of.
    fn unit_of(&self, name: &str) -> Option<UnitOf> {
        let lower = name.to_ascii_lowercase();
        let key_with_unit = |stem: &str| {
            self.key(&Phrase::parse(stem)).filter(|key| key.value_type().kind.has_unit())
        };
        let Some(stem) = lower.strip_suffix("unit").or_else(|| lower.strip_suffix("units")) else {
            // `unit_va` is a unit, but `unit_normal` is a vector.
            let key =
                key_with_unit(lower.strip_prefix("units").or_else(|| lower.strip_prefix("unit"))?)?;
            return if key.quantity() != Quantity::Ratio {
                Some(UnitOf::Among(KeySet::from_iter([key])))
            } else {
                None
            };
        };
        if let Some(body) = Phrase::parse(stem).only_body() {
            return Some(UnitOf::Among(
                Key::all(self.fields).filter(|key| key.scope == body).collect(),
            ));
        }
        let quantity = match normalise(stem).as_str() {
            "" => return Some(UnitOf::Anything),
            "velocity" => Some(Quantity::Speed),
            noun => {
                Quantity::iter().find(|quantity| quantity.noun().rsplit(' ').next() == Some(noun))
            }
        };
        match key_with_unit(stem) {
            Some(key) if key.part.is_none() || quantity.is_none() => Some(UnitOf::Key(key)),
            _ => quantity.map(UnitOf::Quantity),
        }
    }

    /// What a key of JSON is, if its value is an object or an array.
    pub fn nested(&self, key: &str) -> Option<Nested> {
        if self.mappings.iter().any(|mapping| mapping.goes_through(key)) {
            return Some(Nested::List);
        }
        let has_bodies = matches!(self.subject(), Subject::TwoBodies | Subject::Sample);
        match self.read(key) {
            Reading::UnitOf(UnitOf::Anything | UnitOf::Among(_))
                if normalise(key).ends_with("units") =>
            {
                Some(Nested::Units)
            }
            Reading::Mapped(Ok(target)) if target.key == Field::Contact.into() => {
                Some(Nested::Object)
            }
            Reading::Words { name, .. } if self.subject() == Subject::Scene && name == "world" => {
                Some(Nested::Object)
            }
            Reading::Words { phrase, .. } if has_bodies && phrase.is_heading() => {
                Some(Nested::Object)
            }
            Reading::Words { phrase, .. } if has_bodies && phrase.field == Some(Field::Bodies) => {
                (!phrase.has_surplus && phrase.body.is_none()).then_some(Nested::List)
            }
            _ => None,
        }
    }

    /// How many objects deep a field can be nested.
    pub fn max_depth(&self) -> usize {
        USUAL_DEPTH + self.mappings.iter().map(Mapping::depth).max().unwrap_or(0)
    }

    /// The key that the text names, even with a wrong unit.
    pub fn key_named(&self, text: &str) -> Option<Key> {
        match self.read(text) {
            Reading::Mapped(target) => Some(target.map_or(Field::Id.into(), |target| target.key)),
            Reading::Words { phrase, .. } => self.key(&phrase),
            Reading::Ignored | Reading::UnitOf(_) => None,
        }
    }

    /// Whether the text is a name that a header would have.
    pub fn is_field(&self, text: &str) -> bool {
        self.key_named(text).is_some()
            || self.kind == RecordKind::Result && self.is_result(split_unit(text).0)
    }

    /// Whether `--ignore` names this key, the vector that it is a part of, or the value that it is
    /// the standard deviation of.
    pub fn ignores(&self, name: &str) -> bool {
        if self.ignored.is_empty() {
            return false;
        }
        let plain = normalise(without_sd(name).unwrap_or(name));
        let stem = Part::split_direct(&plain).map_or(plain.as_str(), |(stem, _)| stem);
        // The option is split at its commas, which a name may have too.
        let pieces = name.matches(',').count() + 1;
        self.ignored.windows(pieces).any(|pieces| {
            let ignored = pieces.join(",");
            [name, &plain, stem].iter().any(|name| is_same_name(&ignored, name))
        })
    }

    /// Whether some command writes a result of this name, or has renamed a column to it.
    pub fn is_result(&self, name: &str) -> bool {
        self.results_named(name.trim_start_matches("input_")).next().is_some()
    }

    fn results_named(&self, name: &str) -> impl Iterator<Item = &ResultName> {
        let name = normalise(without_sd(name).unwrap_or(name));
        self.results.iter().filter(move |result| {
            let is_part =
                |(stem, part)| result.parts.contains(part) && is_same_name(result.name, stem);
            is_same_name(result.name, &name) || Part::split(&name).is_some_and(is_part)
        })
    }
}

/// Like [`split_unit`], but the unit may stand inside the name, as in `Position (m) Run 1`, and
/// brackets that hold words of the name, as in `mass (cart 1)`, are no unit.
fn name_and_unit(text: &str) -> (Cow<'_, str>, Option<&str>) {
    let is_unit = |unit: &str| Unit::parse(unit).is_some();
    let is_all_name = || {
        let phrase = Phrase::parse(text);
        phrase.is_heading() || phrase.key(Subject::TwoBodies).is_some()
    };
    match split_unit(text) {
        // A 1 stands for no unit.
        (_, Some(unit)) if !is_unit(unit) && unit != "1" && is_all_name() => (text.into(), None),
        (name, Some(unit)) => (name.into(), Some(unit)),
        (name, None) => {
            if let Some((before, rest)) = name.split_once('(')
                && let Some((unit, after)) = rest.split_once(')')
                && is_unit(unit)
            {
                return (format!("{before}{after}").into(), Some(unit));
            }
            (name.into(), None)
        }
    }
}
