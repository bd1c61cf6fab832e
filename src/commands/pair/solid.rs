//! A body's shape and orientation, from a scenario.

use collide::{
    Collider, Shape, ShapeDimension, Vector,
    nalgebra::{Quaternion, Rotation3, UnitQuaternion},
};

use super::body::mass;
use crate::{
    record::{BODIES, Field, Scenario, Scope},
    value::{InputError, PLANE, Result, Value},
};

#[derive(Clone, Debug)]
pub struct Solid {
    pub shape: Shape,
    /// What the scenario calls the shape; `None` for a ball that is given by its radius alone.
    pub name: Option<&'static str>,
    pub orientation: UnitQuaternion<f64>,
    /// A plane is at the origin unless it is given a position.
    pub position: Option<Vector>,
    pub spin: Vector,
}

pub fn has_shape(scenario: &Scenario<'_>) -> bool {
    scenario.record.given().body_fields().contains(Field::Shape)
}

/// Each body that has a shape or a radius.
pub fn solids(scenario: &Scenario<'_>) -> Result<[Option<Solid>; 2]> {
    let [a, b] = BODIES.map(|body| Solid::new(scenario, body));
    Ok([a?, b?])
}

impl Solid {
    fn new(scenario: &Scenario<'_>, body: Scope) -> Result<Option<Self>> {
        let (key, radius_key) = (Field::Shape.of(body), Field::Radius.of(body));
        let dimension =
            if scenario.dimension == 3 { ShapeDimension::Three } else { ShapeDimension::Two };
        let described = scenario.record.get(key).and_then(Value::as_shape);
        let shape = match (described, scenario.number(radius_key)) {
            (None, None) => return Ok(None),
            (None, Some(0.0)) => Shape::point(dimension),
            (None, Some(radius)) => {
                Shape::ball(dimension, radius).map_err(|error| radius_key.error(error))?
            }
            (Some(("ball", Some(own))), Some(radius)) if own.as_number() != Some(radius) => {
                return Err(
                    format!("`{radius_key}` and `{key}` give different radii; keep one").into()
                );
            }
            (Some((name, _)), Some(_)) if name != "ball" => {
                return Err(format!(
                    "`{radius_key}` makes a ball, but `{key}` is a {name}; keep one"
                )
                .into());
            }
            (Some((name, measures)), _) => {
                let numbers = measures.map(Value::numbers).unwrap_or_default();
                let shape = build(name, &numbers, dimension)
                    .ok_or_else(|| key.error(format!("a {name} is not supported here")))?;
                shape.map_err(|error| key.error(error))?
            }
        };
        let solid = Self {
            name: described.map(|(name, _)| name),
            orientation: orientation(scenario, body),
            position: scenario
                .vector(Field::Position.of(body))?
                .or(shape.is_plane().then(Vector::zeros)),
            spin: scenario.spin(Field::Spin.of(body))?.unwrap_or_default(),
            shape,
        };
        solid.check_plane(scenario, body)?;
        Ok(Some(solid))
    }

    fn check_plane(&self, scenario: &Scenario<'_>, body: Scope) -> Result<()> {
        let (inertia, spin) = (Field::Inertia.of(body), Field::Spin.of(body));
        let (key, cause) = match () {
            () if !self.shape.is_plane() => return Ok(()),
            () if mass(scenario, body).is_some_and(|mass| !mass.is_infinite()) => (
                Field::Mass.of(body),
                "a plane is immovable; write inf, or use a box for a slab that can move",
            ),
            () if self.spin != Vector::zeros() => {
                (spin, "a plane cannot spin; leave this out, or use a box or a rod for a paddle")
            }
            () if scenario.has(inertia) && scenario.number(inertia) != Some(f64::INFINITY) => {
                (inertia, "a plane cannot turn; leave this out, or use a box or a rod for a door")
            }
            () => return Ok(()),
        };
        Err(key.error(cause))
    }

    pub fn is_ball(&self) -> bool {
        self.shape.vertices().len() == 1
    }

