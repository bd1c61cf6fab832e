//! The ways to write a value: `2`, `1/3`, `80%`, `150 g`, `(5, 0)`, `3,1 km/h`, `12 @ 60 deg`.

use std::{borrow::Cow, slice};

use enumset::EnumSet;

use super::{
    compass,
    data::{Parsed, Text, Value},
    decimal::Decimal,
    error::{InputError, Result},
    expression::evaluated,
    geometry::{GeometryParser, ParseItem},
    item::{Item, MAX_ITEMS, without_uncertainties},
    kind::{Bounds, Kind},
    list,
    measured::{Rewritten, has_range, has_uncertainty, measured, rewrite, with_plus_minus_signs},
    notation::Notation,
    phrase::quoted,
    printed,
    quantity::Quantity,
    scalar::{has_non_finite, is_infinity, number_and_unit, to_ascii_signs},
    unit::Unit,
    vector::{DIRECTIONS, DISTANCES, Part, Parts, axes},
    word::{switch, word},
};

/// What a flag, key or column holds. Each method parses one form of such a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueType {
    pub kind: Kind,
    pub quantity: Quantity,
    /// The unit of numbers that have none of their own, as in the column `ma (g)`.
    pub unit: Option<Unit>,
    /// Whether it may be what a broken program computed, and so NaN or infinite.
    pub is_observed: bool,
    /// Whether the input counts the other way.
    pub is_reversed: bool,
}

impl ValueType {
    pub fn new(kind: Kind, quantity: Quantity) -> Self {
        Self { kind, quantity, unit: None, is_observed: false, is_reversed: false }
    }

    pub fn parts(&self) -> EnumSet<Part> {
        self.kind.parts(self.quantity)
    }

    #[inline(always)]
    pub fn number(&self, number: f64) -> Result<Parsed<f64>> {
        self.parse(|parser| parser.convert(number, None))
    }

    /// The whole vector of the first `count` components.
    #[inline(always)]
    pub fn vector(&self, components: [f64; 3], count: usize) -> Result<Parsed<Parts>> {
        let mut parser = Parser { of: self, notation: EnumSet::empty() };
        let mut converted = [0.0; 3];
        for axis in 0..3 {
            if axis < count {
                converted[axis] = parser.convert(components[axis], None)?;
            }
        }
        Ok(Parsed { value: Parts::whole(converted, count), notation: parser.notation })
    }

    pub fn text(&self, text: &str, decimal: Decimal) -> Result<Parsed> {
        if matches!(self.kind, Kind::Text) {
            return Ok(Value::Text(Text::Plain(text.into())).into());
        }
        let parsed = self.exact(text, decimal).or_else(|error| self.unusual(text, decimal, error));
        self.or_not_finite(parsed, || has_non_finite(text))
    }

    /// A text that is no plain value may have expressions or uncertainties in it.
    #[cold]
    fn unusual(&self, text: &str, decimal: Decimal, error: InputError) -> Result<Parsed> {
        let text = to_ascii_signs(text);
        let is_angle = self.quantity == Quantity::Angle;
        let takes_expression = self.kind.is_numeric() || self.kind == Kind::Bearing;
        let marked = with_plus_minus_signs(&text);
        let plain = if takes_expression { evaluated(&marked, decimal, is_angle)? } else { None };
        let (text, decimal) =
            plain.as_deref().map_or((&*text, decimal), |plain| (plain, Decimal::Point));
        if self.kind.has_numbers() && has_uncertainty(text) {
            let is_list = !matches!(self.kind, Kind::Number(_) | Kind::Bearing);
            let Rewritten { central, raised, decimal } = rewrite(text, decimal, is_list)?;
            let readings =
                [central].into_iter().chain(raised).map(|text| self.exact(&text, decimal));
            measured(readings, has_range(text))
        } else if plain.is_some() {
            self.exact(text, decimal)
        } else {
            Err(error)
        }
    }

    pub fn list(&self, items: &[Item]) -> Result<Parsed> {
        let read = |items: &[Item]| self.parse(|parser| parser.items(items));
        let parsed = match read(items) {
            Err(_) if items.len() <= MAX_ITEMS && items.iter().any(Item::has_uncertainty) => {
                let is_range = items.iter().any(Item::has_range);
                if is_range && items.iter().any(|item| item.has_uncertainty() && !item.has_range())
                {
                    return Err("this has both a range and a ±; give its parts one by one".into());
                }
                measured(without_uncertainties(items)?.iter().map(|items| read(items)), is_range)
            }
            parsed => parsed,
        };
        self.or_not_finite(parsed, || {
            let zeroed =
                |item: &Item| if item.is_not_finite() { Item::Number(0.0) } else { item.clone() };
            self.parse(|parser| parser.items(&Vec::from_iter(items.iter().map(zeroed)))).is_ok()
        })
    }

