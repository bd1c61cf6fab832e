//! One scenario as it was read, before anything has been checked.

use std::ops::Range;

use collide::Error;

use super::{
    fault::{Checked, Fault},
    fields::{Field, Fields, Kind, Part},
    names::Target,
    numbers::Decimal,
    reading::{Notation, Reader},
    store::Values,
    units::Unit,
    values::{Parts, Value},
    vocabulary::Other,
};

/// As many as a spreadsheet has columns. Each costs more memory than its few bytes of input.
pub const MOST_CARRIED: usize = 16_384;

/// Text of the user's, which is passed on untouched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Text<'a> {
    Plain(&'a str),
    /// A JSON value as written, less the white space between its tokens.
    Json(&'a str),
}

#[derive(Clone, Debug)]
struct Stored {
    range: Range<usize>,
    is_json: bool,
}

/// A record is cleared and refilled for each scenario, so a batch allocates nothing per row.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub values: Values,
    /// Fields written with a bare non-zero number, with a base unit, and with any other unit.
    pub bare: Fields,
    pub in_base_unit: Fields,
    pub in_other_unit: Fields,
    /// Vectors that could be numbers with thousands separators.
    pub may_be_grouped: Fields,
    /// Fields of the input that flags replaced.
    pub replaced: Fields,
    /// How many components its vectors have places for, filled or not; 0 if that is not known.
    pub room: usize,
    text: String,
    id: Option<Stored>,
    carried: Vec<(Range<usize>, Stored, Other)>,
}

impl Record {
    #[inline]
    pub fn clear(&mut self) {
        self.values.clear();
        [self.bare, self.in_base_unit, self.in_other_unit, self.may_be_grouped, self.replaced] =
            Default::default();
        self.room = 0;
        self.text.clear();
        self.id = None;
        self.carried.clear();
    }

    #[inline(always)]
    pub fn given(&self) -> Fields {
        self.values.given
    }

    #[inline]
    pub fn get(&self, field: Field) -> Option<Value> {
        self.values.get(field)
    }

