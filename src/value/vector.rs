//! Vectors given by components, or by speed and angle, in whole or in part.

use collide::{Vector, length};
use enumset::{EnumSet, EnumSetType, enum_set};
use strum::IntoStaticStr;

use super::quantity::Quantity;
use crate::analysis::{angle_of, bearing_of, heading};

/// One number of a vector, as in `va_x` or `va_angle`.
#[derive(Debug, PartialOrd, Ord, EnumSetType, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    X,
    Y,
    Z,
    Speed,
    Angle,
    /// Degrees clockwise from north, which is +y.
    Bearing,
    /// The height of a fall that gives the speed, or of a rise that takes it away.
    Height,
    /// The length of a skid that takes the speed away.
    Skid,
}

pub const AXES: [Part; 3] = [Part::X, Part::Y, Part::Z];
pub const CARTESIAN: EnumSet<Part> = enum_set!(Part::X | Part::Y | Part::Z);
pub const POLAR: EnumSet<Part> = enum_set!(Part::Speed | Part::Angle);
pub const DISTANCES: EnumSet<Part> = enum_set!(Part::Height | Part::Skid);
/// The ways to give a vector's length, and its direction. A vector has at most one of each.
pub const MAGNITUDES: EnumSet<Part> = enum_set!(Part::Speed | Part::Height | Part::Skid);
pub const DIRECTIONS: EnumSet<Part> = enum_set!(Part::Angle | Part::Bearing);
/// The parts that stand in for a speed or an angle.
pub const INDIRECT: EnumSet<Part> = enum_set!(Part::Bearing | Part::Height | Part::Skid);

impl Part {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it is of its vector, for the help.
    pub fn noun(self) -> &'static str {
        match self {
            Self::X => "x component",
            Self::Y => "y component",
            Self::Z => "z component",
            Self::Speed => "magnitude",
            Self::Angle => "angle from +x",
            Self::Bearing => "compass bearing",
            Self::Height => "height of fall or rise",
            Self::Skid => "skid length",
        }
    }

    /// Splits a normalised name such as `vaangle` into its stem and part.
    pub fn split(name: &str) -> Option<(&str, Self)> {
        EnumSet::<Self>::all().iter().find_map(|part| Some((name.strip_suffix(part.name())?, part)))
    }

    /// As [`Self::split`], for a component, speed or angle. `va_height` may be the user's own name.
    pub fn split_direct(name: &str) -> Option<(&str, Self)> {
        Self::split(name).filter(|(_, part)| !INDIRECT.contains(*part))
    }

    /// What this part of a vector of `whole` measures.
    pub fn quantity(self, whole: Quantity) -> Quantity {
        match self {
            Self::Angle | Self::Bearing => Quantity::Angle,
            Self::Height | Self::Skid => Quantity::Length,
            _ => whole,
        }
    }

    /// A height or a skid is `v² / 2a`, and so needs the deceleration `a`.
    pub fn of(self, vector: &Vector, deceleration: impl FnOnce() -> Option<f64>) -> Option<f64> {
        Some(match self {
            Self::Speed => length(vector),
            Self::Angle => angle_of(vector),
            Self::Bearing => bearing_of(vector),
            Self::Height | Self::Skid => vector.norm_squared() / (2.0 * deceleration()?),
            axis => vector[axis as usize],
        })
    }

    /// The parts that give the same number as this one, itself included.
    pub fn rivals(self) -> EnumSet<Self> {
        match self {
            Self::X | Self::Y | Self::Z => self.into(),
            Self::Speed | Self::Height | Self::Skid => MAGNITUDES,
            Self::Angle | Self::Bearing => DIRECTIONS,
        }
    }

    /// Where [`Parts`] keeps it. Rivals share a place.
    fn slot(self) -> usize {
        match self {
            Self::X => 0,
            Self::Y => 1,
            Self::Z => 2,
            Self::Speed | Self::Height | Self::Skid => 3,
            Self::Angle | Self::Bearing => 4,
        }
    }
}

/// As much of a vector as was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts {
    numbers: [f64; 5],
    given: EnumSet<Part>,
    /// Written as one value, so that no other key can add to it.
    pub is_whole: bool,
}

impl Parts {
    pub const NONE: Self = Self { numbers: [0.0; 5], given: EnumSet::empty(), is_whole: false };

    /// A whole vector with these one to three components.
    pub fn components(components: &[f64]) -> Self {
        let mut parts = Self { is_whole: true, ..Self::NONE };
        for (axis, &number) in AXES.into_iter().zip(components) {
            parts.set(axis, number);
        }
        parts
    }

    /// Likewise, where those past the first `count` are 0.
    pub fn whole([x, y, z]: [f64; 3], count: usize) -> Self {
        Self { numbers: [x, y, z, 0.0, 0.0], given: axes(count), is_whole: true }
    }

    pub fn given(&self) -> EnumSet<Part> {
        self.given
    }

    pub fn get(&self, part: Part) -> Option<f64> {
        if self.given.contains(part) { Some(self.numbers[part.slot()]) } else { None }
    }

    /// The direction in degrees from +x, however it was given.
    pub fn angle(&self) -> Option<f64> {
        self.get(Part::Angle).or_else(|| Some(90.0 - self.get(Part::Bearing)?))
    }

    /// The speed, height or skid.
    pub fn magnitude(&self) -> Option<(Part, f64)> {
        self.iter().find(|(part, _)| MAGNITUDES.contains(*part))
    }

    /// Whether that part can be added without contradicting what is there.
    pub fn has_room_for(&self, part: Part) -> bool {
        !self.is_whole && self.given.is_disjoint(part.rivals())
    }

    pub fn set(&mut self, part: Part, number: f64) {
        self.given.insert(part);
        self.numbers[part.slot()] = number;
    }

    pub fn remove(&mut self, parts: EnumSet<Part>) {
        for part in (self.given & parts).iter() {
            self.numbers[part.slot()] = 0.0;
        }
        self.given -= parts;
    }

    /// The components, with 0 for those not given.
    pub fn cartesian(&self) -> Vector {
        Vector::new(self.numbers[0], self.numbers[1], self.numbers[2])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Part, f64)> {
        self.given.iter().map(|part| (part, self.numbers[part.slot()]))
    }

    /// Replaces one part. A complete 2D vector is first rewritten in the form that has that part.
    pub fn replace(&mut self, part: Part, number: f64) {
        let is_component = CARTESIAN.contains(part);
        if !is_component && self.given == Part::X | Part::Y {
            let vector = self.cartesian();
            *self = Self::NONE;
            self.set(Part::Speed, length(&vector));
            self.set(Part::Angle, angle_of(&vector));
        } else if is_component && let Some((speed, angle)) = self.get(Part::Speed).zip(self.angle())
        {
            *self = Self::components(&(heading(angle) * speed).as_slice()[..2]);
        }
        self.is_whole = false;
        self.remove(part.rivals());
        self.set(part, number);
    }
}

/// The components that a vector has in this many dimensions.
pub fn axes(dimension: usize) -> EnumSet<Part> {
    match dimension {
        1 => Part::X.into(),
        2 => Part::X | Part::Y,
        _ => CARTESIAN,
    }
}

/// The fewest dimensions that have all of these parts.
pub fn dimensions_needed(parts: EnumSet<Part>) -> usize {
    if parts.contains(Part::Z) {
        3
    } else {
        1 + usize::from(!parts.is_disjoint(DIRECTIONS | Part::Y))
    }
}
