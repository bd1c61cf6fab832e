//! Values as people read them.

use collide::{Vector, length};
use enumset::EnumSet;

use super::error_bars::marked;
use crate::{
    analysis::{angle_of, bearing_of},
    output::settings::Settings,
    value::{HAND_UNITS, Notation, Quantity, UnitSystem, with_zeros},
};

/// A component this far below its vector's largest is rounding error.
const NOISE: f64 = 1e-14;

const PERCENTAGE_DIGITS: usize = 3;

/// Stands for a value that only the text shows, and that overflows though the results do not.
const TOO_LARGE: &str = "too large";

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub settings: &'a Settings,
    pub dimension: usize,
    pub digits: usize,
    pub system: UnitSystem,
    /// False where the masses give only their ratio.
    pub has_mass_unit: bool,
    /// Whether directions are printed as bearings.
    pub uses_compass: bool,
    /// Whether numbers are left for [`super::error_bars`] to write.
    pub marks_numbers: bool,
    /// Its units count where `--to` names none.
    pub given_units: EnumSet<Notation>,
}

impl<'a> Printer<'a> {
    pub fn new(settings: &'a Settings, dimension: usize, input: EnumSet<Notation>) -> Self {
        Self {
            settings,
            dimension,
            digits: settings.text_digits(),
            system: settings.units.system(input),
            has_mass_unit: !input.contains(Notation::RelativeMass),
            uses_compass: input.contains(Notation::Compass),
            marks_numbers: false,
            given_units: EnumSet::empty(),
        }
    }

    /// With masses and speeds in the units of the input.
    pub fn in_given_units(self, input: EnumSet<Notation>) -> Self {
        Self { given_units: input, ..self }
    }

    /// The name and size of the input's unit, if it has just one beside the base unit.
    fn given_unit(&self, quantity: Quantity) -> Option<(&'static str, f64)> {
        let mut units = HAND_UNITS
            .iter()
            .filter(|unit| unit.1 == quantity && self.given_units.contains(unit.0));
        let (&(_, _, name, size), None) = (units.next()?, units.next()) else { return None };
        // A pixel per millisecond is no km/s.
        (quantity == Quantity::Mass || self.system != UnitSystem::Pixels).then_some((name, size))
    }

    /// With fewer digits, as labels have little space.
    pub fn for_picture(self) -> Self {
        Self { digits: self.settings.precision.unwrap_or(4), ..self }
    }

    pub fn converted(&self, value: f64, quantity: Quantity) -> f64 {
        match self.settings.units.of(quantity) {
            Some(named) => named.unit.in_this_unit(value),
            None => self.given_unit(quantity).map_or(value, |(_, size)| value / size),
        }
    }

    /// The unit's name, or nothing for bare numbers.
    pub fn unit(&self, quantity: Quantity) -> &'a str {
        match self.settings.units.of(quantity) {
            _ if quantity.has_mass() && !self.has_mass_unit => "",
            Some(named) => &named.name,
            None if quantity == Quantity::Angle => "°",
            None => {
                self.given_unit(quantity).map_or(self.system.base_unit(quantity), |(name, _)| name)
            }
        }
    }

    pub fn with_unit(&self, text: String, quantity: Quantity) -> String {
        match self.unit(quantity) {
            unit if text == "inf" || text == TOO_LARGE || unit.is_empty() => text,
            "°" => text + "°",
            unit => format!("{text} {unit}"),
        }
    }

    /// In base units, without their name.
    pub fn bare(&self, value: f64) -> String {
        match value.is_finite() {
            true if self.marks_numbers => marked(value, self.digits),
            true => with_zeros(value, self.digits),
            false => TOO_LARGE.into(),
        }
    }

    /// A share, as "34.1%".
    pub fn percentage(&self, share: f64) -> String {
        let number = 100.0 * share;
        Self { digits: PERCENTAGE_DIGITS, ..*self }.bare(number) + "%"
    }

    pub fn bare_vector(&self, vector: &Vector) -> String {
        let vector = without_rounding(*vector, vector.amax());
        let components = vector.iter().take(self.dimension).map(|&part| self.bare(part));
        let joined = components.collect::<Vec<_>>().join(", ");
        if self.dimension == 1 { joined } else { format!("({joined})") }
    }

    pub fn bare_spin(&self, spin: &Vector) -> String {
        if self.dimension < 3 { self.bare(spin.z) } else { self.bare_vector(spin) }
    }

    pub fn number(&self, value: f64, quantity: Quantity) -> String {
        if value == f64::INFINITY && matches!(quantity, Quantity::Mass | Quantity::Inertia) {
            return "inf".into();
        }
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

    /// `12 m/s @ 60°`, or `12 m/s, bearing 30°`.
    pub fn polar(&self, velocity: &Vector) -> String {
        let joint = if self.uses_compass { "," } else { " @" };
        let speed = self.number(length(velocity), Quantity::Speed);
        format!("{speed}{joint} {}", self.direction(velocity))
    }

    /// `60°`, or `bearing 30°`.
    pub fn direction(&self, vector: &Vector) -> String {
        let vector = without_rounding(*vector, vector.amax());
        if self.uses_compass {
            format!("bearing {}", self.number(bearing_of(&vector), Quantity::Angle))
        } else {
            self.number(angle_of(&vector), Quantity::Angle)
        }
    }

    /// In 2D it adds the speed and angle of one
    /// that is off the x axis. With bearings it leaves the components out.
    pub fn velocity(&self, velocity: &Vector) -> String {
        let print = *self;
        let is_off_axis = without_rounding(*velocity, velocity.amax()).y != 0.0;
        match print.vector(velocity, Quantity::Speed) {
            _ if print.uses_compass && *velocity != Vector::zeros() => print.polar(velocity),
            components if self.dimension == 2 && is_off_axis => {
                format!("{components} = {}", print.polar(velocity))
            }
            components => components,
        }
    }
}

/// Sets to 0 the components that are only rounding error in a sum of terms of size `scale`.
pub fn without_rounding(total: Vector, scale: f64) -> Vector {
    total.map(|part| if part.abs() < NOISE * scale { 0.0 } else { part })
}
