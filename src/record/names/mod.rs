//! What a name means, be it a flag, a column or a key.
//!
//! [`split`] cuts a name into the [`words`] of one table, and a [`Phrase`] puts them together as a
//! key. A [`Vocabulary`] adds what one run knows, and [`bind`] what the other names of a record say.

mod advice;
mod binding;
mod doubt;
mod framing;
mod headings;
mod mapped;
mod mapping;
mod passthrough;
mod phrase;
mod samples;
mod split;
mod target;
mod vocabulary;
mod words;

pub use self::{
    advice::unknown_key,
    binding::{Binding, V_MEANS_AFTER, bind, needs_binding, share_out_units, v_means_after},
    doubt::Doubt,
    framing::RecordLimit,
    mapping::Mapping,
    passthrough::{MAX_PASSTHROUGH, MISSING, Passthrough, UnitOf, too_wide},
    phrase::{Phrase, Subject, element_fields},
    samples::{sample_mappings, split_runs},
    target::{SD, Target, split_unit, without_sd},
    vocabulary::{Meaning, Nested, RecordKind, ResultName, Vocabulary},
};

#[cfg(test)]
mod tests;
