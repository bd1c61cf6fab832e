//! The JSON Schema of any command's input, from the table of fields.
//!
//! It accepts whatever runs without options, and refuses as much of the rest as a schema can see.

mod pattern;
mod scene;
mod value;

use serde::Serialize;
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use self::{pattern::FILLER, value::reference};
use crate::{
    output::InOrder,
    record::{
        BODIES, Field, Fields, Key, SAMPLE_TIMES, SCENES, SD, STAND_INS, Scope, conditional_fields,
    },
    value::{Bounds, Kind, Quantity, SHAPES},
};

#[derive(Serialize)]
struct Schema<'a> {
    #[serde(rename = "$schema")]
    dialect: &'static str,
    title: &'static str,
    #[serde(rename = "type")]
    types: [&'static str; 2],
    items: Value,
    properties: InOrder<'a, String, Value>,
    #[serde(rename = "patternProperties")]
    deviations: Value,
    #[serde(rename = "anyOf")]
    kinds: [Value; 3],
    #[serde(rename = "$defs")]
    definitions: Map<String, Value>,
}

/// The arguments are the fields of a scene and of a sample.
pub fn document(scene: Fields, sample: Fields) -> serde_json::Result<String> {
    // For two bodies these names are the user's own, so here they are only described.
    let others = Key::all(((scene & SCENES) - Field::Acceleration) | SAMPLE_TIMES);
    let others = others.map(|key| (key.to_string(), json!({ "description": key.help() })));
    let properties: Vec<_> = properties().into_iter().chain(others).collect();
    let description = "With --uncertainty, the standard deviation of the value of that name";
    let schema = Schema {
        dialect: "https://json-schema.org/draft/2020-12/schema",
        title: "A collide scenario, scene or sample, or an array of them",
        types: ["object", "array"],
        items: json!({ "type": "object", "$ref": "#" }),
        properties: InOrder(&properties),
        deviations: json!({ format!("{SD}$"): { "description": description } }),
        kinds: [of_scenario(), of_scene(scene), of_sample(sample)],
        definitions: Quantity::iter().map(value::written_number).collect(),
    };
    serde_json::to_string_pretty(&schema).map(|text| text + "\n")
}

fn of_scenario() -> Value {
    let mut rules = vec![has_motion(), has_one_dimension(), fractions_without_units()];
    rules.extend(Key::all(STAND_INS).filter_map(stand_in));
    rules.extend(BODIES.map(beside_a_shape));
    rules.push(several_contacts());
    json!({ "title": "Two bodies, for resolve, closing, solve and check", "allOf": rules })
}

fn of_scene(fields: Fields) -> Value {
    let has_bodies = has_key(&pattern::names(Key::from(Field::Bodies).spellings()));
    let properties = scene::properties(fields);
    json!({ "title": "A scene, for simulate", "properties": properties, "allOf": [has_bodies] })
}

/// A sample may lack its positions, where a tracker has lost its object.
fn of_sample(fields: Fields) -> Value {
    let times = Key::all(fields & SAMPLE_TIMES);
    let has_time =
        has_key(&format!("^{}($|[(\\[/])", pattern::names(times.clone().flat_map(Key::spellings))));
    let properties: Map<_, _> = times.map(|key| (key.to_string(), value::field(key))).collect();
    json!({ "title": "The positions at one time, for track", "properties": properties, "minProperties": 2, "allOf": [has_time] })
}

fn properties() -> Vec<(String, Value)> {
    let keys = Key::all(!(SAMPLE_TIMES | SCENES));
    let of_value = |key: Key| match key.scope {
        // Where it has no effect, such a key may hold anything.
        _ if (conditional_fields(false) - Field::Shape).contains(key.field) => json!({}),
        Scope::B => reference(Key { scope: Scope::A, ..key }),
        _ => value::field(key),
    };
    let described = |key: Key| {
        let mut schema = of_value(key);
        schema["description"] = key.help().into();
        (key.to_string(), schema)
    };
    let mut properties: Vec<_> = keys.clone().map(described).collect();
    for key in keys.clone() {
        properties.extend(key.spellings().into_iter().skip(1).map(|alias| (alias, reference(key))));
        let parts = key.value_type().parts().iter().map(|part| key.with_part(part));
        properties.extend(parts.map(|part| {
            (part.to_string(), if part.is_indirect() { json!({}) } else { of_value(part) })
        }));
    }
    for body in BODIES {
        let own = keys.clone().filter(|key| key.scope == body);
        let own: Map<_, _> =
            own.filter_map(|key| Some((key.field.spec().noun?.into(), reference(key)))).collect();
        let title = format!("Body {}", body.letter());
        properties
            .push((body.letter().to_lowercase(), json!({ "title": title, "properties": own })));
    }
    let units = json!({ "description": "The unit of each field's bare numbers", "additionalProperties": { "type": "string" } });
    properties.push(("units".into(), units));
    properties
}

