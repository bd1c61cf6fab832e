//! Numbers, pages and worked steps for people.

pub mod align;
pub mod error_bars;
pub mod page;
pub mod printer;
pub mod steps;
pub mod working_units;
