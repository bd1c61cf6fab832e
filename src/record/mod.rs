//! What the user said: the table of fields, their names, and one scenario's values.

mod bare_numbers;
mod bounds;
mod choice;
mod conversion;
mod default_units;
mod defaults;
mod deviation;
mod digits;
mod element;
mod element_keys;
mod field;
mod framing;
mod geometry;
mod interpret;
mod key;
mod key_set;
mod merge;
mod message;
mod passthrough;
mod resolver;
mod samples;
mod scenario;
mod scene;
mod slowing;
mod stand_in;
mod stated_units;
mod store;
mod sweep;
mod target;
mod uncertainty;
mod usual;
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
    element_keys::spellings,
    field::{
        Field, Fields, GEOMETRY, OBSERVED, RESERVES, SAMPLE_TIMES, SCENES, SLOWING, STAND_INS,
        conditional_fields,
    },
    framing::RecordLimit,
    interpret::Interpretation,
    key::{BODIES, Key, Scope},
    key_set::KeySet,
    passthrough::{Extra, MAX_PASSTHROUGH, MISSING, Passthrough, too_wide},
    resolver::{KeyResolver, Mapping, Meaning, RecordKind, misspelt},
    scenario::{Leniency, Scenario, cannot_turn},
    scene::{max_elements, unknown_name},
    slowing::idle_slowing,
    stated_units::share_out_units,
    store::Record,
    sweep::{Axis, Sweep},
    target::{SD, Target, split_unit, without_sd},
    usual::{UsualName, V_MEANS_AFTER, v_means_after},
    warning::{Warning, Warnings},
};

#[cfg(test)]
mod tests;
