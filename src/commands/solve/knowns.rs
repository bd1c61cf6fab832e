//! The values that a scenario gives to `solve`.

use collide::{Error, Mass, Normal, Vector, length};

use super::totals::Totals;
use crate::{
    commands::pair::{
        body::{mass, positions, radii, sticks},
        fields::VELOCITIES,
        normal::{self, along_centres},
        refusal,
    },
    record::{BODIES, Field, Key, Scenario, Warning, Warnings},
    value::{AXES, DISTANCES, Parts, Result, Value, heading},
};

/// Relative sizes below this are rounding error.
pub const ROUNDING: f64 = 1e-13;

/// Measured positions of balls that touch may be apart by this fraction of their radii.
const TOUCHING: f64 = 0.02;

#[derive(Clone, Debug)]
pub struct Knowns {
    pub dimension: usize,
    pub masses: [Option<Mass>; 2],
    pub velocities: [PartialVector; 4],
    pub restitution: Option<f64>,
    pub normal: Option<Normal>,
    pub stick: bool,
    pub totals: Totals,
    /// Whether the scenario marks a mass with `?`, and so wants it even where it changes nothing.
    pub wants_mass: bool,
    has_distances: bool,
    /// Whether some value has a stated error, by which any surplus has to be weighed.
    pub has_errors: bool,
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

    pub fn is_at_rest(&self) -> bool {
        self.components == [Some(0.0); 3]
    }

    /// The part of a velocity that lies along the given heading, if there is one.
    pub fn along_heading(&self, velocity: Vector) -> Vector {
        self.heading.map_or(velocity, |heading| heading * heading.dot(&velocity))
    }

    /// A velocity that the laws have fixed, with its measured components and speed put back.
    pub fn restore(&self, velocity: Vector) -> Vector {
        let given = Vector::from(self.components.map(|component| component.unwrap_or(0.0)));
        let found =
            Vector::from_fn(|axis, _| self.components[axis].map_or(velocity[axis], |_| 0.0));
        let Some(speed) = self.speed else { return given + found };
        let wanted = (1.0 - (length(&given) / speed).powi(2)).max(0.0).sqrt() * speed;
        let is_needed = (wanted / length(&found)).is_finite() && length(&found) != wanted;
        given + if is_needed { found / length(&found) * wanted } else { found }
    }

    pub fn unknown(dimension: usize) -> Self {
        Self {
            components: std::array::from_fn(|axis| (axis >= dimension).then_some(0.0)),
            ..Self::default()
        }
    }

