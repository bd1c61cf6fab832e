//! One folder for each command, with its fields, calculation, columns, text and picture.

pub mod check;
pub mod closing;
pub mod generate;
mod pair;
pub mod resolve;
pub mod simulate;
pub mod solve;
pub mod track;
