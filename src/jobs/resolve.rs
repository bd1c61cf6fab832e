//! `resolve`: two bodies meet; how do they leave?

use collide::{Body, Contact, Error, Friction, Impact, Slip, Vector, length};

use super::results::{Cell, Output};
use crate::scenario::{
    Scenario,
    collision::{Collision, Correction, Meeting, whole_impulse},
    fields::{Field, Fields},
    warning::{Warning, Warnings},
};

#[rustfmt::skip]
pub const OUTPUTS: &[Output] = {
    use Output::*;
    &[
        Status, Normal, ClosingSpeed, Impulse, FrictionImpulse, Slip, VaAfter, VbAfter, WaAfter, WbAfter,
        EnergyBefore, EnergyAfter, EnergyLost, Correction, BiasSpeed, PaAfter, PbAfter,
        PenetrationAfter, ImpactTime, AverageForce,
    ]
};

#[rustfmt::skip]
pub const EXTRA_OUTPUTS: &[Output] = {
    use Output::*;
    &[RelativeVelocity, NormalVelocity, TangentialVelocity, ImpulseVector, DeltaVa, DeltaVb, MomentumBefore, MomentumAfter]
};

/// The collision and its impact are large, so they stay where they were worked out.
#[derive(Clone, Copy, Debug)]
pub struct Resolution<'a> {
    pub collision: &'a Collision,
    pub impact: &'a Impact,
    pub duration: Option<f64>,
    pub warnings: Warnings,
    given: Fields,
}

#[inline]
pub fn impact(collision: &Collision) -> Result<Impact, Error> {
    let ([a, b], contact) = (&collision.bodies, &collision.contact);
    if collision.meeting == Meeting::Never {
        near_miss(a, b, contact)
    } else {
        collide::resolve(a, b, contact)
    }
}

/// Balls that never touch keep their motion, whatever their closing speed is now.
#[cold]
fn near_miss(a: &Body, b: &Body, contact: &Contact) -> Result<Impact, Error> {
    let mut smooth = *contact;
    (smooth.stick, smooth.friction) = (false, Friction::NONE);
    let mut impact = collide::resolve(a, b, &smooth)?;
    (impact.a, impact.b, impact.acted) = (*a, *b, false);
    (impact.impulse, impact.energy_lost, impact.parting_speed) = (0.0, 0.0, impact.closing_speed);
    Ok(impact)
}

pub fn momentum([a, b]: &[Body; 2]) -> Vector {
    a.momentum() + b.momentum()
}

#[inline]
pub fn energy([a, b]: &[Body; 2]) -> f64 {
    a.kinetic_energy() + b.kinetic_energy()
}

/// The total that an impact conserves: about the pivot if there is one, else about the contact.
/// A body that does not turn counts as a point mass at the contact.
pub fn angular_momentum([a, b]: &[Body; 2], contact: &Contact) -> Vector {
    let from_pivot = match [a, b].map(is_pivoted) {
        [true, _] => contact.arm_a,
        [_, true] => contact.arm_b,
        _ => Vector::zeros(),
    };
    let share = |body: &Body, arm: Vector| {
        let arm = if body.inertia.is_infinite() { Vector::zeros() } else { arm };
        body.angular_momentum(&(arm - from_pivot))
    };
    share(a, contact.arm_a) + share(b, contact.arm_b)
}

pub fn is_pivoted(body: &Body) -> bool {
    body.mass.is_infinite() && !body.inertia.is_infinite()
}

impl<'a> Resolution<'a> {
    #[inline]
    pub fn new(scenario: &Scenario<'_>, collision: &'a Collision, impact: &'a Impact) -> Self {
        let (contact, mut warnings) = (&collision.contact, collision.warnings);
        let lost_its_bounce =
            impact.restitution < contact.restitution.get() && impact.closing_speed < 0.0;
        warnings.add_if(lost_its_bounce && impact.acted && !contact.stick, Warning::BelowThreshold);
        warnings.add_if(impact.energy_lost < 0.0, Warning::EnergyGained);
        warnings.add_if(!impact.is_unique(), Warning::NotUnique);
        warnings.add_if(impact.impulse < 0.0, Warning::StickPulls);
        Self {
            collision,
            impact,
            duration: scenario.number(Field::Duration),
            warnings,
            given: scenario.record.given(),
        }
    }

