//! The heights and skids of a scenario, as the text and the working show them.

use super::inputs::velocity_key;
use crate::{
    analysis::{SIDES, VELOCITIES},
    present::{table::DistanceRow, working::common::SpeedFromDistance},
    record::{Field, Scenario},
    value::{DISTANCES, Part, Value},
};

pub fn given_speeds(scenario: &Scenario<'_>) -> Vec<SpeedFromDistance> {
    let record = scenario.record;
    let mut speeds = Vec::new();
    for id in VELOCITIES {
        let key = velocity_key(id);
        if let Some(Value::Vector(parts)) = record.get(key)
            && let Some((part @ (Part::Height | Part::Skid), distance)) = parts.magnitude()
            && let Ok(Some(speed)) = record.speed(key, parts)
            && let Ok(gravity) = record.deceleration(Part::Height, key.scope)
            && let Ok(whole) = record.deceleration(part, key.scope)
        {
            let drag = (part == Part::Skid).then_some(whole / gravity);
            speeds.push(SpeedFromDistance { id, distance, gravity, drag, speed });
        }
    }
    speeds
}

/// A row for each body and each kind of distance that the scenario gives or asks for.
pub fn rows(scenario: &Scenario<'_>) -> Vec<DistanceRow> {
    let record = scenario.record;
    let mut rows = Vec::new();
    for part in (record.parts_given() | record.unknown_parts) & DISTANCES {
        for side in SIDES {
            let key = Field::Velocity.of(side);
            let is_given = record.get(key).is_some_and(|value| value.parts().contains(part));
            let is_sought = record.unknown.has(key) && record.unknown_parts.contains(part);
            if let Ok(deceleration) = record.deceleration(part, key.scope) {
                rows.push(DistanceRow {
                    side,
                    part,
                    deceleration,
                    has_before: is_given || is_sought,
                });
            }
        }
    }
    rows
}
