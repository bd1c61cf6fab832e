//! One JSON object to a record.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

use jiter::Peek;

use super::{
    contacts, elements,
    members::{Context, JsonKey, JsonKeys},
    repeated::RepeatedLayout,
    syntax::{compact, explain, with_non_finite_quoted},
    value::{Syntax, ValueReader},
};
use crate::{
    input::advice::with_way_out,
    record::{Field, Key, Meaning, Nested, Passthrough, Record, RecordKind, Target, Vocabulary},
    value::{InputError, Quantity, Result, Text, Unit, quoted},
};

/// The most keys of elements that one scene's notes name.
const MAX_NOTES: usize = 8;

pub struct JsonReader<'a> {
    members: JsonKeys<'a>,
    layout: RepeatedLayout,
    /// What the names of its keys start with.
    prefix: Option<&'static str>,
    /// For the objects of each list that it has met.
    list_readers: Vec<(Field, JsonReader<'static>)>,
    /// The keys of those objects that were not read, since the last record.
    notes: Vec<String>,
    /// The members that the latest pass has read.
    seen: Vec<Rc<JsonKey>>,
    /// Set for a second pass, if the first has met a key whose meaning depends on the others.
    context: Option<Rc<Context>>,
}

/// What has to wait for the end of the object.
#[derive(Default)]
struct Deferred<'t> {
    first_error: Option<InputError>,
    /// Each object of units, and its key.
    units: Vec<(Rc<JsonKey>, &'t str)>,
}

impl<'a> JsonReader<'a> {
    pub fn new(vocabulary: Cow<'a, Vocabulary>) -> Self {
        Self {
            members: JsonKeys::new(vocabulary),
            layout: RepeatedLayout::default(),
            prefix: None,
            list_readers: Vec::new(),
            notes: Vec::new(),
            seen: Vec::new(),
            context: None,
        }
    }

    pub fn read(
        &mut self,
        text: &str,
        line: u64,
        record: &mut Record,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        if self.layout.read(text, record).is_some() {
            return Ok(());
        }
        self.context = None;
        let mut deferred = match self.pass(text, line, record) {
            Err(error) if self.members.vocabulary.reads_non_finite => {
                return self.read(&with_non_finite_quoted(text).ok_or(error)?, line, record, notes);
            }
            first_pass => first_pass?,
        };
        if self.seen.iter().any(|member| member.needs_context) {
            self.context = Some(self.members.together(&self.seen, notes));
            deferred = self.pass(text, line, record)?;
        }
        if let Some(error) = deferred.first_error {
            return Err(error);
        }
        notes.append(&mut self.notes);
        if deferred.units.is_empty() {
            self.layout.complete(text);
        }
        deferred.units.iter().try_for_each(|(member, units)| {
            self.apply_units(&member.name, units, record).map_err(|error| error.at(&member.name))
        })
    }

