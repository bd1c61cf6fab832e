//! Finding the format of an input, and cutting it into chunks of whole records.

pub mod chunk;
pub mod chunker;
pub mod dialect;
pub mod opening;
