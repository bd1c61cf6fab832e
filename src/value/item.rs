//! The items of a JSON array.

use super::{
    decimal::Decimal,
    error::Result,
    measured::{has_uncertainty, rewrite},
    scalar::{has_non_finite, to_ascii_signs},
};

/// As many as a tensor has.
pub const MAX_ITEMS: usize = 9;

/// A value that the input's own syntax has parsed, such as an item of a JSON array.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Null,
    Number(f64),
    Text(String),
    List(Vec<Item>),
}

impl Item {
    /// JavaScript and serde write a NaN as null.
    pub(super) fn is_not_finite(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Number(number) => !number.is_finite(),
            Self::Text(text) => has_non_finite(text) && !text.starts_with(['{', '[']),
            Self::List(_) => false,
        }
    }

    pub(super) fn has_range(&self) -> bool {
        matches!(self, Self::Text(text) if super::measured::has_range(text))
    }

    pub(super) fn has_uncertainty(&self) -> bool {
        matches!(self, Self::Text(text) if has_uncertainty(text))
    }
}

/// The items without their uncertainties, and then once more for each, with its number raised by it.
pub fn without_uncertainties(items: &[Item]) -> Result<Vec<Vec<Item>>> {
    let mut versions = vec![items.to_vec()];
    for (index, item) in items.iter().enumerate().filter(|(_, item)| item.has_uncertainty()) {
        let Item::Text(text) = item else { continue };
        let rewritten = rewrite(&to_ascii_signs(text), Decimal::Point, false)?;
        for items in versions.iter_mut() {
            items[index] = Item::Text(rewritten.central.clone());
        }
        for raised in rewritten.raised {
            let mut items = versions[0].clone();
            items[index] = Item::Text(raised);
            versions.push(items);
        }
    }
    Ok(versions)
}
