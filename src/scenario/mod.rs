//! What the user said: the table of fields, the ways to write a value, and the checks that turn a
//! record into a problem for the physics.

pub mod collision;
pub mod encounter;
pub mod fault;
pub mod fields;
pub mod guard;
pub mod knowns;
pub mod names;
mod normal;
pub mod numbers;
pub mod reading;
pub mod record;
pub mod set;
pub mod store;
pub mod sweep;
pub mod units;
mod validate;
pub mod values;
pub mod vocabulary;
pub mod warning;

pub use normal::NormalSource;
pub use validate::{Leniency, Scenario};
