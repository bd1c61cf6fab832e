//! A body's inertia and spin, and the lever arm on which an impulse turns it.

use collide::{Body, Error, Inertia, Mass, Normal, Vector, nalgebra::Matrix3};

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

/// Whether the scenario seems to expect a body to start spinning, but gives it no inertia.
#[inline(always)]
pub fn lacks_inertia(scenario: &Scenario<'_>, scope: Scope, body: &Body) -> bool {
    let given = scenario.record.given().of(scope);
    let is_rough_ball = given.contains(Field::Radius)
        && scenario.number(Field::Friction).is_some_and(|mu| mu > 0.0);
    (is_rough_ball || given.contains(Field::Spin))
        && !given.contains(Field::Inertia)
        && !body.mass.is_infinite()
        && scenario.dimension > 1
}

fn inertia(scenario: &Scenario<'_>, scope: Scope, value: &Value, mass: Mass) -> Result<Inertia> {
    let key = Field::Inertia.of(scope);
    let inertia = match (value, &value.numbers()[..]) {
        (Value::Word(word), _) => {
            let (round, radius) = (ROUND_BODIES.meaning(Some(word)), Field::Radius.of(scope));
            if scenario.dimension == 3 && !round.is_isotropic() {
                return Err(key.error(format!("a {word} in 3D has an axis; give its three moments or its tensor, or use sphere or shell")));
            }
            let missing = || {
                scenario.missing(radius, &format!("the inertia of a {word} needs a radius above 0"))
            };
            let moment = round.moment(
                mass.get(),
                scenario.number(radius).filter(|&radius| radius > 0.0).ok_or_else(missing)?,
            );
            if moment.is_normal() || mass.is_infinite() {
                Inertia::scalar(moment)
            } else {
                Err(Error::Overflow)
            }
        }
        (_, &[moment]) => Inertia::scalar(moment),
        (_, &[x, y, z]) => Inertia::diagonal(Vector::new(x, y, z)),
        // Parsing allows no other count than nine.
        (_, entries) => Inertia::tensor(Matrix3::from_row_slice(entries)),
    };
    inertia.map_err(|error| key.error(error))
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
        if body.inertia.is_infinite() && body.spin == Vector::zeros() {
            return Ok(Vector::zeros());
        }
        let (scope, other) = (BODIES[index], 1 - index);
        let (position, radius) = (Field::Position.of(scope), Field::Radius.of(scope));
        if let Some(point) = scenario.vector(Field::Contact)? {
            let missing = || {
                scenario.missing(
                    position,
                    "a body that turns needs its position to place `contact` on it",
                )
            };
            return Ok(point - self.positions[index].ok_or_else(missing)?);
        }
        let radial = |index: usize| {
            let reach = scenario.number(Field::Radius.of(BODIES[index]))? - self.depth / 2.0;
            Some(self.normal?.get() * if index == 0 { reach } else { -reach })
        };
        let by_other_ball =
            || Some((self.positions[other]? - self.positions[index]?) + radial(other)?);
        radial(index).or_else(by_other_ball).ok_or_else(|| {
            if scenario.has(radius) {
                return scenario.missing(Field::Normal, "it places the contact on a ball that turns");
            }
            let letter = scope.letter();
            format!("{letter} turns, so it matters where it is hit; give its radius `{radius}`, or `contact` and its position `{position}`").into()
        })
    }
}
