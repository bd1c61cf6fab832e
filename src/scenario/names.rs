//! The spellings of fields and their parts.

use std::{collections::HashMap, fmt, sync::LazyLock};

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
pub(super) static SPELLINGS: LazyLock<HashMap<String, Field>> = LazyLock::new(|| {
    let spellings = FIELDS.iter().map(|spec| (spec.spellings(), spec.field));
    spellings
        .flat_map(|(all, field)| all.into_iter().map(move |name| (fold(&name), field)))
        .collect()
});

impl Target {
    pub const fn whole(field: Field) -> Self {
        Self { field, part: None, unit: None }
    }

    #[inline]
    pub const fn part(field: Field, part: Part) -> Self {
        Self { field, part: Some(part), unit: None }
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
            Some(Self::part(field, part))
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

    pub(super) fn with_unit(self, unit: Option<&str>) -> Checked<Self> {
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
