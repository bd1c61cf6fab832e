//! A scene's list of balls, walls or pairs.

use std::{collections::BTreeMap, fmt};

use jiter::Peek;
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::value::{Syntax, ValueReader};
use crate::{
    record::{Field, Key, KeyResolver, Meaning, Record, Target, split_unit, without_flags},
    value::{InputError, Result, Text, Unit, is_same_name, quoted},
};

/// Far more than an element has, even beside keys that are ignored.
const MAX_KEYS: usize = 256;

/// An object's keys and values. A map would keep only the last of a key that comes twice.
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
            if self.0.len() > MAX_KEYS {
                return Err(M::Error::custom("too many keys"));
            }
        }
        Ok(self)
    }
}

/// Reads the list that comes next, one element at a time. The first bad one is the inner result.
pub fn read(
    reader: &mut ValueReader<'_, '_>,
    list: Field,
    peek: Peek,
    resolver: &KeyResolver,
) -> Syntax<Result<()>> {
    let (name, noun) = (list.spec().name, list.element_noun().unwrap_or_default());
    if peek != Peek::Array || reader.record.given().has(list) {
        let error =
            format!("`{name}` must be given once, as a list of objects; put [ and ] around them");
        return reader.raw(peek).map(|_| Err(error.into()));
    }
    let (mut next, mut outcome) = (reader.jiter.known_array()?, Ok(()));
    let mut values = Box::<Record>::default();
    while let Some(peek) = next {
        let text = reader.raw(peek)?;
        if outcome.is_ok() {
            values.clear();
            let number = reader.record.element_count(list) + 1;
            let added = element(text, list, resolver, &mut values)
                .and_then(|()| reader.record.add_element(list, &values));
            outcome = added.map_err(|error| {
                let name =
                    name_in(text).map(|name| format!(" ({})", quoted(&name))).unwrap_or_default();
                without_flags(&error).at(format!("{noun} {number}{name}"))
            });
        }
        next = reader.jiter.array_step()?;
    }
    Ok(outcome)
}

fn element(text: &str, list: Field, resolver: &KeyResolver, values: &mut Record) -> Result<()> {
    let not_an_object =
        || InputError::new("it must be an object with a few keys; --help shows them");
    let Object(entries) = serde_json::from_str(text).map_err(|_| not_an_object())?;
    let (units, entries): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .filter(|(name, _)| !resolver.ignores(name))
        .partition(|(name, _)| is_same_name(name, "units"));
    for (name, value) in entries {
        let mapped = resolver.mapping(&name).map(|(_, target)| target);
        let target = match mapped
            .filter(|target| Key::of_element(list, &target.key.to_string()) == Some(target.key))
        {
            Some(target) if target.value_type.unit.is_some() => target,
            Some(target) => target.in_unit(split_unit(&name).1)?,
            None => Target::of_element(list, &name).map_err(|error| {
                error.with_advice(&format!("For a key of your own, add --ignore {}", quoted(&name)))
            })?,
        };
        let mut reader = ValueReader::new(value.get(), values);
        let read =
            reader.jiter.peek().and_then(|peek| reader.read(&Ok(Meaning::Field(target)), peek, 1));
        read.map_err(|_| not_an_object())?.map_err(|error| error.at(&name))?;
    }
    for (_, units) in units {
        let units: BTreeMap<String, String> = serde_json::from_str(units.get())
            .map_err(|_| "units must map keys to units, as in {\"velocity\": \"mph\"}")?;
        for (name, unit) in units {
            let key = Target::of_element(list, &name)?.key;
            values.apply_unit(&Target::new(key, Some(Unit::of(key.quantity(), &unit)?)))?;
        }
    }
    Ok(())
}

fn name_in(text: &str) -> Option<String> {
    let Object(entries) = serde_json::from_str(text).ok()?;
    let (_, name) = entries.into_iter().find(|(key, _)| is_same_name(key, "name"))?;
    Some(Text::Json(name.get().into()).plain().into())
}
