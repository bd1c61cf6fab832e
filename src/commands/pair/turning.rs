//! A body's inertia and spin, and the lever arm on which an impulse turns it.

use collide::{Body, Error, Inertia, Mass, Normal, RoundBody, Vector, nalgebra::Matrix3};

use super::body::radius;
use crate::{
    record::{BODIES, Field, ROUND_BODIES, Scenario, Scope, cannot_turn},
    value::{Result, Value},
};

/// The body with the inertia and spin that the scenario gives it.
#[inline(always)]
pub fn with_spin(scenario: &Scenario<'_>, scope: Scope, body: Body) -> Result<Body> {
    let key = Field::Inertia.of(scope);
    let spin = scenario.spin(Field::Spin.of(scope))?.unwrap_or_default();
    let inertia = match scenario.record.get(key) {
        Some(value) => inertia(scenario, scope, value, body.mass)?,
        None if spin == Vector::zeros() || body.mass.is_infinite() => Inertia::INFINITE,
        None => return Err(scenario.missing(key, "a spinning body needs its inertia: a number, a shape such as sphere, or inf to keep its spin fixed")),
    };
    if scenario.dimension == 1 && !inertia.is_infinite() {
        return Err(cannot_turn(key));
    }
    Ok(body.with_spin(inertia, spin))
}

/// Whether it matters where the body is hit.
#[inline(always)]
pub fn turns(body: &Body) -> bool {
    !body.inertia.is_infinite() || body.spin != Vector::zeros()
}

fn inertia(scenario: &Scenario<'_>, scope: Scope, value: &Value, mass: Mass) -> Result<Inertia> {
    let key = Field::Inertia.of(scope);
    let inertia = match (value, &value.numbers()[..]) {
        (Value::Word(word), _) => {
            let round = ROUND_BODIES.meaning(Some(word));
            if scenario.dimension == 3 && !round.is_isotropic() {
                return Err(key.error(format!("a {word} in 3D has an axis; give its three moments or its tensor, or use sphere or shell")));
            }
            let missing = || {
                match scenario.has(Field::Shape.of(scope)) {
                true => key.error(format!(
                    "only a ball can be a {word}; leave this out for the shape's own inertia, or give a number"
                )),
                false => scenario.missing(
                    Field::Radius.of(scope),
                    &format!("the inertia of a {word} needs a radius above 0"),
                ),
            }
            };
            let radius = radius(scenario, scope).filter(|&radius| radius > 0.0);
            round_inertia(round, mass, radius.ok_or_else(missing)?)
        }
        (_, &[moment]) => Inertia::scalar(moment),
        (_, &[x, y, z]) => Inertia::diagonal(Vector::new(x, y, z)),
        // Parsing allows no other count than nine.
        (_, entries) => Inertia::tensor(Matrix3::from_row_slice(entries)),
    };
    inertia.map_err(|error| key.error(error))
}

/// A moment that overflows must not pass for that of a body that cannot turn.
pub fn round_inertia(round: RoundBody, mass: Mass, radius: f64) -> Result<Inertia, Error> {
    let moment = round.moment(mass.get(), radius);
    if moment.is_normal() || mass.is_infinite() {
        Inertia::scalar(moment)
    } else {
        Err(Error::Overflow)
    }
}

/// What tells where the contact point is.
pub struct Placement {
    pub positions: [Option<Vector>; 2],
    pub normal: Option<Normal>,
    pub depth: f64,
}

impl Placement {
    /// From a body's centre to the contact point; zero for a body that neither spins nor can.
    #[inline(always)]
    pub fn arm(&self, scenario: &Scenario<'_>, index: usize, body: &Body) -> Result<Vector> {
        if !turns(body) {
            return Ok(Vector::zeros());
        }
        if let Some(point) = scenario.vector(Field::Contact)? {
            return self.arm_to(scenario, index, &point);
        }
        let (scope, other) = (BODIES[index], 1 - index);
        let radial = |index: usize| {
            let reach = radius(scenario, BODIES[index])? - self.depth / 2.0;
            Some(self.normal?.get() * if index == 0 { reach } else { -reach })
        };
        let by_other_ball =
            || Some((self.positions[other]? - self.positions[index]?) + radial(other)?);
        radial(index).or_else(by_other_ball).ok_or_else(|| {
            if radius(scenario, scope).is_some() {
                return scenario.missing(Field::Normal, "it places the contact on a ball that turns");
            }
            let (letter, position, radius) = (scope.letter(), Field::Position.of(scope), Field::Radius.of(scope));
            format!("{letter} turns, so it matters where it is hit; give its radius `{radius}`, or `contact` and its position `{position}`").into()
        })
    }

    #[inline(always)]
    pub fn arm_to(&self, scenario: &Scenario<'_>, index: usize, point: &Vector) -> Result<Vector> {
        let remedy = "a body that turns needs its position to place `contact` on it";
        let missing = || scenario.missing(Field::Position.of(BODIES[index]), remedy);
        Ok(point - self.positions[index].ok_or_else(missing)?)
    }
}
