//! The numbers that a setup needs and a problem leaves open, each with a coordinate to search by.

use std::f64::consts::{FRAC_PI_2, PI};

use collide::{Normal, Vector, length, nalgebra::Rotation3};

use super::{knowns::PartialVector, problem::Problem, unsolved::Unsolved};
use crate::analysis::{
    input::Input,
    setup::{Setup, SetupError, normal},
    side::{SIDES, Side, VelocityId},
    turn_between,
};

/// A coordinate is linear up to this share of a typical value, and logarithmic beyond.
const LINEAR: f64 = 0.01;

/// One whole value, of which some numbers are open.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub input: Input,
    form: Domain,
    /// About how large it may be.
    typical: f64,
}

#[derive(Clone, Debug)]
enum Domain {
    Positive,
    NotNegative,
    /// In degrees.
    Angle,
    /// A vector with these components open.
    Components(Vector, Vec<usize>),
    /// A vector along this unit vector.
    Length(Vector),
    /// A vector of the typical length, in this many dimensions.
    Direction(usize),
    /// From 0 to 1.
    Fraction,
}

pub fn all(problem: &Problem) -> Result<Vec<Unknown>, Unsolved> {
    let Problem { setup, knowns, marked, .. } = problem;
    let dimension = setup.dimension;
    let mass = knowns.finite_mass().map_or(1.0, |(_, mass)| mass);
    let speed = knowns.speed_scale();
    let size = typical_length(problem);
    let mut unknowns = Vec::new();
    let mut add =
        |input: Input, form: Domain, typical: f64| unknowns.push(Unknown { input, form, typical });

    let seeks_inertia = SIDES.iter().any(|&side| problem.is_marked(Input::Inertia(side)));
    for side in SIDES {
        let is_idle =
            setup.needs_no_mass(side) && !seeks_inertia && !knowns.has_mass() && !knowns.wants_mass;
        if knowns.masses[side].is_none() && !is_idle {
            add(Input::Mass(side), Domain::Positive, mass);
        }
        let input = Input::Velocity(side.before());
        let known = knowns.velocities[side.before()];
        match (known.heading, known.speed) {
            _ if known.is_complete() => {}
            // Its spin gives its velocity.
            _ if setup.bodies[side].pivot.is_some()
                && known == PartialVector::unknown(dimension) => {}
            (Some(heading), _) => add(input, Domain::Length(heading), speed),
            (None, Some(given))
                if dimension > 1 && known.components[..dimension].iter().all(Option::is_none) =>
            {
                add(input, Domain::Direction(dimension), given)
            }
            (None, Some(given)) if side == Side::A && knowns.is_mirror_symmetric() => {
                match towards_b(setup)? {
                    // Nothing tells left from right, so A is taken to move along +x.
                    None => add(input, Domain::Components(Vector::x() * given, Vec::new()), speed),
                    Some(normal) if knowns.velocities[VelocityId::Vb].is_at_rest() => {
                        add(input, Domain::Components(normal.get() * given, Vec::new()), speed)
                    }
                    Some(_) => add(input, components(known.components), speed),
                }
            }
            _ => add(input, components(known.components), speed),
        }
    }
    let needs_normal = !knowns.stick && !has_centres(problem) || problem.is_marked(Input::Normal);
    if setup.contact.normal.is_none() && needs_normal && dimension > 1 {
        add(Input::Normal, Domain::Direction(dimension), 1.0);
    }
    if knowns.restitution.is_none() && !knowns.stick {
        add(Input::Restitution, Domain::NotNegative, 1.0);
    }
    for &(input, known) in marked {
        let open = |is_free: &dyn Fn(usize) -> bool| {
            components(std::array::from_fn(|axis| {
                if is_free(axis) { known[axis] } else { known[axis].or(Some(0.0)) }
            }))
        };
        match input {
            Input::Friction if knowns.stick => return Err(Unsolved::FrictionBesideStick),
            Input::Friction => add(input, Domain::NotNegative, 1.0),
            Input::TangentialRestitution => add(input, Domain::Fraction, 1.0),
            Input::Angle(_) => add(input, Domain::Angle, 180.0),
            Input::Radius(_) => add(input, Domain::Positive, size),
            Input::Inertia(_) => add(input, Domain::Positive, mass * size * size),
            Input::Spin(_) => add(input, open(&|axis| dimension == 3 || axis == 2), speed / size),
            Input::Position(_) | Input::Contact => add(input, open(&|axis| axis < dimension), size),
            _ => {}
        }
    }
    Ok(unknowns)
}

