//! JSON input: framing, then one pass over each object.

mod contacts;
mod elements;
pub mod frame;
pub mod log;
mod members;
pub mod object;
mod repeated;
mod syntax;
mod value;
