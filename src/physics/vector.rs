use std::cmp::Ordering;

use super::error::Error;

/// A position, velocity, spin or impulse. Unused dimensions are zero.
pub type Vector = nalgebra::Vector3<f64>;

/// Euclidean length that neither overflows nor underflows, as squaring 1e200 or 1e-200 would.
#[inline]
pub fn length(vector: &Vector) -> f64 {
    let squared = vector.norm_squared();
    if (1e-280..1e280).contains(&squared) {
        return squared.sqrt();
    }
    let largest = vector.amax();
    if largest == 0.0 || largest.is_infinite() {
        return largest + squared;
    }
    largest * (vector / largest).norm()
}

#[inline]
pub(super) fn is_finite(vector: &Vector) -> bool {
    vector.x.is_finite() & vector.y.is_finite() & vector.z.is_finite()
}

pub(super) fn mean(points: &[Vector]) -> Option<Vector> {
    (!points.is_empty()).then(|| points.iter().sum::<Vector>() / points.len() as f64)
}

/// The part of `vector` at right angles to a unit vector.
#[inline]
pub(super) fn across(vector: &Vector, unit: &Vector) -> Vector {
    vector - unit * vector.dot(unit)
}

/// By x, then y, then z.
pub(super) fn compare(a: &Vector, b: &Vector) -> Ordering {
    a.as_slice().partial_cmp(b.as_slice()).unwrap_or(Ordering::Equal)
}

/// With zero for each component that is no larger than `noise`.
pub(super) fn without_noise(vector: Vector, noise: f64) -> Vector {
    vector.map(|component| if component.abs() <= noise { 0.0 } else { component })
}

/// The unit normal of a contact, pointing from A to B.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal(Vector);

impl Normal {
    /// The +x direction.
    pub const X: Self = Self(Vector::new(1.0, 0.0, 0.0));

    /// Scales any finite, non-zero vector to length 1.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroNormal`] for the zero vector, and [`Error::Overflow`] if a component is not finite.
    #[inline]
    pub fn new(direction: Vector) -> Result<Self, Error> {
        let size = length(&direction);
        // Leaving a unit vector alone makes a stored normal read back to the same bits.
        if (size - 1.0).abs() <= 2.0 * f64::EPSILON {
            Ok(Self(direction))
        } else if size.is_normal() {
            Ok(Self(direction / size))
        } else if !is_finite(&direction) {
            Err(Error::Overflow)
        } else if size == 0.0 {
            Err(Error::ZeroNormal)
        } else {
            Ok(Self((direction / direction.amax()).normalize()))
        }
    }

    /// The unit vector.
    pub fn get(&self) -> Vector {
        self.0
    }

    /// The same line, from B to A.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self(-self.0)
    }

    /// `v · n`, exactly zero where its terms cancel to within their rounding, as they do at the
    /// closest approach.
    pub fn component(&self, vector: &Vector) -> f64 {
        let rounding = 8.0 * f64::EPSILON * vector.component_mul(&self.0).amax();
        let component = vector.dot(&self.0);
        if component.abs() < rounding { 0.0 } else { component }
    }

    /// The part of `vector` at right angles to the normal: `v − (v · n) n`.
    #[inline]
    pub fn tangential(&self, vector: &Vector) -> Vector {
        across(vector, &self.0)
    }

    /// Two unit tangents. For a normal in a coordinate plane one lies in that plane and the other
    /// on the remaining axis, so that a planar problem keeps its exact zeros.
    pub(super) fn tangents(&self) -> [Vector; 2] {
        let axis = if self.0.z == 0.0 { 2 } else { self.0.iamin() };
        let first = Vector::ith(axis, 1.0).cross(&self.0).normalize();
        [first, self.0.cross(&first)]
    }

    /// `arm × n`, exactly zero where the arm lies along the normal to within rounding.
    pub(super) fn leverage(&self, arm: &Vector) -> Vector {
        let leverage = arm.cross(&self.0);
        let central = leverage.amax() <= 4.0 * f64::EPSILON * arm.amax();
        if central { Vector::zeros() } else { leverage }
    }
}
