//! A collision with its outcome.

use collide::{Body, Impact, Normal, Vector, length};

use super::{
    collision::{Collision, Correction, Meeting},
    fields::has_spin,
    normal::NormalSource,
};
use crate::{
    record::{BODIES, Field, Scenario, Warning, Warnings},
    value::Result,
};

#[derive(Clone, Debug)]
pub struct Resolution {
    pub collision: Collision,
    pub impact: Impact,
    pub duration: Option<f64>,
    pub warnings: Warnings,
    /// Whether the scenario gives each body a spin or an inertia.
    has_spin: [bool; 2],
}

impl Resolution {
    #[inline(always)]
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        let mut collision = Collision::new(scenario)?;
        let ([a, b], contact) = (&collision.bodies, &mut collision.contact);
        if collision.normal_source == NormalSource::Impulse {
            let impulse = collide::resolve(a, b, contact)?.impulse_vector;
            let direction = if scenario.dimension == 1 { a.velocity - b.velocity } else { impulse };
            contact.normal = Normal::new(direction).unwrap_or(Normal::X);
        }
        let impact = match collision.meeting {
            Meeting::Never => Impact::miss(a, b, contact)?,
            _ => collide::resolve(a, b, contact)?,
        };
        let lost_its_bounce =
            impact.restitution < contact.restitution.get() && impact.closing_speed < 0.0;
        let warnings = collision.warnings
            | Warning::BelowThreshold.when(lost_its_bounce && impact.acted && !contact.stick)
            | Warning::EnergyGained.when(impact.energy_lost < 0.0)
            | Warning::NotUnique.when(!impact.is_unique())
            | Warning::StickPulls.when(impact.impulse < 0.0);
        let has_spin = BODIES.map(|body| has_spin(&scenario.record.given(), body));
        Ok(Self {
            collision,
            impact,
            duration: scenario.number(Field::Duration),
            warnings,
            has_spin,
        })
    }

    pub fn normal(&self) -> Vector {
        self.collision.contact.normal.get()
    }

    pub fn spin_after(&self, index: usize) -> Option<Vector> {
        self.has_spin[index].then(|| self.bodies_after()[index].spin)
    }

    pub fn average_force(&self) -> Option<f64> {
        Some(length(&self.impact.impulse_vector) / self.duration?)
    }

    pub fn bodies_after(&self) -> [Body; 2] {
        [self.impact.a, self.impact.b]
    }

    /// How far a body is moved: by its share of the projection, or through one Baumgarte step.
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
}

pub fn momentum([a, b]: &[Body; 2]) -> Vector {
    a.momentum() + b.momentum()
}

pub fn energy([a, b]: &[Body; 2]) -> f64 {
    a.kinetic_energy() + b.kinetic_energy()
}
