//! The values that a scenario marks with `?`, and which of them `solve` can find.

use enumset::enum_set;

use crate::{
    record::{Field::*, Fields, Key, Scenario, TOTALS},
    value::Result,
};

/// Found together with the velocities.
const OF_COLLISION: Fields = enum_set!(
    Mass | Velocity
        | Position
        | Radius
        | Angle
        | Inertia
        | Spin
        | Normal
        | Contact
        | Restitution
        | Friction
        | VelocityAfter
        | SpinAfter
);

/// Found afterwards, as they change no velocity.
const DERIVED: Fields = enum_set!(Duration | StoppingDistance | Drag | BodyDrag);

/// Refuses a `?` on any other value.
pub fn check(scenario: &Scenario<'_>) -> Result<()> {
    let is_findable = |key: &Key| (DERIVED | OF_COLLISION | TOTALS).contains(key.field);
    let other = all(scenario).find(|key| !is_findable(key));
    other.map_or(Ok(()), |key| {
        Err(key.error("solve cannot find this value; give it, or leave it out"))
    })
}

pub fn derived(scenario: &Scenario<'_>) -> impl Iterator<Item = Key> + use<> {
    all(scenario).filter(|key| DERIVED.contains(key.field))
}

fn all(scenario: &Scenario<'_>) -> impl Iterator<Item = Key> + use<> {
    let unknown = scenario.record.unknown;
    (!unknown.is_empty()).then(|| unknown.iter()).into_iter().flatten()
}
