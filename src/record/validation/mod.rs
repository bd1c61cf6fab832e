//! From a record to a scenario, whose values are in range and agree with each other.

pub mod bare_numbers;
pub mod scenario;
pub mod uncertainty;
pub mod validate;
