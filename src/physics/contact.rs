use super::{
    body::Body,
    error::Error,
    vector::{Normal, Vector},
};

/// Coefficient of restitution: 0 leaves no rebound, 1 returns the whole closing speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Restitution(f64);

impl Restitution {
    /// No bounce.
    pub const PLASTIC: Self = Self(0.0);
    /// No loss.
    pub const ELASTIC: Self = Self(1.0);

    /// Accepts `0..=1`.
    ///
    /// # Errors
    ///
    /// [`Error::Restitution`] for any other value, NaN included.
    pub fn new(value: f64) -> Result<Self, Error> {
        (0.0..=1.0).contains(&value).then_some(Self(value)).ok_or(Error::Restitution(value))
    }

    /// Accepts finite values above 1 too, for a contact that releases energy, as a spring does.
    ///
    /// # Errors
    ///
    /// [`Error::Restitution`] for a value that is negative or not finite.
    pub fn superelastic(value: f64) -> Result<Self, Error> {
        (0.0..=f64::MAX).contains(&value).then_some(Self(value)).ok_or(Error::Restitution(value))
    }

    /// The coefficient as a number.
    pub fn get(self) -> f64 {
        self.0
    }
}

/// Coulomb's coefficient `μ`: the friction impulse is at most `μ` times the normal impulse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Friction(f64);

impl Friction {
    /// A smooth contact.
    pub const NONE: Self = Self(0.0);

    /// Accepts any finite value from 0 up.
    ///
    /// # Errors
    ///
    /// [`Error::Friction`] for a value that is negative or not finite.
    pub fn new(value: f64) -> Result<Self, Error> {
        (0.0..=f64::MAX).contains(&value).then_some(Self(value)).ok_or(Error::Friction(value))
    }

    /// The coefficient as a number.
    pub fn get(self) -> f64 {
        self.0
    }
}

/// What the restitution `e` is a ratio of. The laws agree for balls, and without friction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Law {
    /// Parting speed = `e` × approach speed. Engines converge to this, and it can gain energy.
    #[default]
    Newton,
    /// Impulse during rebound = `e` × impulse during compression.
    Poisson,
    /// Work during rebound = `e²` × work during compression. It never gains energy.
    Stronge,
}

/// Where two bodies touch, and how their surfaces behave.
///
/// Start from [`Contact::new`] and set the fields that differ.
///
/// ```
/// use collide::{Body, Contact, Friction, Inertia, Mass, Normal, Restitution, Vector, resolve};
///
/// // A solid ball of radius 0.5 meets a rough floor, and leaves it rolling.
/// let ball = Body::new(Mass::new(1.0)?, Vector::new(7.0, -4.0, 0.0))
///     .with_spin(Inertia::scalar(0.1)?, Vector::zeros());
/// let floor = Body::new(Mass::INFINITE, Vector::zeros());
/// let mut contact = Contact::new(Normal::new(-Vector::y())?, Restitution::new(0.5)?);
/// contact.arm_a = Vector::new(0.0, -0.5, 0.0);
/// contact.friction = Friction::new(1.0)?;
///
/// let after = resolve(&ball, &floor, &contact)?.a;
/// assert!((after.velocity - Vector::new(5.0, 2.0, 0.0)).norm() < 1e-12);
/// assert!((after.spin.z + 10.0).abs() < 1e-12);
/// # Ok::<(), collide::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// From A to B.
    pub normal: Normal,
    /// From A's centre of mass to the contact point, in m.
    pub arm_a: Vector,
    /// From B's centre of mass to the contact point, in m.
    pub arm_b: Vector,
    /// How much of the approach comes back.
    pub restitution: Restitution,
    /// An approach slower than this, in m/s, does not bounce. NaN is refused.
    pub restitution_threshold: f64,
    /// A contact that grips leaves with its slip reversed by this factor, as far as friction allows
    /// (Walton, 1993). It is for one point, under Newton's law.
    pub tangential_restitution: Restitution,
    /// How much the surfaces resist sliding.
    pub friction: Friction,
    /// What the restitution is a ratio of.
    pub law: Law,
    /// The contact points leave with one velocity, as if pinned. Restitution and friction play no part.
    pub stick: bool,
    /// The least speed at which the bodies part, in m/s: see [`Overlap::bias_speed`](crate::Overlap::bias_speed).
    /// NaN is refused.
    pub bias_speed: f64,
}

impl Contact {
    /// A smooth, central contact.
    #[inline]
    pub fn new(normal: Normal, restitution: Restitution) -> Self {
        Self {
            normal,
            arm_a: Vector::zeros(),
            arm_b: Vector::zeros(),
            restitution,
            restitution_threshold: 0.0,
            tangential_restitution: Restitution::PLASTIC,
            friction: Friction::NONE,
            law: Law::Newton,
            stick: false,
            bias_speed: 0.0,
        }
    }

    /// The same contact at a point `offset` away.
    pub(super) fn moved(&self, offset: &Vector) -> Self {
        Self { arm_a: self.arm_a + offset, arm_b: self.arm_b + offset, ..*self }
    }

    /// Velocity of B relative to A at the contact: `v_B − v_A + ω_B × r_B − ω_A × r_A`.
    #[inline]
    pub fn relative_velocity(&self, a: &Body, b: &Body) -> Vector {
        // The centres go first: their difference is exact when both are large and nearly equal.
        (b.velocity - a.velocity) + (b.spin.cross(&self.arm_b) - a.spin.cross(&self.arm_a))
    }

    /// The total angular momentum that an impact here conserves, in kg·m²/s: about the pivot if
    /// a body has one, else about the contact. A body that cannot turn counts as a point mass at
    /// the contact.
    pub fn angular_momentum(&self, a: &Body, b: &Body) -> Vector {
        let from_pivot = match (a.is_pivoted(), b.is_pivoted()) {
            (true, _) => self.arm_a,
            (_, true) => self.arm_b,
            _ => Vector::zeros(),
        };
        let share = |body: &Body, arm: Vector| {
            let arm = if body.inertia.is_infinite() { Vector::zeros() } else { arm };
            body.angular_momentum(&(arm - from_pivot))
        };
        share(a, self.arm_a) + share(b, self.arm_b)
    }
}
