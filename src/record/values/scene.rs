//! Adding elements to a record, and changing them.

use super::{
    element::{Element, names},
    stand_in::derive_for_ball,
    store::Record,
};
use crate::{
    record::{
        fields::{
            field::{Field, Fields, STAND_INS},
            key::Key,
        },
        names::unknown_key,
    },
    value::{
        DIRECTIONS, Decimal, InputError, Notation, Parsed, Part, Result, Text, Value,
        listed_briefly, quoted,
    },
};

/// A message lists this many names.
const MAX_NAMES: usize = 8;

/// With the limits of the lists, this bounds the memory that a table of bodies takes.
const MAX_NAME_BYTES: usize = 500;

/// The most that a list may have.
pub fn max_elements(list: Field) -> usize {
    match list {
        Field::Bodies => 100_000,
        // Every ball is tried against every wall.
        Field::Walls => 1_000,
        _ => 1_000_000,
    }
}

impl Record {
    /// Adds the values of another record as one more element of a list. The list's own value counts them.
    pub fn add_element(&mut self, list: Field, values: &mut Self) -> Result<()> {
        values.check_is_exact()?;
        values.drop_repeated_parts();
        if !values.given().fields().is_disjoint(STAND_INS | Field::Shape) {
            derive_for_ball(values)?;
        }
        let is_planar = !values.parts_given().is_disjoint(DIRECTIONS | Part::Y);
        values.check_doubts(if is_planar { 2 } else { 1 })?;
        if matches!(values.get(Field::Name), Some(Value::Text(name)) if name.plain().len() > MAX_NAME_BYTES)
        {
            return Err(format!(
                "its name is longer than the limit of {MAX_NAME_BYTES} bytes; shorten it"
            )
            .into());
        }
        self.push_element(values.as_element(list))
    }

    /// Refuses a number that is uncertain or unknown, which a scene cannot have.
    pub fn check_is_exact(&self) -> Result<()> {
        let with_null = self
            .entries()
            .map(|(key, _)| key)
            .filter(|&key| self.declared_dimension > 0 && self.with_null.has(key));
        if let Some(deviation) = self.deviations.first() {
            Err(deviation
                .key
                .error("a scene takes exact values; drop the ±, and try others with --sweep"))
        } else if let Some(key) = self.written(Notation::Unknown).chain(with_null).next() {
            Err(key.error("has a number that is not known; give one"))
        } else {
            Ok(())
        }
    }

    fn push_element(&mut self, element: Element) -> Result<()> {
        let list = element.list;
        let count = self.element_count(list);
        let most = max_elements(list);
        if count == most {
            let name = list.spec().name;
            return Err(format!("a scene can have at most {most} {name}, and this is one more; split the scene, or leave some out").into());
        }
        self.replace(list.into(), Value::Number(count as f64 + 1.0).into());
        self.elements.push(element);
        Ok(())
    }

    pub fn element_count(&self, list: Field) -> usize {
        self.get(list).and_then(Value::as_number).unwrap_or(0.0) as usize
    }

    /// Overwrites this record's values with those of the flags, whose elements add to its own.
    pub fn apply_flags(&mut self, flags: &Self) -> Result<()> {
        self.overlay(flags);
        flags.elements.iter().try_for_each(|element| self.push_element(element.clone()))
    }

    /// Adds an element as a flag gives it: `m=2 v=3,1 km/h`. A word before the first key is a ball's
    /// or a wall's name, or the two names of a pair.
    pub fn add_typed_element(&mut self, list: Field, text: &str) -> Result<()> {
        let mut values = Self::default();
        let mut pieces = text.split('=').peekable();
        let mut key =
            Some(Key::from(if list == Field::Pairs { Field::Between } else { Field::Name }));
        let mut is_first = true;
        while let (Some(piece), Some(own)) = (pieces.next(), key.take()) {
            let is_in_key = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
            let piece = piece.trim_end();
            let is_last = pieces.peek().is_none();
            let value = if is_last { piece } else { piece.trim_end_matches(is_in_key) };
            if !is_last {
                let name = &piece[value.len()..];
                key = Some(Key::of_element(list, name).ok_or_else(|| unknown_key(list, name))?);
            }
            match value.trim().trim_end_matches([',', ';']) {
                "" if is_first => {}
                "" => return Err(own.error("has no value; write one after the =")),
                value => {
                    let parsed = own.value_type().text(value, Decimal::Point);
                    values.set(&own, parsed.map_err(|error| own.error(error))?)?;
                }
            }
            is_first = false;
        }
        self.add_element(list, &mut values)
    }