/// An object with some key that matches the pattern.
fn has_key(pattern: &str) -> Value {
    json!({ "not": { "propertyNames": { "not": { "pattern": pattern } } } })
}

/// The same schema under every spelling of these keys.
fn each_spelling(keys: impl Iterator<Item = Key>, schema: &Value) -> Value {
    let names = keys.flat_map(Key::spellings);
    json!({ "properties": names.map(|name| (name, schema.clone())).collect::<Map<_, _>>() })
}

/// Every command needs a velocity, unless both bodies are immovable.
fn has_motion() -> Value {
    let velocity = format!("^{FILLER}([VvUu]|[AaBb]{FILLER}$)|{}", pattern::names(["velocity"]));
    let immovable =
        each_spelling(Key::all(Field::Mass.into()), &json!({ "type": ["string", "null"] }));
    let masses = has_key(&format!("^{FILLER}([Mm]|[AaBb]{FILLER}[Mm])"));
    json!({ "anyOf": [
        { "type": "array" },
        { "minProperties": 2, "allOf": [has_key(&velocity)] },
        { "minProperties": 3, "allOf": [masses, immovable] },
    ] })
}

/// A plain number other than 0 is 1D, and an array with a null in it may have more components.
fn has_one_dimension() -> Value {
    let vectors = Key::all(Field::Velocity | Field::Position | Field::Normal | Field::Contact);
    let in_dimension = |count: usize| {
        let mut whole = json!({ "minItems": count, "maxItems": count });
        if count > 1 {
            (whole["minimum"], whole["maximum"]) = (0.into(), 0.into());
        }
        each_spelling(
            vectors.clone(),
            &json!({ "anyOf": [whole, { "type": "array", "contains": { "type": "null" } }] }),
        )
    };
    json!({ "anyOf": ([1, 2, 3].map(in_dimension)) })
}

fn fractions_without_units() -> Value {
    let is_fraction = |key: &Key| {
        matches!(key.value_type().kind, Kind::Number(Bounds::Fraction | Bounds::Restitution))
    };
    let fractions = Key::all(!STAND_INS).filter(is_fraction);
    json!({ "if": has_key(&pattern::names(["unit"])), "else": each_spelling(fractions, &json!({ "maximum": 1, "not": value::text(pattern::ABOVE_ONE) })) })
}

/// A stand-in is read only where no key may give the same value. A nested body may.
fn stand_in(key: Key) -> Option<Value> {
    let field = key.field.stands_for()?;
    let whole = key.stands_for().unwrap_or_else(|| field.into());
    let body = Some(whole.scope.letter().to_owned()).filter(|letter| !letter.is_empty());
    let names =
        pattern::names(whole.spellings().into_iter().chain(whole.usual_names()).chain(body));
    let mut is_copied = vec![has_key(&format!(r"^{names}($|[(\[/（［])"))];
    if let Some(each) = key.field.combines() {
        is_copied.push(json!({ "not": { "required": [each.of(BODIES[0]).to_string()] } }));
    }
    Some(
        json!({ "if": { "anyOf": is_copied }, "else": each_spelling([key].into_iter(), &value::field(key)) }),
    )
}

/// An angle or an orientation is read only beside a shape.
fn beside_a_shape(body: Scope) -> Value {
    let shape = Field::Shape.of(body).to_string();
    let names_a_shape = json!({ "type": "object", "minProperties": 1, "propertyNames": { "enum": SHAPES.map(|shape| shape.0) } });
    let turns = [Field::Angle, Field::Orientation].map(|field| field.of(body));
    let turns: Map<_, _> =
        turns.into_iter().map(|key| (key.to_string(), value::field(key))).collect();
    json!({ "if": { "required": [&shape], "properties": { &shape: names_a_shape } }, "then": { "properties": turns } })
}

/// `contacts` is read only where it is a list of lists of numbers.
fn several_contacts() -> Value {
    let key = Key::from(Field::Contacts);
    let starts_with = |first: Value, least: usize| json!({ "type": "array", "minItems": least, "prefixItems": [first] });
    let is_points = starts_with(starts_with(json!({ "type": "number" }), 2), 1);
    each_spelling([key].into_iter(), &json!({ "if": is_points, "then": value::field(key) }))
}
