//! Two bodies and their contact: the problem that `resolve` and `check` answer.

use collide::{
    Body, Contact, Error, Friction, Impact, Inertia, Law, Mass, Normal, Overlap, Restitution,
    Split, Vector,
};

use super::{
    NormalSource, Scenario,
    fault::{Checked, Fault},
    fields::{BODIES, BodyFields, Field, SHAPES},
    validate::cannot_turn,
    values::Value,
    warning::{Warning, Warnings},
};

const PROJECTION_FACTOR: f64 = 0.8;
const BAUMGARTE_FACTOR: f64 = 0.2;

#[derive(Clone, Debug)]
pub struct Collision {
    pub bodies: [Body; 2],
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

/// `pb − pa` and the depth of overlap as the bodies meet, where they are known.
struct Placement {
    offset: Option<Vector>,
    penetration: Option<f64>,
}

/// The normal and the friction impulse on B together.
pub fn whole_impulse(impact: &Impact, contact: &Contact) -> Vector {
    contact.normal.get() * impact.impulse + impact.friction_impulse
}

impl Scenario<'_> {
    /// Builds the collision in `place`, as it is too large to be worth moving.
    #[inline(always)]
    pub fn collision<'p>(&self, place: &'p mut Option<Collision>) -> Checked<&'p Collision> {
        let mass = |body: &BodyFields| {
            self.mass(body.mass).ok_or_else(|| {
                self.missing(body.mass, "give a mass above 0, or inf for an immovable body")
            })
        };
        let (ma, va) = (mass(&BODIES[0])?, self.velocity(&BODIES[0])?);
        let (mb, vb) = (mass(&BODIES[1])?, self.velocity(&BODIES[1])?);
        if ma.is_infinite() && mb.is_infinite() {
            return Err(Error::BothImmovable.into());
        }
        let mut warnings = self.warnings;
        warnings.add_if(self.has(Field::At), Warning::AtIgnored);
        let collision = place.insert(Collision {
            bodies: [Body::new(ma, va), Body::new(mb, vb)],
            contact: Contact::new(Normal::X, Restitution::ELASTIC),
            normal_source: NormalSource::Impulse,
            meeting: Meeting::Given,
            positions: [self.vector(Field::Pa)?, self.vector(Field::Pb)?],
            overlap: None,
            correction: Correction::None,
            warnings,
        });
        let Placement { offset, penetration } = self.place(collision)?;
        let Collision {
            bodies,
            contact,
            normal_source,
            positions,
            overlap,
            correction,
            warnings,
            ..
        } = collision;

        let needs_no_normal = self.sticks()
            && !self.has(Field::Normal)
            && offset.is_none_or(|offset| offset == Vector::zeros());
        if !needs_no_normal {
            (contact.normal, *normal_source) = self.normal([va, vb], offset, warnings)?;
        }
        self.set_surfaces(contact, warnings)?;
        if self.record.given().has_any(&[
            Field::Ia,
            Field::Ib,
            Field::Wa,
            Field::Wb,
            Field::Ra,
            Field::Rb,
        ]) {
            self.set_spin(&mut bodies[0], &BODIES[0], warnings)?;
            self.set_spin(&mut bodies[1], &BODIES[1], warnings)?;
            let (normal, depth) =
                ((!needs_no_normal).then_some(contact.normal), penetration.unwrap_or(0.0));
            contact.arm_a = self.arm(0, &bodies[0], *positions, normal, depth)?;
            contact.arm_b = self.arm(1, &bodies[1], *positions, normal, depth)?;
        }

        *correction = self.correction(warnings)?;
        if let Some(depth) = penetration {
            let overlap = overlap.insert(self.overlap(depth, *correction)?);
            if let Correction::Baumgarte { dt } = *correction {
                contact.bias_speed = overlap.bias_speed(dt);
            }
            if needs_no_normal && self.dimension > 1 && overlap.correction() > 0.0 {
                return Err(self.missing(
                    Field::Normal,
                    "an overlap is removed along it, so give the direction from A to B",
                ));
            }
        }
        if needs_no_normal {
            contact.normal = self.along_joining_impulse(bodies, contact)?;
        }
        Ok(collision)
    }

    /// The direction of the impulse that makes the bodies stick, which no choice of normal changes.
    fn along_joining_impulse(&self, [a, b]: &[Body; 2], contact: &Contact) -> Checked<Normal> {
        let impact = collide::resolve(a, b, contact)?;
        let impulse = if self.dimension == 1 {
            a.velocity - b.velocity
        } else {
            whole_impulse(&impact, contact)
        };
        Ok(Normal::new(impulse).unwrap_or(Normal::X))
    }

    fn set_spin(
        &self,
        body: &mut Body,
        fields: &BodyFields,
        warnings: &mut Warnings,
    ) -> Checked<()> {
        let spin = self.spin(fields.spin)?.unwrap_or_default();
        if !self.has(fields.inertia) && !body.mass.is_infinite() {
            if spin != Vector::zeros() {
                return Err(self.missing(fields.inertia, "a spinning body needs its inertia: a number, a shape such as sphere, or inf to keep its spin fixed"));
            }
            let is_rubbed =
                self.has(fields.radius) && self.number(Field::Friction).is_some_and(|mu| mu > 0.0);
            warnings.add_if(
                self.dimension > 1 && (is_rubbed || self.has(fields.spin)),
                Warning::WillNotSpin,
            );
        }
        let inertia = self.inertia(fields, body.mass)?;
        if self.dimension == 1 && !inertia.is_infinite() {
            return Err(cannot_turn(fields.inertia));
        }
        (body.inertia, body.spin) = (inertia, spin);
        Ok(())
    }

    fn inertia(&self, fields: &BodyFields, mass: Mass) -> Checked<Inertia> {
        let inertia = match self.record.get(fields.inertia) {
            None => return Ok(Inertia::INFINITE),
            Some(Value::Number(moment)) => Inertia::scalar(moment),
            Some(Value::Vector(moments)) => Inertia::diagonal(moments.cartesian()),
            Some(Value::Tensor(tensor)) => Inertia::tensor(tensor),
            Some(Value::Word(index)) => {
                let (shape, share, is_isotropic) = SHAPES[index];
                if self.dimension == 3 && !is_isotropic {
                    return Err(Fault::at(
                        fields.inertia,
                        format!(
                            "a {shape} in 3D has an axis; give its three moments or its tensor, or use sphere or shell"
                        ),
                    ));
                }
                let missing = || {
                    self.missing(
                        fields.radius,
                        &format!("the inertia of a {shape} needs a radius above 0"),
                    )
                };
                let radius = self
                    .number(fields.radius)
                    .filter(|&radius| radius > 0.0)
                    .ok_or_else(missing)?;
                let moment = share * mass.get() * radius * radius;
                if moment.is_normal() || mass.is_infinite() {
                    Inertia::scalar(moment)
                } else {
                    Err(Error::Overflow)
                }
            }
        };
        inertia.map_err(|error| Fault::from(error).placed(format!("`{}`", fields.inertia.name())))
    }

    /// Moves balls that are apart on to their first touch.
    #[inline(always)]
    fn place(&self, collision: &mut Collision) -> Checked<Placement> {
        let penetration = self.number(Field::Penetration);
        let [Some(pa), Some(pb)] = collision.positions else {
            return Ok(Placement { offset: None, penetration });
        };
        let mut offset = pb - pa;
        let (None, Some(ra), Some(rb)) =
            (penetration, self.number(Field::Ra), self.number(Field::Rb))
        else {
            return Ok(Placement { offset: Some(offset), penetration });
        };
        let [va, vb] = collision.bodies.map(|body| body.velocity);
        let course = self.course([pa, pb], [va, vb], 0.0)?;
        match course.touch {
            _ if self.has(Field::Contact) => {}
            None => collision.meeting = Meeting::Never,
            Some(touch) => {
                collision.meeting = Meeting::After(touch.time);
                collision.positions = [Some(pa + va * touch.time), Some(pb + vb * touch.time)];
                // Two points touch only head-on, and then have no offset left to give the normal.
                offset = if ra + rb == 0.0 { offset } else { touch.offset };
            }
        }
        Ok(Placement {
            offset: Some(offset),
            penetration: Some((ra + rb - course.approach.distance).max(0.0)),
        })
    }

    #[inline(always)]
    fn set_surfaces(&self, contact: &mut Contact, warnings: &mut Warnings) -> Checked<()> {
        let stick = self.checked_stick()?;
        let restitution = self.number(Field::Restitution);
        warnings.add_if(restitution.is_none() && !stick, Warning::AssumedElastic);
        contact.restitution = Restitution::superelastic(restitution.unwrap_or(1.0))?;
        contact.stick = stick;
        contact.restitution_threshold = self.number(Field::RestitutionThreshold).unwrap_or(0.0);
        contact.friction = Friction::new(self.number(Field::Friction).unwrap_or(0.0))?;
        contact.law = self.choice(Field::Law, [Law::Newton, Law::Poisson, Law::Stronge]);
        Ok(())
    }

    /// Whether the bodies stick, which rules out a bounce and a limit on friction.
    #[inline(always)]
    pub(super) fn checked_stick(&self) -> Checked<bool> {
        let is_positive = |field: &&Field| self.number(**field).is_some_and(|value| value > 0.0);
        match [Field::Restitution, Field::Friction].iter().find(is_positive) {
            Some(field) if self.sticks() => Err(Fault::new(format!(
                "`stick` leaves the contact points with one velocity, which `{}` contradicts; drop one of the two",
                field.name()
            ))),
            _ => Ok(self.sticks()),
        }
    }

    /// From a body's centre to the contact point; zero for a body that neither spins nor can.
    fn arm(
        &self,
        index: usize,
        body: &Body,
        positions: [Option<Vector>; 2],
        normal: Option<Normal>,
        depth: f64,
    ) -> Checked<Vector> {
        if body.inertia.is_infinite() && body.spin == Vector::zeros() {
            return Ok(Vector::zeros());
        }
        let (fields, other) = (&BODIES[index], 1 - index);
        if let Some(point) = self.vector(Field::Contact)? {
            let missing = || {
                self.missing(
                    fields.position,
                    "a body that turns needs its position to place `contact` on it",
                )
            };
            return Ok(point - positions[index].ok_or_else(missing)?);
        }
        let radial = |index: usize| {
            let reach = self.number(BODIES[index].radius)? - depth / 2.0;
            Some(normal?.get() * if index == 0 { reach } else { -reach })
        };
        let by_other_ball = || Some((positions[other]? - positions[index]?) + radial(other)?);
        radial(index).or_else(by_other_ball).ok_or_else(|| {
            if self.has(fields.radius) {
                return self.missing(Field::Normal, "it places the contact on a ball that turns");
            }
            Fault::new(format!(
                "{} turns, so it matters where it is hit; give its radius `{}`, or `contact` and its position `{}`",
                fields.letter, fields.radius.name(), fields.position.name()
            ))
        })
    }

    #[inline(always)]
    fn correction(&self, warnings: &mut Warnings) -> Checked<Correction> {
        let projection =
            Correction::Projection(self.choice(Field::Split, [Split::Equal, Split::Mass]));
        if let Some(correction) =
            self.choice(Field::CorrectionMethod, [Some(projection), None, Some(Correction::None)])
        {
            warnings.add_if(self.has(Field::Dt), Warning::DtIgnored);
            return Ok(correction);
        }
        if self.choice(Field::Law, [false, true, true]) {
            return Err(Fault::new(
                "Baumgarte's method sets the parting speed, as only Newton's law does; set `law` to newton or `correction_method` to projection",
            ));
        }
        let missing =
            || self.missing(Field::Dt, "Baumgarte's method needs the time step, such as 1/60");
        Ok(Correction::Baumgarte { dt: self.number(Field::Dt).ok_or_else(missing)? })
    }

    #[inline(always)]
    fn overlap(&self, depth: f64, correction: Correction) -> Checked<Overlap> {
        let given = self.number(Field::CorrectionFactor);
        let factor = match correction {
            Correction::Projection(_) => given.unwrap_or(PROJECTION_FACTOR),
            Correction::Baumgarte { .. } => given.unwrap_or(BAUMGARTE_FACTOR),
            Correction::None => 0.0,
        };
        Overlap::new(depth, self.number(Field::Slop).unwrap_or(0.0), factor)
            .map_err(|_| Error::Overflow.into())
    }
}
