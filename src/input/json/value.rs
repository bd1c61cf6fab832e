//! One value of a JSON object, into its place in a record.

use jiter::{Jiter, JiterError, Peek};

use super::syntax::compact;
use crate::{
    record::{Field, Meaning, Record, Target},
    value::{
        AXES, Decimal, InputError, Item, Kind, Parsed, Result, Text, Value, is_same_name, quoted,
    },
};

/// Bad syntax ends the reading of a record. A bad value does not, and is the inner result.
pub type Syntax<T> = Result<T, JiterError>;

/// No field holds more levels of lists than a tensor does.
const MAX_LIST_DEPTH: usize = 2;

pub struct ValueReader<'t, 'r> {
    pub jiter: Jiter<'t>,
    text: &'t str,
    pub record: &'r mut Record,
}

impl<'t, 'r> ValueReader<'t, 'r> {
    pub fn new(text: &'t str, record: &'r mut Record) -> Self {
        Self { jiter: Jiter::new(text.as_bytes()), text, record }
    }

    /// Reads the next value, which is `level` objects deep.
    pub fn read(
        &mut self,
        meaning: &Result<Meaning>,
        peek: Peek,
        level: usize,
    ) -> Syntax<Result<()>> {
        Ok(match meaning {
            Ok(Meaning::Field(target)) => self.field(target, peek)?,
            Ok(Meaning::Passthrough(column)) => compact(self.raw(peek)?, level)
                .and_then(|json| self.record.pass_through(column, Text::Json(json.into()))),
            Ok(Meaning::Deviation(target)) => {
                match Text::Json(self.raw(peek)?.into()).plain().trim() {
                    "" => Ok(()),
                    text => self.record.read_deviation(target, text, Decimal::Point),
                }
            }
            Ok(Meaning::Replaced(flag, target)) => {
                let text = Text::Json(self.raw(peek)?.into());
                self.record.skip_replaced(*flag, target, text.plain().trim());
                Ok(())
            }
            Err(error) => self.raw(peek).map(|_| Err(error.clone()))?,
        })
    }

    /// The text from the next value on.
    pub fn rest(&self) -> &'t str {
        self.text.get(self.jiter.current_index()..).unwrap_or_default()
    }

    /// The next value as it is written.
    pub fn raw(&mut self, peek: Peek) -> Syntax<&'t str> {
        let start = self.jiter.current_index();
        self.jiter.known_skip(peek)?;
        Ok(self.text.get(start..self.jiter.current_index()).unwrap_or_default())
    }

    fn field(&mut self, target: &Target, peek: Peek) -> Syntax<Result<()>> {
        let value_type = &target.value_type;
        let parsed = match peek {
            Peek::Null => {
                self.record.blank.insert(&target.key);
                if target.key.part.is_some() || target.key.field == Field::SpinAfter {
                    self.record.with_null.insert(&target.key);
                }
                return self.jiter.known_null().map(Ok);
            }
            _ if matches!(value_type.kind, Kind::Text) => compact(self.raw(peek)?, 1)
                .map(|json| Parsed::from(Value::Text(Text::Json(json.into())))),
            Peek::String => match self.jiter.known_str()?.trim() {
                "" => {
                    self.record.blank.insert(&target.key);
                    return Ok(Ok(()));
                }
                text => value_type.text(text, Decimal::Point),
            },
            Peek::Object if !value_type.parts().is_empty() => {
                return self.parts(target);
            }
            Peek::Array if value_type.kind.is_numeric() => {
                let items = &self.list(MAX_LIST_DEPTH)?;
                if value_type.kind == Kind::Vector
                    && items.len() <= 3
                    && items.contains(&Item::Null)
                {
                    return Ok(self.known_components(target, items));
                }
                value_type.list(items)
            }
            _ if value_type.kind.is_numeric() => value_type.item(&self.item(peek, 0)?),
            _ => value_type.text(self.raw(peek)?, Decimal::Point),
        };
        Ok(parsed.and_then(|parsed| self.record.set(&target.key, parsed)))
    }

    fn list(&mut self, depth: usize) -> Syntax<Vec<Item>> {
        let mut items = Vec::new();
        let mut next = self.jiter.known_array()?;
        while let Some(peek) = next {
            items.push(self.item(peek, depth - 1)?);
            next = self.jiter.array_step()?;
        }
        Ok(items)
    }

    /// A value that no field can hold becomes text, which parsing then refuses by name.
    fn item(&mut self, peek: Peek, depth: usize) -> Syntax<Item> {
        Ok(match peek {
            Peek::Null => self.jiter.known_null().map(|()| Item::Null)?,
            Peek::String => Item::Text(self.jiter.known_str()?.into()),
            Peek::Array if depth > 0 => Item::List(self.list(depth)?),
            Peek::Array | Peek::Object | Peek::True | Peek::False => {
                Item::Text(self.raw(peek)?.into())
            }
            _ => Item::Number(self.jiter.known_float(peek)?),
        })
    }

    /// `[4, null]`, where a null is a component that is not known.
    fn known_components(&mut self, target: &Target, items: &[Item]) -> Result<()> {
        self.record.declared_dimension = self.record.declared_dimension.max(items.len());
        self.record.with_null.insert(&target.key);
        let parts = AXES.into_iter().filter_map(|axis| target.part(axis));
        let mut known = parts.zip(items).filter(|(_, item)| **item != Item::Null);
        known.try_for_each(|(part, item)| self.record.set(&part.key, part.value_type.item(item)?))
    }

    /// `{"x": 5, "y": 0}` or `{"speed": 12, "angle": 60}`.
    fn parts(&mut self, target: &Target) -> Syntax<Result<()>> {
        let part = |name: &str| {
            let part =
                target.value_type.parts().iter().find(|part| is_same_name(part.name(), name));
            part.and_then(|part| target.part(part)).ok_or_else(|| {
                InputError::new(format!(
                    "{} is not a part of a vector; use x, y and z, or speed and angle",
                    quoted(name)
                ))
            })
        };
        let mut outcome = Ok(());
        let mut next = self.jiter.known_object()?.map(part);
        while let Some(named) = next {
            let peek = self.jiter.peek()?;
            outcome = outcome.and(match named {
                Ok(part) => self.field(&part, peek)?,
                Err(error) => self.raw(peek).map(|_| Err(error))?,
            });
            next = self.jiter.next_key()?.map(part);
        }
        Ok(outcome)
    }
}
