//! The schema of one field's value. A keyword applies only to values of its own type, so one
//! object can cover several types.

use serde_json::{Map, Value, json};

use super::pattern::{self, BLANK, FULL_WIDTH, UNKNOWN};
use crate::{
    record::{Field, Key},
    value::{
        Bounds, FALSE_WORDS, INFINITY_WORDS, Kind, MAGNITUDES, Measures, NON_FINITE_WORDS, PLANE,
        Part, QUATERNION, Quantity, SHAPES, TRUE_WORDS,
    },
};

/// Text for several numbers has a digit, or is a sum of unit vectors such as `i - j`.
const SEVERAL_NUMBERS: &str = r"[0-9]|(^|[^A-Za-z])[ijkîĵ]($|[^A-Za-z])";

pub fn field(key: Key) -> Value {
    let (kind, quantity) = (key.value_type().kind, key.quantity());
    let item = |bounds: Bounds| json!({ "type": ["number", "string"], "allOf": [number(bounds, quantity)] });
    let array = |items: Value, length: usize| json!({ "type": "array", "items": items, "minItems": length, "maxItems": length });
    let mut schema = match kind {
        Kind::Text | Kind::Elements => json!({}),
        Kind::Shape => shape(&item(Bounds::Positive), &item(Bounds::Any)),
        Kind::Orientation => {
            let numbers: Map<_, _> =
                QUATERNION.iter().map(|name| ((*name).into(), item(Bounds::Any))).collect();
            json!({ "type": ["object", "string", "null"], "properties": numbers, "required": QUATERNION, "additionalProperties": false })
        }
        Kind::Points => {
            json!({ "type": ["array", "string", "null"], "items": { "minItems": 2, "maxItems": 3, "items": item(Bounds::Any) } })
        }
        Kind::Number(_) if key.part.is_some_and(|part| MAGNITUDES.contains(part)) => {
            number(Bounds::NotNegative, quantity)
        }
        Kind::Bearing => json!({ "anyOf": [number(Bounds::Any, quantity), text(&compass())] }),
        Kind::Number(bounds) => number(bounds, quantity),
        Kind::Vector => {
            let components = json!({ "type": "array", "items": number(Bounds::Any, quantity), "minItems": 1, "maxItems": 3 });
            json!({ "anyOf": [number_or_text(&format!("{SEVERAL_NUMBERS}|{}", compass())), components, parts(key)] })
        }
        Kind::Spin => {
            json!({ "anyOf": [number_or_text(SEVERAL_NUMBERS), array(item(Bounds::Any), 1), array(item(Bounds::Any), 3), parts(key)] })
        }
        Kind::Inertia(words) => {
            let shapes = pattern::names(words.iter().chain(&["disk"]));
            let mut single = number_or_text(&format!("[0-9]|{}|^{shapes}$", infinity()));
            (single["exclusiveMinimum"], single["not"]) = (0.into(), text(&pattern::negative()));
            let (moment, entry) = (item(Bounds::Positive), item(Bounds::Any));
            let tensor = array(array(entry.clone(), 3), 3);
            json!({ "anyOf": [single, { "enum": words }, array(moment.clone(), 1), array(moment, 3), tensor, array(entry, 9)] })
        }
        Kind::Choice(words) => {
            let loose = text(&format!("^{}$|{BLANK}|{FULL_WIDTH}", pattern::names(words)));
            json!({ "anyOf": [{ "enum": words }, loose, { "type": "null" }] })
        }
        Kind::Switch => {
            let words = pattern::words(TRUE_WORDS.into_iter().chain(FALSE_WORDS));
            json!({ "anyOf": [{ "enum": [true, false, 0, 1, null] }, text(&format!(r"^\s*{words}?\s*$|{FULL_WIDTH}"))] })
        }
    };
    if matches!(kind, Kind::Vector | Kind::Spin | Kind::Inertia(_)) {
        // An angle alone gives a vector's direction.
        let quantities =
            [quantity].into_iter().chain((kind == Kind::Vector).then_some(Quantity::Angle));
        schema["if"] = text(&pattern::with_one_word());
        schema["then"] = json!({ "anyOf": Vec::from_iter(quantities.map(written)) });
    }
    if key == Field::Normal.into() {
        schema["not"] = json!({ "type": ["number", "array"], "minimum": 0, "maximum": 0, "items": { "const": 0 } });
    }
    if let Some(word) = key.field.default_word() {
        schema["default"] = word.into();
    }
    if key.value_type().is_observed {
        let not_finite = text(&pattern::words(NON_FINITE_WORDS));
        let has_one =
            json!({ "type": "array", "contains": { "anyOf": [not_finite, { "type": "null" }] } });
        schema = json!({ "anyOf": [schema, not_finite, has_one] });
    }
    schema
}

