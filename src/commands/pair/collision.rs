//! Two bodies and their contact, built from a scenario.

use collide::{
    Body, Contact, Error, Friction, Law, Mass, Normal, Overlap, Restitution, Split, Vector,
};

use super::{
    body::{mass, missing_mass, needs_no_mass, positions, radii, sticks, velocity},
    course::Course,
    normal::{self, NormalSource},
    turning::{Placement, lacks_inertia, with_spin},
};
use crate::{
    record::{
        CORRECTION_METHODS, CorrectionMethod, Field, LAWS, SPLITS, Scenario, Scope, Warning,
        Warnings,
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
    pub warnings: Warnings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    /// The scenario says that the bodies are in contact.
    Given,
    /// Balls were moved on to their first touch, which may be at time 0.
    After(f64),
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    Projection(Split),
    Baumgarte { dt: f64 },
    None,
}

/// How the bodies lie as they meet, as far as that is known.
struct Arrival {
    meeting: Meeting,
    positions: [Option<Vector>; 2],
    /// `pb − pa`
    offset: Option<Vector>,
    penetration: Option<f64>,
}

impl Collision {
    #[inline(always)]
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        let (a, b) = (body(scenario, Scope::A)?, body(scenario, Scope::B)?);
        if a.mass.is_infinite() && b.mass.is_infinite() {
            return Err(Error::BothImmovable.into());
        }
        let velocities = [a.velocity, b.velocity];
        let Arrival { meeting, positions, offset, penetration } =
            Arrival::new(scenario, velocities)?;
        let stick = sticks(scenario)?;
        let needs_normal = !stick
            || scenario.has(Field::Normal)
            || offset.is_some_and(|offset| offset != Vector::zeros());
        let found =
            if needs_normal { Some(normal::find(scenario, velocities, offset)?) } else { None };

        let correction = Correction::new(scenario)?;
        let overlap = penetration.map(|depth| correction.overlap(scenario, depth)).transpose()?;
        if !needs_normal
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
        contact.arm_a = placement.arm(scenario, 0, &a)?;
        contact.arm_b = placement.arm(scenario, 1, &b)?;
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
            | Warning::WillNotSpin.when(
                lacks_inertia(scenario, Scope::A, &a) || lacks_inertia(scenario, Scope::B, &b),
            )
            | Warning::DtIgnored.when(scenario.has(Field::Dt) && !is_baumgarte)
            | Warning::AtIgnored.when(scenario.has(Field::At));
        let normal_source = found.map_or(NormalSource::Impulse, |found| found.source);
        Ok(Self {
            bodies: [a, b],
            has_mass: scenario.record.given().both_have(Field::Mass),
            contact,
            normal_source,
            meeting,
            positions,
            overlap,
            correction,
            warnings,
        })
    }

    pub fn arms(&self) -> [Vector; 2] {
        [self.contact.arm_a, self.contact.arm_b]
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
    with_spin(scenario, scope, Body::new(mass, velocity(scenario, scope)?))
}

impl Arrival {
    /// Moves balls that are apart on to their first touch.
    #[inline(always)]
    fn new(scenario: &Scenario<'_>, [va, vb]: [Vector; 2]) -> Result<Self> {
        let (positions, penetration) = (positions(scenario)?, scenario.number(Field::Penetration));
        let offset = positions[0].zip(positions[1]).map(|(pa, pb)| pb - pa);
        let as_given = Self { meeting: Meeting::Given, positions, offset, penetration };
        let ([Some(pa), Some(pb)], None, Some([ra, rb])) =
            (positions, penetration, radii(scenario))
        else {
            return Ok(as_given);
        };
        let course = Course::new(scenario, [pa, pb], [va, vb], 0.0)?;
        let penetration = Some((ra + rb - course.approach.distance).max(0.0));
        Ok(match course.touch {
            _ if scenario.has(Field::Contact) => Self { penetration, ..as_given },
            None => Self { meeting: Meeting::Never, penetration, ..as_given },
            Some(touch) => Self {
                meeting: Meeting::After(touch.time),
                positions: [Some(pa + va * touch.time), Some(pb + vb * touch.time)],
                // Two points touch only head-on, and then have no offset left to give the normal.
                offset: if ra + rb == 0.0 { offset } else { Some(touch.offset) },
                penetration,
            },
        })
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
