//! The values that a problem gives.

use collide::{Error, Mass, Normal, Vector, length};

use super::{
    given::{Facet, Given, Measure},
    totals::Totals,
    unsolved::Unsolved,
};
use crate::analysis::{
    Figure,
    angle::heading,
    input::Input,
    setup::{
        BodySetup, Setup,
        normal::{self, along_centres},
        refusal,
    },
    side::{SIDES, Side, VELOCITIES, VelocityId},
    warning::{Warning, Warnings},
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
    /// The other results that are given. The algebra has no equations for them.
    pub figures: Vec<Given>,
    /// The body that is not there, where the other takes a blow by itself. It counts as a wall.
    pub absent: Option<Side>,
    /// Whether a mass is sought even where it changes nothing.
    pub wants_mass: bool,
    /// Whether some speed is given by a height or a skid, which has no sign.
    pub has_distances: bool,
    /// Whether some value has a stated error, by which any surplus has to be weighed.
    pub has_errors: bool,
    pub warnings: Warnings,
}

/// Each component of a vector, where it is known.
pub type Components = [Option<f64>; 3];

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

    /// `angle` is in degrees.
    pub fn new(
        given: Components,
        speed: Option<f64>,
        angle: Option<f64>,
        dimension: usize,
    ) -> Self {
        let is_zero = given.iter().flatten().all(|&component| component == 0.0);
        match (speed, angle.map(heading)) {
            (Some(speed), Some(heading)) => Self::known(heading * speed),
            (Some(0.0), None) if is_zero => Self::known(Vector::zeros()),
            (speed, heading) => {
                let unknown = Self::unknown(dimension).components;
                let components = std::array::from_fn(|axis| given[axis].or(unknown[axis]));
                Self { components, speed, heading }
            }
        }
    }
}

impl Knowns {
    /// What a setup tells, beside these velocities. [`Self::add_normal`] adds the normal.
    pub fn new(setup: &Setup, velocities: [PartialVector; 4]) -> Result<Self, Unsolved> {
        if setup.bodies.iter().all(BodySetup::is_immovable) {
            return Err(Error::BothImmovable.into());
        }
        Ok(Self {
            dimension: setup.dimension,
            masses: SIDES.map(|side| setup.bodies[side].mass),
            velocities,
            restitution: setup.contact.restitution,
            normal: None,
            stick: setup.contact.sticks()?,
            totals: Totals::default(),
            figures: Vec::new(),
            absent: None,
            wants_mass: false,
            has_distances: false,
            has_errors: false,
            warnings: setup.warnings,
        })
    }

    /// The normal that is given, or else the line of the centres.
    pub fn add_normal(&mut self, setup: &Setup) -> Result<(), Unsolved> {
        self.normal = normal::given(setup)?;
        if let Some(normal) = self.normal {
            refusal::check_direction(setup, &normal.get(), setup.offset())?;
        }
        let Some(offset) = setup.offset() else { return Ok(()) };
        if let Some(normal) = self.normal {
            self.warnings |= Warning::NormalMayBeReversed.when(offset.dot(&normal.get()) < 0.0);
        } else if setup
            .radii()
            .is_some_and(|[ra, rb]| length(&offset) > (1.0 + TOUCHING) * (ra + rb))
        {
            return Err(Unsolved::BallsApart);
        } else {
            self.normal = Some(along_centres(offset)?);
        }
        Ok(())
    }

    /// With only these of its numbers, at the values that they have there. What is exact stays:
    /// an immovable body, one at rest, and a normal in 1D.
    pub fn with_givens(&self, givens: &[Given]) -> Self {
        let value = |measure: Measure| {
            givens.iter().find(|given| given.measure == measure).map(|given| given.value)
        };
        let mut kept = self.clone();
        for side in SIDES.into_iter().filter(|&side| self.wall() != Some(side)) {
            kept.masses[side] = value(Measure::Mass(side)).and_then(|mass| Mass::new(mass).ok());
        }
        for id in VELOCITIES.into_iter().filter(|&id| !self.is_exactly_at_rest(id)) {
            let components = [0, 1, 2].map(|axis| value(Measure::Component(id, axis)));
            let speed = value(Measure::Speed(id));
            kept.velocities[id] =
                PartialVector::new(components, speed, value(Measure::Angle(id)), self.dimension);
        }
        // In 3D a normal is two numbers, and is kept whole if either is.
        if self.dimension > 1 && !self.stick {
            kept.normal = None;
            for given in givens {
                if let Measure::Across(tangent) = given.measure {
                    kept.normal = kept.normal.or(self.normal);
                    if given.value != 0.0 {
                        let turned =
                            |normal: Normal| Normal::new(normal.get() + tangent * given.value).ok();
                        kept.normal = kept.normal.and_then(turned);
                    }
                }
            }
        }
        if !self.stick {
            kept.restitution = value(Measure::Restitution);
        }
        kept.figures.clear();
        kept.totals = self.totals.map(|total, _| {
            let given = givens.iter().find(|given| given.measure.input() == Input::Total(total))?;
            Some(given.value)
        });
        kept
    }

