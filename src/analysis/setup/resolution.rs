//! A collision with its outcome.

use collide::{Body, Impact, Law, Normal, PatchImpact, Vector, length};

use super::{
    collision::{Collision, Correction},
    description::Setup,
    energy_limit::{self, EnergyLimit},
    error::Result,
    geometry::Geometry,
    meeting::Meeting,
    normal::NormalSource,
    refusal,
};
use crate::analysis::{Both, ImpactSpan, Outcome, SIDES, Side, Warning, Warnings};

#[derive(Clone, Debug)]
pub struct Resolution {
    pub collision: Collision,
    pub impact: Impact,
    /// On B about the mean of the contact points, where there are several.
    pub angular_impulse: Vector,
    /// What kept it from gaining energy, if anything had to.
    pub energy_limit: Option<EnergyLimit>,
    pub has_given_penetration: bool,
    /// Whether a list of points is given, and not only one point.
    pub has_given_list: bool,
    pub span: Option<ImpactSpan>,
    pub dimension: usize,
    pub warnings: Warnings,
    /// Whether the setup gives each body a spin, an inertia or a shape.
    has_spin: Both<bool>,
    braking: Both<Option<f64>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    PureLaw,
    LimitingEnergy,
    /// It also limits the energy.
    Refusing,
}

impl Setup {
    /// The impact, unless the setup contradicts itself or lacks a value that decides the answer.
    #[inline(always)]
    pub fn resolve(&self) -> Result<Resolution> {
        Resolution::resolve(self, Strictness::Refusing)
    }
}

impl Resolution {
    /// It gains no energy, unless the setup names a law or asks for a gain.
    #[inline(always)]
    pub fn new(setup: &Setup) -> Result<Self> {
        Self::resolve(setup, Strictness::LimitingEnergy)
    }

    /// By the law that the setup names, or else by Newton's, whatever becomes of the energy.
    pub fn by_pure_law(setup: &Setup) -> Result<Self> {
        Self::resolve(setup, Strictness::PureLaw)
    }

    fn resolve(setup: &Setup, strictness: Strictness) -> Result<Self> {
        let mut collision = if Geometry::applies(setup) {
            Collision::with_geometry(setup)?
        } else {
            Collision::at_one_point(setup)?
        };
        if setup.has_pivot() {
            collision.add_pivots(setup)?;
        }
        if collision.normal_source == NormalSource::Impulse {
            let impulse = collision.resolve()?.impact.impulse_vector;
            let [a, b] = &collision.bodies;
            let direction = if setup.dimension == 1 { a.velocity - b.velocity } else { impulse };
            collision.contact.normal = Normal::new(direction).unwrap_or(Normal::X);
        }
        // The common case is spelled out, as that spares a batch two copies of each impact.
        let [a, b] = &collision.bodies;
        let mut found = if collision.geometry.is_none() && collision.meeting != Meeting::Never {
            PatchImpact::from(collide::resolve(a, b, &collision.contact)?)
        } else {
            collision.resolve()?
        };
        let limits_energy = strictness != Strictness::PureLaw && setup.contact.law.is_none();
        let mut energy_limit = None;
        if found.impact.energy_lost < 0.0 && limits_energy && !energy_limit::is_driven(&collision) {
            energy_limit = Some(energy_limit::apply(&mut collision)?);
            found = collision.resolve()?;
        }

        let impact = &found.impact;
        if strictness == Strictness::Refusing {
            refusal::check(setup, &collision, impact)?;
        }
        let contact = &collision.contact;
        let lost_its_bounce =
            impact.restitution < contact.restitution.get() && impact.closing_speed < 0.0;
        let is_lowered = matches!(energy_limit, Some(EnergyLimit::LoweredFrom(_)));
        let mut warnings = collision.warnings
            | Warning::BelowThreshold.when(lost_its_bounce && impact.acted && !contact.stick)
            | Warning::EnergyGained.when(impact.energy_lost < 0.0)
            | Warning::BounceLowered.when(is_lowered)
            | Warning::NotUnique.when(!impact.is_unique())
            | Warning::StickPulls.when(impact.impulse < 0.0);
        if let Some(geometry) = &collision.geometry {
            warnings = geometry.warnings(contact, &found, warnings);
        }
        Ok(Self {
            collision,
            impact: found.impact,
            angular_impulse: found.angular_impulse,
            energy_limit,
            has_given_penetration: setup.contact.penetration.is_some(),
            has_given_list: setup.contact.points.is_some(),
            span: setup.contact.span,
            dimension: setup.dimension,
            warnings,
            has_spin: SIDES.map(|side| has_spin(setup, side)),
            braking: SIDES.map(|side| setup.bodies[side].braking),
        })
    }

    /// The law, if it is not the one that was assumed.
    pub fn changed_law(&self) -> Option<Law> {
        match self.energy_limit {
            Some(EnergyLimit::Stronge) => Some(Law::Stronge),
            _ => None,
        }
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

    pub fn spin_after(&self, side: Side) -> Option<Vector> {
        if self.has_spin[side] { Some(self.bodies_after()[side].spin) } else { None }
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
        let before = self.collision.real(&self.collision.bodies);
        let after = self.collision.real(&self.bodies_after());
        let impulse = self.impact.impulse_vector;
        let change = |side: Side| match self.collision.pivot(side) {
            Some(_) => after[side].velocity - before[side].velocity,
            None => impulse * side.sign() / before[side].mass.get(),
        };
        Outcome {
            before,
            after,
            changes: SIDES.map(change),
            has_spin: self.has_spin,
            closing_speed: Some(self.impact.closing_speed),
            places: self.collision.places(),
            braking: self.braking,
            impulse,
            normal: Some(self.normal()),
            parting_speed: Some(self.impact.parting_speed),
            energy_lost: self.impact.energy_lost,
            has_mass: self.collision.has_mass,
            dimension: self.dimension,
        }
    }

    pub fn velocity_after(&self, side: Side) -> Vector {
        let body = if side == Side::A { &self.impact.a } else { &self.impact.b };
        self.collision.pivot(side).map_or(body.velocity, |pivot| pivot.real(body).velocity)
    }

    /// As the physics has them.
    pub fn bodies_after(&self) -> Both<Body> {
        [self.impact.a, self.impact.b]
    }

    /// How far a body is moved: by its share of the projection, or through one Baumgarte step.
    pub fn displacement(&self, side: Side) -> Vector {
        let Collision { bodies: [a, b], contact, correction, overlap, meeting, .. } =
            &self.collision;
        match (correction, overlap) {
            (Correction::Projection(split), Some(overlap)) => {
                overlap.projection(&contact.normal, split.shares(a.mass, b.mass))[side]
            }
            (Correction::Baumgarte { dt }, _) if *meeting != Meeting::Never => {
                self.bodies_after()[side].velocity * *dt
            }
            _ => Vector::zeros(),
        }
    }

    pub fn position_after(&self, side: Side) -> Option<Vector> {
        Some(self.collision.positions[side]? + self.displacement(side))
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
fn has_spin(setup: &Setup, side: Side) -> bool {
    let body = &setup.bodies[side];
    if setup.contact.weld.is_some() {
        return setup.dimension > 1;
    }
    body.mentions_turning() || body.shape.is_some() || body.pivot.is_some()
}
