//! Units that a record states as a value of its own: `"units": "mph"`, or a column `mass_unit`.

use enumset::EnumSet;

use super::store::Record;
use crate::{
    record::{
        default_units::{DefaultUnits, is_si},
        fields::key::Key,
        names::{Target, UnitOf},
    },
    value::{
        DIRECTIONS, DISTANCES, Notation, Parsed, Part, Quantity, Result, Unit, is_same_name, quoted,
    },
};

/// These say nothing that can be acted on.
const NO_CHANGE: [&str; 3] = ["", "NA", "metric"];

impl UnitOf {
    fn covers(self, key: Key) -> bool {
        match self {
            Self::Key(stated) => stated == key,
            Self::Among(keys) => keys.has(key),
            Self::Quantity(quantity) => key.quantity() == quantity,
            Self::Anything => true,
        }
    }

    /// The narrowest statement is applied first, and so wins.
    fn breadth(self) -> u8 {
        match self {
            Self::Key(_) => 0,
            Self::Quantity(_) | Self::Among(_) => 1,
            Self::Anything => 2,
        }
    }
}

impl Record {
    #[inline(always)]
    pub fn apply_default_units(&mut self, defaults: &DefaultUnits) -> Result<()> {
        for (unit, _) in &defaults.units {
            self.convert_bare(UnitOf::Anything, *unit)?;
            self.convert_bare_deviations(*unit)?;
        }
        if defaults.is_si { self.take_as_si(UnitOf::Anything) } else { Ok(()) }
    }

    /// Converts the numbers that have no unit of their own. A statement that changes any is no
    /// longer true of the results, so it is not copied to them. Returns a note on the first such,
    /// or on the first that cannot be read.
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
            if is_si(&text) {
                self.take_as_si(unit_of)?;
                continue;
            }
            let mut has_converted = false;
            let Some(units) = units(unit_of, &text).map_err(|error| error.at(quoted(&name)))?
            else {
                let name = quoted(&name);
                note.get_or_insert(format!(
                    "{name} names no known unit, so it is only copied; write units as in \"lb mph\", or add --ignore {name}"
                ));
                continue;
            };
            for unit in units {
                has_converted |= self.convert_bare(unit_of, unit)? && !unit.is_base();
                for key in self.replaced.iter() {
                    if !unit.is_base() && key.quantity() == unit.quantity && unit_of.covers(key) {
                        self.replaced_with_unit.insert(&key);
                    }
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

    /// Gives this unit to the bare numbers that a statement covers. Returns whether there are any.
    fn convert_bare(&mut self, unit_of: UnitOf, unit: Unit) -> Result<bool> {
        let mut has_any = false;
        let mut convert = |record: &mut Self| {
            for key in record.bare_keys(unit_of, unit.quantity) {
                record.apply_unit(&Target::new(key, Some(unit)))?;
                has_any = true;
            }
            if unit.quantity == Quantity::Angle && unit_of == UnitOf::Anything {
                has_any |= record.convert_turns(unit);
            }
            Ok(())
        };
        convert(self)?;
        self.edit_elements(convert)?;
        Ok(has_any)
    }

    fn take_as_si(&mut self, unit_of: UnitOf) -> Result<()> {
        let mark = |record: &mut Self| {
            record.edit_entries(|key, Parsed { notation, .. }| {
                if notation.contains(Notation::Bare) && unit_of.covers(key) {
                    *notation = (*notation - Notation::Bare) | Notation::BaseUnit;
                }
            });
            Ok(())
        };
        mark(self)?;
        self.edit_elements(mark)
    }

    /// The keys that a statement covers, and whose numbers of this quantity have no unit yet.
    fn bare_keys(&self, unit_of: UnitOf, quantity: Quantity) -> Vec<Key> {
        let bare = self.entries().filter_map(|(key, parsed)| match unit_of {
            _ if quantity == Quantity::Angle && parsed.notation.contains(Notation::AngleUnit) => {
                None
            }
            UnitOf::Key(stated) if stated.part.is_some() => {
                (stated.whole() == key).then_some(stated)
            }
            _ if key.quantity() == Quantity::Angle => Some(key),
            _ if quantity == Quantity::Angle => part_among(key, parsed, DIRECTIONS),
            _ => {
                if parsed.notation.contains(Notation::Bare) && !parsed.has_unit() {
                    Some(part_among(key, parsed, DISTANCES).unwrap_or(key))
                } else {
                    None
                }
            }
        });
        bare.filter(|key| key.quantity() == quantity && unit_of.covers(*key)).collect()
    }
}

fn part_among(key: Key, parsed: &Parsed, parts: EnumSet<Part>) -> Option<Key> {
    (parsed.value.parts() & parts).iter().next().map(|part| key.with_part(part))
}

/// The units that a statement names. Unless it is about one key, it may name none that is known.
fn units(unit_of: UnitOf, text: &str) -> Result<Option<Vec<Unit>>> {
    let quantity = match unit_of {
        _ if text.starts_with('{') || NO_CHANGE.iter().any(|word| is_same_name(word, text)) => {
            return Ok(Some(Vec::new()));
        }
        UnitOf::Key(key) => key.quantity(),
        // A game's own unit of length, say, is consistent with itself.
        UnitOf::Quantity(_) if Unit::parse(text.trim()).is_none() => return Ok(None),
        UnitOf::Quantity(quantity) => quantity,
        UnitOf::Among(_) | UnitOf::Anything => {
            let pieces =
                text.split([',', ';', '[', ']', '"']).filter(|piece| !piece.trim().is_empty());
            // `kg m/s` is two units, and `kg m^2` is one.
            let names: Vec<&str> = pieces
                .flat_map(|piece| {
                    let words: Vec<&str> =
                        piece.split_whitespace().filter(|&word| word != "and").collect();
                    if words.iter().all(|word| Unit::any(word).is_ok()) {
                        words
                    } else {
                        vec![piece]
                    }
                })
                .collect();
            let names_any = names.iter().any(|name| Unit::any(name).is_ok());
            return if names_any {
                names.into_iter().map(Unit::any).collect::<Result<_>>().map(Some)
            } else {
                Ok(None)
            };
        }
    };
    Unit::of(quantity, text).map(|unit| Some(vec![unit]))
}
