//! What each key or column of the input means in one run.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use enumset::EnumSet;

use super::{
    default_units::DefaultUnits,
    element_keys::spellings,
    field::{Field, Fields, GEOMETRY, conditional_fields},
    key::{Key, SPELLINGS, Scope},
    key_set::KeySet,
    passthrough::{Extra, Passthrough},
    samples::unit_within,
    target::{Target, split_unit, without_sd},
    usual::may_be_restitution,
};
use crate::value::{
    CARTESIAN, INDIRECT, InputError, Part, Result, Unit, ValueType, is_same_name, normalise, quoted,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Field(Target),
    /// The standard deviation of a field.
    Deviation(Target),
    /// The flag of this key gives the value, so the input's is not read.
    Replaced(Key, Target),
    Passthrough(Passthrough),
}

/// What one record of an input describes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RecordKind {
    #[default]
    Scenario,
    /// The positions at one time.
    Sample,
    /// One ball of a scene.
    Body,
    /// A row of an earlier run's output, whose header may name results alone.
    Result,
}

impl RecordKind {
    /// Whether a table of these may give any number of scenarios, and is not just one.
    pub fn lists_scenarios(self) -> bool {
        self != Self::Body
    }
}

/// `--map`: the user's name for a field.
#[derive(Clone)]
pub struct Mapping {
    pub name: String,
    /// The name as a path into nested JSON, with `bodies[0]` as `bodies.0`.
    path: String,
    pub target: Target,
    /// Whether any key or column has had that name.
    pub was_used: Arc<AtomicBool>,
}

impl Mapping {
    pub fn new(name: &str, target: Target) -> Self {
        let path = name.replace('[', ".").replace(']', "");
        Self { name: name.into(), path, target, was_used: Arc::default() }
    }

    pub(super) fn is_named(&self, text: &str) -> bool {
        is_same_name(&self.name, text) || is_same_name(&self.path, text)
    }
}

#[derive(Clone, Default)]
pub struct KeyResolver {
    /// The fields that the command accepts.
    pub fields: Fields,
    /// Those of them that it uses. Only these are read under a usual name.
    pub used: Fields,
    /// Whether the command finds the values that a scenario leaves out.
    pub finds_unknowns: bool,
    /// Whether the command takes a NaN or an infinity for a result.
    pub reads_non_finite: bool,
    pub kind: RecordKind,
    /// The kind of a table's rows, which need not be that of JSON's objects.
    pub row_kind: RecordKind,
    /// `--uncertainty`
    pub reads_deviations: bool,
    /// The keys that flags and sweeps set whole.
    pub replaced: KeySet,
    /// The keys and parts that flags and sweeps set.
    pub preset: Vec<Key>,
    pub mappings: Vec<Mapping>,
    /// `--units`
    pub units: DefaultUnits,
    /// `--ignore`
    pub ignored: Vec<String>,
    /// Every name that some command writes, with its parts. An earlier run's results need no note.
    pub result_names: Vec<(&'static str, EnumSet<Part>)>,
    /// The names that this run writes. A clashing input column is renamed `input_NAME`.
    pub output_names: Vec<String>,
    /// The names that it writes only where one of these fields is given.
    pub conditional_names: Vec<(String, Fields)>,
    /// The heights and skids that it writes.
    pub written_distances: EnumSet<Part>,
}

impl KeyResolver {
    /// The keys that flags and sweeps set in whole or in part.
    pub fn preset_keys(&self) -> KeySet {
        self.preset.iter().copied().collect()
    }

    pub(super) fn reads(&self, kind: RecordKind) -> bool {
        self.kind == kind
    }

