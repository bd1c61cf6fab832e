//! From a file to a stream of UTF-8.

pub mod decode;
pub mod window;
pub mod workbook;
