//! The properties of a scene, and of its balls, walls and pairs.

use serde_json::{Map, Value, json};

use super::value;
use crate::record::{Field, Fields, Key, Scope, max_elements, spellings};

pub fn properties(fields: Fields) -> Map<String, Value> {
    let described = |key: Key| {
        let mut schema =
            if key.field.element_noun().is_some() { list(key.field) } else { value::field(key) };
        schema["description"] = key.help().into();
        (key.to_string(), schema)
    };
    Key::all(fields).map(described).collect()
}

fn list(list: Field) -> Value {
    let mut properties = Map::new();
    for (field, names) in spellings(list) {
        let schema = match field {
            Field::Between => json!({ "type": ["array", "string"], "minItems": 2, "maxItems": 2 }),
            _ => value::field(field.of(Scope::Scenario)),
        };
        properties.insert(names[0].into(), schema);
    }
    json!({ "type": ["array", "null"], "maxItems": max_elements(list), "items": { "type": "object", "properties": properties } })
}
