//! The ways to write a value: `2`, `1/3`, `80%`, `150 g`, `(5, 0)`, `3,1 km/h`, `12 @ 60 deg`.

use collide::nalgebra::Matrix3;

use super::{
    fault::{Checked, Fault, listed, quoted},
    fields::{Field, Kind, Part, Range, SHAPES},
    names::{Target, is_same_name, nearest},
    numbers::{Decimal, is_grouped, split_number},
    units::{Quantity, Unit},
    values::{Parts, Value},
};

/// Which kinds of number a value was written with. Angles and ratios count as neither.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    pub bare: bool,
    pub base_unit: bool,
    pub other_unit: bool,
    /// A vector such as `1,200`, which could as well be one number.
    pub may_be_grouped: bool,
    /// A finite number that its unit made infinite, which must not pass for `inf`.
    pub overflowed: bool,
}

/// Reads the values of one key, and notes how they were written.
pub struct Reader<'a> {
    target: &'a Target,
    decimal: Decimal,
    pub notation: Notation,
}

impl<'a> Reader<'a> {
    pub fn new(target: &'a Target, decimal: Decimal) -> Self {
        Self { target, decimal, notation: Notation::default() }
    }

    /// A number written without a unit, which is in the column's unit if that has one.
    pub fn bare(&mut self, number: f64) -> f64 {
        match &self.target.unit {
            Some(unit) => self.convert(number, unit),
            None => {
                self.notation.bare |= number != 0.0 && self.target.part != Some(Part::Angle);
                number
            }
        }
    }

    fn convert(&mut self, number: f64, unit: &Unit) -> f64 {
        if !matches!(unit.quantity, Quantity::Angle | Quantity::Ratio) {
            self.notation.base_unit |= unit.is_base();
            self.notation.other_unit |= !unit.is_base();
        }
        let converted = unit.in_base(number);
        self.notation.overflowed |= number.is_finite() && !converted.is_finite();
        converted
    }

    /// Any value that the target can hold.
    pub fn value(&mut self, text: &str) -> Checked<Value> {
        let text = tidy(text);
        let text = text.as_str();
        let kind = if self.target.part.is_some() {
            Kind::Number(Range::Any)
        } else {
            self.target.field.spec().kind
        };
        match kind {
            Kind::Number(Range::Mass) | Kind::Inertia if is_infinity(text) => {
                Ok(Value::Number(f64::INFINITY))
            }
            Kind::Number(_) | Kind::Text => self.number(text).map(Value::Number),
            Kind::Choice(words) => word(text, words.iter().copied()),
            Kind::Switch => switch(text),
            Kind::Inertia if text.starts_with(char::is_alphabetic) => word(
                &text.to_lowercase().replace("disk", "disc"),
                SHAPES.iter().map(|shape| shape.0),
            ),
            Kind::Vector => match text.split_once(['@', '∠']) {
                Some((speed, angle)) => self.polar(Some(speed), angle),
                None if self.is_angle(text) => self.polar(None, text),
                None => self.list(text),
            },
            Kind::Spin | Kind::Inertia => self.list(text),
        }
    }

    /// One number, with or without a unit.
    pub fn number(&mut self, text: &str) -> Checked<f64> {
        let (number, unit) = self.number_and_unit(&tidy(text), self.target.quantity())?;
        Ok(self.apply(number, unit))
    }

    /// The value that one to nine numbers make.
    pub fn assemble(&self, numbers: &[f64]) -> Checked<Value> {
        match (self.target.field.spec().kind, numbers.len()) {
            (Kind::Vector, 1..=3) | (Kind::Spin | Kind::Inertia, 3)
                if self.target.part.is_none() =>
            {
                Ok(Value::Vector(Parts::components(numbers)))
            }
            (Kind::Spin | Kind::Inertia, 1) => Ok(Value::Number(numbers[0])),
            (Kind::Inertia, 9) => Ok(Value::Tensor(Matrix3::from_row_slice(numbers))),
            (_, count) => Err(self.wrong_count(count)),
        }
    }

    #[cold]
    fn wrong_count(&self, count: usize) -> Fault {
        let needed = match self.target.field.spec().kind {
            _ if self.target.part.is_some() => "one number",
            Kind::Vector => "1, 2 or 3, with points for decimals",
            Kind::Spin => "one number in 2D and three in 3D, with points for decimals",
            Kind::Inertia => "one moment, three moments, or the nine entries of a tensor",
            _ => "a single value",
        };
        Fault::new(format!("a list of {count} numbers does not fit here; give {needed}"))
    }

    fn apply(&mut self, number: f64, unit: Option<Unit>) -> f64 {
        match unit {
            Some(unit) => self.convert(number, &unit),
            None => self.bare(number),
        }
    }

