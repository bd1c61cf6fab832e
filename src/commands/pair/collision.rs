//! Two bodies and their contact, built from a scenario.

use collide::{
    Body, Contact, Error, Friction, Impact, Law, Mass, Normal, Overlap, PatchImpact, Restitution,
    Split, Vector,
};

use super::{
    body::{mass, missing_mass, needs_no_mass, sticks, velocity},
    geometry::{Geometry, mean},
    meeting::{Arrival, Meeting},
    normal::{self, NormalSource},
    solid::{Solid, has_shape, solids},
    turning::{Placement, with_spin},
};
use crate::{
    record::{
        BODIES, CORRECTION_METHODS, CorrectionMethod, Field, LAWS, SPLITS, Scenario, Scope,
        Warning, Warnings,
    },
    value::{InputError, Result},
};

const PROJECTION_FACTOR: f64 = 0.8;
const BAUMGARTE_FACTOR: f64 = 0.2;

#[derive(Clone, Debug)]
pub struct Collision {
    pub bodies: [Body; 2],
    /// False where a mass of 1 stands for one that is left out, against an immovable body.
    pub has_mass: bool,
    pub contact: Contact,
    pub normal_source: NormalSource,
    pub meeting: Meeting,
    /// As the bodies meet.
    pub positions: [Option<Vector>; 2],
    pub overlap: Option<Overlap>,
    pub correction: Correction,
    /// Present where the scenario has a shape, `contacts` or `weld`.
    pub geometry: Option<Box<Geometry>>,
    pub warnings: Warnings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    Projection(Split),
    Baumgarte { dt: f64 },
    None,
}

impl Collision {
    #[inline(always)]
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        if Geometry::applies(scenario) {
            return Self::with_geometry(scenario);
        }
        let body = |scope| with_spin(scenario, scope, body(scenario, scope)?);
        let [a, b] = movable([body(Scope::A)?, body(Scope::B)?])?;
        Self::assemble(scenario, [a, b], Arrival::new(scenario, [a.velocity, b.velocity])?, None)
    }

    #[inline(never)]
    fn with_geometry(scenario: &Scenario<'_>) -> Result<Self> {
        let solids = if has_shape(scenario) { solids(scenario)? } else { [None, None] };
        let (a, b) = (body(scenario, Scope::A)?, body(scenario, Scope::B)?);
        let geometry = Geometry::new(scenario, solids, [a.velocity, b.velocity])?;
        let bodies =
            movable([geometry.with_spin(scenario, 0, a)?, geometry.with_spin(scenario, 1, b)?])?;
        let arrival = geometry.arrival(scenario, [a.velocity, b.velocity])?;
        Self::assemble(scenario, bodies, arrival, Some(Box::new(geometry)))
    }

    #[inline(always)]
    fn assemble(
        scenario: &Scenario<'_>,
        [a, b]: [Body; 2],
        arrival: Arrival,
        geometry: Option<Box<Geometry>>,
    ) -> Result<Self> {
        let Arrival { meeting, positions, offset, penetration } = arrival;
        let stick = sticks(scenario)?;
        let needs_normal = !stick
            || scenario.has(Field::Normal)
            || offset.is_some_and(|offset| offset != Vector::zeros());
        let found = match geometry.as_ref().and_then(|geometry| geometry.manifold.as_ref()) {
            Some(manifold) => Some(normal::of_surfaces(scenario, manifold)?),
            None if needs_normal => Some(normal::find(scenario, [a.velocity, b.velocity], offset)?),
            None => None,
        };

        let correction = Correction::new(scenario)?;
        let overlap = penetration.map(|depth| correction.overlap(scenario, depth)).transpose()?;
        if found.is_none()
            && scenario.dimension > 1
            && overlap.is_some_and(|overlap| overlap.correction() > 0.0)
        {
            return Err(scenario.missing(
                Field::Normal,
                "an overlap is removed along it, so give the direction from A to B",
            ));
        }

        let normal = found.map(|found| found.normal);
        let placement = Placement { positions, normal, depth: penetration.unwrap_or(0.0) };
        let restitution = scenario.number(Field::Restitution);
        // The impulse that makes bodies stick is the same for any normal.
        let mut contact = Contact::new(
            normal.unwrap_or(Normal::X),
            Restitution::superelastic(restitution.unwrap_or(1.0))?,
        );
        [contact.arm_a, contact.arm_b] = match &geometry {
            Some(geometry) => geometry.arms(scenario, &[a, b], &placement)?,
            None => [placement.arm(scenario, 0, &a)?, placement.arm(scenario, 1, &b)?],
        };
        contact.stick = stick;
        contact.restitution_threshold = scenario.number(Field::RestitutionThreshold).unwrap_or(0.0);
        contact.friction = Friction::new(scenario.number(Field::Friction).unwrap_or(0.0))?;
        contact.law = scenario.record.choice(Field::Law, &LAWS);
        if let (Correction::Baumgarte { dt }, Some(overlap)) = (correction, overlap) {
            contact.bias_speed = overlap.bias_speed(dt);
        }

        let is_baumgarte = matches!(correction, Correction::Baumgarte { .. });
        let warnings = scenario.warnings
            | found.map_or(Warnings::empty(), |found| found.warnings)
            | Warning::AssumedElastic.when(restitution.is_none() && !stick)
            | Warning::DtIgnored.when(scenario.has(Field::Dt) && !is_baumgarte)
            | Warning::AtIgnored.when(scenario.has(Field::At));
        let normal_source = found.map_or(NormalSource::Impulse, |found| found.source);
        Ok(Self {
            bodies: [a, b],
            has_mass: scenario.record.given().both_have(Field::Mass)
                || BODIES.iter().all(|&body| mass(scenario, body).is_some()),
            contact,
            normal_source,
            meeting,
            positions,
            overlap,
            correction,
            geometry,
            warnings,
        })
    }

    #[inline(always)]
    pub fn resolve(&self) -> Result<PatchImpact> {
        let ([a, b], contact) = (&self.bodies, &self.contact);
        Ok(match &self.geometry {
            _ if self.meeting == Meeting::Never => Impact::miss(a, b, contact)?.into(),
            Some(geometry) if geometry.is_weld => collide::weld(a, b, contact)?.into(),
            Some(geometry) => collide::resolve_patch(a, b, contact, &geometry.points)?,
            None => collide::resolve(a, b, contact)?.into(),
        })
    }

    /// A body's shape, or its ball beside the other's shape.
    pub fn solid(&self, index: usize) -> Option<&Solid> {
        self.geometry.as_ref()?.solids[index].as_ref()
    }

    pub fn arms(&self) -> [Vector; 2] {
        [self.contact.arm_a, self.contact.arm_b]
    }

    /// The index of the immovable body, if there is one.
    pub fn wall(&self) -> Option<usize> {
        self.bodies.iter().position(|body| body.mass.is_infinite())
    }

    /// From their mean to each contact point. Empty unless there are several.
    pub fn point_offsets(&self) -> Vec<Vector> {
        let several = self.geometry.as_deref().filter(|geometry| geometry.has_several_points());
        several.map(Geometry::offsets).unwrap_or_default()
    }

    /// The contact at the point that approaches fastest, or in the middle of those that tie.
    pub fn leading_contact(&self) -> Contact {
        let ([a, b], mut contact, mut points) = (&self.bodies, self.contact, self.point_offsets());
        let speed = |point: &Vector| (b.spin - a.spin).cross(point).dot(&contact.normal.get());
        let least = points.iter().map(speed).fold(0.0, f64::min);
        points.retain(|point| speed(point) <= least * (1.0 - normal::COLLINEAR));
        let offset = mean(&points);
        contact.arm_a += offset;
        contact.arm_b += offset;
        contact
    }

    /// `pb − pa`
    pub fn offset(&self) -> Option<Vector> {
        Some(self.positions[1]? - self.positions[0]?)
    }

    pub fn depth(&self) -> f64 {
        self.overlap.map_or(0.0, |overlap| overlap.depth())
    }
}

