//! The results that follow from an outcome alone, by name, so that any of them can be given.

use collide::Vector;

use super::{
    outcome::{Outcome, energy, momentum},
    side::{PHASES, Phase, SIDES, Side},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    DeltaV(Side),
    CentreVelocity,
    ClosingSpeed,
    PartingSpeed,
    Pdof(Side),
    Deflection(Side),
    ImpulseOn(Side),
    /// That on B, under its other name.
    ImpulseVector,
    Momentum(Phase),
    AngularMomentum(Phase),
    Energy(Phase),
    BodyEnergy(Side, Phase),
}

impl Figure {
    pub fn all() -> Vec<Self> {
        let mut all =
            vec![Self::CentreVelocity, Self::ClosingSpeed, Self::PartingSpeed, Self::ImpulseVector];
        for side in SIDES {
            all.extend([
                Self::DeltaV(side),
                Self::Pdof(side),
                Self::Deflection(side),
                Self::ImpulseOn(side),
            ]);
            all.extend(PHASES.map(|phase| Self::BodyEnergy(side, phase)));
        }
        for phase in PHASES {
            all.extend([Self::Momentum(phase), Self::AngularMomentum(phase), Self::Energy(phase)]);
        }
        all
    }

    /// A number is in `x`.
    pub fn of(self, outcome: &Outcome) -> Option<Vector> {
        let number = |x: f64| Vector::x() * x;
        Some(match self {
            Self::DeltaV(side) => outcome.changes[side],
            Self::CentreVelocity => outcome.centre_velocity(),
            Self::ClosingSpeed => number(outcome.closing_speed?),
            Self::PartingSpeed => number(outcome.parting_speed?),
            Self::Pdof(side) => number(outcome.pdof(side)?),
            Self::Deflection(side) => number(outcome.deflection(side)?),
            Self::ImpulseOn(side) => outcome.impulse * side.sign(),
            Self::ImpulseVector => outcome.impulse,
            Self::Momentum(phase) => momentum(outcome.bodies(phase)),
            Self::AngularMomentum(phase) => outcome.angular_momentum(phase)?,
            Self::Energy(phase) => number(energy(outcome.bodies(phase))),
            Self::BodyEnergy(side, phase) => number(outcome.bodies(phase)[side].kinetic_energy()),
        })
    }

    pub fn is_angle(self) -> bool {
        matches!(self, Self::Pdof(_) | Self::Deflection(_))
    }

    pub fn is_speed(self) -> bool {
        matches!(
            self,
            Self::DeltaV(_) | Self::CentreVelocity | Self::ClosingSpeed | Self::PartingSpeed
        )
    }

    pub fn is_energy(self) -> bool {
        matches!(self, Self::Energy(_) | Self::BodyEnergy(..))
    }

    /// Whether it is in proportion to the masses.
    pub fn has_mass(self) -> bool {
        !self.is_angle() && !self.is_speed()
    }

    pub fn is_vector(self) -> bool {
        !self.is_angle()
            && !self.is_energy()
            && !matches!(self, Self::ClosingSpeed | Self::PartingSpeed)
    }
}
