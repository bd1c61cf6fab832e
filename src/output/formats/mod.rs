//! A row as bytes, in each format.

pub mod block;
pub mod json;
pub mod line;
pub mod table;
pub mod writer;
