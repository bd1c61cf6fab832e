//! Columns to JSON, tables, text and SVG. It knows no command.

pub mod align;
mod block;
pub mod cell;
pub mod column;
pub mod json;
pub mod line;
pub mod outline;
pub mod page;
pub mod plot;
pub mod printer;
pub mod report;
pub mod selection;
pub mod settings;
pub mod steps;
pub mod table;
pub mod writer;
