//! The names that books, lab sheets and engines use for the fields: `m1`, `v2f`, `vA'`, `COR`.

use super::{
    field::{Field, SCENES},
    key::{Key, Scope},
};
use crate::value::{AXES, Part, normalise};

/// Normalised, with `{}` for a body's letter or number. `p1` is not here, as it is usually a momentum.
#[rustfmt::skip]
const USUAL_NAMES: [(Field, &[&str]); 5] = [
    (Field::Mass, &["m{}", "mass{}"]),
    (Field::InverseMass, &["invm{}", "invmass{}", "{}invmass", "inversemass{}"]),
    (Field::Velocity, &[
        "v{}", "u{}", "v{}i", "v{}initial", "v{}before", "velocity{}", "velocity{}initial", "velocity{}before",
        "initialvelocity{}", "velocitybefore{}", "{}velocitybefore",
    ]),
    (Field::VelocityAfter, &[
        "v{}'", "v'{}", "v{}f", "v{}final", "v{}after", "velocity{}final", "velocity{}after", "finalvelocity{}",
    ]),
    (Field::Restitution, &["cor", "coefficientofrestitution", "restitutioncoefficient"]),
];

pub(super) const BODY_LABELS: [(&str, Scope); 4] =
    [("a", Scope::A), ("1", Scope::A), ("b", Scope::B), ("2", Scope::B)];

/// A usual name, and the key that it spells when it stands alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UsualName {
    pub key: Key,
    pattern: &'static str,
}

impl UsualName {
    pub fn parse(name: &str) -> Option<Self> {
        let name = normalise(name).replace(['′', '’'], "'").replace('₁', "1").replace('₂', "2");
        let with_part = |stem: &str, part: Part| {
            let whole = Self::whole(stem)?;
            Some(Self { key: whole.key.checked_part(part)?, ..whole })
        };
        // An axis may come early, as in `vx1` and `v1x_final`.
        let early_axis = |axis: Part| {
            name.find(axis.name()).filter(|at| (1..=2).contains(at))?;
            with_part(&name.replacen(axis.name(), "", 1), axis)
        };
        Self::whole(&name)
            .or_else(|| Part::split(&name).and_then(|(stem, part)| with_part(stem, part)))
            .or_else(|| AXES.into_iter().find_map(early_axis))
    }

    fn whole(name: &str) -> Option<Self> {
        let mut patterns = USUAL_NAMES
            .iter()
            .flat_map(|&(field, patterns)| patterns.iter().map(move |&pattern| (field, pattern)));
        patterns.find_map(|(field, pattern)| {
            let scope = match pattern.split_once("{}") {
                Some((start, end)) => {
                    let label = name.strip_prefix(start)?.strip_suffix(end)?;
                    BODY_LABELS.iter().find(|(known, _)| *known == label)?.1
                }
                None => (name == pattern).then_some(Scope::Scenario)?,
            };
            Some(Self { key: field.of(scope), pattern })
        })
    }

    /// `uA`, which books write for a velocity before.
    pub fn is_u(self) -> bool {
        self.pattern == "u{}"
    }

    /// The velocity afterwards, if this is a plain `v` such as `vA`.
    pub fn as_after(self) -> Option<Key> {
        (self.pattern == "v{}").then_some(Key { field: Field::VelocityAfter, ..self.key })
    }
}

impl Key {
    /// The key of two bodies that `name` spells, by its own name or a usual one.
    pub fn spelt(name: &str) -> Option<Self> {
        Self::named_among(name, !SCENES).or_else(|| Some(UsualName::parse(name)?.key))
    }

    /// The usual names of a whole key, normalised.
    pub fn usual_names(self) -> Vec<String> {
        let patterns = USUAL_NAMES.iter().filter(|row| row.0 == self.field).flat_map(|row| row.1);
        let names =
            patterns.flat_map(|pattern| BODY_LABELS.map(|(label, _)| pattern.replace("{}", label)));
        let mut names: Vec<String> = names.filter(|name| Self::spelt(name) == Some(self)).collect();
        names.dedup();
        names
    }
}

/// Whether a plain `v` among these names is a velocity afterwards: both bodies have a `u`, and
/// nothing else is named as a velocity afterwards.
pub fn v_means_after<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let usual = || names.clone().filter_map(UsualName::parse);
    let has_u = |body: Scope| usual().any(|name| name.is_u() && name.key.scope == body);
    has_u(Scope::A)
        && has_u(Scope::B)
        && usual().any(|name| name.as_after().is_some())
        && !names.clone().filter_map(Key::spelt).any(|key| key.field == Field::VelocityAfter)
}

/// What to tell the user when [`v_means_after`].
pub const V_MEANS_AFTER: &str =
    "both bodies have a u, so u is read as the velocity before and v as the velocity afterwards";

/// Whether a column that is not read may be where the user keeps the restitution.
pub fn may_be_restitution(name: &str) -> bool {
    let name = normalise(name);
    let stem = BODY_LABELS.iter().find_map(|(label, _)| name.strip_suffix(label));
    ["e", "cor", "cr", "ε", "eps", "epsilon"].contains(&stem.unwrap_or(&name))
        || ["restit", "elastic", "bounc"].iter().any(|stem| name.contains(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_names_spell_their_keys() {
        #[rustfmt::skip]
        let cases = [
            ("m1", Some("ma")), ("Mass 2", Some("mb")), ("m₂", Some("mb")), ("v1i", Some("va")), ("v2f", Some("vb_after")),
            ("va_before", Some("va")), ("vb_initial", Some("vb")), ("va_final", Some("va_after")), ("vA'", Some("va_after")),
            ("v2′", Some("vb_after")), ("u2", Some("vb")), ("COR", Some("restitution")), ("vx1", Some("va_x")),
            ("v2y_final", Some("vb_after_y")), ("v1f_angle", Some("va_after_angle")), ("b.invMass", Some("inverse_mass_b")),
            ("inv_ma", Some("inverse_mass_a")), ("m3", None), ("p1", None), ("via", None), ("v", None), ("mx1", None),
        ];
        for (name, expected) in cases {
            assert_eq!(Key::spelt(name).map(|key| key.to_string()).as_deref(), expected, "{name}");
        }
    }
}
