//! One record laid over another: the flags, or a scenario from a second file.

use super::store::Record;
use crate::{
    record::{
        fields::{
            field::{Field, OBSERVED},
            key::Key,
        },
        names::{MISSING, Target},
    },
    value::{Decimal, Notation, Parsed, Result, Value, quoted},
};

impl Record {
    /// Notes a value of the input that is not read, as the flag of `flag` gives it.
    pub fn skip_replaced(&mut self, flag: Key, target: &Target, text: &str) {
        if !["", MISSING].contains(&text) {
            self.replaced.insert(&flag);
        }
        let mut notation = target.value_type.unit.map(|unit| unit.notation).unwrap_or_default();
        if text.contains(|letter: char| letter.is_alphabetic() && letter != 'e')
            && let Ok(parsed) = target
                .value_type
                .text(text, Decimal::Unknown)
                .or_else(|_| target.value_type.text(text, Decimal::Point))
        {
            notation |= parsed.notation;
        }
        if notation.contains(Notation::OtherUnit) {
            self.replaced_with_unit.insert(&flag);
        }
    }

    /// Takes out the values that an echo lists as results, so that they are worked out again.
    #[inline(always)]
    pub fn drop_derived(&mut self) -> Result<()> {
        if self.given().has(Field::DerivedFields) { self.drop_listed() } else { Ok(()) }
    }

    #[cold]
    fn drop_listed(&mut self) -> Result<()> {
        let list = Key::from(Field::DerivedFields);
        let Some(Parsed { value: Value::Text(names), .. }) = self.take(list) else { return Ok(()) };
        let names = names.plain();
        let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
        for name in names.split(is_separator).filter(|name| !name.is_empty()) {
            let Some(key) = Key::named(name) else {
                return Err(list.error(format!(
                    "{} is not a field; if this is your own column, add --ignore {list}",
                    quoted(name)
                )));
            };
            self.take(key);
            self.deviations.retain(|deviation| !deviation.key.overlaps(key));
        }
        Ok(())
    }

    /// Takes the scenario from another record, and keeps its own values afterwards and its columns.
    pub fn join(&mut self, scenario: &Self) {
        let is_taken = |key: &Key| key.field != Field::Id && !OBSERVED.contains(key.field);
        for (key, parsed) in scenario.entries().filter(|(key, _)| is_taken(key)) {
            self.replace(key, parsed.clone());
        }
        for entry @ (column, _) in &scenario.passthrough {
            if self.passthrough.iter().all(|(own, _)| own.name != column.name) {
                self.passthrough.push(entry.clone());
            }
        }
        self.replace_deviations(&scenario.deviations);
        self.replaced |= scenario.replaced;
        self.replaced_with_unit |= scenario.replaced_with_unit;
    }

    /// Overwrites this record's values with those of the flags, but for their elements.
    pub fn overlay(&mut self, flags: &Self) {
        for (key, flag) in flags.entries().filter(|(key, _)| key.field.element_noun().is_none()) {
            match &flag.value {
                Value::Vector(parts) if !parts.is_whole => {
                    if parts.given().iter().any(|part| self.is_taken(key.with_part(part))) {
                        self.replaced.insert(&key);
                    }
                    for (part, number) in parts.iter() {
                        self.replace(
                            key.with_part(part),
                            Parsed { value: Value::Number(number), ..*flag },
                        );
                    }
                }
                _ => self.replace(key, flag.clone()),
            }
        }
        self.replace_deviations(&flags.deviations);
        self.padded.extend_from_slice(&flags.padded);
    }
}
