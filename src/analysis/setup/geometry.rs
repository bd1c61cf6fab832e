//! What shapes, several points and a weld add to a collision: when and where the bodies meet, and
//! how they turn.

use collide::{
    Body, Contact, Inertia, Manifold, PatchImpact, Vector, first_touch, nalgebra::Rotation3,
};

use super::{
    description::{InertiaSetup, Setup},
    error::{Result, SetupError},
    meeting::{Arrival, Meeting},
    normal::{self, COLLINEAR},
    placement::{behind_plane, has_point_off_shapes, normal_off_shapes},
    solid::{Solid, colliders, missing_part},
    turning::{Placement, turns, with_spin},
};
use crate::analysis::{Both, Input, SIDES, Side, Warning, Warnings};

#[derive(Clone, Debug)]
pub struct Geometry {
    /// As the bodies meet. Both are `None` unless one has a shape.
    pub solids: Both<Option<Solid>>,
    /// Present where both bodies have a shape and a position.
    pub manifold: Option<Manifold>,
    pub meeting: Meeting,
    /// As given, or else from the shapes. Empty if neither tells.
    pub points: Vec<Vector>,
    pub has_given_points: bool,
    pub has_given_inertia: Both<bool>,
    pub is_weld: bool,
}

impl Geometry {
    #[inline(always)]
    pub fn applies(setup: &Setup) -> bool {
        setup.has_shape() || setup.contact.points.is_some() || setup.contact.weld.is_some()
    }

    pub fn new(
        setup: &Setup,
        solids: Both<Option<Solid>>,
        velocities: Both<Vector>,
    ) -> Result<Self> {
        let points = match (setup.contact.point, &setup.contact.points) {
            (Some(_), Some(_)) => return Err(SetupError::PointGivenTwice),
            (None, Some(points)) => points.clone(),
            (point, None) => Vec::from_iter(point),
        };
        let mut geometry = Self {
            solids,
            manifold: None,
            meeting: Meeting::Given,
            has_given_points: !points.is_empty(),
            has_given_inertia: SIDES.map(|side| setup.bodies[side].inertia.is_some()),
            points,
            is_weld: setup.contact.is_weld(),
        };
        geometry.meet(setup, velocities)?;
        match &geometry.manifold {
            None => geometry.check_is_placed(setup)?,
            Some(_) if geometry.has_given_points || geometry.meeting == Meeting::Never => {}
            Some(manifold) => geometry.points.clone_from(&manifold.points),
        }
        Ok(geometry)
    }

    /// Moves shapes that are apart on to their first touch, unless the setup says that they touch.
    fn meet(&mut self, setup: &Setup, velocities: Both<Vector>) -> Result<()> {
        let Some([a, b]) = colliders(&self.solids, velocities) else { return Ok(()) };
        let given_normal = normal::given(setup)?.map(|normal| normal.get());
        let as_they_are =
            || Manifold::with_normal_hint(&a, &b, &given_normal.unwrap_or(a.velocity - b.velocity));

        // An echo of a first touch has its points and a depth of 0, beside the starting positions.
        if setup.contact.point.is_some() || setup.contact.penetration > Some(0.0) {
            self.manifold = Some(as_they_are()?);
        } else if let Some(touch) =
            first_touch(&a, &b, setup.contact.within.unwrap_or(f64::INFINITY))?
        {
            let keeps_normal = touch.time == 0.0 && given_normal.is_some();
            self.meeting = Meeting::After(touch.time);
            self.manifold = Some(if keeps_normal { as_they_are()? } else { touch.manifold });
        } else {
            self.meeting = Meeting::Never;
            self.manifold = Some(as_they_are()?);
        }
        for (solid, velocity) in self.solids.iter_mut().flatten().zip(velocities) {
            solid.advance(velocity, self.meeting.time());
        }
        Ok(())
    }

    /// Without a manifold, the line of centres would pass for the normal of any shape.
    fn check_is_placed(&self, setup: &Setup) -> Result<()> {
        let lacks_normal = setup.contact.normal.is_none() && !setup.contact.sticks()?;
        let lacks_point = self.points.is_empty() && !self.is_weld;
        for solid in self.solids.iter().flatten() {
            if !solid.is_ball() && (lacks_normal || lacks_point && !solid.shape.is_plane()) {
                return Err(missing_part(&self.solids, true));
            }
        }
        if lacks_normal && self.points.len() > 1 {
            return Err(SetupError::NoNormalForPoints);
        }
        Ok(())
    }

    /// The body with its spin, and the inertia that is given or else its shape's.
    pub fn with_spin(&self, setup: &Setup, side: Side, body: Body) -> Result<Body> {
        let solid = self.solids[side].as_ref().filter(|solid| solid.name.is_some());
        match (solid, &setup.bodies[side].inertia) {
            (Some(solid), None) => match solid.shape.inertia(body.mass, &solid.rotation()) {
                Ok(inertia) => Ok(body.with_spin(inertia, solid.spin)),
                Err(error) => Err(SetupError::InvalidShape(side, error)),
            },
            (Some(solid), Some(given)) => {
                let rotation = match given {
                    InertiaSetup::Principal(_) => solid.rotation(),
                    _ => Rotation3::new(solid.spin * self.meeting.time()),
                };
                let mut body = with_spin(setup, side, body)?;
                let inertia = body.inertia.rotated(&rotation);
                body.inertia =
                    inertia.map_err(|error| SetupError::Invalid(Input::Inertia(side), error))?;
                Ok(body)
            }
            (None, None) if self.is_weld && !body.mass.is_infinite() && setup.dimension > 1 => {
                Ok(body.with_spin(Inertia::POINT, with_spin(setup, side, body)?.spin))
            }
            (None, _) => with_spin(setup, side, body),
        }
    }

