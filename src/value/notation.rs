//! How a value's numbers were written. Angles and ratios are neither bare nor in a unit.

use enumset::{EnumSet, EnumSetType};

#[derive(Debug, EnumSetType)]
pub enum Notation {
    /// A number other than 0, with no unit.
    Bare,
    BaseUnit,
    OtherUnit,
    /// A unit that has a pound or a foot in it.
    UsUnit,
    /// A mass whose unit is not known, though the other values have theirs.
    RelativeMass,
    /// A unit that has a real length in it, as mph and kJ have.
    RealLength,
    Pixels,
    /// A vector such as `1,200`, which could also be one number with a thousands separator.
    MaybeGrouped,
    /// Likewise `1,200.50` or `1.200,50`.
    MaybeGroupedDecimal,
    /// A vector such as `-1,0;1,0`, which could also be two vectors.
    MaybeSeveral,
    /// A sum such as `2i+j`, whose other components are 0, however many there are.
    UnitVectors,
    /// `?`. The number is NaN until validation takes it out of the record.
    Unknown,
    /// It has a NaN or an infinity. The value is NaN until validation takes it out of the record.
    NotFinite,
    /// A quaternion of four numbers without names, which are still in the order that they were written.
    BareQuaternion,
    /// A turn about an axis, by an angle without a unit.
    BareTurn,
    /// An angle or a direction has a unit.
    AngleUnit,
    /// Its uncertainties are ranges.
    Range,
    /// A direction is a bearing.
    Compass,
    // Units that a calculation by hand would stay in.
    Grams,
    Tonnes,
    Pounds,
    Ounces,
    ShortTons,
    Slugs,
    Daltons,
    CentimetresPerSecond,
    KilometresPerHour,
    KilometresPerSecond,
    FeetPerSecond,
    MilesPerHour,
    Knots,
}

impl Notation {
    pub fn has_unit(notation: EnumSet<Self>) -> bool {
        !notation.is_disjoint(Self::BaseUnit | Self::OtherUnit)
    }
}
