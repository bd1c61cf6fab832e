//! What a command reports, and the row that it makes with its scenario.

pub mod budget;
pub mod report;
pub mod row;
