//! Two bodies on their way, before any impact.

use collide::{Normal, Vector};

use super::{
    Result,
    course::Course,
    description::{BodySetup, Setup},
    error::SetupError,
    normal::{self, FoundNormal, NormalSource},
    placement::behind_plane,
    refusal,
    surfaces::Surfaces,
};
use crate::analysis::{
    side::{Both, SIDES, Side},
    warning::{Warning, Warnings},
};

#[derive(Clone, Debug)]
pub struct Encounter {
    pub velocities: Both<Vector>,
    pub relative_velocity: Vector,
    pub closing_speed: f64,
    pub normal: Normal,
    pub normal_source: NormalSource,
    /// The time that is reported on.
    pub at: f64,
    /// Of the centres. A plane has none.
    pub course: Option<Course>,
    /// Present where a body has a shape.
    pub surfaces: Option<Box<Surfaces>>,
    pub warnings: Warnings,
}

impl Encounter {
    /// The bodies at the time `at`.
    pub fn new(setup: &Setup, at: f64) -> Result<Self> {
        let [va, vb] = [setup.velocity(Side::A)?, setup.velocity(Side::B)?];
        let velocities = [va, vb];
        if setup.has_shape() {
            return Self::with_shapes(setup, velocities, at);
        }
        if let Some(lacking) = only_one_lacks(setup.positions()) {
            return Err(SetupError::OnlyOnePosition { lacking });
        }
        let mut course = None;
        if let [Some(pa), Some(pb)] = setup.positions() {
            if let Some(lacking) = only_one_lacks(SIDES.map(|side| setup.bodies[side].radius)) {
                return Err(SetupError::OnlyOneRadius { lacking });
            }
            course = Some(Course::new(setup, [pa, pb], velocities, at)?);
        }
        let offset = course.as_ref().map(|course| course.approach.offset);
        let FoundNormal { normal, source, mut warnings } = normal::find(setup, velocities, offset)?;
        if source == NormalSource::Given {
            // Bodies that have passed each other by `at` do not make the normal wrong.
            refusal::check_direction(setup, &normal.get(), setup.offset())?;
        }
        warnings |= Warning::SpinIgnored.when(setup.bodies.iter().any(BodySetup::is_spinning));
        let relative_velocity = vb - va;
        Ok(Self {
            velocities,
            relative_velocity,
            closing_speed: normal.component(&relative_velocity),
            normal,
            normal_source: source,
            at,
            course,
            surfaces: None,
            warnings: warnings | setup.warnings,
        })
    }

    #[inline(never)]
    fn with_shapes(setup: &Setup, velocities: Both<Vector>, at: f64) -> Result<Self> {
        let surfaces = Surfaces::new(setup, velocities, at)?;
        let FoundNormal { normal, source, mut warnings } =
            normal::of_surfaces(setup, &surfaces.manifold)?;
        // Nothing stops a body at a plane here, so later on it may well be deep inside.
        if at == 0.0 {
            refusal::check_plane(setup, &normal.get(), &surfaces.solids, &surfaces.manifold)?;
        }
        warnings |= behind_plane(&surfaces.solids, &surfaces.manifold);
        if source == NormalSource::Given {
            warnings |= surfaces.check_normal(velocities, &normal.get());
        }
        let relative_velocity = surfaces.relative_velocity(velocities, &normal.get());
        let course = match setup.positions() {
            [Some(pa), Some(pb)] if !surfaces.has_plane() => {
                Some(Course::new(setup, [pa, pb], velocities, at)?)
            }
            _ => None,
        };
        Ok(Self {
            velocities,
            relative_velocity,
            closing_speed: normal.component(&relative_velocity),
            normal,
            normal_source: source,
            at,
            course,
            surfaces: Some(Box::new(surfaces)),
            warnings: warnings | setup.warnings,
        })
    }

    /// Between the surfaces; negative where they overlap.
    pub fn gap(&self) -> Option<f64> {
        let of_balls = || {
            self.course.as_ref().and_then(|course| {
                Some(course.approach.distance - course.radii?.iter().sum::<f64>())
            })
        };
        self.surfaces.as_ref().map(|surfaces| surfaces.manifold.gap).or_else(of_balls)
    }

    /// How long after `at` the bodies first touch.
    pub fn time_to_touch(&self) -> Option<f64> {
        match &self.surfaces {
            Some(surfaces) => surfaces.touch,
            None => Some(self.course.as_ref()?.touch?.time),
        }
    }

    pub fn normal_velocity(&self) -> Vector {
        self.normal.get() * self.closing_speed
    }
}

fn only_one_lacks<T>(values: Both<Option<T>>) -> Option<Side> {
    Side::find(|side| values[side].is_none() && values[side.other()].is_some())
}
