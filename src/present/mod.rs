//! How an impact is shown to people: the before-and-after table, worked steps and drawings.

pub mod drawing;
pub mod phrases;
pub mod table;
pub mod working;
