//! A body's mass and velocity, and whether the two bodies stick.

use collide::{Mass, Vector};

use crate::{
    record::{BODIES, Field, Scenario, Scope},
    value::{InputError, PLANE, Result, Value},
};

/// A plane needs none to be given.
pub fn mass(scenario: &Scenario<'_>, body: Scope) -> Option<Mass> {
    match scenario.number(Field::Mass.of(body)) {
        Some(mass) => Mass::new(mass).ok(),
        None => (scenario.record.get(Field::Shape.of(body)) == Some(&Value::Word(PLANE)))
            .then_some(Mass::INFINITE),
    }
}

pub fn reduced_mass([ma, mb]: [f64; 2]) -> f64 {
    1.0 / (1.0 / ma + 1.0 / mb)
}

pub fn missing_mass(scenario: &Scenario<'_>, body: Scope) -> InputError {
    scenario.missing(Field::Mass.of(body), "give a mass above 0, or inf for an immovable body")
}

pub fn is_immovable(scenario: &Scenario<'_>, body: Scope) -> bool {
    mass(scenario, body).is_some_and(Mass::is_infinite)
}

/// Whether the body's mass changes no velocity: the other is immovable, and neither turns.
pub fn needs_no_mass(scenario: &Scenario<'_>, body: Scope) -> bool {
    let cannot_turn = |body: Scope| {
        scenario
            .record
            .get(Field::Inertia.of(body))
            .is_none_or(|inertia| inertia.as_number() == Some(f64::INFINITY))
    };
    is_immovable(scenario, if body == Scope::A { Scope::B } else { Scope::A })
        && BODIES.into_iter().all(cannot_turn)
}

/// It may be left out only for an immovable body, which is then at rest.
#[inline(always)]
pub fn velocity(scenario: &Scenario<'_>, body: Scope) -> Result<Vector> {
    let key = Field::Velocity.of(body);
    match scenario.vector(key)? {
        Some(velocity) => Ok(velocity),
        None if is_immovable(scenario, body) => Ok(Vector::zeros()),
        None => Err(scenario.missing(key, "give it, or 0 for a body at rest")),
    }
}

#[inline(always)]
pub fn positions(scenario: &Scenario<'_>) -> Result<[Option<Vector>; 2]> {
    Ok([
        scenario.vector(Field::Position.of(Scope::A))?,
        scenario.vector(Field::Position.of(Scope::B))?,
    ])
}

/// As given, or that of a shape that is a ball.
#[inline(always)]
pub fn radius(scenario: &Scenario<'_>, body: Scope) -> Option<f64> {
    scenario.number(Field::Radius.of(body)).or_else(|| {
        match scenario.record.get(Field::Shape.of(body))?.as_shape()? {
            ("ball", radius) => radius?.as_number(),
            _ => None,
        }
    })
}

/// Both radii, if both bodies are balls.
pub fn radii(scenario: &Scenario<'_>) -> Option<[f64; 2]> {
    Some([radius(scenario, Scope::A)?, radius(scenario, Scope::B)?])
}

/// Whether the bodies stick or weld, which rules out a bounce and a limit on friction.
pub fn sticks(scenario: &Scenario<'_>) -> Result<bool> {
    let Some(joint) = [Field::Weld, Field::Stick].into_iter().find(|field| scenario.switch(*field))
    else {
        return Ok(false);
    };
    let is_positive = |field: &Field| scenario.number(*field).is_some_and(|value| value > 0.0);
    match [Field::Restitution, Field::Friction].into_iter().find(is_positive) {
        None => Ok(true),
        Some(field) => Err(format!(
            "`{}` joins the bodies at the contact, which contradicts `{}`; drop one of the two",
            joint.spec().name,
            field.spec().name
        )
        .into()),
    }
}
