//! What to add to the error in a value, given the name that it stands under.

use crate::{
    record::{Field, Key, split_unit},
    value::{InputError, quoted},
};

/// `earlier` are the names before it in the same record, with their keys.
pub fn with_way_out<'a>(
    error: InputError,
    name: &str,
    key: Key,
    mut earlier: impl Iterator<Item = (&'a str, Key)>,
) -> InputError {
    let ignore = format!("--ignore {}", quoted(split_unit(name).0));
    if !error.is_repeat() {
        let is_needed = matches!(key.field, Field::Mass | Field::Velocity | Field::VelocityAfter);
        let advice = format!("If it is not meant as {}, add {ignore}", key.whole());
        return if is_needed { error } else { error.with_advice(&advice) };
    }
    match earlier.find(|(_, other)| other.whole() == key.whole()) {
        Some((other, _)) if other != name => {
            error.with_advice(&format!("To read only {}, add {ignore}", quoted(other)))
        }
        _ => error,
    }
}
