//! The values that describe an impact, by name: for errors, and for varying one of them.

use super::{
    Figure,
    side::{SIDES, Side, VELOCITIES, VelocityId},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Mass(Side),
    Velocity(VelocityId),
    Position(Side),
    Radius(Side),
    Angle(Side),
    Inertia(Side),
    Spin(Side),
    SpinAfter(Side),
    Normal,
    Contact,
    Penetration,
    Restitution,
    Friction,
    CorrectionFactor,
    Slop,
    Dt,
    TangentialRestitution,
    Total(Total),
    Figure(Figure),
}

/// A number that sums an impact up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    Impulse,
    AverageForce,
    EnergyLost,
    FractionLost,
}

impl Input {
    pub fn all() -> impl Iterator<Item = Self> {
        use Input::*;
        let of_body = [Mass, Position, Radius, Angle, Inertia, Spin, SpinAfter];
        let of_bodies = of_body.into_iter().flat_map(|input| SIDES.map(input));
        let of_contact = [
            Normal,
            Contact,
            Penetration,
            Restitution,
            TangentialRestitution,
            Friction,
            CorrectionFactor,
            Slop,
            Dt,
        ];
        of_bodies
            .chain(VELOCITIES.map(Velocity))
            .chain(of_contact)
            .chain(self::Total::ALL.map(Total))
            .chain(super::figure::Figure::all().into_iter().map(Figure))
    }
}

impl Total {
    pub const ALL: [Self; 4] =
        [Self::Impulse, Self::AverageForce, Self::EnergyLost, Self::FractionLost];
    pub fn is_loss(self) -> bool {
        matches!(self, Self::EnergyLost | Self::FractionLost)
    }
}
