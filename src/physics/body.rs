use super::{error::Error, inertia::Inertia, vector::Vector};

/// A mass in kg: above zero, and infinite for a body that nothing can move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mass(f64);

impl Mass {
    /// The mass of a wall, a floor or a pivot.
    pub const INFINITE: Self = Self(f64::INFINITY);

    /// Accepts any value above zero, infinity included.
    ///
    /// # Errors
    ///
    /// [`Error::Mass`] for zero, a negative value or NaN.
    pub fn new(mass: f64) -> Result<Self, Error> {
        (mass > 0.0).then_some(Self(mass)).ok_or(Error::Mass(mass))
    }

    /// The mass as a number.
    pub fn get(self) -> f64 {
        self.0
    }

    /// `1/m`, which is zero for an immovable body.
    pub fn inverse(self) -> f64 {
        1.0 / self.0
    }

    /// Whether impulses leave the velocity as it is.
    pub fn is_infinite(self) -> bool {
        self.0.is_infinite()
    }
}

/// A rigid body at one instant. Where it is does not matter to an impact: the
/// [`Contact`](crate::Contact) holds the lever arms.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// With an infinite mass and a finite inertia, the body turns on a pivot.
    pub mass: Mass,
    /// About the centre of mass, or the pivot.
    pub inertia: Inertia,
    /// Of the centre of mass, in m/s.
    pub velocity: Vector,
    /// Angular velocity in rad/s, counter-clockwise about each axis.
    pub spin: Vector,
}

impl Body {
    /// A body that does not turn.
    #[inline]
    pub fn new(mass: Mass, velocity: Vector) -> Self {
        Self { mass, inertia: Inertia::INFINITE, velocity, spin: Vector::zeros() }
    }

    /// The same body, free to turn.
    #[must_use]
    #[inline]
    pub fn with_spin(self, inertia: Inertia, spin: Vector) -> Self {
        Self { inertia, spin, ..self }
    }

    /// Whether the body can turn but not move.
    pub fn is_pivoted(&self) -> bool {
        self.mass.is_infinite() && !self.inertia.is_infinite()
    }

    /// `m v`, in N·s. An infinite mass counts as zero, so that totals stay finite.
    pub fn momentum(&self) -> Vector {
        if self.mass.is_infinite() { Vector::zeros() } else { self.velocity * self.mass.get() }
    }

    /// `I ω − r × m v` about the point at `r` from the centre of mass, in kg·m²/s.
    pub fn angular_momentum(&self, about: &Vector) -> Vector {
        self.inertia.angular_momentum(&self.spin) - about.cross(&self.momentum())
    }

    /// `½ m v² + ½ ω · I ω`, in J. An infinite mass or inertia adds nothing.
    pub fn kinetic_energy(&self) -> f64 {
        let turning = self.inertia.angular_momentum(&self.spin).dot(&self.spin);
        0.5 * self.momentum().dot(&self.velocity) + 0.5 * turning
    }

    /// The body after `impulse` has acted at `arm` from its centre of mass.
    #[must_use]
    pub fn struck(&self, arm: &Vector, impulse: &Vector) -> Self {
        Self {
            velocity: self.velocity + impulse * self.mass.inverse(),
            spin: self.spin + self.inertia.spin_change(&arm.cross(impulse)),
            ..*self
        }
    }
}
