//! A collision with its outcome.

use collide::{Body, Impact, Normal, PatchImpact, Vector, length};

use super::{
    collision::{Collision, Correction},
    energy_limit::{self, EnergyLimit},
    fields::has_spin,
    force::ImpactSpan,
    meeting::Meeting,
    normal::NormalSource,
    outcome::Outcome,
};
use crate::{
    record::{BODIES, Field, Fields, LAWS, Scenario, Warning, Warnings},
    value::Result,
};

#[derive(Clone, Debug)]
pub struct Resolution {
    pub collision: Collision,
    pub impact: Impact,
    /// On B about the mean of the contact points, where there are several.
    pub angular_impulse: Vector,
    /// What kept it from gaining energy, if anything had to.
    pub energy_limit: Option<EnergyLimit>,
    /// The fields that were worked out, and that an echo must not pass off as given.
    pub derived: Fields,
    pub span: Option<ImpactSpan>,
    pub dimension: usize,
    pub warnings: Warnings,
    /// Whether the scenario gives each body a spin, an inertia or a shape.
    has_spin: [bool; 2],
}

impl Resolution {
    /// It gains no energy, unless the scenario names a law or asks for a gain.
    #[inline(always)]
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        Self::resolve(scenario, !scenario.has(Field::Law))
    }

    /// By the law that the scenario names, or else by Newton's, whatever becomes of the energy.
    #[inline(always)]
    pub fn by_pure_law(scenario: &Scenario<'_>) -> Result<Self> {
        Self::resolve(scenario, false)
    }

    #[inline(always)]
    fn resolve(scenario: &Scenario<'_>, limits_energy: bool) -> Result<Self> {
        let mut collision = Collision::new(scenario)?;
        if collision.normal_source == NormalSource::Impulse {
            let (impulse, [a, b]) = (collision.resolve()?.impact.impulse_vector, &collision.bodies);
            let direction = if scenario.dimension == 1 { a.velocity - b.velocity } else { impulse };
            collision.contact.normal = Normal::new(direction).unwrap_or(Normal::X);
        }
        let mut found = collision.resolve()?;
        let mut energy_limit = None;
        if found.impact.energy_lost < 0.0 && limits_energy && !energy_limit::is_driven(&collision) {
            let limit;
            (found, limit) = energy_limit::apply(&mut collision)?;
            energy_limit = Some(limit);
        }
        let (PatchImpact { impact, angular_impulse, .. }, contact) = (found, &collision.contact);
        let lost_its_bounce =
            impact.restitution < contact.restitution.get() && impact.closing_speed < 0.0;
        let mut warnings = collision.warnings
            | Warning::BelowThreshold.when(lost_its_bounce && impact.acted && !contact.stick)
            | Warning::EnergyGained.when(impact.energy_lost < 0.0)
            | Warning::BounceLowered
                .when(matches!(energy_limit, Some(EnergyLimit::LoweredFrom(_))))
            | Warning::NotUnique.when(!impact.is_unique())
            | Warning::StickPulls.when(impact.impulse < 0.0);
        if let Some(geometry) = &collision.geometry {
            warnings = geometry.warnings(contact, &found, warnings);
        }
        let is_weld_in_1d = scenario.dimension == 1 && scenario.has(Field::Weld);
        let has_spin =
            BODIES.map(|body| has_spin(&scenario.record.given(), body) && !is_weld_in_1d);
        Ok(Self {
            derived: derived_fields(scenario, &collision),
            energy_limit,
            collision,
            impact,
            angular_impulse,
            span: ImpactSpan::given(scenario),
            dimension: scenario.dimension,
            warnings,
            has_spin,
        })
    }

    /// The law, if it is not the one that was assumed.
    pub fn changed_law(&self) -> Option<&'static str> {
        (self.energy_limit == Some(EnergyLimit::Stronge))
            .then(|| LAWS.word(self.collision.contact.law))
    }

    /// The restitution, if it had to be lowered.
    pub fn lowered_restitution(&self) -> Option<f64> {
        let is_lowered = matches!(self.energy_limit, Some(EnergyLimit::LoweredFrom(_)));
        is_lowered.then_some(self.collision.contact.restitution.get())
    }

    pub fn given_restitution(&self) -> f64 {
        match self.energy_limit {
            Some(EnergyLimit::LoweredFrom(given)) => given,
            _ => self.collision.contact.restitution.get(),
        }
    }

    pub fn normal(&self) -> Vector {
        self.collision.contact.normal.get()
    }

    pub fn spin_after(&self, index: usize) -> Option<Vector> {
        self.has_spin[index].then(|| self.bodies_after()[index].spin)
    }

    pub fn average_force(&self) -> Option<f64> {
        let Impact { impulse_vector, effective_mass, closing_speed, .. } = self.impact;
        self.if_mass_known(self.span?.average_force(
            length(&impulse_vector),
            effective_mass,
            closing_speed,
        ))
    }

    /// A value that is in proportion to the masses, if they are known.
    pub fn if_mass_known<T>(&self, value: T) -> Option<T> {
        self.collision.has_mass.then_some(value)
    }

    pub fn outcome(&self) -> Outcome {
        let (before, impulse) = (self.collision.bodies, self.impact.impulse_vector);
        Outcome {
            before,
            after: self.bodies_after(),
            changes: [-impulse / before[0].mass.get(), impulse / before[1].mass.get()],
            impulse,
            normal: Some(self.normal()),
            parting_speed: Some(self.impact.parting_speed),
            energy_lost: self.impact.energy_lost,
            has_mass: self.collision.has_mass,
            dimension: self.dimension,
        }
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

    /// Where the bodies touch, if a shape or the scenario tells.
    pub fn points(&self) -> &[Vector] {
        let geometry =
            self.collision.geometry.as_ref().filter(|_| self.collision.meeting != Meeting::Never);
        geometry.map_or(&[], |geometry| &geometry.points)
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

#[inline(always)]
fn derived_fields(scenario: &Scenario<'_>, collision: &Collision) -> Fields {
    let mut fields = Fields::empty();
    if collision.normal_source != NormalSource::Given {
        fields |= Field::Normal;
    }
    if collision.overlap.is_some() && !scenario.has(Field::Penetration) {
        fields |= Field::Penetration;
    }
    // The list repeats a lone `contact`.
    if collision.geometry.as_ref().is_some_and(|geometry| !geometry.points.is_empty())
        && !scenario.has(Field::Contacts)
    {
        fields |= Field::Contacts;
    }
    fields
}
