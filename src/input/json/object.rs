//! One JSON object to a record.

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use jiter::Peek;

use super::{
    repeated::RepeatedLayout,
    syntax::{compact, explain},
    value::{Member, Nested, Syntax, ValueReader},
};
use crate::{
    record::{Key, KeyResolver, Meaning, Passthrough, Record, Target},
    value::{InputError, Result, Text, Unit, is_same_name, quoted},
};

/// Bounds on the cache of keys.
const MAX_CACHED_KEYS: usize = 1024;
const MAX_CACHED_KEY_BYTES: usize = 256;

pub struct JsonReader<'a> {
    resolver: &'a KeyResolver,
    cache: HashMap<Box<[u8]>, Rc<Member>>,
    layout: RepeatedLayout,
}

/// What has to wait for the end of the object.
#[derive(Default)]
struct Deferred<'t> {
    first_error: Option<InputError>,
    units: Option<&'t str>,
}

impl<'a> JsonReader<'a> {
    pub fn new(resolver: &'a KeyResolver) -> Self {
        Self { resolver, cache: HashMap::new(), layout: RepeatedLayout::default() }
    }

    pub fn read(&mut self, text: &str, line: u64, record: &mut Record) -> Result<()> {
        if self.layout.read(text, record).is_some() {
            return Ok(());
        }
        record.clear();
        self.layout.forget();
        let (mut reader, mut deferred) = (ValueReader::new(text, record), Deferred::default());
        let syntax =
            self.object(&mut reader, None, &mut deferred).and_then(|()| reader.jiter.finish());
        syntax.map_err(|error| explain(&error, text, line))?;
        match deferred {
            Deferred { first_error: Some(error), .. } => Err(error),
            Deferred { units: Some(units), .. } => {
                self.apply_units(units, record).map_err(|error| error.at("units"))
            }
            _ => {
                self.layout.complete(text);
                Ok(())
            }
        }
    }

    /// The scenario's keys, or with `body` those of the object nested under that key.
    fn object<'t>(
        &mut self,
        reader: &mut ValueReader<'t, '_>,
        body: Option<&str>,
        deferred: &mut Deferred<'t>,
    ) -> Syntax<()> {
        let level = 1 + usize::from(body.is_some());
        let mut next = reader.jiter.next_object_bytes()?.map(|key| self.member(body, key));
        while let Some(member) = next {
            let peek = reader.jiter.peek()?;
            match member.nested.filter(|_| peek == Peek::Object && body.is_none()) {
                Some(Nested::Body) => self.object(reader, Some(&member.name), deferred)?,
                Some(Nested::Units) => deferred.units = Some(reader.raw(peek)?),
                None => {
                    let start = reader.jiter.current_index();
                    if let Err(error) = reader.read(&member.meaning, peek, level)? {
                        deferred.first_error.get_or_insert_with(|| {
                            error.at(format!("key {}", quoted(&member.name)))
                        });
                    }
                    self.layout.add(start..reader.jiter.current_index(), member);
                }
            }
            next = reader.jiter.next_key_bytes()?.map(|key| self.member(body, key));
        }
        Ok(())
    }

    fn member(&mut self, body: Option<&str>, key: &[u8]) -> Rc<Member> {
        let path = body.map(|body| [body.as_bytes(), b".", key].concat());
        let path = path.as_deref().unwrap_or(key);
        self.cache.get(path).cloned().unwrap_or_else(|| self.new_member(path))
    }

    fn new_member(&mut self, path: &[u8]) -> Rc<Member> {
        let name: String = serde_json::from_slice(&[b"\"", path, b"\""].concat())
            .unwrap_or_else(|_| String::from_utf8_lossy(path).into());
        let meaning = self.resolver.meaning(&name);
        let is_free =
            matches!(meaning, Ok(Meaning::Passthrough(_))) && !self.resolver.ignores(&name);
        let nested = [("a", Nested::Body), ("b", Nested::Body), ("units", Nested::Units)]
            .into_iter()
            .find_map(|(known, nested)| (is_free && is_same_name(known, &name)).then_some(nested));
        let member = Rc::new(Member { name, meaning, nested });
        if self.cache.len() < MAX_CACHED_KEYS && path.len() <= MAX_CACHED_KEY_BYTES {
            self.cache.insert(path.into(), member.clone());
        }
        member
    }

    /// Applies an object such as `{"va": "mph"}`, which results written with `--to` have.
    fn apply_units(&self, units: &str, record: &mut Record) -> Result<()> {
        const FORM: &str = "it must map fields to units, as in {\"va\": \"mph\"}; if it means something else, add --ignore units";
        let entries: BTreeMap<String, String> = serde_json::from_str(units).map_err(|_| FORM)?;
        let is_present = |name: &str, record: &Record| {
            record.passthrough().iter().any(|(column, _)| column.name == name)
        };
        let mut describes_passthrough = false;
        for (name, unit) in &entries {
            // A result that is an object has the units of its members, as in `violations.momentum`.
            let result = name
                .split_once('.')
                .map(|(stem, _)| stem)
                .filter(|stem| self.resolver.is_result(stem) && Key::named(stem).is_none());
            match self.resolver.meaning(result.unwrap_or(name))? {
                Meaning::Field(Target { key, .. }) => {
                    record.apply_unit(&Target::new(key, Some(Unit::of(key.quantity(), unit)?)))?
                }
                Meaning::Passthrough(column) if column.is_unknown && !is_present(name, record) => {
                    return Err(FORM.into());
                }
                Meaning::Passthrough(_) => describes_passthrough = true,
                Meaning::Replaced(_) => {}
            }
        }
        if describes_passthrough {
            let column = Passthrough { name: "input_units".into(), ..Passthrough::default() };
            record.pass_through(&column, Text::Json(compact(units, 1)?.into()))?;
        }
        Ok(())
    }
}
