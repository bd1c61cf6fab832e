//! The physical quantities that values measure.

use enumset::EnumSet;
use strum::{EnumCount, EnumIter};

use super::notation::Notation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter)]
#[rustfmt::skip]
pub enum Quantity {
    Ratio, Mass, Length, Time, Angle, Speed, Spin, Inertia, Energy, Force, Impulse, AngularMomentum,
    InverseMass, Acceleration, InverseInertia,
}

/// What the numbers of a scenario are in, once they are converted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum UnitSystem {
    /// Any consistent units.
    #[default]
    Unstated,
    Si,
    /// SI, with the pixel in place of the metre.
    Pixels,
}

impl UnitSystem {
    pub fn of(notation: EnumSet<Notation>) -> Self {
        if notation.contains(Notation::Pixels) {
            Self::Pixels
        } else if Notation::has_unit(notation) {
            Self::Si
        } else {
            Self::Unstated
        }
    }

    pub fn base_unit(self, quantity: Quantity) -> &'static str {
        match (self, quantity) {
            (Self::Unstated, _) => "",
            (Self::Pixels, Quantity::Length) => "px",
            (Self::Pixels, Quantity::Speed) => "px/s",
            (Self::Pixels, Quantity::Acceleration) => "px/s²",
            (Self::Pixels, Quantity::Inertia) => "kg·px²",
            (Self::Pixels, Quantity::Energy) => "kg·px²/s²",
            (Self::Pixels, Quantity::Force) => "kg·px/s²",
            (Self::Pixels, Quantity::Impulse) => "kg·px/s",
            (Self::Pixels, Quantity::AngularMomentum) => "kg·px²/s",
            _ => quantity.base_unit(),
        }
    }
}

/// Powers of mass, length, time and angle.
pub type Powers = [i32; 4];

impl Quantity {
    /// Its powers, its name in a sentence, the unit of a bare number, and other units to suggest.
    #[rustfmt::skip]
    fn row(self) -> (Powers, &'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Ratio => ([0, 0, 0, 0], "a plain number", "", &["%"]),
            Self::Mass => ([1, 0, 0, 0], "a mass", "kg", &["g", "mg", "t", "lb", "oz", "slug", "u"]),
            Self::Length => ([0, 1, 0, 0], "a length", "m", &["km", "cm", "mm", "in", "ft", "yd", "mi", "nmi"]),
            Self::Time => ([0, 0, 1, 0], "a time", "s", &["ms", "min", "h"]),
            Self::Angle => ([0, 0, 0, 1], "an angle", "deg", &["rad"]),
            Self::Speed => ([0, 1, -1, 0], "a speed", "m/s", &["km/h", "ft/s", "mph", "kph", "knots"]),
            Self::Spin => ([0, 0, -1, 1], "a spin", "rad/s", &["deg/s", "rpm"]),
            Self::Inertia => ([1, 2, 0, 0], "an inertia", "kg·m²", &["g*cm^2", "slug*ft^2"]),
            Self::Energy => ([1, 2, -2, 0], "an energy", "J", &["kJ", "ft*lbf"]),
            Self::Force => ([1, 1, -2, 0], "a force", "N", &["kN", "lbf"]),
            Self::Impulse => ([1, 1, -1, 0], "an impulse", "N·s", &["lbf*s"]),
            Self::AngularMomentum => ([1, 2, -1, 0], "an angular momentum", "kg·m²/s", &[]),
            Self::InverseMass => ([-1, 0, 0, 0], "an inverse mass", "1/kg", &["1/g", "1/lb"]),
            Self::InverseInertia => ([-1, -2, 0, 0], "an inverse inertia", "1/kg·m²", &[]),
            Self::Acceleration => ([0, 1, -2, 0], "an acceleration", "m/s²", &["ft/s^2"]),
        }
    }

    pub fn powers(self) -> Powers {
        self.row().0
    }

    /// Whether its unit has a mass in it.
    pub fn has_mass(self) -> bool {
        self.powers()[0] != 0
    }

    /// Whether its unit has a length in it.
    pub fn has_length(self) -> bool {
        self.powers()[1] != 0
    }

    /// Whether it can be given only if the masses have a unit. A mass itself is in that of the others.
    pub fn needs_mass_unit(self) -> bool {
        self.has_mass() && self != Self::Mass
    }

    pub fn noun(self) -> &'static str {
        self.row().1
    }

    /// The unit that bare numbers are in once any value has a unit: SI, but degrees for angles.
    pub fn base_unit(self) -> &'static str {
        self.row().2
    }

    pub fn example_units(self) -> impl Iterator<Item = &'static str> {
        let (_, _, base, others) = self.row();
        [base].into_iter().filter(|base| !base.is_empty()).chain(others.iter().copied())
    }
}