    fn pass<'t>(&mut self, text: &'t str, line: u64, record: &mut Record) -> Result<Deferred<'t>> {
        record.clear();
        self.layout.forget();
        self.seen.clear();
        let mut reader = ValueReader::new(text, record);
        let mut deferred = Deferred::default();
        let syntax = self
            .object(&mut reader, self.prefix, 1, &mut deferred)
            .and_then(|()| reader.jiter.finish());
        syntax.map(|()| deferred).map_err(|error| explain(&error, text, line))
    }

    /// The keys of the scenario, or of the object under the key `parent`, which is `level` deep.
    fn object<'t>(
        &mut self,
        reader: &mut ValueReader<'t, '_>,
        parent: Option<&str>,
        level: usize,
        deferred: &mut Deferred<'t>,
    ) -> Syntax<()> {
        let mut next = reader.jiter.next_object_bytes()?.map(|key| self.member(parent, key));
        while let Some(member) = next {
            let peek = reader.jiter.peek()?;
            self.value(reader, member, peek, level, deferred)?;
            next = reader.jiter.next_key_bytes()?.map(|key| self.member(parent, key));
        }
        Ok(())
    }

    fn value<'t>(
        &mut self,
        reader: &mut ValueReader<'t, '_>,
        member: Rc<JsonKey>,
        peek: Peek,
        level: usize,
        deferred: &mut Deferred<'t>,
    ) -> Syntax<()> {
        match (member.nested, peek) {
            (Some(Nested::Units), Peek::Object) => deferred.units.push((member, reader.raw(peek)?)),
            // A name ignores dots, so without a bound the keys `a`, `.`, `.` could lead on for ever.
            (Some(_), Peek::Object) if level <= self.members.vocabulary.max_depth() => {
                self.object(reader, Some(&member.name), level + 1, deferred)?
            }
            (Some(Nested::List), Peek::Array) if level <= self.members.vocabulary.max_depth() => {
                let mut next = reader.jiter.known_array()?;
                let mut index = 0_usize;
                while let Some(peek) = next {
                    let item = self.member(Some(&member.name), index.to_string().as_bytes());
                    self.value(reader, item, peek, level + 1, deferred)?;
                    next = reader.jiter.array_step()?;
                    index += 1;
                }
            }
            _ => {
                let start = reader.jiter.current_index();
                let outcome = self.leaf(reader, &member, peek, level)?;
                deferred.first_error = deferred.first_error.take().or(outcome.err());
                self.layout.add(start..reader.jiter.current_index(), level, member.clone());
                self.seen.push(member);
            }
        }
        Ok(())
    }

    /// Reads a value whose keys, if it has any, are not those of the record.
    fn leaf(
        &mut self,
        reader: &mut ValueReader<'_, '_>,
        member: &JsonKey,
        peek: Peek,
        level: usize,
    ) -> Syntax<Result<()>> {
        let read = match member.meaning {
            Ok(Meaning::Field(Target { key, .. }))
                if key.field.element_noun().is_some() && peek != Peek::Null =>
            {
                return elements::read(reader, key.field, peek, |text, values| {
                    self.element(key.field, text, values)
                });
            }
            Ok(Meaning::Field(Target { key, value_type, .. }))
                if matches!(key.field, Field::Contact | Field::Contacts)
                    && self.prefix.is_none()
                    && contacts::is_list(reader.rest()) =>
            {
                let list_reader = self.list_reader(Field::Contacts);
                contacts::read(reader, |text, values| {
                    list_reader.read(text, 1, values, &mut Vec::new())?;
                    match value_type.unit {
                        Some(unit) => {
                            values.apply_unit(&Target::new(Field::Contact.into(), Some(unit)))
                        }
                        None => Ok(()),
                    }
                })?
            }
            _ => reader.read(&member.meaning, peek, level)?,
        };
        Ok(read.map_err(|error| {
            let earlier =
                self.seen.iter().filter_map(|seen| Some((seen.name.as_str(), seen.key()?)));
            let error = match member.key() {
                Some(key) => with_way_out(error, &member.name, key, earlier),
                None => error,
            };
            error.at(format!("key {}", quoted(&member.name)))
        }))
    }

    fn element(&mut self, list: Field, text: &str, values: &mut Record) -> Result<()> {
        self.list_reader(list).read(text, 1, values, &mut Vec::new())?;
        values.apply_stated_units()?;
        for (column, _) in values.passthrough() {
            if column.is_unknown && self.notes.len() < MAX_NOTES {
                let noun = list.element_noun().unwrap_or_default();
                let note = format!("a {noun} has no {}, so that is not read", quoted(&column.name));
                if !self.notes.contains(&note) {
                    self.notes.push(note);
                }
            }
        }
        Ok(())
    }

    fn list_reader(&mut self, list: Field) -> &mut JsonReader<'static> {
        let known = self.list_readers.iter().position(|(known, _)| *known == list);
        let index = known.unwrap_or(self.list_readers.len());
        if known.is_none() {
            let vocabulary = &self.members.vocabulary;
            let reader = if list == Field::Contacts {
                JsonReader {
                    prefix: Some("contact"),
                    ..JsonReader::new(Cow::Owned(Vocabulary::clone(vocabulary)))
                }
            } else {
                JsonReader::new(Cow::Owned(vocabulary.for_kind(RecordKind::Element(list))))
            };
            self.list_readers.push((list, reader));
        }
        &mut self.list_readers[index].1
    }

    fn member(&mut self, parent: Option<&str>, key: &[u8]) -> Rc<JsonKey> {
        let alone = self.members.alone(parent, key);
        self.in_context(&alone.name).cloned().unwrap_or(alone)
    }

    fn in_context(&self, name: &str) -> Option<&Rc<JsonKey>> {
        self.context.as_ref()?.get(name)
    }

    /// Applies an object such as `{"va": "mph"}`, which results written with `--to` have. `key` is
    /// `units`, or for one body `a.units`.
    fn apply_units(&self, key: &str, units: &str, record: &mut Record) -> Result<()> {
        let form = || {
            InputError::new(format!(
                "it must map fields to units, as in {{\"va\": \"mph\"}}; if it means something else, add --ignore {key}"
            ))
        };
        let entries: BTreeMap<String, String> = serde_json::from_str(units).map_err(|_| form())?;
        let present: HashSet<_> =
            record.passthrough().iter().map(|(column, _)| column.name.clone()).collect();
        let vocabulary = &self.members.vocabulary;
        let body = key.rfind('.').map_or("", |dot| &key[..=dot]);
        let mut describes_passthrough = false;
        // Backwards, as the unit of `va_sd` goes before that of `va`.
        for (name, unit) in entries.iter().rev() {
            let name = &format!("{body}{name}");
            let inner: Vec<Key> = vocabulary
                .lists()
                .filter_map(|list| Key::of_element(list, name))
                .filter(|key| key.quantity() != Quantity::Ratio)
                .collect();
            for &key in &inner {
                let target = Target::new(key, Some(Unit::of(key.quantity(), unit)?));
                record.edit_elements(|element| element.apply_unit(&target))?;
            }
            if !inner.is_empty() {
                continue;
            }
            // A result that is an object has the units of its members, as in `violations.momentum`.
            let result = name
                .split_once('.')
                .map(|(stem, _)| stem)
                .filter(|stem| vocabulary.is_result(stem) && Key::named(stem).is_none());
            let meaning = match self.in_context(name) {
                Some(member) => member.meaning.clone(),
                None => vocabulary.meaning(result.unwrap_or(name)),
            };
            match meaning? {
                Meaning::Field(Target { key, .. }) => {
                    record.apply_unit(&Target::new(key, Some(Unit::of(key.quantity(), unit)?)))?
                }
                Meaning::Passthrough(column)
                    if column.is_unknown && !present.contains(name.as_str()) =>
                {
                    // It may name a quantity, as `mass_unit` does.
                    match vocabulary.meaning(&format!("{name}_unit"))? {
                        Meaning::Passthrough(column) if column.unit_of.is_some() => {
                            record.pass_through(&column, Text::Plain(unit.into()))?
                        }
                        _ => return Err(form()),
                    }
                }
                Meaning::Passthrough(_) => describes_passthrough = true,
                Meaning::Deviation(target) => record.apply_unit(&target.in_unit(Some(unit))?)?,
                Meaning::Replaced(flag, target) => {
                    record.skip_replaced(flag, &target.in_unit(Some(unit))?, "")
                }
            }
        }
        if describes_passthrough {
            let name = format!("input_{body}units").into();
            let column = Passthrough { name, ..Passthrough::default() };
            record.pass_through(&column, Text::Json(compact(units, 1)?.into()))?;
        }
        Ok(())
    }
}
