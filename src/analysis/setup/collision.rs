//! Two bodies and their contact, as the physics takes them.

use collide::{
    Body, Contact, Error, Friction, Impact, Law, Mass, Normal, Overlap, PatchImpact, Restitution,
    Split, Vector,
};

use super::{
    BodySetup, CorrectionMethod,
    description::Setup,
    error::{Result, SetupError},
    geometry::{Geometry, mean},
    meeting::{Arrival, Meeting},
    normal::{self, FoundNormal, NormalSource},
    pivot::Pivot,
    solid::{Solid, solids},
    turning::{Placement, with_spin},
};
use crate::analysis::{Both, Side, Warning, Warnings, side::SIDES};

const PROJECTION_FACTOR: f64 = 0.8;
const BAUMGARTE_FACTOR: f64 = 0.2;

#[derive(Clone, Debug)]
pub struct Collision {
    pub bodies: Both<Body>,
    /// False where a mass of 1 stands for one that is left out, against an immovable body.
    pub has_mass: bool,
    pub contact: Contact,
    pub normal_source: NormalSource,
    pub meeting: Meeting,
    /// As the bodies meet.
    pub positions: Both<Option<Vector>>,
    pub overlap: Option<Overlap>,
    pub correction: Correction,
    /// Present where the setup has a shape, several points or a weld.
    pub geometry: Option<Box<Geometry>>,
    /// Present where a body has one. Its entry in `bodies` and its arm are then about that.
    pub pivots: Option<Box<Both<Option<Pivot>>>>,
    pub warnings: Warnings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    Projection(Split),
    Baumgarte { dt: f64 },
    None,
}

impl Collision {
    /// For a setup that has no [`Geometry`].
    #[inline(always)]
    pub fn at_one_point(setup: &Setup) -> Result<Self> {
        let mut a = Body::new(mass(setup, Side::A)?, setup.velocity(Side::A)?);
        if setup.bodies[Side::A].mentions_turning() {
            a = with_spin(setup, Side::A, a)?;
        }
        let mut b = Body::new(mass(setup, Side::B)?, setup.velocity(Side::B)?);
        if setup.bodies[Side::B].mentions_turning() {
            b = with_spin(setup, Side::B, b)?;
        }
        check_one_is_movable(&a, &b)?;
        Self::assemble(setup, [a, b], Arrival::new(setup, [a.velocity, b.velocity])?, None)
    }

    #[inline(never)]
    pub fn with_geometry(setup: &Setup) -> Result<Self> {
        let solids = if setup.has_shape() { solids(setup)? } else { [None, None] };
        let a = Body::new(mass(setup, Side::A)?, setup.velocity(Side::A)?);
        let b = Body::new(mass(setup, Side::B)?, setup.velocity(Side::B)?);
        let geometry = Geometry::new(setup, solids, [a.velocity, b.velocity])?;
        let a = geometry.with_spin(setup, Side::A, a)?;
        let b = geometry.with_spin(setup, Side::B, b)?;
        check_one_is_movable(&a, &b)?;
        let arrival = geometry.arrival(setup, [a.velocity, b.velocity])?;
        Self::assemble(setup, [a, b], arrival, Some(Box::new(geometry)))
    }

