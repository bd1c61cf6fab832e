//! What the user said: the table of fields, their names, and one scenario's values.

mod choice;
mod field;
mod key;
mod key_set;
mod message;
mod resolver;
mod scenario;
mod store;
mod sweep;
mod target;
mod validate;
mod warning;

pub use self::{
    choice::{
        CORRECTION_METHODS, CorrectionMethod, LAWS, NORMAL_DIRECTIONS, NormalDirection,
        ROUND_BODIES, SPLITS,
    },
    field::{Field, Fields},
    key::{BODIES, Key, Scope},
    key_set::KeySet,
    resolver::{KeyResolver, Mapping, Meaning, misspelt},
    scenario::{Leniency, Scenario, cannot_turn},
    store::{MAX_PASSTHROUGH, Passthrough, Record, too_wide},
    sweep::{Axis, Sweep},
    target::Target,
    warning::{Warning, Warnings},
};

#[cfg(test)]
mod tests;