    /// A body at rest before the impact is exactly so, and if it is immovable, afterwards too.
    pub fn is_exactly_at_rest(&self, id: VelocityId) -> bool {
        let side = id.side();
        let is_wall_at_rest =
            self.wall() == Some(side) && self.velocities[side.before()].is_at_rest();
        self.velocities[id].is_at_rest() && (id.is_before() || is_wall_at_rest)
    }

    /// The immovable body, if there is one.
    pub fn wall(&self) -> Option<Side> {
        Side::find(|side| self.masses[side].is_some_and(Mass::is_infinite))
    }

    /// The lighter of the finite masses that are given, and whose it is.
    pub fn finite_mass(&self) -> Option<(Side, f64)> {
        let masses = SIDES.into_iter().filter_map(|body| Some((body, self.masses[body]?.get())));
        masses.filter(|(_, mass)| mass.is_finite()).min_by(|x, y| x.1.total_cmp(&y.1))
    }

    /// Whether anything fixes the size of the masses. Velocities fix only their ratio.
    pub fn has_mass(&self) -> bool {
        self.finite_mass().is_some()
            || self.totals.depend_on_mass()
            || self.figure_of_mass().is_some()
    }

    /// The first figure that is in proportion to the masses, and so gives their size.
    pub fn figure_of_mass(&self) -> Option<&Given> {
        self.figures.iter().find(|given| {
            matches!(given.measure, Measure::Figure(figure, _) if figure.has_mass())
                && !given.measure.is_angle()
                && given.value != 0.0
        })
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
        let of_figure = |given: &Given| match given.measure {
            Measure::Figure(figure, _) if !given.measure.is_angle() => match figure {
                Figure::AngularMomentum(_) => None,
                _ if figure.is_speed() => Some(given.value),
                _ if figure.is_energy() => Some((given.value / self.finite_mass()?.1).sqrt()),
                _ => Some(given.value / self.finite_mass()?.1),
            },
            _ => None,
        };
        let fastest = numbers
            .flatten()
            .chain(of_totals)
            .chain(self.figures.iter().filter_map(of_figure))
            .map(f64::abs)
            .fold(0.0, f64::max);
        if fastest == 0.0 { 1.0 } else { fastest }
    }

    /// Whether the mirror image of an answer says nothing new: the problem is in 1D, and no value
    /// has a sign.
    pub fn is_mirror_symmetric(&self) -> bool {
        let is_unsigned = |known: &PartialVector| known.components[0].is_none_or(|x| x == 0.0);
        let has_sign = |given: &Given| matches!(given.measure, Measure::Figure(figure, Facet::Axis(_)) if figure.is_vector() && given.value != 0.0);
        self.dimension == 1
            && self.normal.is_none()
            && self.velocities.iter().all(is_unsigned)
            && !self.figures.iter().any(has_sign)
    }

    /// Whether a body may have gone through the other, as a bullet goes through a block: a height
    /// or a skid has no sign, and no velocity before tells which way it came.
    pub fn may_pass_through(&self) -> bool {
        let is_sought = |known: &PartialVector| *known == PartialVector::unknown(1);
        self.dimension == 1
            && self.has_distances
            && self.normal.is_none()
            && self.wall().is_none()
            && SIDES.iter().any(|side| is_sought(&self.velocities[side.before()]))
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
            + self.figures.len()
            + usize::from(!self.has_mass())
            + if self.stick { dimension } else { of_bounce };
        // Two masses, two velocities before, and the change of the relative velocity.
        given as isize - (2 + 3 * dimension) as isize
    }
}

/// Sets to 0 the components below [`ROUNDING`] of `scale`. Solved values carry more rounding error
/// than those of a formula.
pub fn without_noise(total: Vector, scale: f64) -> Vector {
    total.map(|part| if part.abs() < ROUNDING * scale { 0.0 } else { part })
}

/// Independent directions across the normal. Of the axes' tangential parts, the shortest depends on
/// the others, so it is left out.
pub fn tangents(normal: Normal, dimension: usize) -> impl Iterator<Item = Vector> {
    let axes = (0..dimension).filter(move |&axis| axis != normal.get().iamax());
    axes.map(move |axis| normal.tangential(&Vector::ith(axis, 1.0)))
}
