//! Two shapes at one instant, in world axes, each about its own centre.

use nalgebra::Rotation3;

use super::{
    TOLERANCE,
    collider::Collider,
    nearest::{Separation, separation},
    polytope::{Face, reach, support},
    shape::{Shape, ShapeDimension},
};
use crate::physics::{
    error::Error,
    vector::{Vector, length},
};

/// The error of a length, as a share of the lengths that it was worked out from.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// Rounding beyond this share of the smaller shape would decide where it is hit.
const MAX_ROUNDING: f64 = 1e-4;

/// Beyond this distance the products in the search for the nearest point overflow.
const MAX_DISTANCE: f64 = 1e50;

pub struct Placed<'a> {
    pub shape: &'a Shape,
    pub vertices: Vec<Vector>,
    rotation: Rotation3<f64>,
}

impl<'a> Placed<'a> {
    fn new(collider: &Collider<'a>) -> Self {
        let (shape, rotation) = (collider.shape, collider.rotation());
        let vertices = shape.vertices().iter().map(|vertex| rotation * vertex).collect();
        Self { shape, vertices, rotation }
    }

    pub fn faces(&self) -> Vec<Face> {
        let turned = |face: &Face| Face { normal: self.rotation * face.normal, ..*face };
        self.shape.core.faces.iter().map(turned).collect()
    }
}

pub struct PlacedPair<'a> {
    pub a: Placed<'a>,
    pub b: Placed<'a>,
    /// From A's centre to B's.
    pub offset: Vector,
    /// The sum of the radii that the cores are grown by.
    pub radii: f64,
    /// How wrong a length may be.
    pub rounding: f64,
    /// The smaller bounding radius, not counting a point's or a plane's.
    pub size: Option<f64>,
}

impl<'a> PlacedPair<'a> {
    /// The colliders `time` seconds from now.
    pub fn new(a: &Collider<'a>, b: &Collider<'a>, time: f64) -> Result<Self, Error> {
        match (a.shape.dimension(), b.shape.dimension()) {
            (None, None) => return Err(Error::TwoPlanes),
            (Some(first), Some(second)) if first != second => return Err(Error::MixedDimensions),
            _ => {}
        }
        if [a, b].iter().any(|body| body.shape.is_plane() && body.spin != Vector::zeros()) {
            return Err(Error::SpinningPlane);
        }
        let (start, travel) = (b.position - a.position, (b.velocity - a.velocity) * time);
        let is_2d = a.shape.dimension().or(b.shape.dimension()) == Some(ShapeDimension::Two);
        let tilts =
            |body: &Collider<'_>| body.spin.xy().amax() + body.orientation.imag().xy().amax();
        if is_2d && start.z.abs() + (b.velocity.z - a.velocity.z).abs() + tilts(a) + tilts(b) > 0.0
        {
            return Err(Error::OutOfPlane);
        }
        let swing = |body: &Collider<'_>| body.shape.extent() * (1.0 + length(&body.spin) * time);
        let lengths = length(&start) + length(&travel) + swing(a) + swing(b);
        if !(0.0..MAX_DISTANCE).contains(&lengths) {
            return Err(Error::Overflow);
        }
        let sizes = [a.shape.extent(), b.shape.extent()].into_iter().filter(|size| *size > 0.0);
        Ok(Self {
            a: Placed::new(&a.after(time)),
            b: Placed::new(&b.after(time)),
            offset: start + travel,
            radii: a.shape.radius() + b.shape.radius(),
            rounding: ROUNDING * lengths,
            size: sizes.min_by(f64::total_cmp),
        })
    }

    /// Surfaces this near each other touch.
    pub fn tolerance(&self) -> f64 {
        (TOLERANCE * self.size.unwrap_or(0.0)).max(2.0 * self.rounding)
    }

    pub fn check_precision(&self) -> Result<(), Error> {
        match self.size {
            Some(size) if self.rounding > MAX_ROUNDING * size => Err(Error::ShapeTooSmall),
            _ => Ok(()),
        }
    }

    pub fn has_plane(&self) -> bool {
        self.a.shape.is_plane() || self.b.shape.is_plane()
    }

    /// How far B's core lies beyond A's along a unit direction; negative if they overlap along it.
    pub fn along(&self, direction: Vector) -> Separation {
        let reaches = reach(&self.a.vertices, &direction) + reach(&self.b.vertices, &-direction);
        Separation { direction, distance: self.offset.dot(&direction) - reaches }
    }

    /// The shortest way from A's core to B's. Where they overlap, it only says that they do.
    pub fn nearest(&self, guess: Option<Vector>) -> Separation {
        if self.a.shape.is_plane() {
            return self.along(self.a.rotation * Vector::y());
        } else if self.b.shape.is_plane() {
            return self.along(self.b.rotation * -Vector::y());
        }
        let lowest = |direction: &Vector| {
            let (a, b) = (&self.a.vertices, &self.b.vertices);
            self.offset + (support(b, &-direction) - support(a, direction))
        };
        let guess = guess.or_else(|| self.offset.try_normalize(0.0)).unwrap_or_else(Vector::x);
        separation(lowest, guess, self.rounding / 4.0)
    }
}
