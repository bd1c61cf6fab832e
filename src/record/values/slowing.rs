//! Speeds that are given by a distance: the height of a fall or a rise, or the length of a skid.

use collide::length;
use enumset::EnumSet;

use super::store::Record;
use crate::{
    record::fields::{
        field::{Field, Fields, SLOWING},
        key::{Key, Scope},
    },
    value::{DISTANCES, InputError, Notation, Parsed, Part, Parts, Result, Value},
};

/// In m/s², as the General Conference on Weights and Measures defines it.
const STANDARD_GRAVITY: f64 = 9.806_65;

/// The fields that have no effect where velocities have only these parts.
pub fn idle_slowing(parts: EnumSet<Part>) -> Fields {
    match parts & DISTANCES {
        distances if distances.is_empty() => SLOWING,
        distances if distances.contains(Part::Skid) => Fields::empty(),
        _ => SLOWING - Field::Gravity,
    }
}

impl Record {
    /// What slows a body over its height or its skid: `g`, or `drag · g`.
    pub fn deceleration(&self, part: Part, body: Scope) -> Result<f64> {
        let number = |key: Key| self.get(key).and_then(Value::as_number);
        let gravity = match number(Field::Gravity.into()).or_else(|| self.gravity_of_scene()) {
            None if self.notation().contains(Notation::Pixels) => {
                return Err(
                    "`gravity` is missing, and a pixel has no size; give it in px/s^2".into()
                );
            }
            given => given.unwrap_or(STANDARD_GRAVITY),
        };
        if part != Part::Skid {
            return Ok(gravity);
        }
        number(self.drag_of(body)).map(|drag| drag * gravity).ok_or_else(|| {
            InputError::new(
                "`drag` is missing, and a skid needs it; give the drag factor, such as 0.7 for locked wheels on a dry road",
            )
        })
    }

    /// The size of a scene's gravity, which is a vector.
    fn gravity_of_scene(&self) -> Option<f64> {
        let size = match self.get(Field::Acceleration)? {
            Value::Vector(parts) => parts.get(Part::Speed).unwrap_or(length(&parts.cartesian())),
            value => value.as_number()?.abs(),
        };
        (size > 0.0).then_some(size)
    }

    /// The heights and skids that are given.
    pub fn distances(&self) -> Vec<Key> {
        let of_entry = |(key, parsed): (Key, &Parsed)| {
            (parsed.value.parts() & DISTANCES).into_iter().map(move |part| key.with_part(part))
        };
        self.entries().flat_map(of_entry).collect()
    }

    /// The key of the drag factor that holds for a body.
    pub fn drag_of(&self, body: Scope) -> Key {
        let own = Field::BodyDrag.of(body);
        if (self.given() | self.unknown).has(own) { own } else { Field::Drag.into() }
    }

    /// The speed that these parts of a key give: as it is, or `√(2·a·distance)`. A skid whose drag
    /// factor is marked as unknown gives none.
    pub fn speed(&self, key: Key, parts: &Parts) -> Result<Option<f64>> {
        Ok(match parts.magnitude() {
            Some((Part::Skid, _)) if key.field == Field::Velocity => {
                return Err(key.error(format!("a skid before the impact is braking, and gives no speed; give it as `{key}_skid`")));
            }
            Some((Part::Skid, _)) if self.unknown.has(self.drag_of(key.scope)) => None,
            Some((part @ (Part::Height | Part::Skid), distance)) => {
                let speed = (2.0 * self.deceleration(part, key.scope)? * distance).sqrt();
                Some(speed.is_finite().then_some(speed).ok_or_else(InputError::overflow)?)
            }
            speed => speed.map(|(_, speed)| speed),
        })
    }
}