    pub fn arrival(&self, setup: &Setup, velocities: Both<Vector>) -> Result<Arrival> {
        let Some(manifold) = &self.manifold else { return Arrival::new(setup, velocities) };
        let [pa, pb] = self.solids.each_ref().map(|solid| solid.as_ref()?.position);
        Ok(Arrival {
            meeting: self.meeting,
            positions: [pa, pb],
            offset: pa.zip(pb).map(|(pa, pb)| pb - pa),
            penetration: setup.contact.penetration.or(Some(manifold.penetration())),
        })
    }

    /// From each centre to the mean of the contact points.
    pub fn arms(
        &self,
        setup: &Setup,
        bodies: &Both<Body>,
        placement: &Placement,
    ) -> Result<Both<Vector>> {
        let [a, b] = SIDES.map(|side| self.arm(setup, side, &bodies[side], placement));
        if !self.is_weld {
            return Ok([a?, b?]);
        }
        // A weld depends on where the centres are, and not on where the bodies touch.
        match (placement.positions, a, b) {
            ([Some(pa), Some(pb)], a, _) => {
                let arm = a.unwrap_or((pb - pa) / 2.0);
                Ok([arm, arm - (pb - pa)])
            }
            (_, Ok(a), Ok(b)) => Ok([a, b]),
            _ if !bodies.iter().all(turns) => Ok([Vector::zeros(); 2]),
            ([None, _], ..) => Err(SetupError::NoPositionForWeld(Side::A)),
            _ => Err(SetupError::NoPositionForWeld(Side::B)),
        }
    }

    fn arm(&self, setup: &Setup, side: Side, body: &Body, placement: &Placement) -> Result<Vector> {
        if !turns(body) {
            return Ok(Vector::zeros());
        }
        if self.has_given_points {
            return placement.arm_to(side, &self.middle());
        }
        // A ball is hit along the normal, even along one that is given.
        let is_radial = setup.contact.normal.is_some()
            && self.solids[side].as_ref().is_some_and(Solid::is_ball);
        match &self.manifold {
            Some(manifold) if !is_radial => Ok(manifold.arms[side]),
            _ => placement.arm(setup, side, body),
        }
    }

    pub fn middle(&self) -> Vector {
        mean(&self.points)
    }

    /// From their mean to each contact point.
    pub fn offsets(&self) -> Vec<Vector> {
        let middle = self.middle();
        self.points.iter().map(|point| point - middle).collect()
    }

    pub fn has_several_points(&self) -> bool {
        self.points.len() > 1 && !self.is_weld
    }

    /// Adds to the warnings of an impact, and replaces those that are about one point.
    pub fn warnings(
        &self,
        contact: &Contact,
        found: &PatchImpact,
        mut warnings: Warnings,
    ) -> Warnings {
        if self.has_several_points() {
            let is_driven = contact.bias_speed > 0.0 || contact.restitution.get() > 1.0;
            if !is_driven && warnings.remove(Warning::EnergyGained) {
                warnings |= Warning::EnergyGainedAtPoints;
            }
            if warnings.remove(Warning::NotUnique) {
                warnings |= Warning::NotUniqueAtPoints;
            }
        }
        // Each code is listed once, and a weld is no push along the normal.
        if self.is_weld || !warnings.is_disjoint(Warning::NotUnique | Warning::NotUniqueAtPoints) {
            warnings -= Warning::NormalNotUnique;
        }
        let parts = found.impact.closing_speed > COLLINEAR * found.impact.relative_velocity.amax();
        if self.is_weld && !parts {
            warnings -= Warning::StickPulls;
        }
        let is_nearly_flat = self.manifold.as_ref().is_some_and(|manifold| manifold.is_nearly_flat);
        let matters = found.impact.acted && !self.has_given_points && !self.is_weld;
        warnings
            | Warning::LoadAssumed.when(found.is_load_assumed)
            | Warning::NearlyFlat.when(is_nearly_flat && matters)
            | self.placement_warnings(&contact.normal.get())
    }

    fn placement_warnings(&self, normal: &Vector) -> Warnings {
        let Some(manifold) = &self.manifold else { return Warnings::empty() };
        let touch = self.meeting != Meeting::Never;
        let mut warnings = behind_plane(&self.solids, manifold);
        // A plane has the same normal whether or not it is hit.
        if touch || self.solids.iter().flatten().any(|solid| solid.shape.is_plane()) {
            warnings |= normal_off_shapes(normal, manifold);
        }
        if touch
            && self.has_given_points
            && has_point_off_shapes(&self.points, &self.solids, manifold.penetration())
        {
            warnings |= Warning::OffShapes;
        }
        warnings
    }
}

/// Zero if there are no points.
pub fn mean(points: &[Vector]) -> Vector {
    points.iter().sum::<Vector>() / points.len().max(1) as f64
}
