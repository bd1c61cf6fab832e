//! The numbers that a setup needs and a problem leaves open, each with a coordinate to search by.

use std::f64::consts::{FRAC_PI_2, PI};

use collide::{Normal, Vector, length, nalgebra::Rotation3};

use crate::analysis::{
    input::Input,
    inverse::{problem::Problem, unsolved::Unsolved},
    setup::{Setup, SetupError, normal},
    side::{SIDES, Side, VelocityId},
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
    /// A vector of the typical length.
    Direction,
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
            (Some(heading), _) => add(input, Domain::Length(heading), speed),
            (None, Some(given))
                if dimension > 1 && known.components[..dimension].iter().all(Option::is_none) =>
            {
                add(input, Domain::Direction, given)
            }
            (None, Some(given)) if side == Side::A && knowns.is_mirror_symmetric() => {
                match towards_b(setup)? {
                    // Nothing tells left from right, so A is taken to move along +x.
                    None => {}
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
        add(Input::Normal, Domain::Direction, 1.0);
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
    /// Where a search starts to look, for each of its coordinates.
    pub fn ranges(&self, dimension: usize) -> Vec<[f64; 2]> {
        match &self.form {
            Domain::Positive => vec![[-15.0, 15.0]],
            Domain::NotNegative => vec![[0.0, 6.5]],
            Domain::Angle => vec![[-PI, PI]],
            Domain::Length(_) => vec![[0.0, 16.0]],
            Domain::Components(_, open) => vec![[-11.0, 11.0]; open.len()],
            Domain::Direction => [[-PI, PI], [-FRAC_PI_2, FRAC_PI_2]][..dimension - 1].to_vec(),
        }
    }

    /// Its value at the next of these coordinates.
    pub fn value(&self, coordinates: &mut impl Iterator<Item = f64>, dimension: usize) -> Vector {
        let mut next = || coordinates.next().unwrap_or_default();
        let stretched = |x: f64| LINEAR * self.typical * x.sinh();
        let number = |x: f64| Vector::new(x, 0.0, 0.0);
        match &self.form {
            Domain::Positive => number(self.typical * next().exp()),
            Domain::NotNegative => number(stretched(next()).abs()),
            Domain::Angle => number((next().to_degrees() + 180.0).rem_euclid(360.0) - 180.0),
            Domain::Length(heading) => heading * stretched(next()).abs(),
            Domain::Components(known, open) => open
                .iter()
                .fold(*known, |vector, &axis| vector + Vector::ith(axis, stretched(next()))),
            Domain::Direction if dimension == 2 => {
                Rotation3::from_euler_angles(0.0, 0.0, next()) * Vector::x() * self.typical
            }
            // Longitude and latitude, tilted so that no axis is at a pole.
            Domain::Direction => {
                let tilt = Rotation3::from_euler_angles(0.7, 0.4, 0.0);
                let longitude = next();
                tilt * Rotation3::from_euler_angles(0.0, next(), longitude)
                    * Vector::x()
                    * self.typical
            }
        }
    }

    /// The relative difference between two of its values.
    pub fn distance(&self, first: &Vector, second: &Vector) -> f64 {
        let least = if matches!(self.form, Domain::Positive) { 0.0 } else { self.typical };
        length(&(first - second)) / length(first).max(least)
    }
}