/// Whether the places of the bodies, given or sought, tell the normal.
fn has_centres(problem: &Problem) -> bool {
    let bodies = &problem.setup.bodies;
    let is_placed =
        |side: Side| bodies[side].position.is_some() || problem.is_marked(Input::Position(side));
    let is_ball =
        |side: Side| bodies[side].radius.is_some() || problem.is_marked(Input::Radius(side));
    let has_surface = |side: Side| bodies[side].shape.is_some() || is_placed(side) && is_ball(side);
    SIDES.into_iter().all(is_placed) || SIDES.into_iter().all(has_surface)
}

/// The direction from A to B, if the normal or the positions give it.
fn towards_b(setup: &Setup) -> Result<Option<Normal>, SetupError> {
    Ok(normal::given(setup)?.or_else(|| Normal::new(setup.offset()?).ok()))
}

fn components(known: [Option<f64>; 3]) -> Domain {
    let open = (0..3).filter(|&axis| known[axis].is_none());
    Domain::Components(Vector::from(known.map(Option::unwrap_or_default)), open.collect())
}

/// The largest radius or distance from the origin that is given, or else 1.
fn typical_length(Problem { setup, marked, .. }: &Problem) -> f64 {
    let mut places: Vec<Vector> =
        setup.positions().into_iter().flatten().chain(setup.contact.point).collect();
    for (input, known) in marked {
        if matches!(input, Input::Position(_) | Input::Contact) {
            places.push(known.map(Option::unwrap_or_default).into());
        }
    }
    let radii =
        setup.bodies.iter().filter(|body| body.shape.is_none()).filter_map(|body| body.radius);
    let sizes = places.iter().map(length).chain(radii);
    Some(sizes.fold(0.0, f64::max)).filter(|size| size.is_normal()).unwrap_or(1.0)
}

impl Unknown {
    /// How many coordinates it has.
    pub fn count(&self) -> usize {
        match &self.form {
            Domain::Components(_, open) => open.len(),
            Domain::Direction(dimension) => dimension - 1,
            _ => 1,
        }
    }

    /// Where a search starts to look, for each of its coordinates: far and wide, or at ordinary values.
    pub fn ranges(&self, is_wide: bool) -> Vec<[f64; 2]> {
        let either = |wide, ordinary| vec![if is_wide { wide } else { ordinary }; self.count()];
        match &self.form {
            Domain::Positive => either([-15.0, 15.0], [-3.0, 3.0]),
            Domain::NotNegative => either([0.0, 6.5], [2.0, 5.4]),
            Domain::Fraction => vec![[0.0, PI]],
            Domain::Angle => vec![[-PI, PI]],
            Domain::Length(_) => either([0.0, 16.0], [3.0, 7.0]),
            Domain::Components(..) => either([-11.0, 11.0], [-7.5, 7.5]),
            Domain::Direction(_) => [[-PI, PI], [-FRAC_PI_2, FRAC_PI_2]][..self.count()].to_vec(),
        }
    }

    /// The coordinate of a value, for an unknown that is one number.
    pub fn coordinate(&self, value: f64) -> f64 {
        match self.form {
            Domain::Positive => (value / self.typical).ln(),
            Domain::Fraction => (1.0 - 2.0 * value).clamp(-1.0, 1.0).acos(),
            _ => (value / (LINEAR * self.typical)).asinh(),
        }
    }

    /// Its value at the next of these coordinates.
    pub fn value(&self, coordinates: &mut impl Iterator<Item = f64>) -> Vector {
        let mut next = || coordinates.next().unwrap_or_default();
        let stretched = |x: f64| LINEAR * self.typical * x.sinh();
        let number = |x: f64| Vector::new(x, 0.0, 0.0);
        match &self.form {
            Domain::Positive => number(self.typical * next().exp()),
            Domain::NotNegative => number(stretched(next()).abs()),
            Domain::Angle => number(turn_between(0.0, next().to_degrees())),
            Domain::Length(heading) => heading * stretched(next()).abs(),
            Domain::Components(known, open) => open
                .iter()
                .fold(*known, |vector, &axis| vector + Vector::ith(axis, stretched(next()))),
            Domain::Fraction => number((1.0 - next().cos()) / 2.0),
            Domain::Direction(2) => {
                Rotation3::from_euler_angles(0.0, 0.0, next()) * Vector::x() * self.typical
            }
            // Longitude and latitude, tilted so that no axis is at a pole.
            Domain::Direction(_) => {
                let tilt = Rotation3::from_euler_angles(0.7, 0.4, 0.0);
                let longitude = next();
                tilt * Rotation3::from_euler_angles(0.0, next(), longitude)
                    * Vector::x()
                    * self.typical
            }
        }
    }

    /// A value in such units that a difference of 1 is all of `reference`.
    pub fn scaled(&self, value: &Vector, reference: &Vector) -> Vector {
        let least = if matches!(self.form, Domain::Positive) { 0.0 } else { self.typical };
        value / length(reference).max(least)
    }
}
