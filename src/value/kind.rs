//! The kinds of value that a field can hold.

use enumset::EnumSet;

use super::vector::{CARTESIAN, Part};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Text,
    Number(Bounds),
    Vector,
    /// A number in 2D, a vector in 3D.
    Spin,
    /// A number, a list of three moments, a tensor, or one of these words.
    Inertia(&'static [&'static str]),
    /// One of these words. The first is the default.
    Choice(&'static [&'static str]),
    Switch,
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
}

impl Kind {
    /// Whether a plain number is a value of this kind.
    pub fn is_numeric(self) -> bool {
        !matches!(self, Self::Text | Self::Choice(_) | Self::Switch)
    }

    pub fn parts(self) -> EnumSet<Part> {
        match self {
            Self::Vector => EnumSet::all(),
            Self::Spin => CARTESIAN,
            _ => EnumSet::empty(),
        }
    }
}