    fn number_and_unit(&self, text: &str, quantity: Quantity) -> Checked<(f64, Option<Unit>)> {
        let text = self.decimal.with_point(text.trim())?;
        let (number, rest) = split_number(&text).ok_or_else(|| not_a_number(&text))?;
        if rest.starts_with("x10")
            || rest.starts_with("i+")
            || rest.starts_with("i-")
            || rest.starts_with(|c: char| c.is_ascii_digit() || ",.;:'+-×*^)]".contains(c))
        {
            return Err(not_a_number(&text));
        }
        Ok((number, (!rest.is_empty()).then(|| Unit::of(quantity, rest)).transpose()?))
    }

    fn is_angle(&self, text: &str) -> bool {
        self.number_and_unit(text, Quantity::Angle).is_ok_and(|(_, unit)| unit.is_some())
    }

    fn polar(&mut self, speed: Option<&str>, angle: &str) -> Checked<Value> {
        let mut parts = Parts::components(&[]);
        if let Some(speed) = speed {
            parts.set(Part::Speed, self.number(speed)?);
        }
        let (angle, unit) = self.number_and_unit(angle, Quantity::Angle)?;
        parts.set(Part::Angle, unit.map_or(angle, |unit| unit.in_base(angle)));
        Ok(Value::Vector(parts))
    }

    /// Numbers with or without brackets. A unit after the last one alone applies to them all.
    fn list(&mut self, text: &str) -> Checked<Value> {
        let bracketed = text.starts_with(['(', '[']);
        if text.matches(['(', '[']).count() != text.matches([')', ']']).count() {
            return Err(Fault::new(format!(
                "{} has an unmatched bracket; write it as 5,0 or (5, 0)",
                quoted(text)
            )));
        }
        let plain = text.replace(['(', '[', ')', ']'], " ");
        let (items, decimal) = self.items(&plain, bracketed)?;
        let reader = Reader::new(self.target, decimal);
        let read: Vec<_> = items
            .iter()
            .map(|item| reader.number_and_unit(item, self.target.quantity()))
            .collect::<Checked<_>>()?;
        self.notation.may_be_grouped = !bracketed && read.len() > 1 && is_grouped(text);
        let shared = read.split_last().filter(|(_, rest)| rest.iter().all(|item| item.1.is_none()));
        let shared = shared.and_then(|(last, _)| last.1);
        let numbers: Vec<f64> =
            read.iter().map(|&(number, unit)| self.apply(number, unit.or(shared))).collect();
        match numbers[..] {
            [number] if !bracketed => Ok(Value::Number(number)),
            [number] if number > 0.0 && text.starts_with('(') => Err(Fault::new(format!(
                "{} is ambiguous, as accountants write a negative number so; drop the brackets, and write any minus sign",
                quoted(text)
            ))),
            _ => self.assemble(&numbers),
        }
    }

    /// Cuts a list into its numbers, and says how their marks are to be read.
    fn items<'t>(&self, text: &'t str, bracketed: bool) -> Checked<(Vec<&'t str>, Decimal)> {
        let text = text.trim();
        if text.contains(';') {
            let decimal = if text.contains(',') && self.decimal == Decimal::Point {
                Decimal::Unsettled
            } else {
                self.decimal
            };
            return Ok((text.split(';').collect(), decimal));
        }
        let commas: Vec<&str> = text.split(',').collect();
        if let [whole, fraction] = commas[..]
            && !bracketed
            && !text.contains('.')
            && whole.ends_with(|c: char| c.is_ascii_digit())
            && fraction.starts_with(|c: char| c.is_ascii_digit())
        {
            let padded = fraction.starts_with('0')
                && fraction[1..].starts_with(|c: char| c.is_ascii_digit());
            return match self.decimal {
                // No spin or inertia is a list of two.
                decimal if self.target.field.spec().kind != Kind::Vector => {
                    Ok((vec![text], decimal))
                }
                Decimal::Comma => Ok((vec![text], Decimal::Comma)),
                // Nobody writes the vector (1, 50) as 1,050.
                Decimal::Point if padded => Ok((vec![text], Decimal::Point)),
                Decimal::Point => Ok((commas, Decimal::Point)),
                Decimal::Unsettled => Err(Fault::new(format!(
                    "{} is ambiguous, as it may be a vector or a number with a decimal comma; \
                     set --decimal to point or comma",
                    quoted(text)
                ))),
            };
        }
        Ok(match commas[..] {
            // NumPy prints a vector as [5. 0.].
            [_] if bracketed && !text.contains(char::is_alphabetic) => {
                (text.split_whitespace().collect(), Decimal::Point)
            }
            [_] if !bracketed => (commas, self.decimal),
            _ if self.decimal == Decimal::Comma && text.contains(", ") => {
                (text.split(", ").collect(), Decimal::Comma)
            }
            _ => (commas, Decimal::Point),
        })
    }
}

/// Puts ASCII in place of the minus signs and spaces that word processors use.
fn tidy(text: &str) -> String {
    let ascii = |c: char| match c {
        '−' | '–' | '‐' | '‑' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.trim().chars().map(ascii).collect()
}

fn is_infinity(text: &str) -> bool {
    let text = text.strip_prefix('+').unwrap_or(text);
    ["inf", "infinity", "infinite", "∞", "fixed", "static"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text))
}

