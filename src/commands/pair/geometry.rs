//! What shapes, `contacts` and `weld` add to a collision: when and where the bodies meet, and how
//! they turn.

use collide::{
    Body, Contact, Inertia, Manifold, PatchImpact, Vector, first_touch, nalgebra::Rotation3,
};

use super::{
    body::sticks,
    meeting::{Arrival, Meeting},
    normal::{self, COLLINEAR},
    solid::{Solid, colliders, missing_part},
    turning::{Placement, turns, with_spin},
    warnings::{behind_plane, has_point_off_shapes, normal_off_shapes},
};
use crate::{
    record::{BODIES, Field, Scenario, Warning, Warnings},
    value::{Result, Value},
};

#[derive(Clone, Debug)]
pub struct Geometry {
    /// As the bodies meet. Both are `None` unless one has a shape.
    pub solids: [Option<Solid>; 2],
    /// Present where both bodies have a shape and a position.
    pub manifold: Option<Manifold>,
    pub meeting: Meeting,
    /// As given, or else from the shapes. Empty if neither tells.
    pub points: Vec<Vector>,
    pub has_given_points: bool,
    pub is_weld: bool,
}

impl Geometry {
    #[inline(always)]
    pub fn applies(scenario: &Scenario<'_>) -> bool {
        !scenario.record.given().fields().is_disjoint(Field::Shape | Field::Contacts | Field::Weld)
    }

    pub fn new(
        scenario: &Scenario<'_>,
        solids: [Option<Solid>; 2],
        velocities: [Vector; 2],
    ) -> Result<Self> {
        let points = given_points(scenario)?;
        let mut geometry = Self {
            solids,
            manifold: None,
            meeting: Meeting::Given,
            has_given_points: !points.is_empty(),
            points,
            is_weld: scenario.switch(Field::Weld),
        };
        geometry.meet(scenario, velocities)?;
        match &geometry.manifold {
            None => geometry.check_is_placed(scenario)?,
            Some(_) if geometry.has_given_points || geometry.meeting == Meeting::Never => {}
            Some(manifold) => geometry.points.clone_from(&manifold.points),
        }
        Ok(geometry)
    }

    /// Moves shapes that are apart on to their first touch, unless the scenario says that they touch.
    fn meet(&mut self, scenario: &Scenario<'_>, velocities: [Vector; 2]) -> Result<()> {
        let Some([a, b]) = colliders(&self.solids, velocities) else { return Ok(()) };
        let given_normal = normal::given(scenario)?.map(|normal| normal.get());
        let as_they_are =
            || Manifold::with_normal_hint(&a, &b, &given_normal.unwrap_or(a.velocity - b.velocity));
        // An echo of a first touch has its `contacts` and a depth of 0, beside the starting positions.
        let touch_now =
            scenario.has(Field::Contact) || scenario.number(Field::Penetration) > Some(0.0);
        let within = scenario.number(Field::Within).unwrap_or(f64::INFINITY);
        let (meeting, manifold) =
            match (!touch_now).then(|| first_touch(&a, &b, within)).transpose()? {
                None => (Meeting::Given, as_they_are()?),
                Some(None) => (Meeting::Never, as_they_are()?),
                Some(Some(touch)) if touch.time == 0.0 && given_normal.is_some() => {
                    (Meeting::After(0.0), as_they_are()?)
                }
                Some(Some(touch)) => (Meeting::After(touch.time), touch.manifold),
            };
        (self.meeting, self.manifold) = (meeting, Some(manifold));
        for (solid, velocity) in self.solids.iter_mut().flatten().zip(velocities) {
            solid.advance(velocity, meeting.time());
        }
        Ok(())
    }

    /// Without a manifold, the line of centres would pass for the normal of any shape.
    fn check_is_placed(&self, scenario: &Scenario<'_>) -> Result<()> {
        let others = || self.solids.iter().flatten().filter(|solid| !solid.is_ball());
        let lacks_normal = !scenario.has(Field::Normal) && !sticks(scenario)?;
        let lacks_point = self.points.is_empty() && !self.is_weld;
        if others().any(|solid| lacks_normal || lacks_point && !solid.shape.is_plane()) {
            Err(missing_part(scenario, &self.solids, "; or else give `normal` and `contact`"))
        } else if lacks_normal && self.points.len() > 1 {
            Err(scenario.missing(
                Field::Normal,
                "the contact points share it, so give the direction from A to B",
            ))
        } else {
            Ok(())
        }
    }

