//! `--explain`: numbered steps, set out as in a textbook.

use collide::Vector;

use super::{
    page::{STRONG, painted},
    printer::Printer,
    working_units::WorkingUnits,
};
use crate::{
    record::Record,
    value::{Quantity, UnitSystem},
};

pub struct Steps<'a> {
    pub print: Printer<'a>,
    /// `None` for base units.
    units: Option<WorkingUnits>,
    text: String,
    count: usize,
}

impl<'a> Steps<'a> {
    pub fn new(print: Printer<'a>, record: &Record) -> Self {
        let units = if print.has_mass_unit { WorkingUnits::of(record) } else { None };
        let text = match (units, print.system) {
            _ if !print.has_mass_unit => {
                "The working is in SI units, but for the masses, which have none.\n".into()
            }
            (Some(units), _) => {
                let [mass, speed] = [Quantity::Mass, Quantity::Speed].map(|of| units.name(of));
                format!("The working is in {mass} and {speed}.\n")
            }
            (_, UnitSystem::Unstated) => String::new(),
            (_, UnitSystem::Si) => "The working is in SI units.\n".into(),
            (_, UnitSystem::Pixels) => "The working is in kilograms, pixels and seconds.\n".into(),
        };
        Self { print, units, text, count: 0 }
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

    /// The size of the working's unit, in base units.
    pub fn unit(&self, quantity: Quantity) -> f64 {
        self.units.map_or(1.0, |units| units.size(quantity))
    }

    /// A number to put into a formula.
    pub fn term(&self, value: f64, quantity: Quantity) -> String {
        let bare = || bracketed(self.print.bare(value / self.unit(quantity)));
        if value == f64::INFINITY { "∞".into() } else { bare() }
    }

    pub fn terms<const N: usize>(&self, values: [(f64, Quantity); N]) -> [String; N] {
        values.map(|(value, quantity)| self.term(value, quantity))
    }

    pub fn vector_term(&self, vector: &Vector, quantity: Quantity) -> String {
        bracketed(self.print.bare_vector(&(vector / self.unit(quantity))))
    }

    pub fn spin_term(&self, spin: &Vector) -> String {
        bracketed(self.print.bare_spin(spin))
    }

    /// A result in the units of the working, and then in those of the results if they differ.
    fn result(&self, bare: String, converted: String, quantity: Quantity) -> String {
        if quantity.has_mass() && !self.print.has_mass_unit {
            return bare;
        }
        if (self.print.converted(self.unit(quantity), quantity) - 1.0).abs() < 1e-12 {
            return converted;
        }
        let base = || self.print.system.base_unit(quantity).into();
        let unit = self.units.map_or_else(base, |units| units.name(quantity));
        format!("{bare} {unit} = {converted}")
    }

    pub fn number(&self, value: f64, quantity: Quantity) -> String {
        let bare = self.print.bare(value / self.unit(quantity));
        self.result(bare, self.print.number(value, quantity), quantity)
    }

    pub fn vector(&self, vector: &Vector, quantity: Quantity) -> String {
        let bare = self.print.bare_vector(&(vector / self.unit(quantity)));
        self.result(bare, self.print.vector(vector, quantity), quantity)
    }

    pub fn spin(&self, spin: &Vector, quantity: Quantity) -> String {
        self.result(self.print.bare_spin(spin), self.print.spin(spin, quantity), quantity)
    }
}

fn bracketed(number: String) -> String {
    if number.starts_with('-') { format!("({number})") } else { number }
}
