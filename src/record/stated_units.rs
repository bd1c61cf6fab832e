//! Units that a record states as a value of its own: `"units": "mph"`, or a column `mass_unit`.

use strum::IntoEnumIterator;

use super::{
    field::Fields,
    key::{Key, Scope},
    store::{Record, UnitOf},
    target::Target,
};
use crate::value::{Notation, Part, Quantity, Result, Unit, Value, normalise, quoted};

impl UnitOf {
    pub(super) fn named(name: &str, fields: Fields) -> Option<Self> {
        let name = normalise(name);
        let stem = name.strip_suffix("unit").or_else(|| name.strip_suffix("units"))?;
        let quantity =
            Quantity::iter().find(|quantity| quantity.noun().rsplit(' ').next() == Some(stem));
        match stem {
            "" => Some(Self::Anything),
            "a" => Some(Self::Body(Scope::A)),
            "b" => Some(Self::Body(Scope::B)),
            "velocity" => Some(Self::Quantity(Quantity::Speed)),
            _ => Key::spelt(stem)
                .filter(|key| fields.contains(key.field) && key.value_type().kind.is_numeric())
                .map(Self::Key)
                .or(quantity.map(Self::Quantity)),
        }
    }

    /// The narrowest statement is applied first, and so wins.
    fn breadth(self) -> u8 {
        match self {
            Self::Key(_) => 0,
            Self::Quantity(_) | Self::Body(_) => 1,
            Self::Anything => 2,
        }
    }
}

impl Record {
    /// Converts the numbers that have no unit of their own. A statement that changes any is no
    /// longer true of the results, so it is not copied to them. Returns a note on the first such.
    #[inline(always)]
    pub fn apply_stated_units(&mut self) -> Result<Option<String>> {
        let has_any = self.passthrough().iter().any(|(column, _)| column.unit_of.is_some());
        if has_any { self.apply_statements() } else { Ok(None) }
    }

    #[cold]
    fn apply_statements(&mut self) -> Result<Option<String>> {
        let statements = self.passthrough().iter().filter_map(|(column, text)| {
            Some((column.unit_of?, column.name.clone(), text.plain().into_owned()))
        });
        let mut statements: Vec<_> = statements.collect();
        statements.sort_by_key(|(unit_of, ..)| unit_of.breadth());
        let mut note = None;
        for (unit_of, name, text) in statements {
            let mut has_converted = false;
            for unit in units(unit_of, &text).map_err(|error| error.at(quoted(&name)))? {
                for key in self.bare_keys(unit_of, unit.quantity) {
                    self.apply_unit(&Target::new(key, Some(unit)))?;
                    has_converted |= !unit.is_base();
                }
            }
            if has_converted {
                self.consume(&name);
                let name = quoted(&name);
                note.get_or_insert(format!(
                    "{name} is read as the unit of numbers that have none; if it means something else, add --ignore {name}"
                ));
            }
        }
        Ok(note)
    }

    /// The keys that a statement covers, and whose numbers of this quantity have no unit yet.
    fn bare_keys(&self, unit_of: UnitOf, quantity: Quantity) -> Vec<Key> {
        let bare = self.entries().filter_map(|(key, parsed)| match (&parsed.value, unit_of) {
            (_, UnitOf::Key(stated)) if stated.part.is_some() => {
                (stated.whole() == key).then_some(stated)
            }
            (Value::Vector(parts), _) if quantity == Quantity::Angle => {
                parts.get(Part::Angle).map(|_| key.with_part(Part::Angle))
            }
            _ => (parsed.notation.contains(Notation::Bare) && !parsed.has_unit()).then_some(key),
        });
        let is_covered = |key: &Key| match unit_of {
            UnitOf::Key(stated) => stated == *key,
            UnitOf::Body(body) => body == key.scope,
            UnitOf::Quantity(_) | UnitOf::Anything => true,
        };
        bare.filter(|key| key.quantity() == quantity && is_covered(key)).collect()
    }
}

/// The units that a statement names. `units` may instead be a word such as SI, which names none.
fn units(unit_of: UnitOf, text: &str) -> Result<Vec<Unit>> {
    let quantity = match unit_of {
        _ if matches!(text.trim(), "" | "-" | "NA") || text.starts_with('{') => {
            return Ok(Vec::new());
        }
        UnitOf::Key(key) => key.quantity(),
        UnitOf::Quantity(quantity) => quantity,
        UnitOf::Body(_) | UnitOf::Anything => {
            let pieces =
                text.split([',', ';', '[', ']', '"']).filter(|piece| !piece.trim().is_empty());
            // `kg m/s` is two units, and `kg m^2` is one.
            let names: Vec<&str> = pieces
                .flat_map(|piece| {
                    let words: Vec<&str> = piece.split_whitespace().collect();
                    if words.iter().all(|word| Unit::any(word).is_ok()) {
                        words
                    } else {
                        vec![piece]
                    }
                })
                .collect();
            let names_any = names.iter().any(|name| Unit::any(name).is_ok());
            return if names_any {
                names.into_iter().map(Unit::any).collect()
            } else {
                Ok(Vec::new())
            };
        }
    };
    Unit::of(quantity, text).map(|unit| vec![unit])
}
