//! The JSON Schema of a scenario, from the table of fields.

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    output::InOrder,
    record::{BODIES, Fields, Key},
    value::{Bounds, Kind},
};

/// The start of a number, a vector or nothing, as text. Units and fractions may follow.
const WRITTEN_NUMBER: &str = r"^[\s(\[]*([-+−]?\.?[0-9]|$)";
const WRITTEN_INFINITY: &str =
    r"^\s*\+?([Ii][Nn][Ff]|[Ff][Ii][Xx][Ee][Dd]|[Ss][Tt][Aa][Tt][Ii][Cc]|∞)";

#[derive(Serialize)]
struct Object<'a> {
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    dialect: Option<&'static str>,
    title: &'a str,
    #[serde(rename = "type")]
    kind: &'static str,
    properties: InOrder<'a, String, Value>,
}

pub fn json() -> serde_json::Result<String> {
    let keys = Key::all(Fields::all());
    let reference = |key: Key| json!({ "$ref": format!("#/properties/{key}") });
    let mut properties: Vec<_> = keys.clone().map(|key| (key.to_string(), field(key))).collect();
    for key in keys.clone() {
        properties.extend(key.spellings().into_iter().skip(1).map(|alias| (alias, reference(key))));
        let parts = key.field.spec().kind.parts().iter();
        properties.extend(parts.map(|part| (key.with_part(part).to_string(), number(Bounds::Any))));
    }
    for body in BODIES {
        let own = keys.clone().filter(|key| key.scope == body);
        let own: Vec<_> =
            own.filter_map(|key| Some((key.field.spec().noun?.into(), reference(key)))).collect();
        let title = &format!("Body {}", body.letter());
        let nested = Object { dialect: None, title, kind: "object", properties: InOrder(&own) };
        properties.push((body.letter().to_lowercase(), serde_json::to_value(nested)?));
    }
    properties.push(("units".into(), json!({ "description": "The unit of each field's bare numbers", "additionalProperties": { "type": "string" } })));
    let dialect = Some("https://json-schema.org/draft/2020-12/schema");
    let schema = Object {
        dialect,
        title: "A collide scenario",
        kind: "object",
        properties: InOrder(&properties),
    };
    serde_json::to_string_pretty(&schema).map(|text| text + "\n")
}

/// A keyword applies only to values of its own type, so one object can cover them all.
fn number(bounds: Bounds) -> Value {
    let mut schema = json!({ "type": ["number", "string", "null"], "pattern": WRITTEN_NUMBER });
    match bounds {
        Bounds::Any => {}
        Bounds::NotNegative => schema["minimum"] = 0.into(),
        Bounds::Positive => schema["exclusiveMinimum"] = 0.into(),
        Bounds::Fraction | Bounds::Restitution => {
            (schema["minimum"], schema["maximum"]) = (0.into(), 1.into())
        }
        Bounds::Mass => {
            (schema["exclusiveMinimum"], schema["pattern"]) =
                (0.into(), format!("{WRITTEN_NUMBER}|{WRITTEN_INFINITY}").into())
        }
    }
    schema
}

fn field(key: Key) -> Value {
    let spec = key.field.spec();
    let array = |items: Value, least: usize, most: usize| json!({ "type": "array", "items": items, "minItems": least, "maxItems": most });
    let any = || number(Bounds::Any);
    let mut schema = match spec.kind {
        Kind::Text => json!({}),
        Kind::Number(bounds) => number(bounds),
        Kind::Vector | Kind::Spin => {
            let parts: serde_json::Map<_, _> =
                spec.kind.parts().iter().map(|part| (part.name().into(), any())).collect();
            json!({ "anyOf": [any(), array(any(), 1, 3), { "type": "object", "properties": parts, "additionalProperties": false }] })
        }
        Kind::Inertia(words) => {
            json!({ "anyOf": [number(Bounds::Mass), { "enum": words }, array(number(Bounds::Positive), 3, 3), array(array(any(), 3, 3), 3, 3), array(any(), 9, 9)] })
        }
        Kind::Choice(words) => {
            json!({ "enum": words.iter().map(|&word| word.into()).chain([Value::Null]).collect::<Value>(), "default": key.field.default_word() })
        }
        Kind::Switch => json!({ "type": ["boolean", "null"] }),
    };
    schema["description"] = key.help().into();
    schema
}
