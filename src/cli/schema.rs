//! The JSON Schema of any command's input: the names, types and ranges of the table of fields.
//!
//! A value may be text, as `150 g` is. What such a text may say is left to the parser.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{
    output::InOrder,
    record::{BODIES, Field, Fields, Key, SCENES, Scope, element_fields, max_elements},
    value::{Bounds, Kind},
};

#[derive(Serialize)]
struct Schema<'a> {
    #[serde(rename = "$schema")]
    dialect: &'static str,
    title: &'static str,
    description: &'static str,
    #[serde(rename = "type")]
    types: [&'static str; 2],
    items: Value,
    #[serde(rename = "minProperties")]
    min_properties: usize,
    properties: InOrder<'a, String, Value>,
    #[serde(rename = "patternProperties")]
    deviations: Value,
    #[serde(rename = "$defs")]
    definitions: Value,
}

pub fn document() -> serde_json::Result<String> {
    let schema = Schema {
        dialect: "https://json-schema.org/draft/2020-12/schema",
        title: "A collide scenario, scene or sample, or an array of them",
        description: "A number may also be text with a unit, such as \"150 g\". null leaves a field out. Other keys are allowed.",
        types: ["object", "array"],
        items: json!({ "type": "object", "$ref": "#" }),
        properties: InOrder(&properties()),
        min_properties: 1,
        deviations: json!({ "_sd$": { "description": "The standard deviation of the value of that name" } }),
        definitions: definitions(),
    };
    serde_json::to_string_pretty(&schema).map(|text| text + "\n")
}

fn properties() -> Vec<(String, Value)> {
    let mut properties = Vec::new();
    // A scene's gravity has the same name as that of a height, and is described with it.
    let fields = Fields::all() - Field::Name - Field::Between - Field::Point - Field::Acceleration;
    for key in Key::all(fields) {
        let mut schema = match key.field {
            Field::Gravity => reference("vector"),
            list if list.element_noun().is_some() => list_of(list),
            _ => of_value(key),
        };
        schema["description"] = key.help().into();
        properties.push((key.to_string(), schema));
        for alias in key.field.spec().aliases {
            properties.push(((*alias).into(), json!({ "$ref": format!("#/properties/{key}") })));
        }
    }
    for body in BODIES {
        properties.push((body.letter().to_lowercase(), reference("body")));
    }
    let units = json!({ "description": "The unit of each field's bare numbers", "additionalProperties": { "type": "string" } });
    properties.push(("units".into(), units));
    properties
}

fn list_of(list: Field) -> Value {
    let keys = element_fields(list).iter().map(|field| field.of(Scope::Scenario));
    let properties: Map<_, _> = keys.map(|key| (key.to_string(), of_value(key))).collect();
    json!({ "maxItems": max_elements(list), "items": { "type": "object", "properties": properties } })
}

fn of_value(key: Key) -> Value {
    match key.field.spec().kind {
        Kind::Text | Kind::Elements => json!({}),
        Kind::Number(Bounds::Any) | Kind::Bearing => reference("number"),
        Kind::Number(Bounds::Positive | Bounds::Mass) => reference("positive"),
        Kind::Number(Bounds::NotNegative | Bounds::Count) => reference("not_negative"),
        Kind::Number(Bounds::Fraction | Bounds::Restitution) => reference("fraction"),
        Kind::Vector | Kind::Spin => reference("vector"),
        Kind::Inertia(_) => reference("inertia"),
        Kind::Switch => reference("switch"),
        Kind::Shape => {
            json!({ "type": ["object", "string", "null"], "examples": [{ "box": [2, 1] }] })
        }
        Kind::Orientation | Kind::Points => {
            json!({ "type": ["object", "array", "string", "null"] })
        }
        Kind::Choice(words) => {
            let choices: Vec<Option<&str>> =
                words.iter().copied().map(Some).chain([None]).collect();
            json!({ "enum": choices })
        }
    }
}

fn definitions() -> Value {
    let of_body = Key::all(!SCENES).filter(|key| key.scope == Scope::A);
    let body: Map<_, _> =
        of_body.filter_map(|key| Some((key.field.spec().noun?.into(), of_value(key)))).collect();
    let number = ["number", "string", "null"];
    let several = ["array", "object", "number", "string", "null"];
    json!({
        "number": { "type": number },
        "positive": { "type": number, "exclusiveMinimum": 0 },
        "not_negative": { "type": number, "minimum": 0 },
        "fraction": { "type": number, "minimum": 0, "maximum": 1 },
        "vector": { "type": several, "items": reference("number"), "minItems": 1, "maxItems": 3 },
        "inertia": { "type": ["array", "number", "string", "null"], "minimum": 0, "maxItems": 9 },
        "switch": { "type": ["boolean", "integer", "string", "null"], "minimum": 0, "maximum": 1 },
        "body": { "properties": body },
    })
}

fn reference(definition: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{definition}") })
}
