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
};
use crate::analysis::heading;

const MAX_BYTES: usize = 1000;
const MAX_DEPTH: usize = 32;

/// What an item of a value follows.
const SEPARATORS: [char; 7] = [',', ';', '@', '∠', '(', '[', '±'];

type Function = fn(Operand) -> f64;

/// Those of an angle take degrees, and their inverses give degrees.
const FUNCTIONS: [(&str, Function); 12] = [
    ("sqrt", |x| x.value.sqrt()),
    ("√", |x| x.value.sqrt()),
    ("sin", |x| heading(x.degrees()).y),
    ("cos", |x| heading(x.degrees()).x),
    ("tan", |x| heading(x.degrees()).y / heading(x.degrees()).x),
    ("asin", |x| x.value.asin().to_degrees()),
    ("acos", |x| x.value.acos().to_degrees()),
    ("atan", |x| x.value.atan().to_degrees()),
    ("exp", |x| x.value.exp()),
    ("ln", |x| x.value.ln()),
    ("log10", |x| x.value.log10()),
    ("abs", |x| x.value.abs()),
];

#[derive(Clone, Copy)]
struct Operand {
    value: f64,
    has_pi: bool,
}

impl Operand {
    fn plain(value: f64) -> Self {
        Self { value, has_pi: false }
    }

    fn degrees(self) -> f64 {
        if self.has_pi { self.value.to_degrees() } else { self.value }
    }

    fn with(self, other: Self, value: f64) -> Self {
        Self { value, has_pi: self.has_pi || other.has_pi }
    }
}

/// The text with each expression replaced by its number, if it has any. `is_angle` if it is one angle.
pub fn evaluated(text: &str, decimal: Decimal, is_angle: bool) -> Result<Option<String>> {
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
            let has_unit =
                parser.rest.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '°');
            let stands_for_angle = is_angle || written.ends_with(['@', '∠']);
            let value = if stands_for_angle && !has_unit { term.degrees() } else { term.value };
            written += &format!("{value:e}");
            has_any = true;
            rest = parser.rest;
        }
        let next = rest.char_indices().find(|(_, c)| SEPARATORS.contains(c));
        let (passed, later) = rest.split_at(next.map_or(rest.len(), |(at, c)| at + c.len_utf8()));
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
            total = total.with(term, total.value + sign * term.value);
        }
    }

    fn product(&mut self) -> Option<Operand> {
        let mut total = self.power()?;
        let mut has_divisor = false;
        loop {
            if self.take_mark(&["*", "×"]) {
                has_divisor = false;
                let factor = self.power()?;
                total = total.with(factor, total.value * factor.value);
            } else if self.take("/") {
                let divisor = self.power()?;
                total = total.with(divisor, total.value / divisor.value);
                has_divisor = true;
            } else if ["pi", "π", "sqrt", "√"].iter().any(|word| self.rest.starts_with(word)) {
                // `2pi` is a product, but people read `1/2pi` in two ways.
                let factor = self.power().filter(|_| !has_divisor)?;
                total = total.with(factor, total.value * factor.value);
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
            return Some(Operand { value: PI, has_pi: true });
        }
        for (name, function) in FUNCTIONS {
            if self.take_mark(&[name]) {
                let has_bracket = self.rest.trim_start().starts_with('(');
                let argument = self.operand_in_depth().filter(|_| has_bracket || name == "√")?;
                return Some(Operand::plain(function(argument)));
            }
        }
        if self.take("(") {
            let mut inner = self.sum()?;
            if self.take("°") || self.take("deg") {
                inner.has_pi = false;
            } else if self.take("rad") {
                inner.has_pi = true;
            }
            return self.take(")").then_some(inner);
        }
        let text = self.rest.trim_start();
        let (number, length) = leading_number(text.as_bytes())?;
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
