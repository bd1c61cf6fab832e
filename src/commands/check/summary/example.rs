//! A scenario as the command line that checks it again, to the last bit.

use super::judgement::DEFAULT_TOLERANCE;
use crate::{
    output::Cell,
    record::{Field, SLOWING, STAND_INS, Scenario},
    value::shortest,
};

pub fn command_line(scenario: &Scenario<'_>, tolerance: f64) -> String {
    let mut text = String::from("collide check");
    for key in
        scenario.record.given().iter().filter(|key| !(STAND_INS | SLOWING).contains(key.field))
    {
        let Some(value) = Cell::given(scenario.record, key)
            .and_then(|cell| flag_value(&cell, scenario.dimension))
        else {
            continue;
        };
        text += format!(" {} {value}", key.flag()).trim_end();
        if key.field == Field::Restitution && scenario.number(key).is_some_and(|e| e > 1.0) {
            text += " --superelastic";
        }
    }
    if tolerance != DEFAULT_TOLERANCE {
        text += &format!(" --tolerance {}", shortest(tolerance));
    }
    text
}

/// `None` for a value that makes no difference: the id, or a switch that is off.
fn flag_value(cell: &Cell<'_>, dimension: usize) -> Option<String> {
    let items: Vec<String> = match cell {
        Cell::Number(number) => vec![shortest(*number)],
        Cell::Spin(spin) if dimension < 3 => vec![shortest(spin.z)],
        Cell::Vector(vector) | Cell::Spin(vector) => {
            vector.iter().take(dimension).map(|&x| shortest(x)).collect()
        }
        Cell::List(items) => items.iter().filter_map(|item| flag_value(item, dimension)).collect(),
        Cell::Word(word) => vec![(*word).into()],
        Cell::Switch(true) => Vec::new(),
        _ => return None,
    };
    Some(items.join(","))
}