    pub fn from_parts(parts: &Parts, speed: Option<f64>, dimension: usize) -> Self {
        match (speed, parts.angle().map(heading)) {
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
    /// All but the normal, which [`Self::with_normal`] adds.
    pub fn new(scenario: &Scenario<'_>, totals: Totals) -> Result<Self> {
        let (record, masses) = (scenario.record, BODIES.map(|body| mass(scenario, body)));
        if masses.iter().all(|mass| mass.is_some_and(Mass::is_infinite)) {
            return Err(Error::BothImmovable.into());
        }
        let mut velocities = [PartialVector::default(); 4];
        for (known, key) in velocities.iter_mut().zip(VELOCITIES) {
            *known = velocity(scenario, key, masses[key.scope as usize])?;
        }
        Ok(Self {
            dimension: scenario.dimension,
            masses,
            velocities,
            restitution: scenario.number(Field::Restitution),
            normal: None,
            stick: sticks(scenario)?,
            totals,
            wants_mass: record.unknown.body_fields().contains(Field::Mass),
            has_distances: !record.parts_given().is_disjoint(DISTANCES),
            has_errors: record.is_uncertain(),
            warnings: scenario.warnings,
        })
    }

    /// With the normal that is given, or else the line of the centres.
    pub fn with_normal(mut self, scenario: &Scenario<'_>) -> Result<Self> {
        let [pa, pb] = positions(scenario)?;
        self.normal = normal::given(scenario)?;
        let offset = pa.zip(pb).map(|(pa, pb)| pb - pa);
        if let Some(normal) = self.normal {
            refusal::check_direction(scenario, &normal.get(), offset)?;
        }
        match (self.normal, offset) {
            (Some(normal), Some(offset)) => {
                self.warnings |= Warning::NormalMayBeReversed.when(offset.dot(&normal.get()) < 0.0)
            }
            (None, Some(offset))
                if radii(scenario)
                    .is_some_and(|[ra, rb]| length(&offset) > (1.0 + TOUCHING) * (ra + rb)) =>
            {
                return Err("the balls are apart, so their centres do not give the normal; give `pa` and `pb` as they touch, or `normal`".into());
            }
            (None, Some(offset)) => self.normal = Some(along_centres(offset)?),
            (_, None) => {}
        }
        Ok(self)
    }

    /// The same knowns, from a scenario whose numbers differ.
    pub fn again(&self, scenario: &Scenario<'_>) -> Result<Self> {
        let knowns = Self::new(scenario, self.totals.map(|field, _| scenario.number(field)))?;
        if self.normal.is_some() { knowns.with_normal(scenario) } else { Ok(knowns) }
    }

    /// The index of the immovable body, if there is one.
    pub fn wall(&self) -> Option<usize> {
        self.masses.iter().position(|mass| mass.is_some_and(Mass::is_infinite))
    }

    /// The lighter of the finite masses that are given, and its body's index.
    pub fn finite_mass(&self) -> Option<(usize, f64)> {
        let masses = (0..2).filter_map(|body| Some((body, self.masses[body]?.get())));
        masses.filter(|(_, mass)| mass.is_finite()).min_by(|x, y| x.1.total_cmp(&y.1))
    }

    /// Whether anything fixes the size of the masses. Velocities fix only their ratio.
    pub fn has_mass(&self) -> bool {
        self.finite_mass().is_some() || self.totals.depend_on_mass()
    }

    /// Against an immovable body, the other's mass changes no velocity.
    pub fn lacks_mass(&self) -> bool {
        !self.has_mass() && (self.wall().is_none() || self.wants_mass)
    }

    pub fn is_all_measured(&self) -> bool {
        self.masses.iter().all(Option::is_some)
            && self.velocities.iter().all(PartialVector::is_complete)
    }

    /// Whether the laws may tie the direction in one given to that in another, as they tie the
    /// heading of a body that was at rest to the normal.
    pub fn may_repeat_a_direction(&self) -> bool {
        let is_partial = |known: &PartialVector| known.heading.is_some() || known.speed.is_some();
        self.dimension > 1
            && (self.stick || self.normal.is_some())
            && self.velocities.iter().any(is_partial)
    }

    /// The largest speed that is given, or that the totals suggest.
    pub fn speed_scale(&self) -> f64 {
        let numbers = self
            .velocities
            .iter()
            .flat_map(|known| known.components.into_iter().chain([known.speed]));
        let of_totals = self.finite_mass().and_then(|(_, mass)| self.totals.typical_speed(mass));
        let fastest = numbers.flatten().chain(of_totals).map(f64::abs).fold(0.0, f64::max);
        if fastest == 0.0 { 1.0 } else { fastest }
    }

    /// Whether the mirror image of an answer says nothing new: the problem is in 1D, and no value
    /// has a sign.
    pub fn is_mirror_symmetric(&self) -> bool {
        let is_unsigned = |known: &PartialVector| known.components[0].is_none_or(|x| x == 0.0);
        self.dimension == 1 && self.normal.is_none() && self.velocities.iter().all(is_unsigned)
    }

    /// Whether a body may have gone through the other, as a bullet goes through a block: a height
    /// or a skid has no sign, and no velocity before tells which way it came.
    pub fn may_pass_through(&self) -> bool {
        let is_sought = |known: &PartialVector| *known == PartialVector::unknown(1);
        self.dimension == 1
            && self.has_distances
            && self.normal.is_none()
            && self.wall().is_none()
            && self.velocities[..2].iter().any(is_sought)
    }

    /// How many more numbers are given than a collision has freedom for.
    pub fn surplus(&self) -> isize {
        let dimension = self.dimension;
        let numbers = |known: &PartialVector| {
            known.components[..dimension].iter().flatten().count()
                + usize::from(known.speed.is_some())
                + usize::from(known.heading.is_some())
        };
        let of_bounce =
            usize::from(self.restitution.is_some()) + self.normal.map_or(0, |_| dimension - 1);
        let given = self.masses.iter().flatten().count()
            + self.velocities.iter().map(numbers).sum::<usize>()
            + self.totals.count()
            + usize::from(!self.has_mass())
            + if self.stick { dimension } else { of_bounce };
        // Two masses, two velocities before, and the change of the relative velocity.
        given as isize - (2 + 3 * dimension) as isize
    }
}

/// An immovable body with no velocity is at rest.
fn velocity(scenario: &Scenario<'_>, key: Key, mass: Option<Mass>) -> Result<PartialVector> {
    let (record, dimension) = (scenario.record, scenario.dimension);
    let named = (record.given() | record.unknown).of(key.scope);
    let is_at_rest = mass.is_some_and(Mass::is_infinite)
        && named.is_disjoint(Field::Velocity | Field::VelocityAfter);
    Ok(match record.get(key) {
        Some(&Value::Number(x)) => PartialVector::known(Vector::new(x, 0.0, 0.0)),
        Some(Value::Vector(parts)) => {
            PartialVector::from_parts(parts, record.speed(key, parts)?, dimension)
        }
        _ if is_at_rest => PartialVector::known(Vector::zeros()),
        _ => PartialVector::unknown(dimension),
    })
}

/// Sets to 0 the components below [`ROUNDING`] of `scale`. Solved values carry more rounding error
/// than `output::without_rounding` allows for.
pub fn without_noise(total: Vector, scale: f64) -> Vector {
    total.map(|part| if part.abs() < ROUNDING * scale { 0.0 } else { part })
}

/// Independent directions across the normal. Of the axes' tangential parts, the shortest depends on
/// the others, so it is left out.
pub fn tangents(normal: Normal, dimension: usize) -> impl Iterator<Item = Vector> {
    let axes = (0..dimension).filter(move |&axis| axis != normal.get().iamax());
    axes.map(move |axis| normal.tangential(&Vector::ith(axis, 1.0)))
}
