//! What the keys of JSON objects mean, remembered from one record to the next.

use std::{borrow::Cow, rc::Rc};

use foldhash::HashMap;

use crate::{
    record::{Binding, Key, Meaning, Nested, Vocabulary, bind, needs_binding},
    value::Result,
};

/// Bounds on the caches.
const MAX_CACHED_KEYS: usize = 1024;
const MAX_CACHED_KEY_BYTES: usize = 256;
const MAX_CACHED_CONTEXTS: usize = 64;

/// A key, and what it means.
pub struct JsonKey {
    /// The keys that lead to it, with dots between them.
    pub name: String,
    pub meaning: Result<Meaning>,
    /// What it is if its value is an object.
    pub nested: Option<Nested>,
    /// Whether its meaning depends on the object's other keys.
    pub needs_context: bool,
}

impl JsonKey {
    /// The key that it gives a value or an uncertainty to.
    pub fn key(&self) -> Option<Key> {
        match self.meaning {
            Ok(Meaning::Field(target) | Meaning::Deviation(target)) => Some(target.key),
            _ => None,
        }
    }
}

/// The members of one object, by name, with the meanings that they have together.
pub type Context = HashMap<String, Rc<JsonKey>>;

pub struct JsonKeys<'a> {
    pub vocabulary: Cow<'a, Vocabulary>,
    alone: HashMap<Box<[u8]>, Rc<JsonKey>>,
    together: HashMap<String, Rc<Context>>,
}

impl<'a> JsonKeys<'a> {
    pub fn new(vocabulary: Cow<'a, Vocabulary>) -> Self {
        Self { vocabulary, alone: HashMap::default(), together: HashMap::default() }
    }

    /// What a key means by itself. `key` is as it is written, between its quotes.
    pub fn alone(&mut self, parent: Option<&str>, key: &[u8]) -> Rc<JsonKey> {
        let path = parent.map(|parent| [parent.as_bytes(), b".", key].concat());
        let path = path.as_deref().unwrap_or(key);
        self.alone.get(path).cloned().unwrap_or_else(|| self.new_member(path))
    }

    fn new_member(&mut self, path: &[u8]) -> Rc<JsonKey> {
        let name: String = serde_json::from_slice(&[b"\"", path, b"\""].concat())
            .unwrap_or_else(|_| String::from_utf8_lossy(path).into());
        let member = Rc::new(JsonKey {
            meaning: self.vocabulary.meaning(&name),
            nested: self.vocabulary.nested(&name),
            needs_context: needs_binding(&name, &self.vocabulary),
            name,
        });
        if self.alone.len() < MAX_CACHED_KEYS && path.len() <= MAX_CACHED_KEY_BYTES {
            self.alone.insert(path.into(), member.clone());
        }
        member
    }

    /// What the members of one object mean together. Adds notes the first time that it sees them.
    pub fn together(&mut self, members: &[Rc<JsonKey>], notes: &mut Vec<String>) -> Rc<Context> {
        let names: Vec<&str> = members.iter().map(|member| member.name.as_str()).collect();
        let signature = format!("{names:?}");
        if let Some(context) = self.together.get(&signature) {
            return context.clone();
        }
        let Binding { meanings, notes: new_notes } = bind(&names, &self.vocabulary);
        notes.extend(new_notes);
        let entries = members.iter().zip(meanings).map(|(member, meaning)| {
            let name = member.name.clone();
            (name.clone(), Rc::new(JsonKey { name, meaning, ..**member }))
        });
        let context: Rc<Context> = Rc::new(entries.collect());
        if self.together.len() < MAX_CACHED_CONTEXTS && names.len() <= MAX_CACHED_KEYS {
            self.together.insert(signature, context.clone());
        }
        context
    }
}
