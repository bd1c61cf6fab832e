//! What each key or column of an input means in one run.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{
    fault::{Checked, Fault, quoted},
    fields::{FIELDS, Field, Fields, Part},
    names::{SPELLINGS, Target, fold, is_same_name, split_part, split_unit},
    units::Unit,
};

/// What a key or column of the input is.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Field(Target),
    /// A field that a flag sets, so that the input's value is not read.
    Replaced(Field),
    /// The user's own, to be carried into the result.
    Other(Other),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Other {
    /// The field or part that it looks like a misspelling of.
    pub resembles: Option<(Field, Option<Part>)>,
    /// Neither a result of ours nor named in `--ignore`, so worth a note.
    pub is_unexpected: bool,
    /// The result has this name too.
    pub collides: bool,
}

/// `--map`: the user's own name for a target.
pub struct Map {
    pub own: String,
    pub target: Target,
    /// Whether any key or column has had that name.
    pub was_used: AtomicBool,
}

/// The names that one run understands.
pub struct Vocabulary {
    /// The fields that the command reads.
    pub fields: Fields,
    /// The fields that flags set whole, and those that they set in whole or in part.
    pub replaced: Fields,
    pub preset: Fields,
    pub maps: Vec<Map>,
    /// `--ignore`
    pub ignored: Vec<String>,
    /// Whether any command writes a name, and the folded names that this run writes.
    pub is_result: fn(&str) -> bool,
    pub written: Vec<String>,
}

impl Vocabulary {
    pub fn key(&self, text: &str) -> Checked<Key> {
        let (name, unit) = split_unit(text);
        let own = Other { collides: names_any(name, &self.written), ..Other::default() };
        if self.ignores(name) || self.ignores(text) {
            return Ok(Key::Other(own));
        }
        let target = match self.mapped(text) {
            // In a name that `--map` spells out, brackets need not hold a unit.
            Some((map, target))
                if target.unit.is_some()
                    || is_same_name(&self.maps[map].own, text)
                        && unit.and_then(Unit::parse).is_none() =>
            {
                Some(target)
            }
            mapped => {
                let known = || Target::named(name).filter(|target| self.fields.has(target.field));
                let target = mapped.map(|(_, target)| target).or_else(known);
                let advice = format!("If it is no field, add --ignore {}", quoted(name));
                target
                    .map(|target| target.with_unit(unit).map_err(|fault| fault.advising(&advice)))
                    .transpose()?
            }
        };
        Ok(match target {
            Some(target) if self.replaced.has(target.field) => Key::Replaced(target.field),
            Some(target) => Key::Field(target),
            None if (self.is_result)(name) => Key::Other(own),
            None => Key::Other(Other {
                resembles: self
                    .misspelt_part(name)
                    .or_else(|| Some((self.resemblance(name)?, None))),
                is_unexpected: true,
                collides: false,
            }),
        })
    }

    /// Whether [`Self::key`] would take this for a field, without the search for misspellings.
    pub fn is_field(&self, text: &str) -> bool {
        let name = split_unit(text).0;
        let is_known = self.mapped(text).is_some()
            || Target::named(name).is_some_and(|target| self.fields.has(target.field));
        is_known && !self.ignores(name) && !self.ignores(text)
    }

    /// Whether `--ignore` names this key, or the vector that it is a part of.
    pub fn ignores(&self, name: &str) -> bool {
        names_any(name, &self.ignored)
    }

    /// Which `--map` names this key or the vector that it is a part of, and the target.
    pub fn mapped(&self, text: &str) -> Option<(usize, Target)> {
        let name = fold(split_unit(text).0);
        let found = self.maps.iter().enumerate().find_map(|(index, Map { own, target, .. })| {
            if is_same_name(own, &name) || is_same_name(own, text) {
                return Some((index, *target));
            }
            let (stem, part) = split_part(&name)?;
            let fits = target.part.is_none() && target.field.spec().kind.parts().contains(&part);
            let unit = target.unit.filter(|_| part != Part::Angle);
            (fits && is_same_name(own, stem))
                .then_some((index, Target { part: Some(part), unit, ..*target }))
        });
        found.inspect(|(index, _)| self.maps[*index].was_used.store(true, Ordering::Relaxed))
    }

    /// For a vector's own name followed by a slip such as `_angel` or `_yy`: the part that was meant.
    fn misspelt_part(&self, name: &str) -> Option<(Field, Option<Part>)> {
        let (stem, typed) = name.rsplit_once(['_', '-', '.', ' '])?;
        let (field, typed) =
            (Target::named(stem).filter(|target| target.part.is_none())?.field, fold(typed));
        let is_near = |part: &&Part| match part.name() {
            axis @ ("x" | "y" | "z") => typed == axis.repeat(2),
            word => strsim::osa_distance(&typed, word) == 1,
        };
        field
            .spec()
            .kind
            .parts()
            .iter()
            .find(is_near)
            .filter(|_| self.fields.has(field))
            .map(|&part| (field, Some(part)))
    }

    /// The field that `name` is a slip of the finger away from. Short names need a closer match:
    /// `stop` is a word of its own, and `slpo` is not.
    fn resemblance(&self, name: &str) -> Option<Field> {
        let folded = fold(name);
        let sorted = |text: &str| {
            let mut bytes = text.as_bytes().to_vec();
            bytes.sort_unstable();
            bytes
        };
        let slips = |typed: &str, known: &str| {
            let allowed = if known.len() >= 9 { 2 } else { 1 };
            let comparable = typed.len().abs_diff(known.len()) <= allowed
                && (known.len() >= 5 || known.len() >= 3 && sorted(typed) == sorted(known));
            comparable.then(|| strsim::osa_distance(typed, known)).filter(|&slips| slips <= allowed)
        };
        let stem = split_part(&folded).map(|(stem, _)| stem);
        let candidates = SPELLINGS.iter().filter(|(_, field)| self.fields.has(**field));
        let scored = candidates.filter_map(|(known, &field)| {
            let as_part = || {
                stem.filter(|_| !field.spec().kind.parts().is_empty())
                    .and_then(|stem| slips(stem, known))
            };
            Some((slips(&folded, known).or_else(as_part)?, field as usize))
        });
        scored.min().map(|(_, index)| FIELDS[index].field)
    }
}

/// Whether `name`, or the vector that it is a part of, is among `names`.
fn names_any(name: &str, names: &[String]) -> bool {
    let folded = fold(name);
    let stem = split_part(&folded).map(|(stem, _)| stem);
    names.iter().any(|known| {
        is_same_name(known, name) || stem.is_some_and(|stem| is_same_name(known, stem))
    })
}

#[cold]
pub fn misspelt(name: &str, (field, part): (Field, Option<Part>)) -> Fault {
    let (name, field) = (quoted(name), Target { field, part, unit: None });
    Fault::new(format!(
        "{name} is not a field; did you mean {field}? If it is your own, add --ignore {name}"
    ))
}
