//! The user's own keys and columns.

use compact_str::CompactString;

use super::doubt::Doubt;
use crate::{
    record::fields::{key::Key, key_set::KeySet},
    value::{InputError, Quantity},
};

/// As many as a spreadsheet has columns. Each takes far more memory than its few bytes of input.
pub const MAX_PASSTHROUGH: usize = 16_384;

/// How R writes a missing value.
pub const MISSING: &str = "NA";

/// A key or column that is not a field, and so is copied to the output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passthrough {
    pub name: CompactString,
    /// Neither the name of a result nor given to `--ignore`, so the user gets a note.
    pub is_unknown: bool,
    /// Whether the command has a result of this name.
    pub is_result: bool,
    /// The key that its name would give if it were read.
    pub spells: Option<Key>,
    pub doubt: Option<Doubt>,
    /// What its value may be the unit of.
    pub unit_of: Option<UnitOf>,
}

/// What a key or column such as `units`, `mass_unit` or `va_unit` gives the unit of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnitOf {
    Key(Key),
    Quantity(Quantity),
    /// Those of these keys that it fits.
    Among(KeySet),
    Anything,
}

pub fn too_wide() -> InputError {
    InputError::new(format!(
        "there are more than {MAX_PASSTHROUGH} keys or columns; remove some, or nest them under one key"
    ))
}
