//! Bytes to records.
//!
//! One thread splits the input into chunks of whole records, looking only for where they end. Any
//! number of threads then parse those records.

mod cells;
mod chunk;
mod chunker;
mod decode;
mod dialect;
mod frame;
mod header;
mod json;
mod plain_number;
mod reader;
mod table;
mod window;

pub use self::{
    chunk::{Chunk, Frame},
    chunker::Chunker,
    decode::decode,
    dialect::Dialect,
    reader::RecordReader,
};

#[cfg(test)]
mod replay;
#[cfg(test)]
mod tests;