#[inline(always)]
fn body(scenario: &Scenario<'_>, scope: Scope) -> Result<Body> {
    let mass = match mass(scenario, scope) {
        Some(mass) => mass,
        None if needs_no_mass(scenario, scope) => Mass::new(1.0)?,
        None => return Err(missing_mass(scenario, scope)),
    };
    Ok(Body::new(mass, velocity(scenario, scope)?))
}

#[inline(always)]
fn movable(bodies: [Body; 2]) -> Result<[Body; 2]> {
    if bodies.iter().all(|body| body.mass.is_infinite()) {
        Err(Error::BothImmovable.into())
    } else {
        Ok(bodies)
    }
}

impl Correction {
    #[inline(always)]
    fn new(scenario: &Scenario<'_>) -> Result<Self> {
        match scenario.record.choice(Field::CorrectionMethod, &CORRECTION_METHODS) {
            CorrectionMethod::Projection => Ok(Self::Projection(scenario.record.choice(Field::Split, &SPLITS))),
            CorrectionMethod::None => Ok(Self::None),
            CorrectionMethod::Baumgarte if scenario.record.choice(Field::Law, &LAWS) != Law::Newton => Err(
                "Baumgarte's method works only with Newton's law; set `law` to newton or `correction_method` to projection".into(),
            ),
            CorrectionMethod::Baumgarte => scenario.number(Field::Dt).map(|dt| Self::Baumgarte { dt }).ok_or_else(|| {
                scenario.missing(Field::Dt, "Baumgarte's method needs the time step, such as 1/60")
            }),
        }
    }

    fn overlap(self, scenario: &Scenario<'_>, depth: f64) -> Result<Overlap> {
        let given = scenario.number(Field::CorrectionFactor);
        let factor = match self {
            Self::Projection(_) => given.unwrap_or(PROJECTION_FACTOR),
            Self::Baumgarte { .. } => given.unwrap_or(BAUMGARTE_FACTOR),
            Self::None => 0.0,
        };
        // Validation has checked all but a depth that comes from the radii.
        Overlap::new(depth, scenario.number(Field::Slop).unwrap_or(0.0), factor)
            .map_err(|_| InputError::overflow())
    }
}
