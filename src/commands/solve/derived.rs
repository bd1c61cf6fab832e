//! Unknowns that change no velocity, and so follow once the collision is solved: how long or how
//! far a given force acts, and the drag factor of a given skid.

use collide::length;

use super::{errors::too_little, given::Motion};
use crate::{
    commands::pair::{fields::VELOCITIES, force::ImpactSpan},
    record::{Field::AverageForce, Key, Scenario},
    value::{Part, Result, Value},
};

pub fn find(key: Key, motion: &Motion, has_mass: bool, scenario: &Scenario<'_>) -> Result<f64> {
    let Some(unit_span) = ImpactSpan::of(key.field, 1.0) else {
        let (index, skid) = skid(key, scenario)?;
        let gravity = scenario.record.deceleration(Part::Height, key.scope)?;
        return Ok(length(&motion.velocities[index]).powi(2) / (2.0 * gravity * skid));
    };
    // The force is in inverse proportion to either span.
    match scenario.number(AverageForce).filter(|&force| force > 0.0) {
        Some(force) if has_mass => Ok(motion.total(AverageForce, Some(unit_span)) / force),
        Some(_) => Err(too_little(&format!("`{key}`"), "give the mass of the body that moves")),
        None => Err(too_little(&format!("`{key}`"), "give `average_force`")),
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
        (None, _) => Err(too_little(&format!("`{drag}`"), "give the length of a skid, such as `va_after_skid`")),
        _ => Err(drag.error("is found from one skid, but there are several; mark `drag_a` and `drag_b` with ? in its place, or give a speed for all skids but one")),
    }
}
