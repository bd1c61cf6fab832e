//! A scenario as the command line that checks it again, to the last bit.

use collide::Vector;

use crate::{
    analysis::audit::{
        judgement::Judgement,
        rules::{DEFAULT_TOLERANCE, Rules},
    },
    commands::check::read::value_after,
    output::Cell,
    record::{Field, Key, KeySet, OBSERVED, SLOWING, STAND_INS, Scenario},
    value::shortest,
};

pub fn command_line(scenario: &Scenario<'_>, judgement: &Judgement) -> String {
    let record = scenario.record;
    let mut text = String::from("collide check");
    let is_nan =
        |&key: &Key| matches!(value_after(scenario, key), Ok(Some(value)) if value.x.is_nan());
    let not_finite: KeySet = Key::all(OBSERVED).filter(is_nan).collect();
    for key in (record.given() | not_finite).iter() {
        let value = match Cell::given(record, key) {
            _ if (STAND_INS | SLOWING).contains(key.field) => None,
            _ if not_finite.has(key) => Some("NaN".into()),
            Some(Cell::Keyed(_) | Cell::List(_)) if is_geometry(key) => as_json(scenario, key),
            cell => cell.and_then(|cell| flag_value(&cell, scenario.dimension)),
        };
        let Some(value) = value else { continue };
        text += format!(" {} {value}", key.flag()).trim_end();
        if key.field == Field::Restitution && scenario.number(key).is_some_and(|e| e > 1.0) {
            text += " --superelastic";
        }
    }
    let Rules { tolerance, step, gravity, .. } = judgement.rules;
    text.extend(step.map(|step| format!(" --step {}", shortest(step))));
    text.extend(gravity.map(|g| format!(" --gravity {}", components(&g.vector, g.dimension))));
    if tolerance == DEFAULT_TOLERANCE { text } else { format!("{text} --tolerance {tolerance}") }
}

fn is_geometry(key: Key) -> bool {
    (Field::Shape | Field::Orientation | Field::Contacts).contains(key.field)
}

/// In quotes for the shell. An orientation names its components, as engines order them differently.
fn as_json(scenario: &Scenario<'_>, key: Key) -> Option<String> {
    let value = scenario.record.get(key)?;
    Some(match (key.field, &value.numbers()[..]) {
        (Field::Orientation, [w, x, y, z]) => format!("'w={w} x={x} y={y} z={z}'"),
        _ => format!("'{}'", value.to_json()),
    })
}

fn components(vector: &Vector, dimension: usize) -> String {
    Vec::from_iter(vector.iter().take(dimension).map(|&x| shortest(x))).join(",")
}

/// `None` for a value that makes no difference: the id, or a switch that is off.
fn flag_value(cell: &Cell<'_>, dimension: usize) -> Option<String> {
    Some(match cell {
        Cell::Number(number) => shortest(*number),
        Cell::Spin(spin) if dimension < 3 => shortest(spin.z),
        Cell::Vector(vector) | Cell::Spin(vector) => components(vector, dimension),
        Cell::List(items) => {
            Vec::from_iter(items.iter().filter_map(|item| flag_value(item, dimension))).join(",")
        }
        Cell::Word(word) => (*word).into(),
        Cell::Switch(true) => String::new(),
        _ => return None,
    })
}
