//! Arithmetic in place of a number, such as `sqrt(3)/2`.
//!
//! It is parsed here because the unit of an angle depends on whether `pi` is in it, which the
//! libraries for expressions cannot tell.

use std::f64::consts::PI;

use super::{
    decimal::Decimal,
    error::Result,
    number::{leading_number, starts_with_digit},
    phrase::quoted,
    quantity::Quantity,
    range::RANGE,
    unit::Unit,
};
use crate::analysis::heading;
use AngleKind::{Degrees, PerRadian, Radians, Unstated};

const MAX_BYTES: usize = 1000;
const MAX_DEPTH: usize = 32;

/// What an item of a value follows.
const SEPARATORS: [&str; 8] = [",", ";", "@", "∠", "(", "[", "±", RANGE];

type Function = fn(Operand) -> Operand;

/// Those of an angle take degrees, and their inverses give degrees.
const FUNCTIONS: [(&str, Function); 12] = [
    ("sqrt", |x| Operand::plain(x.value.sqrt())),
    ("√", |x| Operand::plain(x.value.sqrt())),
    ("sin", |x| Operand::plain(heading(x.degrees()).y)),
    ("cos", |x| Operand::plain(heading(x.degrees()).x)),
    ("tan", |x| Operand::plain(heading(x.degrees()).y / heading(x.degrees()).x)),
    ("asin", |x| Operand::in_degrees(x.value.asin().to_degrees())),
    ("acos", |x| Operand::in_degrees(x.value.acos().to_degrees())),
    ("atan", |x| Operand::in_degrees(x.value.atan().to_degrees())),
    ("exp", |x| Operand::plain(x.value.exp())),
    ("ln", |x| Operand::plain(x.value.ln())),
    ("log10", |x| Operand::plain(x.value.log10())),
    ("abs", |x| Operand { value: x.value.abs(), ..x }),
];

#[derive(Clone, Copy)]
struct Operand {
    value: f64,
    unit: AngleKind,
}

/// What an operand is in, if it stands for an angle.
#[derive(Clone, Copy, PartialEq)]
enum AngleKind {
    Unstated,
    Radians,
    Degrees,
    /// As `180/pi` is.
    PerRadian,
}

impl Operand {
    fn plain(value: f64) -> Self {
        Self { value, unit: Unstated }
    }

    fn in_degrees(value: f64) -> Self {
        Self { value, unit: Degrees }
    }

    fn degrees(self) -> f64 {
        if self.unit == Radians { self.value.to_degrees() } else { self.value }
    }

    fn plus(self, other: Self, sign: f64) -> Self {
        match (self.unit, other.unit) {
            (Radians, Degrees) | (Degrees, Radians) => {
                Self::in_degrees(self.degrees() + sign * other.degrees())
            }
            (Unstated, unit) | (unit, _) => Self { value: self.value + sign * other.value, unit },
        }
    }

    /// `value` is the product of the two numbers.
    fn times(self, unit: AngleKind, value: f64) -> Self {
        match (self.unit, unit) {
            // Whoever writes `atan(x)*180/pi` takes the function to give radians.
            (Degrees, PerRadian) | (PerRadian, Degrees) => Self::in_degrees(value.to_radians()),
            (Radians, PerRadian) | (PerRadian, Radians) => Self::in_degrees(value),
            (Radians, _) | (_, Radians) => Self { value, unit: Radians },
            (Unstated, unit) | (unit, _) => Self { value, unit },
        }
    }

    fn over(self, divisor: Self) -> Self {
        let unit = if divisor.unit == Radians { PerRadian } else { Unstated };
        self.times(unit, self.value / divisor.value)
    }

    /// The text of an angle that this text follows. It names its unit, which no other may then replace.
    fn as_angle(self, following: &str) -> String {
        let word = following.trim_start().split(|c: char| !c.is_alphabetic() && c != '°').next();
        let own = word.and_then(Unit::parse).filter(|unit| unit.quantity == Quantity::Angle);
        let value = self.value;
        match (self.unit, own) {
            (Degrees, Some(own)) => format!("{:e}", own.in_this_unit(value)),
            (Unstated, _) | (_, Some(_)) => format!("{value:e}"),
            (Radians, None) => format!("{value:e}rad"),
            (Degrees | PerRadian, None) => format!("{value:e}deg"),
        }
    }
}

