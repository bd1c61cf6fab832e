//! Unknowns that change no velocity, and so follow once the collision is solved: how long or how
//! far a given force acts, and the drag factor of a given skid.

use collide::length;

use super::{errors::too_little, read::DERIVED};
use crate::{
    analysis::{ImpactSpan, Total, VELOCITIES, VelocityId, inverse::given::Prediction},
    commands::pair::inputs::velocity_key,
    record::{Field, Key, Scenario},
    value::{Part, Result, Value},
};

pub fn keys(scenario: &Scenario<'_>) -> Vec<Key> {
    let unknown = scenario.record.unknown;
    Key::all(unknown.fields() & DERIVED).filter(|&key| unknown.has(key)).collect()
}

/// If the field is one of the two that give a span.
pub fn span(field: Field, value: f64) -> Option<ImpactSpan> {
    match field {
        Field::Duration => Some(ImpactSpan::Duration(value)),
        Field::StoppingDistance => Some(ImpactSpan::Distance(value)),
        _ => None,
    }
}

pub fn find(key: Key, motion: &Prediction, has_mass: bool, scenario: &Scenario<'_>) -> Result<f64> {
    let Some(unit_span) = span(key.field, 1.0) else {
        let (id, skid) = skid(key, scenario)?;
        let gravity = scenario.record.deceleration(Part::Height, key.scope)?;
        return Ok(length(&motion.velocities[id]).powi(2) / (2.0 * gravity * skid));
    };
    // The force is in inverse proportion to either span.
    match scenario.number(Field::AverageForce).filter(|&force| force > 0.0) {
        Some(force) if has_mass => Ok(motion.total(Total::AverageForce, Some(unit_span)) / force),
        Some(_) => Err(too_little(&format!("`{key}`"), "give the mass of the body that moves")),
        None => Err(too_little(&format!("`{key}`"), "give `average_force`")),
    }
}

/// The one skid that this drag factor is for: its velocity, and its length.
pub fn skid(drag: Key, scenario: &Scenario<'_>) -> Result<(VelocityId, f64)> {
    let record = scenario.record;
    let mut skids = VELOCITIES.into_iter().filter_map(|id| {
        let key = velocity_key(id);
        let Value::Vector(parts) = record.get(key)? else { return None };
        let skid =
            parts.get(Part::Skid).filter(|&skid| skid > 0.0 && record.drag_of(key.scope) == drag);
        Some((id, skid?))
    });
    match (skids.next(), skids.next()) {
        (Some(skid), None) => Ok(skid),
        (None, _) => Err(too_little(&format!("`{drag}`"), "give the length of a skid, such as `va_after_skid`")),
        _ => Err(drag.error("is found from one skid, but there are several; mark `drag_a` and `drag_b` with ? in its place, or give a speed for all skids but one")),
    }
}
