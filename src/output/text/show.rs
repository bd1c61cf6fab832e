//! Values as people read them.

use collide::{Vector, length};

use crate::{
    output::style::Style,
    scenario::{numbers::significant, units::Quantity, values::angle_of},
};

/// A component this far below its vector's largest is rounding error.
const NOISE: f64 = 1e-14;

#[derive(Clone, Copy)]
pub struct Show<'a> {
    pub style: &'a Style,
    pub dimension: usize,
    pub digits: usize,
    /// Whether values are known to be in SI, and so can be given units.
    pub has_units: bool,
}

impl<'a> Show<'a> {
    pub fn new(style: &'a Style, dimension: usize, input_has_units: bool) -> Self {
        Self {
            style,
            dimension,
            digits: style.text_digits(),
            has_units: input_has_units || style.converts(),
        }
    }

    pub fn converted(&self, value: f64, quantity: Quantity) -> f64 {
        self.style.unit(quantity).map_or(value, |named| named.unit.count_in(value))
    }

    /// The unit's name, or nothing for bare numbers.
    pub fn unit(&self, quantity: Quantity) -> &'a str {
        match self.style.unit(quantity) {
            Some(named) => &named.name,
            None if quantity == Quantity::Angle => "°",
            None if self.has_units => quantity.base_unit(),
            None => "",
        }
    }

    pub fn with_unit(&self, text: String, quantity: Quantity) -> String {
        match self.unit(quantity) {
            unit if text == "inf" || unit.is_empty() => text,
            "°" => text + "°",
            unit => format!("{text} {unit}"),
        }
    }

    /// In base units, without their name.
    pub fn bare(&self, value: f64) -> String {
        significant(value, self.digits)
    }

    pub fn bare_vector(&self, vector: &Vector) -> String {
        let floor = NOISE * vector.amax();
        let components = vector
            .iter()
            .take(self.dimension)
            .map(|&part| self.bare(if part.abs() < floor { 0.0 } else { part }));
        let joined = components.collect::<Vec<_>>().join(", ");
        if self.dimension == 1 { joined } else { format!("({joined})") }
    }

    pub fn bare_spin(&self, spin: &Vector) -> String {
        if self.dimension < 3 { self.bare(spin.z) } else { self.bare_vector(spin) }
    }

    pub fn number(&self, value: f64, quantity: Quantity) -> String {
        self.with_unit(self.bare(self.converted(value, quantity)), quantity)
    }

    pub fn vector(&self, vector: &Vector, quantity: Quantity) -> String {
        self.with_unit(
            self.bare_vector(&vector.map(|part| self.converted(part, quantity))),
            quantity,
        )
    }

    pub fn spin(&self, spin: &Vector, quantity: Quantity) -> String {
        self.with_unit(self.bare_spin(&spin.map(|part| self.converted(part, quantity))), quantity)
    }

    /// `12 m/s @ 60°`
    pub fn polar(&self, velocity: &Vector) -> String {
        let floor = NOISE * velocity.amax();
        let angle = angle_of(&velocity.map(|part| if part.abs() < floor { 0.0 } else { part }));
        format!(
            "{} @ {}",
            self.number(length(velocity), Quantity::Speed),
            self.number(angle, Quantity::Angle)
        )
    }

    /// Shows each of a scenario's `velocities`, in 2D with its speed and angle. Those add nothing
    /// to bare numbers that all lie on the x axis.
    pub fn velocities(&self, velocities: &[Vector]) -> impl Fn(&Vector) -> String + use<'a> {
        let (show, adds_polar) = (
            *self,
            self.dimension == 2
                && (self.has_units || velocities.iter().any(|velocity| velocity.y != 0.0)),
        );
        move |velocity| match show.vector(velocity, Quantity::Speed) {
            components if adds_polar && *velocity != Vector::zeros() => {
                format!("{components} = {}", show.polar(velocity))
            }
            components => components,
        }
    }
}

/// A total whose terms have the size `scale`, with what is only their rounding taken off.
pub fn denoised(total: Vector, scale: f64) -> Vector {
    total.map(|part| if part.abs() < NOISE * scale { 0.0 } else { part })
}
