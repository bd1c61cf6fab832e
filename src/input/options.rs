//! What the user says about the input, where it cannot be detected.

use encoding_rs::Encoding;

use crate::value::Decimal;

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub decimal: Option<Decimal>,
    /// The names of a table that has no header, or none. An empty name skips its column.
    pub columns: Vec<String>,
    /// The first words of the rows that are left out.
    pub skip: Vec<String>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// That of text with no byte order mark, if it is not UTF-8.
    pub encoding: Option<&'static Encoding>,
}