    #[inline(always)]
    fn assemble(
        setup: &Setup,
        [a, b]: Both<Body>,
        arrival: Arrival,
        geometry: Option<Box<Geometry>>,
    ) -> Result<Self> {
        let Arrival { meeting, positions, offset, penetration } = arrival;
        let given = &setup.contact;
        let stick = given.sticks()?;
        let needs_normal = !stick
            || given.normal.is_some()
            || offset.is_some_and(|offset| offset != Vector::zeros());
        let found = match geometry.as_ref().and_then(|geometry| geometry.manifold.as_ref()) {
            Some(manifold) => Some(normal::of_surfaces(setup, manifold)?),
            None if needs_normal => Some(normal::find(setup, [a.velocity, b.velocity], offset)?),
            None => None,
        };

        let correction = Correction::new(setup)?;
        let overlap = match penetration {
            Some(depth) => Some(correction.overlap(setup, depth)?),
            None => None,
        };
        let is_corrected = overlap.is_some_and(|overlap| overlap.correction() > 0.0);
        if is_corrected && found.is_none() && setup.dimension > 1 {
            return Err(SetupError::NoNormalForOverlap);
        }

        let placement = Placement {
            positions,
            normal: found.map(|found| found.normal),
            depth: penetration.unwrap_or(0.0),
        };
        // The impulse that makes bodies stick is the same for any normal.
        let FoundNormal { normal, source, warnings } = found.unwrap_or(FoundNormal {
            normal: Normal::X,
            source: NormalSource::Impulse,
            warnings: Warnings::empty(),
        });
        let restitution = Restitution::superelastic(given.restitution.unwrap_or(1.0))?;
        let mut contact = Contact::new(normal, restitution);
        if let Some(geometry) = &geometry {
            [contact.arm_a, contact.arm_b] = geometry.arms(setup, &[a, b], &placement)?;
        } else if setup.bodies.iter().any(BodySetup::mentions_turning) {
            contact.arm_a = placement.arm(setup, Side::A, &a)?;
            contact.arm_b = placement.arm(setup, Side::B, &b)?;
        }
        contact.stick = stick;
        contact.restitution_threshold = given.restitution_threshold;
        contact.tangential_restitution = Restitution::new(given.tangential_restitution)?;
        contact.friction = Friction::new(given.friction)?;
        contact.law = given.law.unwrap_or(Law::Newton);
        if let (Correction::Baumgarte { dt }, Some(overlap)) = (correction, overlap) {
            contact.bias_speed = overlap.bias_speed(dt);
        }

        let is_baumgarte = matches!(correction, Correction::Baumgarte { .. });
        Ok(Self {
            bodies: [a, b],
            has_mass: setup.bodies.iter().all(|body| body.mass.is_some()),
            contact,
            normal_source: source,
            meeting,
            positions,
            overlap,
            correction,
            geometry,
            pivots: None,
            warnings: setup.warnings
                | warnings
                | Warning::AssumedElastic.when(given.restitution.is_none() && !stick)
                | Warning::DtIgnored.when(setup.correction.dt.is_some() && !is_baumgarte),
        })
    }

    #[cold]
    pub fn add_pivots(&mut self, setup: &Setup) -> Result<()> {
        let mut pivots = [None; 2];
        for side in SIDES.into_iter().filter(|&side| setup.bodies[side].pivot.is_some()) {
            if setup.dimension == 1 {
                return Err(SetupError::TurnsIn1D(side));
            }
            let is_other_fixed = self.bodies[side.other()].mass.is_infinite();
            let (pivot, body) = Pivot::new(setup, side, &self.bodies[side], is_other_fixed)?;
            if self.meeting != Meeting::Given
                && self.meeting != Meeting::After(0.0)
                && body.spin != Vector::zeros()
            {
                return Err(SetupError::LeavesPivot(side));
            }
            *if side == Side::A { &mut self.contact.arm_a } else { &mut self.contact.arm_b } +=
                pivot.offset;
            self.bodies[side] = body;
            pivots[side] = Some(pivot);
        }
        self.pivots = Some(Box::new(pivots));
        Ok(())
    }

    pub fn pivot(&self, side: Side) -> Option<&Pivot> {
        self.pivots.as_ref()?[side].as_ref()
    }

    /// The bodies at their centres of mass, from the way that the physics has them.
    pub fn real(&self, bodies: &Both<Body>) -> Both<Body> {
        SIDES.map(|side| self.pivot(side).map_or(bodies[side], |pivot| pivot.real(&bodies[side])))
    }

    /// From the pivot, or else from the origin, to each centre.
    pub fn places(&self) -> Both<Option<Vector>> {
        let Some(hinged) =
            Side::find(|side| self.pivot(side).is_some() || self.bodies[side].is_pivoted())
        else {
            return self.positions;
        };
        let offset = |side| self.pivot(side).map_or(Vector::zeros(), |pivot| pivot.offset);
        let arms = self.arms();
        // The line of an impulse passes through the centre of a body that does not turn.
        SIDES.map(|side| match (self.positions[side], self.positions[hinged]) {
            (Some(own), Some(other)) => Some(own - other + offset(hinged)),
            _ => Some(arms[hinged] - arms[side] + offset(side)),
        })
    }

