//! One JSON object to a record.

mod pattern;
mod syntax;
mod value;

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use jiter::Peek;

use self::{
    pattern::Pattern,
    syntax::{compact, explain},
    value::{Cursor, Member, Syntax},
};
use crate::scenario::{
    fault::{Checked, Fault, quoted},
    names::is_same_name,
    record::{Record, Text},
    units::Unit,
    vocabulary::{Key, Other, Vocabulary},
};

/// Bounds on the memory for remembered keys.
const MOST_KEYS: usize = 1024;
const LONGEST_KEY: usize = 256;

pub struct JsonReader<'a> {
    vocabulary: &'a Vocabulary,
    members: HashMap<Box<[u8]>, Rc<Member>>,
    pattern: Pattern,
}

/// What reading one record has turned up so far.
#[derive(Default)]
struct Findings<'t> {
    first_fault: Option<Fault>,
    units: Option<&'t str>,
}

impl<'a> JsonReader<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, members: HashMap::new(), pattern: Pattern::default() }
    }

    #[inline(never)]
    pub fn read(&mut self, text: &str, line: u64, record: &mut Record) -> Checked<()> {
        if self.pattern.read(text, record).is_some() {
            return Ok(());
        }
        record.clear();
        self.pattern.forget();
        let (mut cursor, mut findings) = (Cursor::new(text, record), Findings::default());
        let syntax =
            self.object(&mut cursor, None, &mut findings).and_then(|()| cursor.jiter.finish());
        syntax.map_err(|error| explain(&error, text, line))?;
        match findings {
            Findings { first_fault: Some(fault), .. } => Err(fault),
            Findings { units: Some(units), .. } => {
                self.apply_units(units, record).map_err(|fault| fault.placed("units"))
            }
            _ => {
                self.pattern.complete(text);
                Ok(())
            }
        }
    }

    /// The scenario's keys, or with `body` those of the object nested under that key.
    fn object<'t>(
        &mut self,
        cursor: &mut Cursor<'t, '_>,
        body: Option<&str>,
        findings: &mut Findings<'t>,
    ) -> Syntax<()> {
        let level = 1 + usize::from(body.is_some());
        let mut next = cursor.jiter.next_object_bytes()?.map(|key| self.member(body, key));
        while let Some(member) = next {
            let (peek, name) = (cursor.jiter.peek()?, member.name.as_str());
            let may_be_ours = |name: &str| {
                body.is_none()
                    && matches!(member.key, Ok(Key::Other(_)))
                    && !self.vocabulary.ignores(name)
            };
            let is_object_called =
                |own: &str| peek == Peek::Object && is_same_name(name, own) && may_be_ours(name);
            if is_object_called("a") || is_object_called("b") {
                self.object(cursor, Some(name), findings)?;
            } else if is_object_called("units") {
                findings.units = Some(cursor.raw(peek)?);
            } else {
                let start = cursor.jiter.current_index();
                if let Err(fault) = cursor.member(&member, level)? {
                    findings
                        .first_fault
                        .get_or_insert_with(|| fault.placed(format!("key {}", quoted(name))));
                }
                self.pattern.add(start..cursor.jiter.current_index(), member);
            }
            next = cursor.jiter.next_key_bytes()?.map(|key| self.member(body, key));
        }
        Ok(())
    }

    fn member(&mut self, body: Option<&str>, key: &[u8]) -> Rc<Member> {
        let nested = body.map(|body| [body.as_bytes(), b".", key].concat());
        let written = nested.as_deref().unwrap_or(key);
        if let Some(member) = self.members.get(written) {
            return member.clone();
        }
        let name: String = serde_json::from_slice(&[b"\"", written, b"\""].concat())
            .unwrap_or_else(|_| String::from_utf8_lossy(written).into());
        let member = Rc::new(Member { key: self.vocabulary.key(&name), name });
        if self.members.len() < MOST_KEYS && written.len() <= LONGEST_KEY {
            self.members.insert(written.into(), member.clone());
        }
        member
    }

    /// Applies an object such as `{"va": "mph"}`, which results written with `--to` have.
    fn apply_units(&self, units: &str, record: &mut Record) -> Checked<()> {
        let form = || {
            Fault::new(
                "it must give fields their units, as {\"va\": \"mph\"} does; if it is your own, add --ignore units",
            )
        };
        let entries: BTreeMap<String, String> = serde_json::from_str(units).map_err(|_| form())?;
        let mut describes_carried = false;
        for (name, unit) in &entries {
            match self.vocabulary.key(
                name.split_once(".")
                    .filter(|(list, _)| *list == "violations")
                    .map_or(name, |(list, _)| list),
            )? {
                Key::Field(target) => {
                    record.apply_unit(&target, Unit::of(target.quantity(), unit)?)?
                }
                Key::Other(other)
                    if other.is_unexpected && !record.carried().any(|(own, ..)| own == name) =>
                {
                    return Err(form());
                }
                Key::Other(_) => describes_carried = true,
                Key::Replaced(_) => {}
            }
        }
        if describes_carried {
            record.carry("input_units", Text::Json(&compact(units, 1)?), Other::default())?;
        }
        Ok(())
    }
}
