//! Part of the before and part of the after: the problem that `solve` answers.

use collide::{Error, Mass, Normal, Vector, length};

use super::{
    Scenario,
    fault::{Checked, Fault},
    fields::{BODIES, Field, Part},
    normal::along_centres,
    values::{Parts, Value, heading},
    warning::{Warning, Warnings},
};

/// Measured positions of balls that touch may be apart by this share of their radii.
const TOUCHING: f64 = 0.02;

/// The velocities of an impact, in the order that every array of four follows.
pub const VELOCITIES: [Field; 4] = [Field::Va, Field::Vb, Field::VaAfter, Field::VbAfter];

#[derive(Clone, Debug)]
pub struct Knowns {
    pub dimension: usize,
    pub masses: [Option<Mass>; 2],
    pub velocities: [PartialVector; 4],
    pub restitution: Option<f64>,
    pub normal: Option<Normal>,
    pub stick: bool,
    pub warnings: Warnings,
}

/// What is known of one velocity. A speed together with an angle is held as components.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartialVector {
    pub components: [Option<f64>; 3],
    pub speed: Option<f64>,
    /// A unit vector.
    pub heading: Option<Vector>,
}

impl PartialVector {
    pub fn known(vector: Vector) -> Self {
        Self { components: [vector.x, vector.y, vector.z].map(Some), ..Self::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.components.iter().all(Option::is_some)
    }

    fn unknown(dimension: usize) -> Self {
        Self {
            components: std::array::from_fn(|axis| (axis >= dimension).then_some(0.0)),
            ..Self::default()
        }
    }

    fn from_parts(parts: &Parts, dimension: usize) -> Self {
        match (parts.get(Part::Speed), parts.get(Part::Angle).map(heading)) {
            (Some(speed), Some(heading)) => Self::known(heading * speed),
            (Some(0.0), None) if parts.cartesian() == Vector::zeros() => {
                Self::known(Vector::zeros())
            }
            (speed, heading) => {
                let unknown = Self::unknown(dimension).components;
                let components =
                    std::array::from_fn(|axis| parts.get(Part::AXES[axis]).or(unknown[axis]));
                Self { components, speed, heading }
            }
        }
    }
}

impl Scenario<'_> {
    pub fn knowns(&self) -> Checked<Knowns> {
        self.check_is_simple()?;
        let masses = [self.mass(Field::Ma), self.mass(Field::Mb)];
        let is_immovable = masses.map(|mass| mass.is_some_and(Mass::is_infinite));
        if is_immovable == [true, true] {
            return Err(Error::BothImmovable.into());
        }
        let velocities = std::array::from_fn(|index| {
            let body = &BODIES[index % 2];
            let rests = is_immovable[index % 2]
                && !self.record.given().has_any(&[body.velocity, body.velocity_after]);
            match self.record.get(VELOCITIES[index]) {
                Some(Value::Number(x)) => PartialVector::known(Vector::new(x, 0.0, 0.0)),
                Some(Value::Vector(parts)) => PartialVector::from_parts(&parts, self.dimension),
                _ if rests => PartialVector::known(Vector::zeros()),
                _ => PartialVector::unknown(self.dimension),
            }
        });
        let offset = self.vector(Field::Pa)?.zip(self.vector(Field::Pb)?).map(|(pa, pb)| pb - pa);
        let (mut normal, mut warnings) = (self.given_normal()?, self.warnings);
        if let (Some(normal), Some(offset)) = (normal, offset) {
            warnings.add_if(offset.dot(&normal.get()) < 0.0, Warning::NormalMayBeReversed);
        } else if let Some(offset) = offset {
            let reach = self.number(Field::Ra).zip(self.number(Field::Rb)).map(|(ra, rb)| ra + rb);
            if reach.is_some_and(|reach| length(&offset) > (1.0 + TOUCHING) * reach) {
                return Err(Fault::new(
                    "the balls are apart, so their centres do not give the normal; give `pa` and `pb` as they touch, or `normal`",
                ));
            }
            normal = Some(along_centres(offset)?);
        }
        let (restitution, stick) = (self.number(Field::Restitution), self.checked_stick()?);
        Ok(Knowns {
            dimension: self.dimension,
            masses,
            velocities,
            restitution,
            normal,
            stick,
            warnings,
        })
    }

    /// Refuses what would change the velocities in ways that `solve` does not model.
    fn check_is_simple(&self) -> Checked<()> {
        use Field::*;
        let has_effect = |field: &Field| match (field, self.record.get(*field)) {
            (_, None) => false,
            (Ia | Ib, Some(Value::Number(moment))) => moment.is_finite(),
            (CorrectionMethod, _) => self.choice(CorrectionMethod, [false, true, false]),
            (_, Some(Value::Number(number))) => number != 0.0,
            (_, Some(Value::Vector(parts))) => parts.cartesian() != Vector::zeros(),
            _ => true,
        };
        match [Friction, Wa, Wb, Ia, Ib, RestitutionThreshold, CorrectionMethod]
            .into_iter()
            .find(has_effect)
        {
            None => Ok(()),
            Some(field) => Err(Fault::at(
                field,
                format!(
                    "solve is for bodies without spin, friction, threshold or bias; leave it out, or add --ignore {}",
                    field.name()
                ),
            )),
        }
    }
}