    /// One item, as a number.
    pub fn item(&self, item: &Item) -> Result<Parsed> {
        let read = |item: &Item| self.parse(|parser| parser.item(item).map(Value::Number));
        let parsed = if item.has_uncertainty() {
            measured(
                without_uncertainties(slice::from_ref(item))?.iter().flatten().map(read),
                item.has_range(),
            )
        } else {
            read(item)
        };
        self.or_not_finite(parsed, || item.is_not_finite())
    }

    /// Converts a value that was parsed before its unit was known. In a vector that is `part`, or
    /// else every component and the speed.
    pub fn convert(&self, value: &Value, part: Option<Part>) -> Result<Parsed> {
        self.parse(|parser| parser.converted(value, part))
    }

    /// Like [`Self::text`], for a value that can have no uncertainty.
    pub fn exact(&self, text: &str, decimal: Decimal) -> Result<Parsed> {
        self.parse(|parser| parser.value(&to_ascii_signs(text), decimal))
    }

    fn or_not_finite(&self, parsed: Result<Parsed>, is_so: impl Fn() -> bool) -> Result<Parsed> {
        parsed.or_else(|error| {
            if self.is_observed && is_so() {
                Ok(Parsed { value: f64::NAN.into(), notation: Notation::NotFinite.into() })
            } else {
                Err(error)
            }
        })
    }

    #[inline(always)]
    fn parse<T>(&self, read: impl FnOnce(&mut Parser<'_>) -> Result<T>) -> Result<Parsed<T>> {
        let mut parser = Parser { of: self, notation: EnumSet::empty() };
        Ok(Parsed { value: read(&mut parser)?, notation: parser.notation })
    }
}

/// Whether it has no unit, name or angle. An `e` at the start or the end would be east.
fn has_only_numbers(text: &str) -> bool {
    let is_allowed = |byte: u8| {
        matches!(
            byte,
            b'0'..=b'9' | b'.' | b',' | b'-' | b'+' | b' ' | b'(' | b')' | b'[' | b']' | b'e'
        )
    };
    text.bytes().all(is_allowed) && !text.starts_with('e') && !text.ends_with('e')
}

/// Parses one value, and notes how its numbers are written.
struct Parser<'a> {
    of: &'a ValueType,
    notation: EnumSet<Notation>,
}

