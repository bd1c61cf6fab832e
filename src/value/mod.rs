//! Text to quantities and back: numbers, vectors and units. It knows no field.

pub mod data;
pub mod decimal;
pub mod error;
pub mod formula;
pub mod kind;
mod list;
pub mod name;
pub mod number;
pub mod parse;
pub mod phrase;
pub mod quantity;
pub mod unit;
pub mod vector;