    /// Takes a row of a table of bodies. A value of the whole scene has to be the same in every row.
    pub fn add_row(&mut self, row: &mut Self) -> Result<()> {
        if let Some(id) = row.take(Field::Id.into()) {
            row.set_default(Field::Name, id);
        }
        // The scene's values are about to leave the row, and must still settle its doubts.
        row.blank |= row.given();
        let is_scenes = |key: &Key| !key.field.is_of_a_body() && key.field != Field::Name;
        for key in (row.given() | self.given()).iter().filter(is_scenes) {
            let own = row.take(key);
            // A coefficient in only some rows would be meant for those balls alone.
            let is_coefficient = matches!(key.field, Field::Restitution | Field::Friction);
            let differs = match (&own, self.get(key)) {
                (Some(own), Some(earlier)) => own.value != *earlier,
                _ => is_coefficient && !self.elements.is_empty(),
            };
            if differs {
                return Err(key.error(format!(
                    "is one value for the whole scene, but the rows differ; use --pair for two bodies' own, or add --ignore {key}"
                )));
            }
            if let Some(own) = own {
                self.replace(key, own);
            }
        }
        self.replaced |= row.replaced;
        self.replaced_with_unit |= row.replaced_with_unit;
        self.add_element(Field::Bodies, row)
    }

    /// Becomes the record of an element.
    pub fn load(&mut self, element: &Element) {
        self.clear();
        for (key, parsed) in element.entries.iter() {
            self.replace(*key, parsed.clone());
        }
        self.blank = element.blank;
    }

    fn as_element(&self, list: Field) -> Element {
        Element {
            list,
            entries: self.entries().map(|(key, parsed)| (key, parsed.clone())).collect(),
            blank: self.blank,
        }
    }

    /// Changes each element as a record.
    pub fn edit_elements(&mut self, edit: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.edit_list(Fields::all(), edit)
    }

    /// Changes each element of these lists as a record.
    pub fn edit_list(
        &mut self,
        lists: impl Into<Fields>,
        mut edit: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let lists = lists.into();
        if self.elements.is_empty() {
            return Ok(());
        }
        let mut values = Box::<Self>::default();
        for index in 0..self.elements.len() {
            let element = &self.elements[index];
            if !lists.contains(element.list) {
                continue;
            }
            values.load(element);
            edit(&mut values)
                .map_err(|error| element.error(&names(&self.elements)[index], error))?;
            self.elements[index] = values.as_element(element.list);
        }
        Ok(())
    }

    /// Sets a value of the ball or wall of this name, as a sweep does. The key is as it was typed.
    pub fn replace_in_element(&mut self, name: &str, key: &str, parsed: Parsed) -> Result<()> {
        let names = names(&self.elements);
        let mut named = self.elements.iter_mut().zip(&names);
        let Some((element, _)) =
            named.find(|(element, own)| *own == name && element.list != Field::Pairs)
        else {
            let error = unknown_name(name, names.iter().map(|name| name.as_str())).at("--sweep");
            let advice = "To sweep one wall of a box, give its walls with --wall";
            return Err(if self.given().has(Field::Box) {
                error.with_advice(advice)
            } else {
                error
            });
        };
        let key = Key::of_element(element.list, key)
            .ok_or_else(|| unknown_key(element.list, key).at("--sweep"))?;
        let mut values = Self::default();
        values.load(element);
        values.replace(key, parsed);
        if let Some(derived) = key.stands_for() {
            values.take(derived);
            derive_for_ball(&mut values)?;
        }
        *element = values.as_element(element.list);
        Ok(())
    }

    /// The two names of a pair: a list, or text such as `A,B`.
    pub fn between(&self) -> Option<[String; 2]> {
        let Value::Text(text) = self.get(Field::Between)? else { return None };
        let text = text.plain();
        let names: Vec<String> =
            match serde_json::from_str::<Vec<&serde_json::value::RawValue>>(&text) {
                Ok(items) => items
                    .iter()
                    .map(|item| Text::Json(item.get().into()).plain().trim().into())
                    .collect(),
                Err(_) if text.contains(',') => {
                    text.split(',').map(|name| name.trim().into()).collect()
                }
                Err(_) => text.split_whitespace().map(String::from).collect(),
            };
        names.try_into().ok()
    }
}

pub fn unknown_name<'a>(name: &str, known: impl ExactSizeIterator<Item = &'a str>) -> InputError {
    let known = listed_briefly(known.map(quoted), MAX_NAMES, "more");
    InputError::new(format!("no ball or wall is called {}; the scene has {known}", quoted(name)))
}
