//! A scene's list of balls, walls or pairs.

use jiter::Peek;

use super::value::{Syntax, ValueReader};
use crate::{
    record::{Field, Record, without_flags},
    value::{InputError, Result, Value, quoted},
};

/// Reads the list that comes next, with `read_object` for each element. The first bad one is the
/// inner result.
pub fn read(
    reader: &mut ValueReader<'_, '_>,
    list: Field,
    peek: Peek,
    mut read_object: impl FnMut(&str, &mut Record) -> Result<()>,
) -> Syntax<Result<()>> {
    if peek != Peek::Array || reader.record.given().has(list) {
        let name = list.spec().name;
        let error =
            format!("`{name}` must be given once, as a list of objects; put [ and ] around them");
        return reader.raw(peek).map(|_| Err(error.into()));
    }
    let mut next = reader.jiter.known_array()?;
    let mut outcome = Ok(());
    let mut values = Box::<Record>::default();
    while let Some(peek) = next {
        let text = reader.raw(peek)?;
        if outcome.is_ok() {
            values.clear();
            let number = reader.record.element_count(list) + 1;
            let read = match peek {
                Peek::Object => read_object(text, &mut values),
                _ => Err("it must be an object with a few keys; --help shows them".into()),
            };
            let added = read.and_then(|()| reader.record.add_element(list, &mut values));
            outcome = added.map_err(|error| in_element(&error, list, number, &values));
        }
        next = reader.jiter.array_step()?;
    }
    Ok(outcome)
}

fn in_element(error: &InputError, list: Field, number: usize, values: &Record) -> InputError {
    let mut place = format!("{} {number}", list.element_noun().unwrap_or_default());
    if let Some(Value::Text(name)) = values.get(Field::Name) {
        place += &format!(" ({})", quoted(&name.plain()));
    }
    without_flags(error).at(place)
}
