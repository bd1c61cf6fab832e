//! One JSON object to a record.

use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

use jiter::Peek;

use super::{
    elements,
    members::{Context, JsonKey, JsonKeys, Nested},
    repeated::RepeatedLayout,
    syntax::{compact, explain, with_non_finite_quoted},
    value::{Syntax, ValueReader},
};
use crate::{
    record::{Key, KeyResolver, KeySet, Meaning, Passthrough, Record, Target},
    value::{Decimal, InputError, Quantity, Result, Text, Unit, quoted},
};

pub struct JsonReader<'a> {
    members: JsonKeys<'a>,
    layout: RepeatedLayout,
    preset: KeySet,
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
    pub fn new(resolver: &'a KeyResolver) -> Self {
        Self {
            members: JsonKeys::new(resolver),
            layout: RepeatedLayout::default(),
            preset: resolver.preset_keys(),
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
            return record.read_geometry(self.preset, Decimal::Point, false);
        }
        self.context = None;
        let mut deferred = match self.pass(text, line, record) {
            Err(error) if self.members.resolver.reads_non_finite => {
                return self.read(&with_non_finite_quoted(text).ok_or(error)?, line, record, notes);
            }
            first_pass => first_pass?,
        };
        if self.seen.iter().any(|member| member.needs_context) {
            self.context = Some(self.members.together(&self.seen, record, notes));
            deferred = self.pass(text, line, record)?;
        }
        if let Some(error) = deferred.first_error {
            return Err(error);
        }
        record.read_geometry(self.preset, Decimal::Point, false)?;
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
        let (mut reader, mut deferred) = (ValueReader::new(text, record), Deferred::default());
        let syntax =
            self.object(&mut reader, None, 1, &mut deferred).and_then(|()| reader.jiter.finish());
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
            (Some(_), Peek::Object) if level <= self.members.resolver.deepest_path() => {
                self.object(reader, Some(&member.name), level + 1, deferred)?
            }
            (Some(Nested::Path), Peek::Array) => {
                let (mut next, mut index) = (reader.jiter.known_array()?, 0_usize);
                while let Some(peek) = next {
                    let item = self.member(Some(&member.name), index.to_string().as_bytes());
                    self.value(reader, item, peek, level + 1, deferred)?;
                    (next, index) = (reader.jiter.array_step()?, index + 1);
                }
            }
            _ => {
                let start = reader.jiter.current_index();
                let outcome = match &member.meaning {
                    Ok(Meaning::Field(Target { key, .. }))
                        if key.field.element_noun().is_some() && peek != Peek::Null =>
                    {
                        elements::read(reader, key.field, peek, self.members.resolver)?
                    }
                    meaning => reader
                        .read(meaning, peek, level)?
                        .map_err(|error| error.at(format!("key {}", quoted(&member.name)))),
                };
                deferred.first_error = deferred.first_error.take().or(outcome.err());
                self.layout.add(start..reader.jiter.current_index(), level, member.clone());
                self.seen.push(member);
            }
        }
        Ok(())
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
        let (resolver, body) =
            (self.members.resolver, key.rfind('.').map_or("", |dot| &key[..=dot]));
        let mut describes_passthrough = false;
        // Backwards, as the unit of `va_sd` goes before that of `va`.
        for (name, unit) in entries.iter().rev() {
            let name = &format!("{body}{name}");
            let inner: Vec<Key> = resolver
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
                .filter(|stem| resolver.is_result(stem) && Key::named(stem).is_none());
            let meaning = match self.in_context(name) {
                Some(member) => member.meaning.clone(),
                None => resolver.meaning(result.unwrap_or(name)),
            };
            let meaning = meaning?;
            let geometry = if let Meaning::Passthrough(column) = &meaning {
                column.geometry().copied()
            } else {
                None
            };
            let read = geometry.filter(|target| record.given().has(target.key));
            match read.map_or(meaning, Meaning::Field) {
                Meaning::Field(Target { key, .. }) => {
                    record.apply_unit(&Target::new(key, Some(Unit::of(key.quantity(), unit)?)))?
                }
                Meaning::Passthrough(column)
                    if column.is_unknown && !present.contains(name.as_str()) =>
                {
                    return Err(form());
                }
                Meaning::Passthrough(Passthrough { reserve, .. }) => {
                    describes_passthrough = true;
                    let Some(key) = reserve.map(|target| target.key) else { continue };
                    let unit = Unit::of(key.quantity(), unit);
                    let applied =
                        unit.and_then(|unit| record.apply_unit(&Target::new(key, Some(unit))));
                    record.reserves.error = record.reserves.error.take().or(applied.err());
                }
                Meaning::Deviation(target) => record.apply_unit(&target.in_unit(Some(unit))?)?,
                Meaning::Replaced(flag, target) => {
                    record.skip_replaced(flag, &target.in_unit(Some(unit))?, "")
                }
            }
        }
        if describes_passthrough {
            let name = format!("input_{body}units").into();
            let column = Passthrough { name, ..Passthrough::default() };
            record.pass_through(&column, Text::Json(compact(units, 1)?.into()), Decimal::Point)?;
        }
        Ok(())
    }
}
