//! What the commands about two bodies share: reading a scenario into a setup, and the names and
//! words for what comes back.

pub mod columns;
pub mod distances;
pub mod engine;
pub mod errors;
pub mod fields;
pub mod inputs;
pub mod precision;
pub mod read;
pub mod results;
mod shape;
