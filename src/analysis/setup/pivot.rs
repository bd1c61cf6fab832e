//! A body that turns about a fixed point. To the physics it is an immovable body at that point, with
//! its inertia about it.

use collide::{Body, Inertia, Mass, Vector, length, nalgebra::Matrix3};

use super::{
    description::{BodySetup, Setup},
    error::{Result, SetupError},
};
use crate::analysis::{Input, Side};

/// A velocity that is given may differ from that of the turning by this share, as it may be rounded.
const AGREEMENT: f64 = 0.01;
/// The physics needs one finite mass. With this many times its own, a pivot moves by less than rounding.
const FIXED: f64 = 1e30;

#[derive(Clone, Copy, Debug)]
pub struct Pivot {
    /// From the pivot to the centre of mass.
    pub offset: Vector,
    mass: Mass,
    /// About the centre of mass.
    inertia: Inertia,
}

impl BodySetup {
    /// From the pivot to the centre of mass.
    pub fn pivot_offset(&self) -> Option<Vector> {
        Some(self.position? - self.pivot?)
    }
}

impl Pivot {
    /// Also returns the body as the physics takes it. `free` is the same without its pivot.
    pub fn new(
        setup: &Setup,
        side: Side,
        free: &Body,
        is_other_fixed: bool,
    ) -> Result<(Self, Body)> {
        let given = &setup.bodies[side];
        let offset = given.pivot_offset().ok_or(SetupError::NoPositionForPivot(side))?;
        if free.mass.is_infinite() || given.mass.is_none() {
            return Err(SetupError::NoMassForPivot(side));
        }
        let of_velocity = if offset == Vector::zeros() {
            offset
        } else {
            offset.cross(&free.velocity) / offset.norm_squared()
        };
        let spin = given.spin.unwrap_or(of_velocity);
        if length(&(spin.cross(&offset) - free.velocity)) > AGREEMENT * length(&free.velocity) {
            return Err(SetupError::LeavesPivot(side));
        }
        // Without an inertia, it is a bob. The parallel axis theorem adds m·(r²·1 − r rᵀ).
        let inertia = if given.inertia.is_none() && given.shape.is_none() {
            Inertia::POINT
        } else {
            free.inertia
        };
        let tensor = inertia.matrix()
            + (Matrix3::identity() * offset.norm_squared() - offset * offset.transpose())
                * free.mass.get();
        let about_pivot = match setup.dimension {
            _ if inertia.is_infinite() => Ok(inertia),
            3 => Inertia::tensor(tensor),
            _ => Inertia::scalar(tensor.m33),
        };
        let about_pivot =
            about_pivot.map_err(|error| SetupError::Invalid(Input::Inertia(side), error))?;
        let mass =
            if is_other_fixed { Mass::new(free.mass.get() * FIXED)? } else { Mass::INFINITE };
        Ok((
            Self { offset, mass: free.mass, inertia },
            Body::new(mass, Vector::zeros()).with_spin(about_pivot, spin),
        ))
    }

    /// The body at its centre of mass.
    pub fn real(&self, body: &Body) -> Body {
        Body::new(self.mass, body.spin.cross(&self.offset)).with_spin(self.inertia, body.spin)
    }
}
