//! What the user said: the table of fields, their names, and one scenario's values.

mod default_units;
mod fields;
mod message;
mod names;
mod options;
mod validation;
mod values;
mod warning;

#[cfg(test)]
pub use self::fields::field::SIGHTINGS;
pub use self::{
    default_units::DefaultUnits,
    fields::{
        choice::{
            CORRECTION_METHODS, IMPACT_KINDS, LAWS, NORMAL_DIRECTIONS, NORMAL_SOURCES,
            ROUND_BODIES, SPLITS,
        },
        field::{
            FIGURES, Field, Fields, GEOMETRY, OBSERVED, RESULTS, SCENARIO, SCENES, SLOWING,
            STAND_INS, TOTALS,
        },
        key::{BODIES, Key, Scope},
        key_set::KeySet,
    },
    names::{
        Binding, Doubt, MAX_PASSTHROUGH, MISSING, Mapping, Meaning, Nested, Passthrough, Phrase,
        RecordKind, RecordLimit, ResultName, SD, Subject, Target, V_MEANS_AFTER, Vocabulary, bind,
        element_fields, needs_binding, sample_mappings, share_out_units, split_runs, split_unit,
        too_wide, v_means_after, without_sd,
    },
    options::{
        defaults::Defaults,
        sweep::{Axis, Sweep},
    },
    validation::scenario::{Leniency, QuaternionOrder, Scenario, cannot_turn},
    values::{
        deviation::{Deviation, Size, Step},
        digits::{EXACT_DIGITS, MACHINE_DIGITS},
        element::{Element, without_flags},
        scene::{max_elements, unknown_name},
        slowing::idle_slowing,
        store::Record,
    },
};

#[cfg(test)]
mod tests;
