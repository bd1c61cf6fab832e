//! Shapes as engines log them, such as `{"type": "box", "width": 2, "height": 1}`.

use super::{
    error::{InputError, Result},
    name::normalise,
    phrase::quoted,
};

/// Each shape's name here, and what engines call it.
const TYPES: [(&str, &[&str]); 7] = [
    ("ball", &["ball", "circle", "sphere", "disc", "disk"]),
    ("box", &["box", "rect", "rectangle", "cuboid", "aabb", "obb"]),
    ("capsule", &["capsule"]),
    ("rod", &["rod", "segment"]),
    ("polygon", &["polygon", "poly", "convexpolygon"]),
    ("hull", &["hull", "convexhull"]),
    ("plane", &["plane"]),
];

/// The sets of measures that a shape may have, in its own order, and the factor that makes its
/// own of them. Without a type, the first that fits is taken.
#[rustfmt::skip]
const FORMS: [(&str, &[&str], f64); 20] = [
    ("ball", &["radius"], 1.0), ("ball", &["r"], 1.0), ("ball", &["diameter"], 0.5),
    ("box", &["width", "height"], 1.0), ("box", &["width", "height", "depth"], 1.0), ("box", &["w", "h"], 1.0), ("box", &["size"], 1.0),
    ("box", &["halfextents"], 2.0), ("box", &["halfsize"], 2.0), ("box", &["hx", "hy"], 2.0), ("box", &["hx", "hy", "hz"], 2.0),
    ("box", &["halfwidth", "halfheight"], 2.0), ("box", &["halfwidth", "halfheight", "halfdepth"], 2.0),
    ("capsule", &["length", "radius"], 1.0), ("rod", &["length"], 1.0),
    ("polygon", &["vertices"], 1.0), ("polygon", &["points"], 1.0), ("hull", &["vertices"], 1.0), ("hull", &["points"], 1.0),
    ("plane", &[], 1.0),
];

/// A shape in its usual words, whose measures are still to be multiplied by `scale`.
pub struct LoggedShape {
    pub text: String,
    pub scale: f64,
}

impl LoggedShape {
    /// `text` has no quotes. `None` if it is no object, or is one such as `{box: [2, 1]}`.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let Some(mut members) = members_of(text) else { return Ok(None) };
        let mut stated = None;
        if let Some(index) =
            members.iter().position(|(key, _)| ["type", "kind", "shape"].contains(&key.as_str()))
        {
            stated = Some(normalise(members.remove(index).1));
        } else if let [(key, value)] = &members[..]
            && FORMS.iter().all(|(_, measures, _)| *measures != [key.as_str()])
        {
            // Rust and others write the type as the only key.
            let Some(inner) = members_of(value) else { return Ok(None) };
            stated = Some(key.clone());
            members = inner;
        }
        let name = stated.map(|stated| own_name(&stated)).transpose()?;
        if name == Some("ball") && members.is_empty() {
            return Ok(Some(Self { text: "ball".into(), scale: 1.0 }));
        }
        for (shape, measures, scale) in FORMS {
            let value_of = |measure: &&str| Some(members.iter().find(|(key, _)| key == measure)?.1);
            let values: Vec<&str> = measures.iter().filter_map(value_of).collect();
            let is_named = name.map_or(!measures.is_empty(), |name| name == shape);
            if is_named && values.len() == measures.len() && values.len() == members.len() {
                let values: Vec<String> =
                    values.into_iter().map(|value| as_sizes(value, shape)).collect();
                return Ok(Some(Self { text: format!("{shape} {}", values.join(";")), scale }));
            }
        }
        let forms = FORMS.iter().filter(|(shape, ..)| name.is_none_or(|name| name == *shape));
        let forms: Vec<String> =
            forms.take(5).map(|(_, measures, _)| measures.join(", ")).collect();
        Err(InputError::new(format!(
            "{} is not a shape that can be read; beside its type, give just one of these sets of keys: {{{}}}",
            quoted(text),
            forms.join("} {")
        )))
    }
}

fn own_name(stated: &str) -> Result<&'static str> {
    let word = stated.strip_suffix("shape").unwrap_or(stated);
    match TYPES.iter().find(|(_, names)| names.contains(&word)) {
        Some((name, _)) => Ok(name),
        None => Err(InputError::new(format!(
            "{} is not a type of shape; use circle, box, capsule, rod, polygon, hull or plane",
            quoted(stated)
        ))),
    }
}

/// A box's sizes may be an object with x, y and z.
fn as_sizes(value: &str, shape: &str) -> String {
    match members_of(value) {
        Some(mut members)
            if shape == "box"
                && members.iter().all(|(key, _)| ["x", "y", "z"].contains(&key.as_str())) =>
        {
            members.sort();
            Vec::from_iter(members.into_iter().map(|(_, size)| size)).join(";")
        }
        _ => value.into(),
    }
}

/// The keys of an object, normalised, and the text of their values.
fn members_of(text: &str) -> Option<Vec<(String, &str)>> {
    let inside = text.trim().strip_prefix('{')?.strip_suffix('}')?;
    let mut depth = 0_i32;
    let is_separator = |character: char| {
        match character {
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    let mut members = Vec::new();
    for member in inside.split(is_separator).filter(|member| !member.trim().is_empty()) {
        let (key, value) = member.split_once(':')?;
        members.push((normalise(key), value.trim()));
    }
    Some(members)
}
