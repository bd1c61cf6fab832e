//! Two bodies on their way, before any impact: the problem that `closing` answers.

use collide::{Approach, Error, Normal, Touch, Vector, length};

use super::{
    NormalSource, Scenario,
    fault::Checked,
    fields::{BODIES, Field},
    warning::{Warning, Warnings},
};

#[derive(Clone, Debug)]
pub struct Encounter {
    pub velocities: [Vector; 2],
    pub normal: Normal,
    pub normal_source: NormalSource,
    /// The moment that is looked at.
    pub at: f64,
    pub course: Option<Course>,
    pub warnings: Warnings,
}

/// Where the bodies are at that moment, and what becomes of the gap between them.
#[derive(Clone, Debug)]
pub struct Course {
    pub positions: [Vector; 2],
    pub approach: Approach,
    pub radii: Option<[f64; 2]>,
    pub touch: Option<Touch>,
}

impl Scenario<'_> {
    pub fn encounter(&self) -> Checked<Encounter> {
        let mut warnings = self.warnings;
        let velocities = [self.velocity(&BODIES[0])?, self.velocity(&BODIES[1])?];
        let at = self.number(Field::At).unwrap_or(0.0);
        let course = match [self.vector(Field::Pa)?, self.vector(Field::Pb)?] {
            [Some(pa), Some(pb)] => Some(self.course([pa, pb], velocities, at)?),
            [None, None] => None,
            [pa, _] => {
                let absent = if pa.is_some() { Field::Pb } else { Field::Pa };
                return Err(self.missing(absent, "give both positions or neither"));
            }
        };
        if self.has(Field::Ra) != self.has(Field::Rb) && course.is_some() {
            let absent = if self.has(Field::Ra) { Field::Rb } else { Field::Ra };
            return Err(
                self.missing(absent, "the time of impact needs both radii, so give 0 for a point")
            );
        }
        for body in &BODIES {
            let spins = self.spin(body.spin)?.is_some_and(|spin| spin != Vector::zeros());
            warnings.add_if(spins, Warning::SpinIgnored);
        }
        let offset = course.as_ref().map(|course| course.approach.offset);
        let (normal, normal_source) = self.normal(velocities, offset, &mut warnings)?;
        Ok(Encounter { velocities, normal, normal_source, at, course, warnings })
    }

    /// Follows bodies from their positions at time 0 to the moment `at`, and looks ahead from there.
    pub(super) fn course(
        &self,
        [pa, pb]: [Vector; 2],
        [va, vb]: [Vector; 2],
        at: f64,
    ) -> Checked<Course> {
        let approach = Approach::new((pb - pa) + (vb - va) * at, vb - va);
        if !(approach.distance.is_finite() && length(&approach.velocity).is_finite()) {
            return Err(Error::Overflow.into());
        }
        let radii = self.number(Field::Ra).zip(self.number(Field::Rb)).map(<[f64; 2]>::from);
        let touch = radii.and_then(|[ra, rb]| {
            // Balls typed as touching, such as 0.1 + 0.7 at 0.8, can be apart by a rounding, and
            // converted ones by one in the fifteenth digit.
            let rounding = 1e-14 * (pa.amax() + pb.amax() + ra + rb);
            let touch_now = approach.distance <= ra + rb + rounding;
            approach.first_touch(if touch_now { approach.distance } else { ra + rb })
        });
        let within = self.number(Field::Within).unwrap_or(f64::INFINITY);
        let touch = touch.filter(|touch| touch.time <= within);
        Ok(Course { positions: [pa + va * at, pb + vb * at], approach, radii, touch })
    }
}