    /// The body with its spin, and the inertia that is given or else its shape's.
    pub fn with_spin(&self, scenario: &Scenario<'_>, index: usize, body: Body) -> Result<Body> {
        let (scope, key) = (BODIES[index], Field::Inertia.of(BODIES[index]));
        let solid = self.solids[index].as_ref().filter(|solid| solid.name.is_some());
        match (solid, scenario.record.get(key)) {
            (Some(solid), None) => {
                let inertia = solid.shape.inertia(body.mass, &solid.rotation());
                Ok(body.with_spin(
                    inertia.map_err(|error| Field::Shape.of(scope).error(error))?,
                    solid.spin,
                ))
            }
            (Some(solid), Some(given)) => {
                // Three moments are in the body's axes, and a tensor in the world's at time 0.
                let rotation = match given.numbers().len() {
                    3 => solid.rotation(),
                    _ => Rotation3::new(solid.spin * self.meeting.time()),
                };
                let mut body = with_spin(scenario, scope, body)?;
                body.inertia = body.inertia.rotated(&rotation).map_err(|error| key.error(error))?;
                Ok(body)
            }
            (None, None) if self.is_weld && !body.mass.is_infinite() && scenario.dimension > 1 => {
                Ok(body.with_spin(Inertia::POINT, with_spin(scenario, scope, body)?.spin))
            }
            (None, _) => with_spin(scenario, scope, body),
        }
    }

    pub fn arrival(&self, scenario: &Scenario<'_>, velocities: [Vector; 2]) -> Result<Arrival> {
        let Some(manifold) = &self.manifold else { return Arrival::new(scenario, velocities) };
        let positions = self.solids.each_ref().map(|solid| solid.as_ref()?.position);
        Ok(Arrival {
            meeting: self.meeting,
            positions,
            offset: positions[0].zip(positions[1]).map(|(pa, pb)| pb - pa),
            penetration: scenario.number(Field::Penetration).or(Some(manifold.penetration())),
        })
    }

    /// From each centre to the mean of the contact points.
    pub fn arms(
        &self,
        scenario: &Scenario<'_>,
        bodies: &[Body; 2],
        placement: &Placement,
    ) -> Result<[Vector; 2]> {
        let [a, b] = [0, 1].map(|index| {
            // A ball is hit along the normal, even along one that is given.
            let is_radial = scenario.has(Field::Normal)
                && self.solids[index].as_ref().is_some_and(Solid::is_ball);
            match &self.manifold {
                _ if !turns(&bodies[index]) => Ok(Vector::zeros()),
                _ if self.has_given_points => placement.arm_to(scenario, index, &self.middle()),
                Some(manifold) if !is_radial => Ok(manifold.arms[index]),
                _ => placement.arm(scenario, index, &bodies[index]),
            }
        });
        match (placement.positions, a, b) {
            // A weld depends on where the centres are, and not on where the bodies touch.
            ([Some(pa), Some(pb)], a, _) if self.is_weld => {
                let arm = a.unwrap_or((pb - pa) / 2.0);
                Ok([arm, arm - (pb - pa)])
            }
            (_, Ok(a), Ok(b)) => Ok([a, b]),
            _ if self.is_weld && !bodies.iter().all(turns) => Ok([Vector::zeros(); 2]),
            _ if self.is_weld => {
                let body = BODIES[usize::from(placement.positions[0].is_some())];
                let remedy = "a `weld` turns about the common centre of mass, so give both positions; or use `stick`";
                Err(scenario.missing(Field::Position.of(body), remedy))
            }
            (_, a, b) => Ok([a?, b?]),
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

    /// Adds to the warnings of an impact, and rewords those that are about one point.
    pub fn warnings(
        &self,
        contact: &Contact,
        found: &PatchImpact,
        mut warnings: Warnings,
    ) -> Warnings {
        let is_driven = contact.bias_speed > 0.0 || contact.restitution.get() > 1.0;
        let reworded = [
            (Warning::EnergyGained, Warning::EnergyGainedAtPoints, !is_driven),
            (Warning::NotUnique, Warning::NotUniqueAtPoints, true),
        ];
        for (of_one, of_several, applies) in reworded {
            if applies && self.has_several_points() && warnings.remove(of_one) {
                warnings |= of_several;
            }
        }
        // Each code is listed once, and a weld is no push along the normal.
        warnings -= Warning::NormalNotUnique.when(
            self.is_weld || !warnings.is_disjoint(Warning::NotUnique | Warning::NotUniqueAtPoints),
        );
        let parts = found.impact.closing_speed > COLLINEAR * found.impact.relative_velocity.amax();
        warnings -= Warning::StickPulls.when(self.is_weld && !parts);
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
        if touch && self.has_given_points {
            warnings |= Warning::OffShapes.when(has_point_off_shapes(
                &self.points,
                &self.solids,
                manifold.penetration(),
            ));
        }
        warnings
    }
}

/// Zero if there are no points.
pub fn mean(points: &[Vector]) -> Vector {
    points.iter().sum::<Vector>() / points.len().max(1) as f64
}

fn given_points(scenario: &Scenario<'_>) -> Result<Vec<Vector>> {
    match (scenario.vector(Field::Contact)?, scenario.record.get(Field::Contacts)) {
        (Some(_), Some(_)) => {
            Err("`contact` and `contacts` both say where the bodies touch; keep one".into())
        }
        (_, Some(Value::List(points))) => Ok(points
            .iter()
            .map(|point| Vector::from_iterator(point.numbers().into_iter().chain([0.0])))
            .collect()),
        (point, _) => Ok(point.into_iter().collect()),
    }
}