    /// How far it reaches from its centre; 0 for a plane.
    pub fn extent(&self) -> f64 {
        self.shape.radius() + self.shape.vertices().iter().map(Vector::norm).fold(0.0, f64::max)
    }

    pub fn rotation(&self) -> Rotation3<f64> {
        Collider::new(&self.shape, Vector::zeros()).oriented(self.orientation).rotation()
    }

    /// `None` if it has no position.
    pub fn collider(&self, velocity: Vector) -> Option<Collider<'_>> {
        Some(
            Collider::new(&self.shape, self.position?)
                .oriented(self.orientation)
                .moving(velocity, self.spin),
        )
    }

    /// Moves it on at a constant velocity and spin.
    pub fn advance(&mut self, velocity: Vector, time: f64) {
        if let Some(Collider { position, orientation, .. }) =
            self.collider(velocity).map(|now| now.after(time))
        {
            (self.position, self.orientation) = (Some(position), orientation);
        }
    }
}

/// Parsing has checked the count of the numbers, and validation their dimension, so `None` means
/// that a row of `SHAPES` has no arm here.
fn build(
    name: &str,
    numbers: &[f64],
    dimension: ShapeDimension,
) -> Option<Result<Shape, collide::Error>> {
    Some(match (name, numbers) {
        ("ball", &[radius]) => Shape::ball(dimension, radius),
        ("box", &[width, height]) => Shape::rectangle([width, height]),
        ("box", &[width, height, depth]) => Shape::cuboid([width, height, depth]),
        ("capsule", &[length, radius]) => Shape::capsule(dimension, length, radius),
        ("rod", &[length]) => Shape::rod(dimension, length),
        ("polygon", _) => Shape::polygon(numbers.as_chunks().0),
        ("hull", _) => Shape::hull(numbers.as_chunks().0),
        (PLANE, []) => Ok(Shape::plane()),
        _ => return None,
    })
}

fn orientation(scenario: &Scenario<'_>, body: Scope) -> UnitQuaternion<f64> {
    match scenario.record.get(Field::Orientation.of(body)).map(Value::numbers).as_deref() {
        Some(&[w, x, y, z]) => {
            let quaternion = Quaternion::new(w, x, y, z);
            UnitQuaternion::from_quaternion(quaternion / quaternion.coords.amax())
        }
        _ => {
            let degrees = scenario.number(Field::Angle.of(body)).unwrap_or(0.0) % 360.0;
            UnitQuaternion::from_axis_angle(&Vector::z_axis(), degrees.to_radians())
        }
    }
}

/// Both bodies as colliders, if both have a shape and a position.
pub fn colliders(solids: &[Option<Solid>; 2], [va, vb]: [Vector; 2]) -> Option<[Collider<'_>; 2]> {
    Some([solids[0].as_ref()?.collider(va)?, solids[1].as_ref()?.collider(vb)?])
}

/// The error for a scenario whose shapes cannot be set against each other.
pub fn missing_part(
    scenario: &Scenario<'_>,
    solids: &[Option<Solid>; 2],
    otherwise: &str,
) -> InputError {
    match BODIES.into_iter().zip(solids).find(|(_, solid)| solid.is_none()) {
        Some((body, _)) => scenario.missing(
            Field::Shape.of(body),
            &format!(
                "give one such as box 2x1 or plane, or `{}` 0 for a particle{otherwise}",
                Field::Radius.of(body)
            ),
        ),
        None => {
            let body = BODIES
                [usize::from(solids[0].as_ref().is_some_and(|solid| solid.position.is_some()))];
            scenario.missing(
                Field::Position.of(body),
                &format!("give the position of the shape's centre{otherwise}"),
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plane_is_built_as_a_plane() {
        assert!(build(PLANE, &[], ShapeDimension::Two).unwrap().unwrap().is_plane());
        assert!(build("cone", &[1.0, 2.0], ShapeDimension::Three).is_none());
        assert!(build("box", &[1.0], ShapeDimension::Two).is_none());
    }
}