    #[inline(never)]
    pub fn resolve(&self) -> Result<PatchImpact> {
        let [a, b] = &self.bodies;
        let contact = &self.contact;
        if self.meeting == Meeting::Never {
            return Ok(Impact::miss(a, b, contact)?.into());
        }
        Ok(match &self.geometry {
            Some(geometry) if geometry.is_weld => collide::weld(a, b, contact)?.into(),
            Some(geometry) => collide::resolve_patch(a, b, contact, &geometry.points)?,
            None => collide::resolve(a, b, contact)?.into(),
        })
    }

    /// Where the bodies touch, if a shape or the setup tells.
    pub fn points(&self) -> &[Vector] {
        match &self.geometry {
            Some(geometry) if self.meeting != Meeting::Never => &geometry.points,
            _ => &[],
        }
    }

    /// A body's shape, or its ball beside the other's shape.
    pub fn solid(&self, side: Side) -> Option<&Solid> {
        self.geometry.as_ref()?.solids[side].as_ref()
    }

    pub fn has_solids(&self) -> bool {
        self.solid(Side::A).is_some()
    }

    /// The bodies that are no plane, and so have a place and a spin to speak of.
    pub fn finite_sides(&self) -> Vec<Side> {
        let is_plane = |side: Side| self.solid(side).is_some_and(|solid| solid.shape.is_plane());
        SIDES.into_iter().filter(|&side| !is_plane(side)).collect()
    }

    pub fn arms(&self) -> Both<Vector> {
        [self.contact.arm_a, self.contact.arm_b]
    }

    /// The immovable body, if there is one.
    pub fn wall(&self) -> Option<Side> {
        Side::find(|side| self.bodies[side].mass.is_infinite())
    }

    /// From their mean to each contact point. Empty unless there are several.
    pub fn point_offsets(&self) -> Vec<Vector> {
        match &self.geometry {
            Some(geometry) if geometry.has_several_points() => geometry.offsets(),
            _ => Vec::new(),
        }
    }

    /// The contact at the point that approaches fastest, or in the middle of those that tie.
    pub fn leading_contact(&self) -> Contact {
        let [a, b] = &self.bodies;
        let mut contact = self.contact;
        let mut points = self.point_offsets();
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
        let [pa, pb] = self.positions;
        Some(pb? - pa?)
    }

    pub fn depth(&self) -> f64 {
        self.overlap.map_or(0.0, |overlap| overlap.depth())
    }
}

#[inline(always)]
fn mass(setup: &Setup, side: Side) -> Result<Mass> {
    match setup.bodies[side].mass {
        Some(mass) => Ok(mass),
        None if setup.needs_no_mass(side) => Ok(Mass::new(1.0)?),
        None => Err(SetupError::NoMass(side)),
    }
}

#[inline(always)]
fn check_one_is_movable(a: &Body, b: &Body) -> Result<()> {
    if a.mass.is_infinite() && b.mass.is_infinite() {
        return Err(Error::BothImmovable.into());
    }
    Ok(())
}

impl Correction {
    #[inline(always)]
    fn new(setup: &Setup) -> Result<Self> {
        let given = &setup.correction;
        match given.method {
            CorrectionMethod::Projection => {
                Ok(Self::Projection(given.split.unwrap_or(Split::Equal)))
            }
            CorrectionMethod::None => Ok(Self::None),
            CorrectionMethod::Baumgarte => {
                if setup.contact.law.is_some_and(|law| law != Law::Newton) {
                    return Err(SetupError::BiasNeedsNewton);
                }
                Ok(Self::Baumgarte { dt: given.dt.ok_or(SetupError::NoTimeStep)? })
            }
        }
    }

    #[inline(always)]
    fn overlap(self, setup: &Setup, depth: f64) -> Result<Overlap> {
        let given = &setup.correction;
        let factor = match self {
            Self::Projection(_) => given.factor.unwrap_or(PROJECTION_FACTOR),
            Self::Baumgarte { .. } => given.factor.unwrap_or(BAUMGARTE_FACTOR),
            Self::None => 0.0,
        };
        // All is in range but a depth that comes from the radii.
        Overlap::new(depth, given.slop, factor).map_err(|_| Error::Overflow.into())
    }
}
