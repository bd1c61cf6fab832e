//! The values that a scenario gives to `solve`.

use collide::{Error, Mass, Normal, Vector, length};

use crate::{
    commands::pair::{
        body::{mass, positions, radii, sticks},
        normal::{self, along_centres},
    },
    record::{
        BODIES, CORRECTION_METHODS, CorrectionMethod, Field, Key, Scenario,
        Scope::{A, B},
        Warning, Warnings,
    },
    value::{AXES, Part, Parts, Result, Value, heading},
};

/// Measured positions of balls that touch may be apart by this fraction of their radii.
const TOUCHING: f64 = 0.02;

/// The velocities of an impact, in the order that every array of four follows.
pub const VELOCITIES: [Key; 4] = [
    Field::Velocity.of(A),
    Field::Velocity.of(B),
    Field::VelocityAfter.of(A),
    Field::VelocityAfter.of(B),
];
pub const MASSES: [Key; 2] = [Field::Mass.of(A), Field::Mass.of(B)];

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
                    std::array::from_fn(|axis| parts.get(AXES[axis]).or(unknown[axis]));
                Self { components, speed, heading }
            }
        }
    }
}

impl Knowns {
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        check_is_simple(scenario)?;
        let (masses, dimension) = (BODIES.map(|body| mass(scenario, body)), scenario.dimension);
        let is_immovable = masses.map(|mass| mass.is_some_and(Mass::is_infinite));
        if is_immovable == [true, true] {
            return Err(Error::BothImmovable.into());
        }
        let velocities = VELOCITIES.map(|key| {
            let has_velocity = !scenario
                .record
                .given()
                .of(key.scope)
                .is_disjoint(Field::Velocity | Field::VelocityAfter);
            match scenario.record.get(key) {
                Some(&Value::Number(x)) => PartialVector::known(Vector::new(x, 0.0, 0.0)),
                Some(Value::Vector(parts)) => PartialVector::from_parts(parts, dimension),
                _ if is_immovable[key.scope as usize] && !has_velocity => {
                    PartialVector::known(Vector::zeros())
                }
                _ => PartialVector::unknown(dimension),
            }
        });
        let [pa, pb] = positions(scenario)?;
        let (mut normal, mut warnings) = (normal::given(scenario)?, scenario.warnings);
        match (normal, pa.zip(pb).map(|(pa, pb)| pb - pa)) {
            (Some(normal), Some(offset)) => {
                warnings |= Warning::NormalMayBeReversed.when(offset.dot(&normal.get()) < 0.0)
            }
            (None, Some(offset))
                if radii(scenario)
                    .is_some_and(|[ra, rb]| length(&offset) > (1.0 + TOUCHING) * (ra + rb)) =>
            {
                return Err("the balls are apart, so their centres do not give the normal; give `pa` and `pb` as they touch, or `normal`".into());
            }
            (None, Some(offset)) => normal = Some(along_centres(offset)?),
            (_, None) => {}
        }
        let (restitution, stick) = (scenario.number(Field::Restitution), sticks(scenario)?);
        Ok(Self { dimension, masses, velocities, restitution, normal, stick, warnings })
    }
}

/// Refuses what would change the velocities in ways that `solve` does not model.
fn check_is_simple(scenario: &Scenario<'_>) -> Result<()> {
    let has_effect = |&key: &Key| match (key.field, scenario.record.get(key)) {
        (_, None) => false,
        (Field::Inertia, Some(Value::Number(moment))) => moment.is_finite(),
        (Field::CorrectionMethod, _) => {
            scenario.choice(key.field, &CORRECTION_METHODS) == CorrectionMethod::Baumgarte
        }
        (_, Some(&Value::Number(number))) => number != 0.0,
        (_, Some(Value::Vector(parts))) => parts.cartesian() != Vector::zeros(),
        _ => true,
    };
    let unmodelled = Field::Friction
        | Field::Spin
        | Field::Inertia
        | Field::RestitutionThreshold
        | Field::CorrectionMethod;
    Key::all(unmodelled).find(has_effect).map_or(Ok(()), |key| {
        Err(key.error(format!("solve is for bodies without spin, friction, threshold or bias; leave it out, or add --ignore {key}")))
    })
}
