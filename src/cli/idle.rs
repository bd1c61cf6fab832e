//! Flags that a command accepts, but that would change nothing.

use enumset::EnumSet;

use crate::{
    batch::Plan,
    command::Spec,
    record::{Field, Fields, Key, KeySet, idle_slowing},
    value::{DISTANCES, listed},
};

/// A warning that names them, if there are any.
pub fn warning(spec: &Spec, plan: &Plan) -> Option<String> {
    // A file may have anything that a flag needs beside it.
    let is_all = plan.files().is_empty();
    let given: KeySet =
        if is_all { plan.vocabulary.preset } else { Key::all(Fields::all()).collect() };
    let swept = plan.sweep.keys().filter_map(|key| key.part);
    let distances = if is_all {
        (plan.flags.parts_given() | EnumSet::from_iter(swept)) & DISTANCES | plan.layout.distances()
    } else {
        DISTANCES
    };
    let mut idle = (spec.idle_fields)(&given.with_derived(), &plan.flags);
    idle |= idle_slowing(distances);
    if plan.vocabulary.preset.both_have(Field::BodyDrag) {
        idle |= Field::Drag;
    }
    let turns_nothing = |key: &Key| {
        matches!(key.field, Field::Angle | Field::Orientation)
            && !given.has(Field::Shape.of(key.scope))
    };
    let keys =
        plan.vocabulary.preset.iter().filter(|key| idle.contains(key.field) || turns_nothing(key));
    let flags: Vec<String> = keys.map(Key::flag).collect();
    let (verb, pronoun) = if flags.len() == 1 { ("has", "it") } else { ("have", "them") };
    if !flags.is_empty() {
        Some(format!(
            "{} {verb} no effect on what {} finds here; leave {pronoun} out",
            listed(flags, "and"),
            spec.name
        ))
    } else {
        None
    }
}
