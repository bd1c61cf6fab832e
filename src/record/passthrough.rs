//! The user's own keys and columns.

use compact_str::CompactString;
use enumset::{EnumSet, EnumSetType};

use super::{
    field::{Field, GEOMETRY},
    key::Key,
    key_set::KeySet,
    target::Target,
};
use crate::value::{InputError, Quantity};

/// As many as a spreadsheet has columns. Each takes far more memory than its few bytes of input.
pub const MAX_PASSTHROUGH: usize = 16_384;

/// How R writes a missing value.
pub const MISSING: &str = "NA";

/// A key or column that is not a field, and so is copied to the output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passthrough {
    pub name: CompactString,
    /// The key that it looks like a misspelling of.
    pub resembles: Option<Key>,
    /// Neither the name of a result nor given to `--ignore`, so the user gets a note.
    pub is_unknown: bool,
    /// The output already has a column of this name.
    pub clashes: bool,
    pub may_be_restitution: bool,
    /// What its value may be the unit of.
    pub unit_of: Option<UnitOf>,
    /// The field that its value is held in reserve for.
    pub reserve: Option<Box<Target>>,
    /// The output has a column of this name where there is one of these.
    pub clashes_with: EnumSet<Extra>,
}

/// What brings results of its own, whose names are otherwise left to the user.
#[derive(Debug, EnumSetType)]
pub enum Extra {
    Shapes,
    Uncertainty,
}

impl Extra {
    pub fn all_of(given: KeySet, is_uncertain: bool) -> EnumSet<Self> {
        let has_shapes = !given.fields().is_disjoint(Field::Shape | Field::Weld);
        has_shapes
            .then_some(Self::Shapes)
            .into_iter()
            .chain(is_uncertain.then_some(Self::Uncertainty))
            .collect()
    }
}

impl Passthrough {
    /// The field that its value may turn out to be, once the shapes are known.
    pub fn geometry(&self) -> Option<&Target> {
        self.reserve
            .as_deref()
            .filter(|target| (GEOMETRY | Field::SpinAfter).contains(target.key.field))
    }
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