/// The text with each expression replaced by its number, if it has any. `is_angle` if it is one angle.
pub fn evaluated(text: &str, decimal: Decimal, mut is_angle: bool) -> Result<Option<String>> {
    let may_have_one = text.contains(['*', '×', '^', 'π', '√', '(']) || text.contains("pi");
    let has_decimal_comma =
        decimal != Decimal::Point && text.split(',').skip(1).any(starts_with_digit);
    if !may_have_one || has_decimal_comma {
        return Ok(None);
    }
    let mut written = String::new();
    let mut has_any = false;
    let mut rest = text;
    while !rest.is_empty() {
        let mut parser = Arithmetic { rest, depth: 0, is_marked: false, is_too_deep: false };
        let term = parser.sum().filter(|_| parser.is_marked);
        if parser.is_too_deep || text.len() > MAX_BYTES {
            return Err(format!(
                "{} is too long; an expression has up to {MAX_BYTES} characters and {MAX_DEPTH} levels",
                quoted(text)
            )
            .into());
        }
        if let Some(term) = term {
            if !term.value.is_finite() {
                let expression = quoted(rest[..rest.len() - parser.rest.len()].trim());
                return Err(format!("{expression} has no finite value; look for a division by 0, or a root of a negative number").into());
            }
            // The unit of an error would also be that of a bare number before it.
            let follows_bare = written
                .strip_suffix('±')
                .is_some_and(|value| value.trim_end().ends_with(|c: char| c.is_ascii_digit()));
            written += &match (is_angle, follows_bare) {
                (true, false) => term.as_angle(parser.rest),
                (true, true) if !parser.rest.contains("rad") => format!("{:e}", term.degrees()),
                _ => format!("{:e}", term.value),
            };
            has_any = true;
            rest = parser.rest;
        }
        let ends =
            SEPARATORS.iter().filter_map(|separator| Some(rest.find(separator)? + separator.len()));
        let (passed, later) = rest.split_at(ends.min().unwrap_or(rest.len()));
        is_angle |= passed.ends_with(['@', '∠']);
        written += passed;
        rest = later;
    }
    Ok(has_any.then_some(written))
}

/// Recursive descent. Each method leaves `rest` after what it has read.
struct Arithmetic<'a> {
    rest: &'a str,
    depth: usize,
    /// Whether it has met what no plain number or date has.
    is_marked: bool,
    is_too_deep: bool,
}

impl Arithmetic<'_> {
    fn take(&mut self, word: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(word);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_mark(&mut self, words: &[&str]) -> bool {
        let is_taken = words.iter().any(|word| self.take(word));
        self.is_marked |= is_taken;
        is_taken
    }

    fn sum(&mut self) -> Option<Operand> {
        let mut total = self.product()?;
        loop {
            let is_uncertainty =
                ["+-", "+/-"].iter().any(|mark| self.rest.trim_start().starts_with(mark));
            let sign = if !is_uncertainty && self.take("+") {
                1.0
            } else if self.take("-") {
                -1.0
            } else {
                return Some(total);
            };
            let term = self.product()?;
            total = total.plus(term, sign);
        }
    }

    fn product(&mut self) -> Option<Operand> {
        let mut total = self.power()?;
        let mut has_divisor = false;
        loop {
            if self.take_mark(&["*", "×"]) {
                has_divisor = false;
                let factor = self.power()?;
                total = total.times(factor.unit, total.value * factor.value);
            } else if self.take("/") {
                total = total.over(self.power()?);
                has_divisor = true;
            } else if ["pi", "π", "sqrt", "√"].iter().any(|word| self.rest.starts_with(word)) {
                // `2pi` is a product, but people read `1/2pi` in two ways.
                let factor = self.power().filter(|_| !has_divisor)?;
                total = total.times(factor.unit, total.value * factor.value);
            } else {
                return Some(total);
            }
        }
    }

    /// `-2^2` is −4, and `2^3^2` is 2⁹.
    fn power(&mut self) -> Option<Operand> {
        self.depth += 1;
        self.is_too_deep |= self.depth > MAX_DEPTH;
        if self.is_too_deep {
            return None;
        }
        let term = if self.take("-") {
            let term = self.power()?;
            Operand { value: -term.value, ..term }
        } else {
            let base = self.operand()?;
            if self.take_mark(&["^", "**"]) {
                Operand { value: base.value.powf(self.power()?.value), ..base }
            } else {
                base
            }
        };
        self.depth -= 1;
        Some(term)
    }

    fn operand(&mut self) -> Option<Operand> {
        if self.take_mark(&["pi", "π"]) {
            return Some(Operand { value: PI, unit: Radians });
        }
        for (name, function) in FUNCTIONS {
            if self.take_mark(&[name]) {
                let has_bracket = self.rest.trim_start().starts_with('(');
                let argument = self.operand_in_depth().filter(|_| has_bracket || name == "√")?;
                return Some(function(argument));
            }
        }
        if self.take("(") {
            let mut inner = self.sum()?;
            if self.take("°") || self.take("deg") {
                inner.unit = Degrees;
            } else if self.take("rad") {
                inner.unit = Radians;
            }
            return self.take(")").then_some(inner);
        }
        let text = self.rest.trim_start();
        let before_range = text.split(RANGE).next().unwrap_or_default();
        let (number, length) = leading_number(before_range.as_bytes())?;
        self.rest = &text[length..];
        Some(Operand::plain(number))
    }

    fn operand_in_depth(&mut self) -> Option<Operand> {
        self.depth += 1;
        self.is_too_deep |= self.depth > MAX_DEPTH;
        let term = if self.is_too_deep { None } else { self.operand() };
        self.depth -= 1;
        term
    }
}