    pub fn status(&self) -> &'static str {
        match self.collision.meeting {
            Meeting::Never => "miss",
            _ if self.impact.acted => "resolved",
            _ => "separating",
        }
    }

    #[inline]
    pub fn bodies_after(&self) -> [Body; 2] {
        [self.impact.a, self.impact.b]
    }

    /// How far a body is moved: by its share of the projection, or through one Baumgarte step.
    #[inline(always)]
    pub fn displacement(&self, index: usize) -> Vector {
        let Collision { bodies: [a, b], contact, correction, overlap, meeting, .. } =
            &self.collision;
        match (correction, overlap) {
            (Correction::Projection(split), Some(overlap)) => {
                overlap.projection(&contact.normal, split.shares(a.mass, b.mass))[index]
            }
            (Correction::Baumgarte { dt }, _) if *meeting != Meeting::Never => {
                self.bodies_after()[index].velocity * *dt
            }
            _ => Vector::zeros(),
        }
    }

    #[inline(always)]
    pub fn position_after(&self, index: usize) -> Option<Vector> {
        Some(self.collision.positions[index]? + self.displacement(index))
    }

    pub fn penetration_after(&self) -> Option<f64> {
        let overlap = self.collision.overlap?;
        let removed = match self.collision.correction {
            Correction::Baumgarte { dt } => self.impact.parting_speed.max(0.0) * dt,
            _ => overlap.correction(),
        };
        Some((overlap.depth() - removed).max(0.0))
    }

    #[inline(always)]
    pub fn get(&self, output: Output) -> Option<Cell<'static>> {
        use Cell::{Number, Vector, Word};
        let (collision, impact) = (self.collision, self.impact);
        let (contact, before) = (&collision.contact, &collision.bodies);
        let normal = contact.normal.get();
        let rough = contact.friction.get() > 0.0;
        Some(match output {
            Output::Status => Word(self.status()),
            Output::Normal => Vector(normal),
            Output::RelativeVelocity => Vector(impact.relative_velocity),
            Output::ClosingSpeed => Number(impact.closing_speed),
            Output::NormalVelocity => Vector(normal * impact.closing_speed),
            Output::TangentialVelocity => {
                Vector(contact.normal.tangential(&impact.relative_velocity))
            }
            Output::Impulse => Number(impact.impulse.abs()),
            Output::FrictionImpulse if rough => Vector(impact.friction_impulse),
            Output::Slip if rough => {
                Word(if impact.slip == Slip::Sticks { "sticks" } else { "slides" })
            }
            Output::ImpulseVector => Vector(whole_impulse(impact, contact)),
            Output::AverageForce => {
                Number(length(&whole_impulse(impact, contact)) / self.duration?)
            }
            Output::VaAfter => Vector(impact.a.velocity),
            Output::VbAfter => Vector(impact.b.velocity),
            Output::WaAfter if output.is_possible(self.given) => Vector(impact.a.spin),
            Output::WbAfter if output.is_possible(self.given) => Vector(impact.b.spin),
            Output::DeltaVa => Vector(-whole_impulse(impact, contact) / impact.a.mass.get()),
            Output::DeltaVb => Vector(whole_impulse(impact, contact) / impact.b.mass.get()),
            Output::MomentumBefore => Vector(momentum(before)),
            Output::MomentumAfter => Vector(momentum(&self.bodies_after())),
            Output::EnergyBefore => Number(energy(before)),
            Output::EnergyAfter => Number(energy(&self.bodies_after())),
            Output::EnergyLost => Number(impact.energy_lost),
            Output::Correction => Vector(normal * collision.overlap?.correction()),
            Output::BiasSpeed if matches!(collision.correction, Correction::Baumgarte { .. }) => {
                Number(contact.bias_speed)
            }
            Output::PaAfter => Vector(self.position_after(0)?),
            Output::PbAfter => Vector(self.position_after(1)?),
            Output::PenetrationAfter => Number(self.penetration_after()?),
            Output::ImpactTime => match collision.meeting {
                Meeting::After(time) => Number(time),
                _ => return None,
            },
            _ => return None,
        })
    }
}
