//! What the user said: the table of fields, their names, and one scenario's values.

pub mod choice;
pub mod field;
pub mod key;
pub mod key_set;
pub mod message;
pub mod resolver;
pub mod scenario;
pub mod store;
pub mod sweep;
pub mod target;
mod validate;
pub mod warning;

#[cfg(test)]
mod tests;
