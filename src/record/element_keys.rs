//! The keys of a scene's balls, walls and pairs, which flags, JSON, tables and sweeps all share.

use super::{
    field::Field::{self, *},
    key::{Key, Scope},
};
use crate::value::{CARTESIAN, InputError, POLAR, Part, listed, nearest, normalise, quoted};

type Spellings = (Field, &'static [&'static str]);

const RESTITUTION: Spellings = (Restitution, &["restitution", "e", "cor"]);
const FRICTION: Spellings = (Friction, &["friction", "mu"]);

/// A list's fields, with their normalised spellings. The first is the field's own.
pub fn spellings(list: Field) -> &'static [Spellings] {
    match list {
        Bodies => &[
            (Name, &["name", "ball", "body"]),
            (Mass, &["mass", "m"]),
            (Position, &["position", "p", "pos"]),
            (Velocity, &["velocity", "v", "vel"]),
            (Radius, &["radius", "r"]),
            (Inertia, &["inertia", "i"]),
            (Spin, &["spin", "w", "angularvelocity"]),
        ],
        Walls => &[
            (Name, &["name"]),
            (Point, &["point", "p", "position", "pos"]),
            (Normal, &["normal", "n"]),
            RESTITUTION,
            FRICTION,
        ],
        Pairs => &[(Between, &["between"]), RESTITUTION, FRICTION],
        _ => &[],
    }
}

impl Key {
    /// The key that `name` spells in an element of this list. A ball's `x` is that of its position,
    /// and its `speed` that of its velocity.
    pub fn of_element(list: Field, name: &str) -> Option<Self> {
        let whole = |stem: &str| {
            let row = spellings(list).iter().find(|(_, names)| names.contains(&stem))?;
            Some(row.0.of(Scope::Scenario))
        };
        let name = normalise(name);
        whole(&name).or_else(|| match Part::split_direct(&name)? {
            ("", part) if CARTESIAN.contains(part) => whole("p")?.checked_part(part),
            ("", part) if POLAR.contains(part) => whole("v")?.checked_part(part),
            (stem, part) => whole(stem)?.checked_part(part),
        })
    }
}

/// The error for a name that spells no key of this list.
pub fn unknown_key(list: Field, name: &str) -> InputError {
    let names = || spellings(list).iter().map(|(_, names)| names[0]);
    let noun = list.element_noun().unwrap_or_default();
    let remedy = match nearest(name, names()) {
        Some(guess) => format!("did you mean {guess}?"),
        None if list == Bodies && Key::of_element(Pairs, name).is_some() => {
            "give that for the scene, a wall or a pair".into()
        }
        None => format!("its keys are {}", listed(names(), "and")),
    };
    InputError::new(format!("{} is not a key of a {noun}; {remedy}", quoted(name)))
}