#[cold]
fn not_a_number(text: &str) -> Fault {
    let shown = quoted(text);
    let is_missing = ["nan", "na", "n/a", "#n/a", "null", "none", "-", "?"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    Fault::new(if text.is_empty() {
        "a number is missing; write one such as 2 or a vector such as 5,0".into()
    } else if is_missing {
        format!("{shown} is not a number; give a finite one, or leave the field out")
    } else if is_infinity(text.trim_start_matches('-')) {
        format!(
            "{shown} is not finite; only `{}`, `{}` and inertias can be inf",
            Field::Ma.name(),
            Field::Mb.name()
        )
    } else if text.contains("10^") {
        format!("{shown} is not a number; write a power of ten as in 3e5")
    } else if text.ends_with(['j', 'k']) && text.contains('i') {
        format!("{shown} is not a number; write a vector by its components, as in 3,4")
    } else if text.starts_with("--") {
        format!("its value is missing, so {shown} was taken for it; add the value")
    } else if text.parse::<f64>().is_ok_and(f64::is_infinite) {
        format!("{shown} is beyond the range of double precision; use larger units")
    } else {
        format!(
            "{shown} is not a number; write it as 2, 2.5e-3, 1/3 or 150 g, with no thousands separators"
        )
    })
}

fn word(text: &str, words: impl Iterator<Item = &'static str> + Clone) -> Checked<Value> {
    words.clone().position(|word| is_same_name(word, text)).map(Value::Word).ok_or_else(|| {
        let remedy = match nearest(text, words.clone()) {
            Some(guess) => format!("did you mean {guess}?"),
            None => format!("use {}", listed(words, "or")),
        };
        Fault::new(format!("{} is not one of the choices; {remedy}", quoted(text)))
    })
}

fn switch(text: &str) -> Checked<Value> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "1.0" => Ok(Value::Word(1)),
        "false" | "no" | "n" | "0" | "0.0" => Ok(Value::Word(0)),
        _ => Err(Fault::new(format!(
            "{} is neither true nor false; write one of those",
            quoted(text)
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(key: &str, text: &str, decimal: Decimal) -> Checked<Value> {
        Reader::new(&Target::named(key).unwrap(), decimal).value(text)
    }

    #[test]
    fn numbers_are_read_as_written() {
        #[rustfmt::skip]
        let cases = [
            ("e", "1/4", 0.25), ("e", "80 %", 0.8), ("e", ".5", 0.5), ("ma", "150g", 0.15), ("ma", "1/2 t", 500.0),
            ("ma", "Static", f64::INFINITY), ("va", "−36 km/h", -10.0), ("va", "+2.5e-3", 0.0025),
            ("va_angle", "0.5 turn", 180.0),
        ];
        for (key, text, expected) in cases {
            assert_eq!(
                read(key, text, Decimal::Point),
                Ok(Value::Number(expected)),
                "{key} {text}"
            );
        }
    }

    #[test]
    fn vectors_are_read_as_written() {
        use Decimal::*;
        #[rustfmt::skip]
        let cases: [(&str, Decimal, &[f64]); 9] = [
            ("5,0", Point, &[5.0, 0.0]), ("( -2, 0 )", Point, &[-2.0, 0.0]), ("[1,2,3]", Point, &[1.0, 2.0, 3.0]),
            ("36,72 km/h", Point, &[10.0, 20.0]), ("(36, 72) km/h", Point, &[10.0, 20.0]),
            ("36 km/h, 2 m/s", Point, &[10.0, 2.0]), ("[5. 0.5]", Point, &[5.0, 0.5]),
            ("(2,5; 1)", Comma, &[2.5, 1.0]), ("5,-2", Unsettled, &[5.0, -2.0]),
        ];
        for (text, decimal, expected) in cases {
            assert_eq!(
                read("va", text, decimal),
                Ok(Value::Vector(Parts::components(expected))),
                "{text}"
            );
        }
        assert_eq!(read("va", "2,5", Comma), Ok(Value::Number(2.5)));
    }

    #[test]
    fn doubtful_values_are_refused() {
        #[rustfmt::skip]
        let cases = [
            ("ma", "1,5"), ("ma", "1,500"), ("ma", "1 500"), ("ma", "nan"), ("ma", "1e999"), ("ma", "1/0"), ("ma", "0x10"),
            ("ma", "2 m"), ("va", "inf"), ("va", "1,000"), ("va", "5,"), ("va", "(5,0"), ("va", "1,2,3,4"),
            ("va", "(2)"), ("va", "5 0"), ("va", "12@"), ("va", "12 @ 3 m"), ("wa", "1,2"), ("ia", "cube"), ("stick", "maybe"),
        ];
        for (key, text) in cases {
            assert!(read(key, text, Decimal::Point).is_err(), "{key} {text}");
        }
        assert!(read("va", "2,5", Decimal::Unsettled).is_err());
    }
}
