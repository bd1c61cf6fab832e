//! Bytes to records.
//!
//! One thread splits the input into chunks of whole records, looking only for where they end. Any
//! number of threads then parse those records.

mod cells;
pub mod chunk;
pub mod chunker;
pub mod decode;
pub mod dialect;
mod frame;
pub mod header;
mod json;
mod plain_number;
pub mod reader;
mod table;
mod window;

#[cfg(test)]
mod replay;
#[cfg(test)]
mod tests;
