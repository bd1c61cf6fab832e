//! `--explain`: numbered steps, set out as in a textbook.

use collide::Vector;

use super::{
    page::{STRONG, painted},
    printer::Printer,
};
use crate::value::{Quantity, UnitSystem};

pub struct Steps<'a> {
    pub print: Printer<'a>,
    text: String,
    count: usize,
}

impl<'a> Steps<'a> {
    pub fn new(print: Printer<'a>) -> Self {
        let text = match print.system {
            UnitSystem::Unstated => "",
            UnitSystem::Si => "The working is in SI units.\n",
            UnitSystem::Pixels => "The working is in kilograms, pixels and seconds.\n",
        };
        Self { print, text: text.into(), count: 0 }
    }

    pub fn finish(self) -> String {
        self.text + "\n"
    }

    pub fn step(&mut self, title: &str) {
        self.count += 1;
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.text += &format!(
            "{gap}{}\n",
            painted(&format!("{}. {title}", self.count), STRONG, self.print.settings.colour)
        );
    }

    pub fn say(&mut self, remark: &str) {
        self.text += &format!("   {remark}\n");
    }

    /// `symbol = formula = numbers = result`, one under another.
    pub fn derive(&mut self, symbol: &str, lines: &[&str]) {
        let indent = " ".repeat(symbol.chars().count());
        for (index, line) in lines
            .iter()
            .enumerate()
            .filter(|&(index, line)| index == 0 || *line != lines[index - 1])
        {
            self.say(&format!("{} = {line}", if index == 0 { symbol } else { &indent }));
        }
    }

    /// A number to put into a formula.
    pub fn term(&self, value: f64) -> String {
        if value == f64::INFINITY { "∞".into() } else { bracketed(self.print.bare(value)) }
    }

    pub fn vector_term(&self, vector: &Vector) -> String {
        bracketed(self.print.bare_vector(vector))
    }

    pub fn spin_term(&self, spin: &Vector) -> String {
        bracketed(self.print.bare_spin(spin))
    }

    /// A result in the units of the working, and then in those of `--to`.
    fn result(&self, bare: String, converted: String, quantity: Quantity) -> String {
        match self.print.settings.units.of(quantity) {
            Some(named) if !named.unit.is_base() => {
                format!("{bare} {} = {converted}", self.print.system.base_unit(quantity))
            }
            _ => converted,
        }
    }

    pub fn number(&self, value: f64, quantity: Quantity) -> String {
        self.result(self.print.bare(value), self.print.number(value, quantity), quantity)
    }

    pub fn vector(&self, vector: &Vector, quantity: Quantity) -> String {
        self.result(self.print.bare_vector(vector), self.print.vector(vector, quantity), quantity)
    }

    pub fn spin(&self, spin: &Vector, quantity: Quantity) -> String {
        self.result(self.print.bare_spin(spin), self.print.spin(spin, quantity), quantity)
    }
}

fn bracketed(number: String) -> String {
    if number.starts_with('-') { format!("({number})") } else { number }
}