    /// What a name means by itself. [`Self::interpret`] also reads those that depend on the others.
    pub fn meaning(&self, text: &str) -> Result<Meaning> {
        let name = split_unit(text).0;
        let is_ignored = self.ignores(name) || self.ignores(text);
        if !is_ignored && let Some(meaning) = self.as_field(text) {
            return meaning;
        }
        let unit_of = self.unit_of(name).filter(|_| !is_ignored);
        let geometry = Key::named_among(name, self.fields & (GEOMETRY | Field::SpinAfter))
            .filter(|_| !is_ignored);
        let reserve = match geometry.and_then(|key| self.field(text, key).ok()) {
            Some(Meaning::Field(target)) => Some(Box::new(target)),
            Some(replaced) => return Ok(replaced),
            None => None,
        };
        let clashes_with_shapes = self.conditional_names.iter().any(|(result, needs)| {
            needs.contains(Field::Shape) && is_among(name, std::slice::from_ref(result))
        });
        let is_sd =
            without_sd(name).is_some_and(|stem| self.is_result(stem) || Key::spelt(stem).is_some());
        let extras = [(Extra::Shapes, clashes_with_shapes), (Extra::Uncertainty, is_sd)];
        let column = Passthrough {
            name: text.into(),
            unit_of,
            reserve,
            clashes_with: extras
                .into_iter()
                .filter_map(|(extra, clashes)| clashes.then_some(extra))
                .collect(),
            ..Passthrough::default()
        };
        if is_ignored || self.is_result(name) || is_sd && self.reads_deviations {
            return Ok(Meaning::Passthrough(Passthrough {
                clashes: self.is_output_name(name),
                ..column
            }));
        }
        // A field that another command reads is no misspelling.
        let is_foreign = Key::spelt(name).is_some_and(|key| !self.used.contains(key.field));
        let resembles = self.misspelt_part(name).or_else(|| self.misspelt_field(name));
        Ok(Meaning::Passthrough(Passthrough {
            resembles: resembles
                .filter(|_| !is_foreign)
                .or_else(|| Key::mistaken(name, self.fields)),
            is_unknown: true,
            // An echo writes `e`, beside which a column `E` stays the user's own.
            clashes: self.is_output_name(name) && self.own_key(&name.to_lowercase()).is_none(),
            may_be_restitution: may_be_restitution(name),
            ..column
        }))
    }

    /// The fields that are read wherever their names are found.
    fn own_names(&self) -> Fields {
        self.fields - conditional_fields(self.finds_unknowns)
    }

    /// The key that `name` spells, if it is read whatever the other names are.
    pub(super) fn own_key(&self, name: &str) -> Option<Key> {
        let of_ball =
            self.reads(RecordKind::Body).then(|| Key::of_element(Field::Bodies, name)).flatten();
        of_ball
            .or_else(|| Key::named_among(name, self.own_names()).filter(|key| !key.is_indirect()))
    }

    pub(super) fn is_output_name(&self, name: &str) -> bool {
        is_among(name, &self.output_names)
    }

    /// How many objects deep a field can be nested: one for a body, or more by `--map`.
    pub fn deepest_path(&self) -> usize {
        self.mappings.iter().map(|mapping| mapping.path.matches('.').count()).fold(1, usize::max)
    }

    /// Whether some `--map` names a path that goes through this key.
    pub fn leads_to_mapping(&self, name: &str) -> bool {
        self.mappings.iter().any(|Mapping { path, .. }| {
            path.match_indices('.').any(|(at, _)| at > 0 && is_same_name(&path[..at], name))
        })
    }

    /// Whether the text names a field, even with a wrong unit. It skips the search for misspellings.
    pub fn is_field(&self, text: &str) -> bool {
        let name = split_unit(text).0;
        let is_known = self.mapping(text).is_some()
            || self.own_key(name).is_some()
            || self.reads(RecordKind::Result) && self.is_result(name);
        is_known && !self.ignores(name) && !self.ignores(text)
    }

    /// Whether `--ignore` names this key, or the vector that it is a part of.
    pub fn ignores(&self, name: &str) -> bool {
        is_among(name, &self.ignored)
    }

    /// The index of the `--map` that names this key or its vector, and the key's target.
    pub fn mapping(&self, text: &str) -> Option<(usize, Target)> {
        let plain_name = normalise(split_unit(text).0);
        let target = |mapping: &Mapping| {
            let Mapping { name, target, .. } = mapping;
            if mapping.is_named(&plain_name) || mapping.is_named(text) {
                return Some(*target);
            }
            let (_, part) =
                Part::split_direct(&plain_name).filter(|(stem, _)| is_same_name(name, stem))?;
            target.part(part)
        };
        let found = self
            .mappings
            .iter()
            .enumerate()
            .find_map(|(index, mapping)| Some((index, target(mapping)?)));
        found.inspect(|(index, _)| self.mappings[*index].was_used.store(true, Ordering::Relaxed))
    }

    fn as_field(&self, text: &str) -> Option<Result<Meaning>> {
        let (name, unit) = split_unit(text);
        let Some((index, target)) = self.mapping(text) else {
            return Some(self.field(text, self.own_key(name)?));
        };
        let within =
            unit_within(text, target.key.quantity()).filter(|_| self.reads(RecordKind::Sample));
        let target = Target {
            value_type: ValueType { unit: target.value_type.unit.or(within), ..target.value_type },
            ..target
        };
        // Where `--map` spells out the brackets too, they need not hold a unit.
        let is_literal =
            is_same_name(&self.mappings[index].name, text) && unit.and_then(Unit::parse).is_none();
        let is_complete = target.value_type.unit.is_some() || is_literal;
        Some(if target.is_sd {
            if is_complete { Ok(target) } else { target.in_unit(unit) }.map(Meaning::Deviation)
        } else if is_complete {
            Ok(self.unless_replaced(target))
        } else {
            self.field(text, target.key)
        })
    }

