//! Bytes to records.
//!
//! One thread splits the input into chunks of whole records, looking only for where they end. Any
//! number of threads then parse those records.

mod advice;
mod candidate;
mod cells;
mod chunk;
mod chunker;
mod comment;
mod decode;
mod dialect;
mod frame;
mod header;
mod json;
mod labels;
mod marks;
mod opening;
mod options;
mod plain_number;
mod reader;
mod rows;
mod table;
mod window;
mod workbook;

pub use self::{
    chunk::Chunk, chunker::Chunker, dialect::Dialect, header::Header, options::ReadOptions,
    reader::RecordReader,
};

#[cfg(test)]
mod replay;
#[cfg(test)]
mod tests;