/// An object that names a shape must have its measures. Anything else may be the user's own label.
fn shape(size: &Value, coordinate: &Value) -> Value {
    let measures = |measures: Measures| match measures {
        Measures::Sizes(counts) => {
            let list = json!({ "type": "array", "items": size, "minItems": counts.first(), "maxItems": counts.last() });
            json!({ "anyOf": [if counts == [1] { size.clone() } else { json!({ "type": "string" }) }, list] })
        }
        Measures::Points(dimension) => {
            let point =
                json!({ "items": coordinate, "minItems": dimension, "maxItems": dimension });
            json!({ "type": ["array", "string"], "items": point, "minItems": dimension + 1, "maxItems": collide::Shape::MAX_VERTICES })
        }
    };
    let shapes = SHAPES.into_iter().filter(|(name, ..)| *name != PLANE);
    let shapes: Map<_, _> = shapes.map(|(name, form, _)| (name.into(), measures(form))).collect();
    json!({ "properties": shapes, "examples": [{ "box": [2, 1] }, "ball 0.5", PLANE] })
}

pub fn reference(key: Key) -> Value {
    json!({ "$ref": format!("#/properties/{key}") })
}

/// What the text of a number looks like, for `$defs`.
pub fn written_number(quantity: Quantity) -> (String, Value) {
    (
        format!("{quantity:?}"),
        json!({ "pattern": format!("{}|{BLANK}|{FULL_WIDTH}|{UNKNOWN}|{}", pattern::number(quantity), pattern::measured()) }),
    )
}

fn written(quantity: Quantity) -> Value {
    json!({ "$ref": format!("#/$defs/{quantity:?}") })
}

/// An upper bound is left to the scenario, as its units can change it.
fn number(bounds: Bounds, quantity: Quantity) -> Value {
    let mut schema = json!({ "type": ["number", "string", "null"] });
    let written = written(quantity);
    match bounds {
        Bounds::Mass => schema["anyOf"] = json!([written, text(&infinity())]),
        _ => schema["$ref"] = written["$ref"].clone(),
    }
    match bounds {
        Bounds::Any => return schema,
        Bounds::Positive | Bounds::Mass => schema["exclusiveMinimum"] = 0.into(),
        Bounds::NotNegative | Bounds::Count | Bounds::Fraction | Bounds::Restitution => {
            schema["minimum"] = 0.into()
        }
    }
    schema["not"] = text(&pattern::negative());
    schema
}

fn parts(key: Key) -> Value {
    let part = |part: Part| {
        let key = key.with_part(part);
        (format!("^{}$", pattern::names([part.name()])), field(key))
    };
    let parts: Map<_, _> = key.value_type().parts().iter().map(part).collect();
    json!({ "type": "object", "patternProperties": parts, "additionalProperties": false })
}

/// How a direction of the compass ends.
fn compass() -> String {
    let words = pattern::names(["north", "east", "south", "west"]);
    format!(r"((^|[^A-Za-z])[NESWnesw]{{1,3}}|{words})\s*$")
}

fn number_or_text(pattern: &str) -> Value {
    json!({ "type": ["number", "string", "null"], "pattern": format!("{pattern}|{BLANK}|{FULL_WIDTH}|{UNKNOWN}") })
}

pub fn text(pattern: &str) -> Value {
    json!({ "type": "string", "pattern": pattern })
}

fn infinity() -> String {
    format!(r"^\s*\+?{}\s*$", pattern::words(INFINITY_WORDS))
}