impl Parser<'_> {
    /// Converts to base units from the number's own unit, or else from the column's.
    #[inline(always)]
    fn convert(&mut self, number: f64, own_unit: Option<&Unit>) -> Result<f64> {
        let number = if self.of.is_reversed { -number } else { number };
        let Some(unit) = own_unit.or(self.of.unit.as_ref()) else {
            if number.abs() > 0.0 && self.of.quantity != Quantity::Angle {
                self.notation |= Notation::Bare;
            }
            return Ok(number);
        };
        self.notation |= unit.notation;
        if matches!(unit.quantity, Quantity::Angle) {
            self.notation |= Notation::AngleUnit;
        }
        let converted = unit.in_base_unit(number);
        // A mass that overflows must not pass for an immovable one.
        if converted.is_finite() == number.is_finite() {
            Ok(converted)
        } else {
            Err(InputError::overflow())
        }
    }

    fn converted(&mut self, value: &Value, only: Option<Part>) -> Result<Value> {
        Ok(match value {
            Value::Number(number) => Value::Number(self.convert(*number, None)?),
            Value::List(items) => Value::List(
                items.iter().map(|item| self.converted(item, None)).collect::<Result<_>>()?,
            ),
            Value::Vector(parts) => {
                let mut converted = *parts;
                let wanted = only.map_or(!(DIRECTIONS | DISTANCES), EnumSet::only);
                for (part, number) in parts.iter().filter(|(part, _)| wanted.contains(*part)) {
                    converted.set(part, self.convert(number, None)?);
                }
                Value::Vector(converted)
            }
            other => other.clone(),
        })
    }

    fn value(&mut self, text: &str, decimal: Decimal) -> Result<Value> {
        let is_angle = || {
            number_and_unit(text, decimal, Quantity::Angle).is_ok_and(|(_, unit)| unit.is_some())
                || compass::bearing(text, decimal).is_some()
        };
        match self.of.kind {
            Kind::Number(Bounds::Mass) | Kind::Inertia(_) if is_infinity(text) => {
                Ok(Value::Number(f64::INFINITY))
            }
            Kind::Number(_) | Kind::Text => self.number(text, decimal).map(Value::Number),
            Kind::Bearing => self
                .compass(text, decimal)
                .map_or_else(|| self.number(text, decimal), Ok)
                .map(Value::Number)
                .map_err(|error| error.with_advice("A bearing may also be written as NW or N20W")),
            Kind::Choice(words) => word(text, words),
            Kind::Switch => switch(text),
            Kind::Elements => Err("this must be a list of objects".into()),
            Kind::Inertia(words) if text.starts_with(char::is_alphabetic) => {
                word(&text.to_lowercase().replace("disk", "disc"), words)
            }
            Kind::Vector if has_only_numbers(text) => self.written_list(text, decimal),
            Kind::Vector => match text.split_once(['@', '∠']).or_else(|| text.split_once(" at "))
            {
                Some((speed, angle)) => self.polar(Some(speed), angle, decimal),
                None if is_angle() => self.polar(None, text, decimal),
                None => self.vector(text, decimal),
            },
            Kind::Spin => self.vector(text, decimal),
            Kind::Inertia(_) => self.written_list(text, decimal),
            Kind::Shape | Kind::Orientation | Kind::Points => {
                let parse_item: ParseItem = |text, (kind, quantity, unit), decimal| {
                    ValueType { unit, ..ValueType::new(kind, quantity) }.exact(text, decimal)
                };
                let parser = GeometryParser {
                    parse_item,
                    unit: self.of.unit,
                    decimal,
                    notation: EnumSet::empty(),
                };
                let parsed = parser.parse(self.of.kind, text)?;
                self.notation = parsed.notation;
                Ok(parsed.value)
            }
        }
    }

    fn vector(&mut self, text: &str, decimal: Decimal) -> Result<Value> {
        if has_only_numbers(text) {
            return self.written_list(text, decimal);
        }
        let plain = printed::without_type(text);
        // Engines print a point wherever they run.
        let printed_decimal = if text.contains('.') { Decimal::Point } else { decimal };
        if let Some(parts) = printed::labelled(&plain) {
            let given: EnumSet<Part> = parts.iter().map(|(part, _)| *part).collect();
            return match &parts[..] {
                [(Part::Speed, speed), (Part::Angle, angle)]
                | [(Part::Angle, angle), (Part::Speed, speed)]
                    if self.of.kind == Kind::Vector =>
                {
                    self.polar(Some(speed), angle, printed_decimal)
                }
                _ if given == axes(parts.len()) => self.components(text, &parts, printed_decimal),
                _ => Err(InputError::new(format!(
                    "{} is not a whole vector; give x, or x and y, or x, y and z",
                    quoted(text)
                ))),
            };
        }
        match printed::unit_vectors(&plain) {
            Some(terms)
                if self.of.kind == Kind::Vector && printed::may_be_thousands(text, &terms) =>
            {
                Err(InputError::new(format!(
                    "{} is ambiguous, as k may be a thousand or the z axis; write a number as 5000, and a vector as 0i+5k",
                    quoted(text)
                )))
            }
            Some(terms) => {
                self.notation |= Notation::UnitVectors;
                self.components(text, &terms, decimal)
            }
            None => self.written_list(&plain, decimal),
        }
    }

    fn components(
        &mut self,
        text: &str,
        terms: &[(Part, String)],
        decimal: Decimal,
    ) -> Result<Value> {
        let numbers = self.numbers(terms.iter().map(|(_, number)| number.as_str()), decimal)?;
        let mut parts = Parts::components(&[]);
        for (&(axis, _), number) in terms.iter().zip(numbers) {
            if parts.get(axis).is_some() {
                let text = quoted(text);
                let axis = axis.name();
                return Err(format!("{text} gives its {axis} component twice; keep one").into());
            }
            parts.set(axis, number);
        }
        Ok(Value::Vector(parts))
    }

    /// If only the last item has a unit, that applies to them all.
    fn numbers<'t>(
        &mut self,
        items: impl Iterator<Item = &'t str>,
        decimal: Decimal,
    ) -> Result<Vec<f64>> {
        let quantity = self.of.quantity;
        let items = items.map(|item| self.number_and_unit(item, decimal, quantity));
        let items = items.collect::<Result<Vec<_>>>()?;
        let shared =
            items.split_last().filter(|(_, rest)| rest.iter().all(|item| item.1.is_none()));
        let shared = shared.and_then(|(last, _)| last.1);
        items.iter().map(|&(number, unit)| self.convert(number, unit.or(shared).as_ref())).collect()
    }

    fn number(&mut self, text: &str, decimal: Decimal) -> Result<f64> {
        let (number, unit) = self.number_and_unit(text, decimal, self.of.quantity)?;
        self.convert(number, unit.as_ref())
    }

    fn number_and_unit(
        &mut self,
        text: &str,
        decimal: Decimal,
        quantity: Quantity,
    ) -> Result<(f64, Option<Unit>)> {
        let (number, unit) = number_and_unit(text, decimal, quantity)?;
        if number.is_nan() {
            self.notation |= Notation::Unknown;
        }
        Ok((number, unit))
    }

    /// A direction of the compass, which is in degrees whatever other angles are in.
    fn compass(&mut self, text: &str, decimal: Decimal) -> Option<f64> {
        let bearing = compass::bearing(text, decimal)?;
        self.notation |= Notation::AngleUnit;
        Some(bearing)
    }

    fn polar(&mut self, speed: Option<&str>, angle: &str, decimal: Decimal) -> Result<Value> {
        let mut parts = Parts::components(&[]);
        if let Some(speed) = speed {
            parts.set(Part::Speed, self.number(speed, decimal)?);
        }
        if let Some(bearing) = self.compass(angle, decimal) {
            parts.set(Part::Bearing, bearing);
            return Ok(Value::Vector(parts));
        }
        let (angle, unit) = self.number_and_unit(angle, decimal, Quantity::Angle)?;
        parts.set(Part::Angle, unit.map_or(Ok(angle), |unit| self.convert(angle, Some(&unit)))?);
        Ok(Value::Vector(parts))
    }

    /// Numbers with or without brackets.
    fn written_list(&mut self, text: &str, decimal: Decimal) -> Result<Value> {
        let bracketed = text.starts_with(['(', '[']);
        let opening = text.bytes().filter(|byte| matches!(byte, b'(' | b'[')).count();
        if opening != text.bytes().filter(|byte| matches!(byte, b')' | b']')).count() {
            return Err(InputError::new(format!(
                "{} has an unmatched bracket; write it as 5,0 or (5, 0)",
                quoted(text)
            )));
        }
        if opening > 0 && list::has_aside(text) {
            return Err(InputError::new(format!(
                "{} has one number in brackets beside another, as an uncertainty is written; write that as 1.25±0.03, and a vector as (5, 0)",
                quoted(text)
            )));
        }
        let plain: Cow<'_, str> =
            if opening > 0 { text.replace(['(', '[', ')', ']'], " ").into() } else { text.into() };
        let (items, item_decimal) = list::split(&plain, bracketed, self.of.kind, decimal)?;
        if items.len() > 1 {
            self.notation |= list::other_readings(text, decimal);
        }
        match self.numbers(items.into_iter(), item_decimal)?[..] {
            [number] if !bracketed => Ok(Value::Number(number)),
            [number] if number > 0.0 && !text.contains('[') => Err(InputError::new(format!(
                "{} is ambiguous, because accounts use brackets for a negative number; remove them, and write any minus sign",
                quoted(text)
            ))),
            ref numbers => self.assemble(numbers),
        }
    }

    fn items(&mut self, items: &[Item]) -> Result<Value> {
        if let (Kind::Inertia(_), [Item::List(x), Item::List(y), Item::List(z)]) =
            (self.of.kind, items)
            && [x, y, z].iter().all(|row| row.len() == 3)
        {
            return self.items(&[&x[..], y, z].concat());
        }
        let mut buffer = [0.0; MAX_ITEMS];
        let numbers = buffer.get_mut(..items.len()).ok_or_else(|| self.wrong_count(items.len()))?;
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = self.item(item)?;
        }
        self.assemble(numbers)
    }

    fn item(&mut self, item: &Item) -> Result<f64> {
        match item {
            Item::Number(number) if number.is_finite() => self.convert(*number, None),
            Item::Number(_) => Err(InputError::overflow()),
            Item::Text(text) => {
                let text = to_ascii_signs(text);
                let plain = evaluated(&text, Decimal::Point, false)?;
                self.number(plain.as_deref().unwrap_or(&text), Decimal::Point)
            }
            Item::Null | Item::List(_) => {
                Err(InputError::new("this is not a list of numbers; write one such as [5, 0]"))
            }
        }
    }

    fn assemble(&self, numbers: &[f64]) -> Result<Value> {
        let list =
            |numbers: &[f64]| Value::List(numbers.iter().copied().map(Value::Number).collect());
        match (self.of.kind, numbers.len()) {
            (Kind::Vector, 1..=3) | (Kind::Spin, 3) => {
                Ok(Value::Vector(Parts::components(numbers)))
            }
            (Kind::Spin | Kind::Inertia(_), 1) => Ok(Value::Number(numbers[0])),
            (Kind::Inertia(_), 3) => Ok(list(numbers)),
            (Kind::Inertia(_), 9) => Ok(Value::List(numbers.chunks(3).map(list).collect())),
            (_, count) => Err(self.wrong_count(count)),
        }
    }

    fn wrong_count(&self, count: usize) -> InputError {
        let needed = match self.of.kind {
            Kind::Vector => "1, 2 or 3, with points for decimals",
            Kind::Spin => "one number in 2D and three in 3D, with points for decimals",
            Kind::Inertia(_) => "one moment, three moments, or the nine entries of a tensor",
            _ => "one number",
        };
        InputError::new(format!("a list of {count} numbers does not fit here; give {needed}"))
    }
}
