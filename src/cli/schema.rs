//! The JSON Schema of a scenario, from the table of fields.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::scenario::fields::{FIELDS, Kind, Range, SHAPES, Spec};

/// The start of a number, a vector or nothing, as text. Units and fractions may follow.
const WRITTEN_NUMBER: &str = r"^[\s(\[]*([-+−]?\.?[0-9]|$)";
const WRITTEN_INFINITY: &str =
    r"^\s*\+?([Ii][Nn][Ff]|[Ff][Ii][Xx][Ee][Dd]|[Ss][Tt][Aa][Tt][Ii][Cc]|∞)";

#[derive(Serialize)]
struct Object {
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    dialect: Option<&'static str>,
    title: String,
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(serialize_with = "in_order")]
    properties: Vec<(String, Value)>,
}

fn in_order<S: Serializer>(entries: &[(String, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, schema)| (name, schema)))
}

pub fn json() -> serde_json::Result<String> {
    let reference = |spec: &Spec| json!({ "$ref": format!("#/properties/{}", spec.name) });
    let mut properties: Vec<(String, Value)> =
        FIELDS.iter().map(|spec| (spec.name.into(), field(spec))).collect();
    for spec in &FIELDS {
        properties
            .extend(spec.spellings().into_iter().skip(1).map(|alias| (alias, reference(spec))));
        properties.extend(
            spec.kind
                .parts()
                .iter()
                .map(|part| (format!("{}_{}", spec.name, part.name()), number(Range::Any))),
        );
    }
    for body in ['a', 'b'] {
        let own = FIELDS.iter().filter_map(|spec| {
            spec.noun.filter(|noun| noun.1 == body).map(|noun| (noun.0.into(), reference(spec)))
        });
        let nested = Object {
            dialect: None,
            title: format!("Body {}", body.to_ascii_uppercase()),
            kind: "object",
            properties: own.collect(),
        };
        properties.push((body.into(), serde_json::to_value(nested)?));
    }
    properties.push(("units".into(), json!({ "description": "The unit of each field's bare numbers", "additionalProperties": { "type": "string" } })));
    let dialect = Some("https://json-schema.org/draft/2020-12/schema");
    serde_json::to_string_pretty(&Object {
        dialect,
        title: "A collide scenario".into(),
        kind: "object",
        properties,
    })
    .map(|text| text + "\n")
}

/// A keyword applies only to values of its own type, so one object can cover them all.
fn number(range: Range) -> Value {
    let mut schema = json!({ "type": ["number", "string", "null"], "pattern": WRITTEN_NUMBER });
    match range {
        Range::Any => {}
        Range::NotNegative => schema["minimum"] = 0.into(),
        Range::Positive => schema["exclusiveMinimum"] = 0.into(),
        Range::Share | Range::Restitution => {
            (schema["minimum"], schema["maximum"]) = (0.into(), 1.into())
        }
        Range::Mass => {
            (schema["exclusiveMinimum"], schema["pattern"]) =
                (0.into(), format!("{WRITTEN_NUMBER}|{WRITTEN_INFINITY}").into())
        }
    }
    schema
}

fn field(spec: &Spec) -> Value {
    let array = |items: Value, least: usize, most: usize| json!({ "type": "array", "items": items, "minItems": least, "maxItems": most });
    let any = || number(Range::Any);
    let mut schema = match spec.kind {
        Kind::Text => json!({}),
        Kind::Number(range) => number(range),
        Kind::Vector | Kind::Spin => {
            let parts: serde_json::Map<_, _> =
                spec.kind.parts().iter().map(|part| (part.name().into(), any())).collect();
            json!({ "anyOf": [any(), array(any(), 1, 3), { "type": "object", "properties": parts, "additionalProperties": false }] })
        }
        Kind::Inertia => {
            let shapes = json!({ "enum": SHAPES.map(|shape| shape.0) });
            json!({ "anyOf": [number(Range::Mass), shapes, array(number(Range::Positive), 3, 3), array(array(any(), 3, 3), 3, 3), array(any(), 9, 9)] })
        }
        Kind::Choice(words) => {
            json!({ "enum": words.iter().map(|&word| word.into()).chain([Value::Null]).collect::<Value>(), "default": words[0] })
        }
        Kind::Switch => json!({ "type": ["boolean", "null"] }),
    };
    schema["description"] = spec.help.into();
    schema
}
