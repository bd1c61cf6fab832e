//! Keys, which say whose field or part a value is, and their spellings.

use std::{fmt, sync::LazyLock};

use strum::EnumCount;

use super::field::{Field, Fields, Group, OBSERVED};
use crate::{
    analysis::Side,
    record::RESULTS,
    value::{
        Bounds, DISTANCES, Decimal, INDIRECT, InputError, Kind, Parsed, Part, Quantity, Value,
        ValueType, is_same_name, normalise,
    },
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
        Group::After | Group::Results => (2, None),
        _ => (1, Some(key.scope)),
    });
    keys
});

impl From<Side> for Scope {
    fn from(side: Side) -> Self {
        BODIES[side]
    }
}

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
    #[inline(always)]
    pub fn of(self, body: impl Into<Scope>) -> Key {
        Key { scope: body.into(), field: self, part: None }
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

    /// The key among these fields that people may mean by `name`, though it does not spell that.
    pub fn mistaken(name: &str, fields: Fields) -> Option<Self> {
        let name = normalise(name);
        Self::all(fields).find(|key| key.field.spec().mistaken.contains(&name.as_str()))
    }

    /// The key that this one gives a value to, if it is a stand-in. A rule gives none by itself.
    pub fn stands_for(self) -> Option<Self> {
        if self.field.combines().is_some() {
            return None;
        }
        let field = self.field.stands_for()?;
        Some(if field.spec().noun.is_some() { field.of(self.scope) } else { field.into() })
    }

    /// Whether this key's flag takes the place of the input's value for the other.
    pub fn replaces(self, other: Self) -> bool {
        let is_rule_for_it =
            other.field.combines().is_some() && other.field.stands_for() == Some(self.field);
        // `static` may be false, and then leaves the mass as it is.
        let stands_for_it = self.stands_for() == Some(other) && self.field != Field::Static;
        self == other || stands_for_it || other.stands_for() == Some(self) || is_rule_for_it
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
        // A skid before the impact is a field of its own.
        let is_braking = self.field == Field::Velocity && part == Part::Skid;
        let is_of_a_result = RESULTS.contains(self.field) && DISTANCES.contains(part);
        if self.value_type().parts().contains(part) && !is_braking && !is_of_a_result {
            Some(self.with_part(part))
        } else {
            None
        }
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
        let is_observed = (OBSERVED | RESULTS).contains(self.field);
        ValueType { is_observed, ..ValueType::new(kind, quantity) }
    }

    /// Parses an option that takes a number of this key's quantity, above 0.
    pub fn parse_positive(self, text: &str) -> Result<Parsed<f64>, InputError> {
        match self.value_type().exact(text, Decimal::Point)? {
            Parsed { value: Value::Number(value), notation }
                if value.is_normal() && value > 0.0 =>
            {
                Ok(Parsed { value, notation })
            }
            _ => Err("it must be above 0".into()),
        }
    }

    /// The name of a whole key, then its other spellings.
    pub fn spellings(self) -> Vec<String> {
        let spec = self.field.spec();
        let body = self.scope.letter().to_lowercase();
        let mut names = vec![self.to_string()];
        names.extend(spec.aliases.iter().map(|&alias| alias.to_owned()));
        if let Some(noun) = spec.noun {
            names.extend([format!("{noun}_{body}"), format!("{body}.{noun}")]);
            names.extend(noun.strip_suffix("_after").map(|noun| format!("{noun}_{body}_after")));
        }
        names.dedup();
        names
    }

    /// Whether the name is one of its [`Self::spellings`], with its part after that.
    pub fn is_listed_as(self, name: &str) -> bool {
        let part = self.part.map_or("", Part::name);
        self.whole()
            .spellings()
            .iter()
            .any(|spelling| is_same_name(&format!("{spelling}{part}"), name))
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
