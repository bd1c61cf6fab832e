//! Unknowns that change no velocity, and so follow once the collision is solved: how long or how
//! far a given force acts, and the drag factor of a given skid.

use collide::length;
use enumset::enum_set;

use super::given::Motion;
use crate::{
    commands::pair::{fields::VELOCITIES, force::ImpactSpan},
    record::{Field::*, Fields, Key, RESERVES, Scenario},
    value::{Part, Result, Value},
};

const DERIVED: Fields = enum_set!(Duration | StoppingDistance | Drag | BodyDrag);

/// The other fields that may be marked with `?`.
const OF_COLLISION: Fields = enum_set!(
    Mass | Velocity
        | Position
        | Radius
        | Inertia
        | Spin
        | Normal
        | Contact
        | Restitution
        | Friction
        | VelocityAfter
        | SpinAfter
);

pub fn check_unknowns(scenario: &Scenario<'_>) -> Result<()> {
    let is_findable = |key: &Key| (DERIVED | OF_COLLISION | RESERVES).contains(key.field);
    let other = marked(scenario).find(|key| !is_findable(key));
    other.map_or(Ok(()), |key| {
        Err(key.error("solve cannot find this value; give it, or leave it out"))
    })
}

pub fn unknowns(scenario: &Scenario<'_>) -> impl Iterator<Item = Key> + use<> {
    marked(scenario).filter(|key| DERIVED.contains(key.field))
}

fn marked(scenario: &Scenario<'_>) -> impl Iterator<Item = Key> + use<> {
    let unknown = scenario.record.unknown;
    (!unknown.is_empty()).then(|| unknown.iter()).into_iter().flatten()
}

pub fn find(key: Key, motion: &Motion, has_mass: bool, scenario: &Scenario<'_>) -> Result<f64> {
    let Some(unit_span) = ImpactSpan::of(key.field, 1.0) else {
        let (index, skid) = skid(key, scenario)?;
        let gravity = scenario.record.deceleration(Part::Height, key.scope)?;
        return Ok(length(&motion.velocities[index]).powi(2) / (2.0 * gravity * skid));
    };
    // The force is in inverse proportion to either span.
    match scenario.number(AverageForce) {
        Some(force) if has_mass => Ok(motion.total(AverageForce, Some(unit_span)) / force),
        Some(_) => Err(format!(
            "too little is given to find `{key}`; give the mass of the body that moves"
        )
        .into()),
        None => Err(format!("too little is given to find `{key}`; give `average_force`").into()),
    }
}

/// The one skid that this drag factor is for: the index of its velocity, and its length.
pub fn skid(drag: Key, scenario: &Scenario<'_>) -> Result<(usize, f64)> {
    let record = scenario.record;
    let mut skids = VELOCITIES.into_iter().enumerate().filter_map(|(index, key)| {
        let Value::Vector(parts) = record.get(key)? else { return None };
        let skid =
            parts.get(Part::Skid).filter(|&skid| skid > 0.0 && record.drag_of(key.scope) == drag);
        Some((index, skid?))
    });
    match (skids.next(), skids.next()) {
        (Some(skid), None) => Ok(skid),
        (None, _) => Err(format!("too little is given to find `{drag}`; give the length of a skid, such as `va_after_skid`").into()),
        _ => Err(drag.error("is found from one skid, but there are several; mark `drag_a` and `drag_b` with ? in its place, or give a speed for all skids but one")),
    }
}
