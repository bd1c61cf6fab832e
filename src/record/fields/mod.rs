//! The table of fields, and the keys that name their values.

pub mod bounds;
pub mod choice;
pub mod field;
pub mod key;
pub mod key_set;
