//! Bytes to records.
//!
//! One thread splits the input into chunks of whole records, looking only for where they end. Any
//! number of threads then parse those records.

mod advice;
mod bytes;
mod frame;
mod framing;
mod json;
mod options;
mod plain_number;
mod reader;
mod table;

pub use self::{
    framing::{chunk::Chunk, chunker::Chunker, dialect::Dialect},
    options::ReadOptions,
    reader::RecordReader,
    table::header::Header,
};

#[cfg(test)]
mod replay;
#[cfg(test)]
mod tests;
