//! The kinds of value that a field can hold.

use enumset::EnumSet;

use super::{
    quantity::Quantity,
    vector::{CARTESIAN, DISTANCES, Part},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Text,
    Number(Bounds),
    /// Degrees, or a direction of the compass.
    Bearing,
    Vector,
    /// A number in 2D, a vector in 3D.
    Spin,
    /// A number, a list of three moments, a tensor, or one of these words.
    Inertia(&'static [&'static str]),
    /// One of these words. The first is the default.
    Choice(&'static [&'static str]),
    Switch,
    Shape,
    /// A turn in 3D.
    Orientation,
    Points,
    /// The balls, walls or pairs of a scene, which the record keeps. Its value is their number.
    Elements,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bounds {
    Any,
    NotNegative,
    Positive,
    /// From 0 to 1.
    Fraction,
    /// Above 0, or infinite.
    Mass,
    /// From 0 to 1, or above with `--superelastic`.
    Restitution,
    /// A whole number from 0.
    Count,
}

impl Kind {
    /// Whether a plain number is a value of this kind.
    pub fn is_numeric(self) -> bool {
        matches!(
            self,
            Self::Number(_) | Self::Bearing | Self::Vector | Self::Spin | Self::Inertia(_)
        )
    }

    /// Whether its numbers can have a unit.
    pub fn has_unit(self) -> bool {
        self.is_numeric() || matches!(self, Self::Shape | Self::Points)
    }

    /// Whether it has numbers, which may then be uncertain.
    pub fn has_numbers(self) -> bool {
        self.has_unit() || self == Self::Orientation
    }

    /// The parts of a value of this kind and quantity. Only a velocity has a height or a skid.
    pub fn parts(self, quantity: Quantity) -> EnumSet<Part> {
        match self {
            Self::Vector if quantity == Quantity::Speed => EnumSet::all(),
            Self::Vector => !DISTANCES,
            Self::Spin => CARTESIAN,
            _ => EnumSet::empty(),
        }
    }
}
