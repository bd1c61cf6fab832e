//! Keys, which say whose field or part a value is, and their spellings.

use std::{collections::HashMap, fmt, sync::LazyLock};

use strum::EnumCount;

use super::field::{Field, Fields, Group, OBSERVED};
use crate::value::{
    Bounds, Decimal, INDIRECT, InputError, Kind, Part, Quantity, ValueType, normalise,
};

/// What a field belongs to. A ball of a scene is a record by itself, whose fields are the scenario's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumCount)]
pub enum Scope {
    A,
    B,
    Scenario,
}

pub const SCOPES: [Scope; Scope::COUNT] = [Scope::A, Scope::B, Scope::Scenario];
pub const BODIES: [Scope; 2] = [Scope::A, Scope::B];

/// `va_x` is the part `X` of the field `Velocity` in the scope `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub scope: Scope,
    pub field: Field,
    pub part: Option<Part>,
}

/// Every whole key in the order of `--echo`: the id, A, B, the contact, then the values afterwards.
static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let keys = |field: Field| match field.spec().noun {
        Some(_) => BODIES.map(|body| field.of(body)).to_vec(),
        None => vec![field.into()],
    };
    let mut keys: Vec<Key> = Fields::all().iter().flat_map(keys).collect();
    keys.sort_by_key(|key| match key.field.spec().group {
        Group::Label => (0, None),
        Group::After => (2, None),
        _ => (1, Some(key.scope)),
    });
    keys
});

/// Every spelling of every whole key, normalised. Keys share one only if no command has both.
pub(super) static SPELLINGS: LazyLock<HashMap<String, Vec<Key>>> = LazyLock::new(|| {
    let mut spellings: HashMap<_, Vec<Key>> = HashMap::new();
    for &key in KEYS.iter() {
        key.spellings()
            .iter()
            .for_each(|name| spellings.entry(normalise(name)).or_default().push(key));
    }
    spellings
});

impl Scope {
    pub fn letter(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
            Self::Scenario => "",
        }
    }
}

impl Field {
    pub const fn of(self, body: Scope) -> Key {
        Key { scope: body, field: self, part: None }
    }
}

impl From<Field> for Key {
    fn from(field: Field) -> Self {
        debug_assert!(field.spec().noun.is_none(), "{field:?} needs a body");
        field.of(Scope::Scenario)
    }
}

impl Key {
    /// The whole keys of these fields.
    pub fn all(fields: Fields) -> impl Iterator<Item = Self> + Clone {
        KEYS.iter().copied().filter(move |key| fields.contains(key.field))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::named_among(name, Fields::all())
    }

    /// The key that `name` spells, if it is of one of these fields.
    pub fn named_among(name: &str, fields: Fields) -> Option<Self> {
        // A column E or N is more likely an energy or a count.
        let is_capital_letter =
            |stem: &str| stem.len() == 1 && !name.trim_start().starts_with(stem);
        let whole = |stem: &str| SPELLINGS.get(stem).filter(|_| !is_capital_letter(stem));
        let name = normalise(name);
        let (keys, part) = whole(&name).map(|keys| (keys, None)).or_else(|| {
            let (stem, part) = Part::split(&name)?;
            Some((whole(stem)?, Some(part)))
        })?;
        let mut keys = keys.iter().filter(|key| fields.contains(key.field));
        keys.find_map(|&key| part.map_or(Some(key), |part| key.checked_part(part)))
    }

    /// The key among these fields that people may mean by `name`, though it does not spell that.
    pub fn mistaken(name: &str, fields: Fields) -> Option<Self> {
        let name = normalise(name);
        Self::all(fields).find(|key| key.field.spec().mistaken.contains(&name.as_str()))
    }

    /// The key that this one gives a value to, if it is a stand-in. A rule gives none by itself.
    pub fn stands_for(self) -> Option<Self> {
        let field = self.field.stands_for().filter(|_| self.field.combines().is_none())?;
        Some(if field.spec().noun.is_some() { field.of(self.scope) } else { field.into() })
    }

    /// Whether this is a part that stands in for a speed or an angle.
    pub fn is_indirect(self) -> bool {
        self.part.is_some_and(|part| INDIRECT.contains(part))
    }

    pub fn whole(self) -> Self {
        Self { part: None, ..self }
    }

    pub fn with_part(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    /// That part of this key, if it is a whole vector that has one.
    pub fn checked_part(self, part: Part) -> Option<Self> {
        self.value_type().parts().contains(part).then(|| self.with_part(part))
    }

    /// Whether both would set the same number.
    pub fn overlaps(self, other: Self) -> bool {
        let are_rivals = |(own, other): (Part, Part)| own.rivals().contains(other);
        self.whole() == other.whole() && self.part.zip(other.part).is_none_or(are_rivals)
    }

    pub fn quantity(self) -> Quantity {
        self.value_type().quantity
    }

    pub fn value_type(self) -> ValueType {
        let spec = self.field.spec();
        let (kind, quantity) = match self.part {
            Some(Part::Bearing) => (Kind::Bearing, Quantity::Angle),
            Some(part) => (Kind::Number(Bounds::Any), part.quantity(spec.quantity)),
            None => (spec.kind, spec.quantity),
        };
        ValueType { kind, quantity, unit: None, is_observed: OBSERVED.contains(self.field) }
    }

    /// Parses an option that takes a number of this key's quantity, above 0.
    pub fn parse_positive(self, text: &str) -> Result<f64, InputError> {
        let number = self.value_type().exact(text, Decimal::Point)?.value.as_number();
        number.filter(|x| x.is_normal() && *x > 0.0).ok_or_else(|| "it must be above 0".into())
    }

    /// The name of a whole key, then its other spellings.
    pub fn spellings(self) -> Vec<String> {
        let (spec, body) = (self.field.spec(), self.scope.letter().to_lowercase());
        let mut names = vec![self.to_string()];
        names.extend(spec.aliases.iter().map(|&alias| alias.to_owned()));
        if let Some(noun) = spec.noun {
            names.extend([format!("{noun}_{body}"), format!("{body}.{noun}")]);
            names.extend(noun.strip_suffix("_after").map(|noun| format!("{noun}_{body}_after")));
        }
        names.dedup();
        names
    }

    pub fn help(self) -> String {
        match self.part {
            Some(part) => format!("The {} of {}", part.noun(), self.whole().flag()),
            None => self.field.spec().help.replace("{}", self.scope.letter()),
        }
    }

    pub fn flag(self) -> String {
        let name = self.field.element_noun().map_or_else(|| self.to_string(), String::from);
        format!("--{}", name.replace('_', "-"))
    }

    /// An error in this key's value.
    pub fn error(self, error: impl Into<InputError>) -> InputError {
        error.into().at(format!("`{self}`"))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spec = self.field.spec();
        match (self.scope, spec.noun) {
            (Scope::Scenario, _) if self.field == Field::Spin => f.write_str("spin")?,
            (Scope::Scenario, Some(noun)) => f.write_str(noun)?,
            _ => f.write_str(&spec.name.replace("{}", &self.scope.letter().to_lowercase()))?,
        }
        self.part.map_or(Ok(()), |part| write!(f, "_{}", part.name()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_keys_share_a_spelling() {
        for fields in [!Field::Acceleration, !Field::Gravity] {
            for key in Key::all(fields) {
                for spelling in key.spellings() {
                    assert_eq!(Key::named_among(&spelling, fields), Some(key), "{spelling}");
                }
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
            assert_eq!(Key::named(name).map(|key| key.to_string()).as_deref(), expected, "{name}");
        }
    }
}
