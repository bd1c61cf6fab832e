//! What the user said: the table of fields, their names, and one scenario's values.

mod bare_numbers;
mod bounds;
mod choice;
mod conversion;
mod default_units;
mod defaults;
mod deviation;
mod digits;
mod doubts;
mod element;
mod field;
mod key;
mod key_set;
mod merge;
mod message;
mod names;
mod repeats;
mod scenario;
mod scene;
mod slowing;
mod stand_in;
mod stated_units;
mod store;
mod sweep;
mod uncertainty;
mod validate;
mod warning;

pub use self::{
    choice::{
        CORRECTION_METHODS, CorrectionMethod, LAWS, NORMAL_DIRECTIONS, NormalDirection,
        ROUND_BODIES, SPLITS,
    },
    default_units::DefaultUnits,
    defaults::Defaults,
    deviation::{Deviation, Size, Step},
    digits::{EXACT_DIGITS, MACHINE_DIGITS},
    element::{Element, without_flags},
    field::{Field, Fields, GEOMETRY, OBSERVED, SCENARIO, SCENES, SLOWING, STAND_INS, TOTALS},
    key::{BODIES, Key, Scope},
    key_set::KeySet,
    names::{
        Binding, Doubt, MAX_PASSTHROUGH, MISSING, Mapping, Meaning, Nested, Passthrough, Phrase,
        RecordKind, RecordLimit, ResultName, SD, Subject, Target, V_MEANS_AFTER, Vocabulary, bind,
        element_fields, needs_binding, share_out_units, split_unit, too_wide, v_means_after,
        without_sd,
    },
    scenario::{Leniency, QuaternionOrder, Scenario, cannot_turn},
    scene::{max_elements, unknown_name},
    slowing::idle_slowing,
    store::Record,
    sweep::{Axis, Sweep},
    warning::{Warning, Warnings},
};

#[cfg(test)]
mod tests;
