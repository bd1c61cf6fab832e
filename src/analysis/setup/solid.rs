//! A body's shape, where it is and how it is turned.

use collide::{
    Collider, Shape, ShapeDimension, Vector,
    nalgebra::{Rotation3, UnitQuaternion},
};

use super::{
    description::{BodySetup, Setup},
    error::{Result, SetupError},
};
use crate::analysis::{Both, Input, Side};

#[derive(Clone, Debug)]
pub struct Solid {
    pub shape: Shape,
    /// What the setup calls the shape; `None` for a ball that is given by its radius alone.
    pub name: Option<&'static str>,
    /// The numbers that a named shape was made from.
    pub sizes: Vec<f64>,
    pub orientation: UnitQuaternion<f64>,
    /// A plane is at the origin unless it is given a position.
    pub position: Option<Vector>,
    pub spin: Vector,
}

/// Each body that has a shape or a radius.
pub fn solids(setup: &Setup) -> Result<Both<Option<Solid>>> {
    Ok([Solid::new(setup, Side::A)?, Solid::new(setup, Side::B)?])
}

pub fn shape_dimension(dimension: usize) -> ShapeDimension {
    if dimension == 3 { ShapeDimension::Three } else { ShapeDimension::Two }
}

impl Solid {
    fn new(setup: &Setup, side: Side) -> Result<Option<Self>> {
        let body = &setup.bodies[side];
        let spin = body.spin.unwrap_or_default();
        if let Some(given) = &body.shape {
            let mut position = body.position;
            if given.shape.is_plane() {
                check_plane_is_fixed(body, side)?;
                position = position.or(Some(Vector::zeros()));
            }
            return Ok(Some(Self {
                shape: given.shape.clone(),
                name: Some(given.name),
                sizes: given.sizes.clone(),
                orientation: given.orientation,
                position,
                spin,
            }));
        }
        let dimension = shape_dimension(setup.dimension);
        let shape = match body.radius {
            None => return Ok(None),
            Some(0.0) => Shape::point(dimension),
            Some(radius) => Shape::ball(dimension, radius)
                .map_err(|error| SetupError::Invalid(Input::Radius(side), error))?,
        };
        Ok(Some(Self {
            shape,
            name: None,
            sizes: Vec::new(),
            orientation: UnitQuaternion::identity(),
            position: body.position,
            spin,
        }))
    }

    pub fn is_ball(&self) -> bool {
        self.shape.vertices().len() == 1
    }

    /// How far it reaches from its centre; 0 for a plane.
    pub fn extent(&self) -> f64 {
        self.shape.extent()
    }

    pub fn rotation(&self) -> Rotation3<f64> {
        Collider::new(&self.shape, Vector::zeros()).oriented(self.orientation).rotation()
    }

    /// `None` if it has no position.
    pub fn collider(&self, velocity: Vector) -> Option<Collider<'_>> {
        let placed = Collider::new(&self.shape, self.position?).oriented(self.orientation);
        Some(placed.moving(velocity, self.spin))
    }

    /// Moves it on at a constant velocity and spin.
    pub fn advance(&mut self, velocity: Vector, time: f64) {
        let Some(now) = self.collider(velocity) else { return };
        let Collider { position, orientation, .. } = now.after(time);
        self.position = Some(position);
        self.orientation = orientation;
    }
}

fn check_plane_is_fixed(body: &BodySetup, side: Side) -> Result<()> {
    if !body.is_immovable() {
        Err(SetupError::MovablePlane(side))
    } else if body.is_spinning() {
        Err(SetupError::SpinningPlane(side))
    } else if !body.cannot_turn() {
        Err(SetupError::TurningPlane(side))
    } else {
        Ok(())
    }
}

/// Both bodies as colliders, if both have a shape and a position.
pub fn colliders(
    [a, b]: &Both<Option<Solid>>,
    [va, vb]: Both<Vector>,
) -> Option<Both<Collider<'_>>> {
    Some([a.as_ref()?.collider(va)?, b.as_ref()?.collider(vb)?])
}

/// The error for shapes that cannot be set against each other.
pub fn missing_part(solids: &Both<Option<Solid>>, contact_would_do: bool) -> SetupError {
    match solids {
        [None, _] => SetupError::NoShape { side: Side::A, contact_would_do },
        [_, None] => SetupError::NoShape { side: Side::B, contact_would_do },
        [Some(a), _] if a.position.is_none() => {
            SetupError::NoPositionForShape { side: Side::A, contact_would_do }
        }
        _ => SetupError::NoPositionForShape { side: Side::B, contact_would_do },
    }
}
