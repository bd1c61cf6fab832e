//! Two bodies on their way, before any impact.

use collide::{Normal, Vector};

use super::surfaces::Surfaces;
use crate::{
    commands::pair::{
        body::{positions, velocity},
        course::Course,
        normal::{self, FoundNormal, NormalSource},
        refusal,
        solid::has_shape,
        warnings::behind_plane,
    },
    record::{BODIES, Field, Scenario, Scope, Warning, Warnings},
    value::Result,
};

#[derive(Clone, Debug)]
pub struct Encounter {
    pub velocities: [Vector; 2],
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
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        let velocities = [velocity(scenario, Scope::A)?, velocity(scenario, Scope::B)?];
        let at = scenario.number(Field::At).unwrap_or(0.0);
        if has_shape(scenario) {
            return Self::with_shapes(scenario, velocities, at);
        }
        let positions = positions(scenario)?;
        require_both_or_neither(scenario, Field::Position, "give both positions or neither")?;
        let mut course = None;
        if let [Some(pa), Some(pb)] = positions {
            require_both_or_neither(
                scenario,
                Field::Radius,
                "the time of impact needs both radii, so give 0 for a point",
            )?;
            course = Some(Course::new(scenario, [pa, pb], velocities, at)?);
        }
        let offset = course.as_ref().map(|course| course.approach.offset);
        let FoundNormal { normal, source, mut warnings } =
            normal::find(scenario, velocities, offset)?;
        if source == NormalSource::Given {
            // Bodies that have passed each other by `at` do not make the normal wrong.
            let at_start = positions[0].zip(positions[1]).map(|(pa, pb)| pb - pa);
            refusal::check_direction(scenario, &normal.get(), at_start)?;
        }
        for body in BODIES {
            let spin = scenario.spin(Field::Spin.of(body))?;
            warnings |= Warning::SpinIgnored.when(spin.is_some_and(|spin| spin != Vector::zeros()));
        }
        let relative_velocity = velocities[1] - velocities[0];
        Ok(Self {
            velocities,
            relative_velocity,
            closing_speed: normal.component(&relative_velocity),
            normal,
            normal_source: source,
            at,
            course,
            surfaces: None,
            warnings: warnings | scenario.warnings,
        })
    }

    #[inline(never)]
    fn with_shapes(scenario: &Scenario<'_>, velocities: [Vector; 2], at: f64) -> Result<Self> {
        let surfaces = Surfaces::new(scenario, velocities, at)?;
        let FoundNormal { normal, source, mut warnings } =
            normal::of_surfaces(scenario, &surfaces.manifold)?;
        // Nothing stops a body at a plane here, so later on it may well be deep inside.
        if at == 0.0 {
            refusal::check_plane(scenario, &normal.get(), &surfaces.solids, &surfaces.manifold)?;
        }
        warnings |= behind_plane(&surfaces.solids, &surfaces.manifold);
        if source == NormalSource::Given {
            warnings |= surfaces.check_normal(velocities, &normal.get());
        }
        let relative_velocity = surfaces.relative_velocity(velocities, &normal.get());
        let course = match positions(scenario)? {
            [Some(pa), Some(pb)] if !surfaces.has_plane() => {
                Some(Course::new(scenario, [pa, pb], velocities, at)?)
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
            warnings: warnings | scenario.warnings,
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

fn require_both_or_neither(scenario: &Scenario<'_>, field: Field, remedy: &str) -> Result<()> {
    match BODIES.map(|body| scenario.has(field.of(body))) {
        [true, false] => Err(scenario.missing(field.of(Scope::B), remedy)),
        [false, true] => Err(scenario.missing(field.of(Scope::A), remedy)),
        _ => Ok(()),
    }
}
