//! A list of contacts as engines log them: objects with a point, a normal and a depth.

use collide::length;
use jiter::Peek;

use super::value::{Syntax, ValueReader};
use crate::{
    record::{Field, Record},
    value::{Notation, Parsed, Result, Value},
};

/// Unit normals that are closer than this are the same one in single precision.
const SAME_NORMAL: f64 = 1e-5;

/// Whether the text is an array that is empty or starts with an object.
pub fn is_list(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with(['{', ']']))
}

#[derive(Default)]
struct Contacts {
    count: usize,
    points: Vec<Parsed>,
    normal: Option<Parsed>,
    deepest: Option<Parsed>,
}

/// Reads the list that comes next, with `read_object` for each contact. The first bad one is the
/// inner result.
pub fn read(
    reader: &mut ValueReader<'_, '_>,
    mut read_object: impl FnMut(&str, &mut Record) -> Result<()>,
) -> Syntax<Result<()>> {
    let mut contacts = Contacts::default();
    let mut values = Box::<Record>::default();
    let mut outcome = Ok(());
    let mut next = reader.jiter.known_array()?;
    while let Some(peek) = next {
        let text = reader.raw(peek)?;
        if outcome.is_ok() && peek != Peek::Object {
            outcome = Err("every contact must be an object, as the first is".into());
        } else if outcome.is_ok() {
            values.clear();
            outcome = read_object(text, &mut values).and_then(|()| contacts.add(&values));
        }
        next = reader.jiter.array_step()?;
    }
    Ok(outcome.and_then(|()| contacts.finish(reader.record)))
}

impl Contacts {
    fn add(&mut self, contact: &Record) -> Result<()> {
        contact.check_doubts(2)?;
        let own = Field::Contact | Field::Normal | Field::Penetration;
        if contact.given().fields().is_disjoint(own) {
            return Err("a contact needs a point, a normal or a depth".into());
        }
        let has_unknown = contact.notation().contains(Notation::Unknown);
        if contact.is_uncertain() || has_unknown {
            return Err("a list of contacts takes plain numbers; give `contact`, `normal` and `penetration` by themselves".into());
        }
        self.count += 1;
        for (key, parsed) in contact.entries() {
            match key.field {
                Field::Contact => self.points.push(parsed.clone()),
                Field::Normal => self.add_normal(parsed)?,
                Field::Penetration => {
                    let depth = |parsed: &Parsed| parsed.value.as_number();
                    if self.deepest.as_ref().and_then(depth) < depth(parsed) {
                        self.deepest = Some(parsed.clone());
                    }
                }
                // An engine logs the impulse that it found, which is no part of the problem.
                Field::Impulse => {}
                _ => {
                    return Err(format!(
                        "`{key}` belongs to the whole collision; give it beside the list"
                    )
                    .into());
                }
            }
        }
        Ok(())
    }

    fn add_normal(&mut self, normal: &Parsed) -> Result<()> {
        let first = self.normal.get_or_insert_with(|| normal.clone());
        let is_same = match (&first.value, &normal.value) {
            (first, other) if first == other => true,
            (Value::Vector(first), Value::Vector(other)) => {
                length(&(first.cartesian().normalize() - other.cartesian().normalize()))
                    <= SAME_NORMAL
            }
            _ => false,
        };
        if is_same {
            Ok(())
        } else {
            Err("the contacts have different normals, but one collision has one; give each normal its own record".into())
        }
    }

    fn finish(self, record: &mut Record) -> Result<()> {
        for (field, parsed) in [(Field::Normal, self.normal), (Field::Penetration, self.deepest)] {
            if let Some(parsed) = parsed {
                record.set(&field.into(), parsed)?;
            }
        }
        match self.points.len() {
            0 => Ok(()),
            count if count < self.count => {
                Err("only some of the contacts have a point; give each one".into())
            }
            _ => record.set_contacts(&self.points),
        }
    }
}
