//! The options that set values in every record.

pub mod defaults;
pub mod sweep;
