//! CSV, TSV and the like: a header, and the rows under it.

pub mod candidate;
pub mod cells;
pub mod comment;
pub mod header;
pub mod labels;
pub mod marks;
pub mod row;
pub mod rows;
