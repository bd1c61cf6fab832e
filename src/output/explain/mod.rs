//! `--explain`: the working as a textbook sets it out. Every result is the solver's own value.

mod closing;
mod impulse;
mod resolve;
mod solve;

use collide::{Normal, Vector, length};

use super::{
    Row,
    text::{
        page::{STRONG, painted},
        show::{Show, denoised},
    },
};
use crate::{
    jobs::{Report, closing::trend},
    scenario::{NormalSource, units::Quantity},
};

/// Each body's letter, and the sign of the impulse on it.
const SIDES: [(&str, &str); 2] = [("a", "−"), ("b", "+")];

pub fn steps(row: &Row<'_>, show: &Show<'_>) -> String {
    let mut sheet = Sheet { show: *show, text: String::new(), count: 0 };
    if show.has_units {
        sheet.text += "The working is in SI units.\n";
    }
    match row.report {
        Report::Resolved(resolution) => resolve::explain(resolution, &mut sheet),
        Report::Closing(closing) => closing::explain(closing, &mut sheet),
        Report::Solved(solved) => solve::explain(solved, &mut sheet),
        Report::Checked(_) | Report::Generated => {}
    }
    sheet.text + "\n"
}

struct Sheet<'a> {
    show: Show<'a>,
    text: String,
    count: usize,
}

impl Sheet<'_> {
    fn step(&mut self, title: &str) {
        self.count += 1;
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.text += &format!(
            "{gap}{}\n",
            painted(&format!("{}. {title}", self.count), STRONG, self.show.style.colour)
        );
    }

    fn say(&mut self, remark: &str) {
        self.text += &format!("   {remark}\n");
    }

    /// `symbol = formula = numbers = result`, one under another.
    fn derive(&mut self, symbol: &str, lines: &[&str]) {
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
    fn n(&self, value: f64) -> String {
        bracketed(self.show.bare(value).replace("inf", "∞"))
    }

    fn v(&self, vector: &Vector) -> String {
        bracketed(self.show.bare_vector(vector))
    }

    fn w(&self, spin: &Vector) -> String {
        bracketed(self.show.bare_spin(spin))
    }

    /// A result in the units of the working, and then in those of `--to`.
    fn result(&self, bare: String, converted: String, quantity: Quantity) -> String {
        match self.show.style.unit(quantity) {
            Some(named) if !named.unit.is_base() => {
                format!("{bare} {} = {converted}", quantity.base_unit())
            }
            _ => converted,
        }
    }

    fn number(&self, value: f64, quantity: Quantity) -> String {
        self.result(self.show.bare(value), self.show.number(value, quantity), quantity)
    }

    fn vector(&self, vector: &Vector, quantity: Quantity) -> String {
        self.result(self.show.bare_vector(vector), self.show.vector(vector, quantity), quantity)
    }

    fn spin(&self, spin: &Vector, quantity: Quantity) -> String {
        self.result(self.show.bare_spin(spin), self.show.spin(spin, quantity), quantity)
    }

    /// Where the normal came from; `offset` is `pb − pa`.
    fn normal(&mut self, normal: &Normal, source: NormalSource, offset: Option<Vector>) {
        self.step("Normal, from A to B");
        let unit = self.vector(&normal.get(), Quantity::Ratio);
        match (source, offset) {
            (NormalSource::Centres, Some(offset)) if offset != Vector::zeros() => {
                let numbers = format!("{} / {}", self.v(&offset), self.n(length(&offset)));
                self.derive("n", &["(pb − pa) / |pb − pa|", &numbers, &unit]);
            }
            (NormalSource::Given, _) => {
                self.derive("n", &[&format!("{unit}, as given, with length 1")])
            }
            (NormalSource::Impulse, _) => self
                .derive("n", &[&format!("{unit}, the direction of the impulse that joins them")]),
            _ => self.derive("n", &[&format!("{unit}, along va − vb: the bodies meet head-on")]),
        }
    }

    fn relative_velocity(&mut self, [va, vb]: [Vector; 2], relative: &Vector) {
        self.step("Relative velocity");
        self.derive(
            "u",
            &[
                "vb − va",
                &format!("{} − {}", self.v(&vb), self.v(&va)),
                &self.vector(relative, Quantity::Speed),
            ],
        );
    }

    fn normal_and_tangential(&mut self, relative: &Vector, normal: &Normal, closing_speed: f64) {
        self.step(if self.show.dimension == 1 {
            "Closing speed"
        } else {
            "Normal and tangential parts"
        });
        let (u, n) = (self.v(relative), self.v(&normal.get()));
        let result =
            format!("{} ({})", self.number(closing_speed, Quantity::Speed), trend(closing_speed));
        self.derive("un", &["u · n", &format!("{u} · {n}"), &result]);
        if self.show.dimension > 1 {
            let tangential = denoised(normal.tangential(relative), length(relative));
            self.derive(
                "ut",
                &[
                    "u − un·n",
                    &format!("{u} − {}·{n}", self.n(closing_speed)),
                    &self.vector(&tangential, Quantity::Speed),
                ],
            );
        }
    }
}

fn bracketed(number: String) -> String {
    if number.starts_with('-') { format!("({number})") } else { number }
}
