//! Refuses a record with a column of the user's that may be meant as a field which it lacks.

use super::store::Record;
use crate::{
    record::{
        fields::{
            field::{Field, SLOWING},
            key::{Key, Scope},
        },
        names::Doubt,
    },
    value::{Decimal, FALSE_WORDS, Part, Result, is_number},
};

impl Record {
    /// `dimension` is that of its vectors.
    #[inline(always)]
    pub fn check_doubts(&self, dimension: usize) -> Result<()> {
        for (column, text) in self.passthrough() {
            if let Some(doubt) = column.doubt
                && let Some(doubt) = self.open_doubt(doubt, text.plain().trim(), dimension)
            {
                return Err(doubt.error(&column.name));
            }
        }
        Ok(())
    }

    /// The doubt, if neither the column's value nor the other columns settle it.
    #[cold]
    fn open_doubt(&self, doubt: Doubt, text: &str, dimension: usize) -> Option<Doubt> {
        if doubt.is_settled_by(self.given() | self.blank | self.unknown | self.not_finite) {
            return None;
        }
        let is_open = match doubt {
            Doubt::Misspelt(key) => !self.is_taken(key),
            // A record with no value at all is no scene, which its own error says better.
            Doubt::Unmodelled => has_effect(text) && !self.given().is_empty(),
            Doubt::Mentions { key, .. } if self.is_taken(key) => false,
            // In 1D an angle can only be a direction of travel, which may be a word.
            Doubt::Mentions { key, names_body } if key.field == Field::Angle && dimension == 1 => {
                let key = Field::Velocity.of(key.scope);
                let is_compass =
                    key.with_part(Part::Bearing).value_type().text(text, Decimal::Point).is_ok();
                let key = key.with_part(Part::Angle);
                let is_direction =
                    is_compass || holds_numbers(text, key) || names_body && !text.is_empty();
                return is_direction.then_some(Doubt::Mentions { key, names_body });
            }
            Doubt::Mentions { key, .. } if !holds_numbers(text, key) => false,
            Doubt::Mentions { key, names_body }
                if key.field == Field::Orientation && dimension == 2 =>
            {
                let angle = Doubt::Mentions { key: Field::Angle.of(key.scope), names_body };
                return self.has_use_for(key, names_body).then_some(angle);
            }
            Doubt::Mentions { key, names_body } => self.has_use_for(key, names_body),
        };
        is_open.then_some(doubt)
    }

    /// An angle turns only a shape, and gravity acts only on a height or a skid.
    fn has_use_for(&self, key: Key, names_body: bool) -> bool {
        match key.field {
            Field::Angle | Field::Orientation => {
                let scopes = if names_body { [key.scope; 2] } else { [Scope::A, Scope::B] };
                scopes.into_iter().any(|scope| self.given().has(Field::Shape.of(scope)))
            }
            field if SLOWING.contains(field) => !self.distances().is_empty(),
            _ => true,
        }
    }
}

fn holds_numbers(text: &str, key: Key) -> bool {
    if !text.contains(|character: char| character.is_ascii_digit()) {
        return false;
    }
    // One number is no normal, and `N` often counts the rows.
    if is_number(text) && key == Field::Normal.into() {
        return false;
    }
    text.starts_with(['[', '{'])
        || is_number(&text.replace(',', "."))
        || key.value_type().text(text, Decimal::Point).is_ok()
}

/// False for nothing, for false and for zeros.
fn has_effect(text: &str) -> bool {
    let is_zero = text.chars().all(|character| "0.,-[](){}xyz:\" ".contains(character));
    !is_zero && !FALSE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}