    /// The meaning of a text whose name spells `key`, and which may have a unit.
    pub(super) fn field(&self, text: &str, key: Key) -> Result<Meaning> {
        let (name, unit) = split_unit(text);
        Target::with_unit(key, unit).map(|target| self.unless_replaced(target)).map_err(|error| {
            error.with_advice(&format!("If it is not a field, add --ignore {}", quoted(name)))
        })
    }

    fn unless_replaced(&self, mut target: Target) -> Meaning {
        // A tracker writes NaN where it has lost its object.
        target.value_type.is_observed |=
            self.reads(RecordKind::Sample) && target.key.field != Field::Mass;
        let key = target.key.whole();
        let replaces = |&flag: &Key| flag == key || flag.stands_for() == Some(key);
        let flag = self.replaced.iter().find(replaces);
        flag.map_or(Meaning::Field(target), |flag| Meaning::Replaced(flag, target))
    }

    /// Whether some command writes a result of this name.
    pub fn is_result(&self, name: &str) -> bool {
        let name = normalise(name.trim_start_matches("input_"));
        let split = Part::split_direct(&name);
        self.result_names.iter().any(|(result, parts)| {
            is_same_name(result, &name)
                || split
                    .is_some_and(|(stem, part)| parts.contains(part) && is_same_name(result, stem))
        })
    }

    /// The part that was meant by a vector's name with a suffix such as `_angel` or `_yy`.
    fn misspelt_part(&self, name: &str) -> Option<Key> {
        let (stem, suffix) = name.rsplit_once(['_', '-', '.', ' '])?;
        let (key, suffix) = (self.own_key(stem)?, normalise(suffix));
        let is_near = |part: &Part| {
            if CARTESIAN.contains(*part) {
                suffix == part.name().repeat(2)
            } else {
                strsim::osa_distance(&suffix, part.name()) == 1
            }
        };
        (key.value_type().parts() - INDIRECT).iter().find(is_near).map(|part| key.with_part(part))
    }

    /// The field that is a typing mistake away from `name`. Short names must have the same letters:
    /// `stop` is a word of its own, and `slpo` is not.
    fn misspelt_field(&self, name: &str) -> Option<Key> {
        let sorted = |text: &str| {
            let mut bytes = text.as_bytes().to_vec();
            bytes.sort_unstable();
            bytes
        };
        let edits = |typed: &str, known: &str| {
            let allowed = if known.len() >= 9 { 2 } else { 1 };
            let comparable = typed.len().abs_diff(known.len()) <= allowed
                && (known.len() >= 5 || known.len() >= 3 && sorted(typed) == sorted(known));
            comparable.then(|| strsim::osa_distance(typed, known)).filter(|&edits| edits <= allowed)
        };
        let name = normalise(name);
        let stem = Part::split_direct(&name).map(|(stem, _)| stem);
        let own =
            SPELLINGS.iter().flat_map(|(name, keys)| keys.iter().map(|&key| (name.as_str(), key)));
        let own = own.filter(|(_, key)| self.own_names().contains(key.field));
        let of_ball = spellings(Field::Bodies).iter().filter(|_| self.reads(RecordKind::Body));
        let of_ball = of_ball.map(|(field, names)| (names[0], field.of(Scope::Scenario)));
        let scored = own.chain(of_ball).filter_map(|(known, key)| {
            let has_parts = !key.value_type().parts().is_empty();
            let as_part = || edits(stem.filter(|_| has_parts)?, known);
            Some((edits(&name, known).or_else(as_part)?, key))
        });
        scored.min().map(|(_, key)| key)
    }
}

/// Whether `name`, or the vector that it is a part of, is among `names`.
fn is_among(name: &str, names: &[String]) -> bool {
    let name = normalise(name);
    let stem = Part::split_direct(&name).map(|(stem, _)| stem);
    names.iter().any(|known| {
        is_same_name(known, &name) || stem.is_some_and(|stem| is_same_name(known, stem))
    })
}

pub fn misspelt(name: &str, meant: Key) -> InputError {
    let name = quoted(name);
    InputError::new(format!(
        "{name} is not a field; did you mean {meant}? If not, add --ignore {name}"
    ))
}