    pub fn id(&self) -> Option<Text<'_>> {
        self.id.as_ref().map(|stored| self.recall(stored))
    }

    /// The user's own keys or columns, in order.
    pub fn carried(&self) -> impl ExactSizeIterator<Item = (&str, Text<'_>, Other)> + Clone {
        self.carried
            .iter()
            .map(|(name, stored, other)| (&self.text[name.clone()], self.recall(stored), *other))
    }

    pub fn has_units(&self) -> bool {
        !(self.in_base_unit | self.in_other_unit).is_empty()
    }

    #[inline]
    pub fn set_id(&mut self, id: Text<'_>) -> Checked<()> {
        if self.id.is_some() {
            return Err(given_twice(&Target::whole(Field::Id)));
        }
        self.id = Some(self.store(id));
        self.values.given.add(Field::Id);
        Ok(())
    }

    pub fn carry(&mut self, name: &str, text: Text<'_>, other: Other) -> Checked<()> {
        if self.carried.len() == MOST_CARRIED {
            return Err(too_wide());
        }
        let (name, stored) = (self.store(Text::Plain(name)).range, self.store(text));
        self.carried.push((name, stored, other));
        Ok(())
    }

    /// Sets a target from any way of writing its value.
    pub fn set_text(&mut self, target: &Target, text: &str, decimal: Decimal) -> Checked<()> {
        if target.field.spec().kind == Kind::Text {
            return self.set_id(Text::Plain(text));
        }
        let mut reader = Reader::new(target, decimal);
        let value = reader.value(text)?;
        self.set(target, value, reader.notation)
    }

    /// Sets a target that takes numbers from a bare one.
    #[inline(always)]
    pub fn set_number(&mut self, target: &Target, number: f64) -> Checked<()> {
        if target.unit.is_some() || self.values.is_taken(target) {
            return self.set_measured(target, number);
        }
        self.values.put_number(target, number);
        self.bare.add_if((number != 0.0) & (target.part != Some(Part::Angle)), target.field);
        Ok(())
    }

    #[inline(never)]
    fn set_measured(&mut self, target: &Target, number: f64) -> Checked<()> {
        let mut reader = Reader::new(target, Decimal::Point);
        let number = reader.bare(number);
        self.set(target, Value::Number(number), reader.notation)
    }

    /// Sets a target from a list of bare numbers.
    #[inline(always)]
    pub fn set_numbers(&mut self, target: &Target, numbers: &mut [f64]) -> Checked<()> {
        let is_vector =
            target.field.spec().kind == Kind::Vector && (1..=3).contains(&numbers.len());
        if is_vector
            && target.unit.is_none()
            && target.part.is_none()
            && !self.values.is_taken(target)
        {
            self.values.put_components(target.field, numbers);
            self.bare.add_if(numbers.iter().any(|&number| number != 0.0), target.field);
            return Ok(());
        }
        let mut reader = Reader::new(target, Decimal::Point);
        numbers.iter_mut().for_each(|number| *number = reader.bare(*number));
        self.set(target, reader.assemble(numbers)?, reader.notation)
    }

    pub fn set(&mut self, target: &Target, value: Value, notation: Notation) -> Checked<()> {
        match value {
            _ if notation.overflowed => return Err(Error::Overflow.into()),
            _ if self.values.is_taken(target) => return Err(given_twice(target)),
            Value::Number(number) => self.values.put_number(target, number),
            _ => self.values.put(target.field, value),
        }
        self.note(target.field, notation);
        Ok(())
    }

    /// Puts a number in place of whatever the target held.
    pub fn replace(&mut self, target: &Target, number: f64, notation: Notation) {
        let field = target.field;
        let value = target.part.map_or(Value::Number(number), |part| {
            let mut parts = match self.get(field) {
                Some(Value::Vector(parts)) => parts,
                Some(Value::Number(x)) if x != 0.0 && field.spec().kind == Kind::Vector => {
                    Parts::components(&[x])
                }
                _ => Parts::default(),
            };
            parts.replace(part, number);
            Value::Vector(parts)
        });
        self.values.put(field, value);
        if target.part.is_none() {
            [&mut self.bare, &mut self.in_other_unit]
                .into_iter()
                .for_each(|fields| fields.remove(field));
        }
        self.note(field, notation);
    }

    /// Lays the flags' values over this record's.
    pub fn overlay(&mut self, flags: &Self) {
        for field in flags.given().iter() {
            match (flags.get(field), self.get(field)) {
                (Some(Value::Vector(parts)), own) if !parts.whole => {
                    let adds_to_own = matches!(own, Some(Value::Vector(own)) if !own.whole && (own.given & parts.given).is_empty());
                    self.replaced.add_if(own.is_some() && !adds_to_own, field);
                    for (part, number) in parts.iter() {
                        self.replace(&Target::part(field, part), number, Notation::default());
                    }
                }
                (Some(value), _) => self.values.put(field, value),
                (None, _) => self.id = flags.id().map(|id| self.store(id)),
            }
        }
        self.values.given |= flags.given();
        self.may_be_grouped |= flags.may_be_grouped;
        self.bare |= flags.bare;
        self.in_base_unit |= flags.in_base_unit;
        self.in_other_unit |= flags.in_other_unit;
    }

    /// Takes the target's bare numbers to be in `unit`, as a JSON `units` object says after the fact.
    pub fn apply_unit(&mut self, target: &Target, unit: Unit) -> Checked<()> {
        let field = target.field;
        let Some(mut value) = self.get(field) else { return Ok(()) };
        if (self.in_base_unit | self.in_other_unit).has(field) && target.part.is_none() {
            return Err(Fault::at(
                field,
                "has a unit of its own and one in \"units\"; remove one of them",
            ));
        }
        let target = Target { unit: Some(unit), ..*target };
        let mut reader = Reader::new(&target, Decimal::Point);
        match &mut value {
            Value::Number(number) => *number = reader.bare(*number),
            Value::Tensor(tensor) => tensor.apply(|entry| *entry = reader.bare(*entry)),
            Value::Vector(parts) => {
                for part in Part::ALL {
                    let is_meant = target.part.map_or(part != Part::Angle, |meant| meant == part);
                    if let Some(number) = parts.get(part).filter(|_| is_meant) {
                        parts.set(part, reader.bare(number));
                    }
                }
            }
            Value::Word(_) => {}
        }
        if reader.notation.overflowed {
            return Err(Error::Overflow.into());
        }
        self.values.put(field, value);
        if target.part != Some(Part::Angle) {
            self.bare.remove(field);
        }
        self.note(field, reader.notation);
        Ok(())
    }

    fn note(&mut self, field: Field, notation: Notation) {
        self.bare.add_if(notation.bare, field);
        self.may_be_grouped.add_if(notation.may_be_grouped, field);
        self.in_base_unit.add_if(notation.base_unit, field);
        self.in_other_unit.add_if(notation.other_unit, field);
    }

    #[inline]
    fn store(&mut self, text: Text<'_>) -> Stored {
        let (Text::Plain(characters) | Text::Json(characters)) = text;
        let start = self.text.len();
        self.text.push_str(characters);
        Stored { range: start..self.text.len(), is_json: matches!(text, Text::Json(_)) }
    }

    #[inline]
    fn recall(&self, stored: &Stored) -> Text<'_> {
        let characters = &self.text[stored.range.clone()];
        if stored.is_json { Text::Json(characters) } else { Text::Plain(characters) }
    }
}

#[cold]
pub fn too_wide() -> Fault {
    Fault::new(format!(
        "there are more than {MOST_CARRIED} keys or columns; remove some, or nest them under one key"
    ))
}

#[cold]
fn given_twice(target: &Target) -> Fault {
    Fault::new(format!("`{target}` is given twice; remove one, or name it in --ignore"))
}
