//! What a flag, key or column name means.

use std::{
    collections::HashMap,
    fmt,
    sync::{
        LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

use super::{
    fault::{Checked, Fault, quoted},
    fields::{FIELDS, Field, Fields, Kind, Part},
    units::{Quantity, Unit},
};

/// Where a value goes: a field or one part of it, and the unit of its bare numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub field: Field,
    pub part: Option<Part>,
    pub unit: Option<Unit>,
}

/// Every spelling of every field, folded.
static SPELLINGS: LazyLock<HashMap<String, Field>> = LazyLock::new(|| {
    let spellings = FIELDS.iter().map(|spec| (spec.spellings(), spec.field));
    spellings
        .flat_map(|(all, field)| all.into_iter().map(move |name| (fold(&name), field)))
        .collect()
});

impl Target {
    pub const fn whole(field: Field) -> Self {
        Self { field, part: None, unit: None }
    }

    /// The field or part that `name` spells.
    pub fn named(name: &str) -> Option<Self> {
        if let Some(spec) = FIELDS.iter().find(|spec| spec.name == name) {
            return Some(Self::whole(spec.field));
        }
        let folded = fold(name);
        // A column E or N is more likely an energy or a count.
        let is_capital_letter =
            |stem: &str| stem.len() == 1 && !name.trim_start().starts_with(stem);
        let field = |stem: &str| SPELLINGS.get(stem).copied().filter(|_| !is_capital_letter(stem));
        field(&folded).map(Self::whole).or_else(|| {
            let (stem, part) = split_part(&folded)?;
            let field = field(stem).filter(|field| field.spec().kind.parts().contains(&part))?;
            Some(Self { field, part: Some(part), unit: None })
        })
    }

    /// Like [`Self::named`] for a name that must be a field, and may have a unit.
    pub fn parse(text: &str, fields: Fields) -> Checked<Self> {
        let (name, unit) = split_unit(text);
        let target =
            Self::named(name).filter(|target| fields.has(target.field)).ok_or_else(|| {
                let remedy = nearest(name, fields.iter().map(Field::name)).map_or_else(
                    || "--help lists them".into(),
                    |guess| format!("did you mean {guess}?"),
                );
                Fault::new(format!("{} is not a field of this command; {remedy}", quoted(name)))
            })?;
        target.with_unit(unit)
    }

    fn with_unit(self, unit: Option<&str>) -> Checked<Self> {
        let is_measured =
            !matches!(self.field.spec().kind, Kind::Text | Kind::Choice(_) | Kind::Switch);
        let Some(unit) = unit.filter(|unit| is_measured && !matches!(*unit, "" | "-" | "1")) else {
            return Ok(self);
        };
        // `normal (deg)` is the normal's angle, and `restitution (e)` only repeats the name.
        let is_angle = Unit::parse(unit).is_some_and(|unit| unit.quantity == Quantity::Angle);
        let target = if is_angle && self == Self::whole(Field::Normal) {
            Self { part: Some(Part::Angle), ..self }
        } else {
            self
        };
        if Self::named(unit).is_some_and(|alias| alias.field == self.field) {
            return Ok(self);
        }
        Ok(Self { unit: Some(Unit::of(target.quantity(), unit)?), ..target })
    }

    #[inline]
    pub fn quantity(&self) -> Quantity {
        let whole = self.field.spec().quantity;
        self.part.map_or(whole, |part| part.quantity(whole))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.field.name())?;
        self.part.map_or(Ok(()), |part| write!(f, "_{}", part.name()))
    }
}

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

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|&c| !c.is_whitespace() && !"_-.".contains(c))
        .map(|c| c.to_ascii_lowercase())
}

/// The name without regard to case, spaces, `_`, `-` and `.`.
pub fn fold(name: &str) -> String {
    folded(name).collect()
}

pub fn is_same_name(first: &str, second: &str) -> bool {
    folded(first).eq(folded(second))
}

/// Cuts a folded name such as `vaangle` into its stem and part.
pub fn split_part(folded: &str) -> Option<(&str, Part)> {
    Part::ALL.into_iter().find_map(|part| Some((folded.strip_suffix(part.name())?, part)))
}

/// Cuts `ma (g)`, `va_x [km/h]` or `ma / g` into its name and unit.
pub fn split_unit(text: &str) -> (&str, Option<&str>) {
    let text = text.trim();
    let inside = |open: char, close: char| text.strip_suffix(close)?.split_once(open);
    let after_slash = || text.split_once(" / ").filter(|(_, unit)| Unit::parse(unit).is_some());
    match inside('(', ')').or_else(|| inside('[', ']')).or_else(after_slash) {
        Some((name, unit)) => (name.trim(), Some(unit.trim())),
        None => (text, None),
    }
}

/// The candidate that `text` most resembles, unless that would be far-fetched.
pub fn nearest<'a>(text: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = text.to_lowercase().chars().take(64).collect();
    let scored =
        candidates.map(|known| (strsim::osa_distance(&typed, &known.to_lowercase()), known));
    let (slips, known) = scored.min_by_key(|&(slips, _)| slips)?;
    (slips * 3 <= typed.len().max(known.len())).then_some(known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_fields_share_a_spelling() {
        for spec in &FIELDS {
            for spelling in spec.spellings() {
                assert_eq!(Target::named(&spelling), Some(Target::whole(spec.field)), "{spelling}");
            }
        }
    }

    #[test]
    fn names_match_without_regard_to_form() {
        #[rustfmt::skip]
        let cases = [
            ("m_A", Some("ma")), ("Mass A", Some("ma")), ("b.velocity.y", Some("vb_y")), ("VA-Angle", Some("va_angle")),
            ("nx", Some("normal_x")), ("e", Some("restitution")), ("E", None), ("N", None), ("max", None),
        ];
        for (name, expected) in cases {
            assert_eq!(
                Target::named(name).map(|target| target.to_string()).as_deref(),
                expected,
                "{name}"
            );
        }
    }
}
