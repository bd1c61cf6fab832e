use nalgebra::{Matrix3, Rotation3};

use super::{
    error::Error,
    vector::{Vector, across},
};

/// Tensors that were rotated in single precision are asymmetric by a few parts in 10⁷.
const SYMMETRY_TOLERANCE: f64 = 1e-5;

/// Resistance to turning about the centre of mass, in kg·m², in world axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inertia(Form);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Infinite,
    Point,
    Scalar(f64),
    /// The moment about any axis across a rod, and the rod's unit direction.
    Rod(f64, Vector),
    /// The lower triangle, by rows, of the Cholesky factor `L` of the tensor `L Lᵀ`.
    Factored([f64; 6]),
}

/// A uniform round body, whose moment of inertia is a fixed fraction of `m r²`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoundBody {
    /// A solid ball: `⅖ m r²`.
    Sphere,
    /// A thin hollow ball: `⅔ m r²`.
    Shell,
    /// A solid disc, about its axis: `½ m r²`.
    Disc,
    /// A thin ring, about its axis: `m r²`.
    Ring,
}

impl RoundBody {
    /// The moment of inertia in kg·m², for a mass in kg and a radius in m.
    pub fn moment(self, mass: f64, radius: f64) -> f64 {
        let fraction = match self {
            Self::Sphere => 0.4,
            Self::Shell => 2.0 / 3.0,
            Self::Disc => 0.5,
            Self::Ring => 1.0,
        };
        fraction * mass * radius * radius
    }

    /// Whether the moment is the same about every axis.
    pub fn is_isotropic(self) -> bool {
        matches!(self, Self::Sphere | Self::Shell)
    }
}

fn lower(&[a, b, c, d, e, f]: &[f64; 6]) -> Matrix3<f64> {
    Matrix3::new(a, 0.0, 0.0, b, c, 0.0, d, e, f)
}

impl Inertia {
    /// No impulse changes the spin of such a body.
    pub const INFINITE: Self = Self(Form::Infinite);

    /// A particle's: its spin carries nothing, and only [`weld`](crate::weld) changes it.
    pub const POINT: Self = Self(Form::Point);

    /// The same moment about every axis: a ball, or any body in a plane. It may be infinite.
    ///
    /// # Errors
    ///
    /// [`Error::Inertia`] for zero, a negative value or NaN.
    pub fn scalar(moment: f64) -> Result<Self, Error> {
        if moment == f64::INFINITY {
            Ok(Self::INFINITE)
        } else if moment > 0.0 {
            Ok(Self(Form::Scalar(moment)))
        } else {
            Err(Error::Inertia(moment))
        }
    }

    /// Finite principal moments about x, y and z.
    ///
    /// # Errors
    ///
    /// [`Error::Inertia`] for a moment that is zero, negative or NaN, and [`Error::Overflow`] for
    /// an infinite one.
    pub fn diagonal(moments: Vector) -> Result<Self, Error> {
        match moments.iter().find(|moment| moment.is_nan() || **moment <= 0.0) {
            Some(&moment) => Err(Error::Inertia(moment)),
            None => Self::tensor(Matrix3::from_diagonal(&moments)),
        }
    }

    /// A symmetric, positive definite tensor. Asymmetry from `f32` rounding is averaged away.
    ///
    /// # Errors
    ///
    /// [`Error::AsymmetricTensor`] or [`Error::IndefiniteTensor`] if it is not such a tensor, and
    /// [`Error::Overflow`] if an entry is not finite.
    pub fn tensor(tensor: Matrix3<f64>) -> Result<Self, Error> {
        if !tensor.iter().all(|entry| entry.is_finite()) {
            return Err(Error::Overflow);
        }
        if (tensor - tensor.transpose()).amax() > SYMMETRY_TOLERANCE * tensor.amax() {
            return Err(Error::AsymmetricTensor);
        }
        let symmetric = tensor / 2.0 + tensor.transpose() / 2.0;
        let l = symmetric.cholesky().ok_or(Error::IndefiniteTensor)?.unpack();
        Ok(Self(Form::Factored([l.m11, l.m21, l.m22, l.m31, l.m32, l.m33])))
    }

    pub(super) fn of_rod(moment: f64, direction: Vector) -> Self {
        Self(Form::Rod(moment, direction))
    }

    /// The inertia of the same body once it is turned: `R I Rᵀ`.
    ///
    /// # Errors
    ///
    /// [`Error::IllConditioned`] if the least moment is lost in the rounding of the greatest.
    pub fn rotated(&self, rotation: &Rotation3<f64>) -> Result<Self, Error> {
        match &self.0 {
            Form::Infinite | Form::Point | Form::Scalar(_) => Ok(*self),
            Form::Rod(moment, direction) => Ok(Self::of_rod(*moment, rotation * direction)),
            Form::Factored(factor) => {
                let factor = rotation * lower(factor);
                Self::tensor(factor * factor.transpose()).or(Err(Error::IllConditioned))
            }
        }
    }

    /// Whether impulses leave the spin as it is.
    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Form::Infinite)
    }

    /// The tensor `I`, in kg·m². An infinite inertia counts as zero.
    pub fn matrix(&self) -> Matrix3<f64> {
        Matrix3::from_columns(&[0, 1, 2].map(|axis| self.angular_momentum(&Vector::ith(axis, 1.0))))
    }

    /// `I ω`, in kg·m²/s. An infinite inertia counts as zero, so that totals stay finite.
    pub fn angular_momentum(&self, spin: &Vector) -> Vector {
        match &self.0 {
            Form::Infinite | Form::Point => Vector::zeros(),
            Form::Scalar(moment) => spin * *moment,
            Form::Rod(moment, direction) => across(spin, direction) * *moment,
            Form::Factored(factor) => lower(factor) * lower(factor).tr_mul(spin),
        }
    }

    /// `I⁻¹ h`: the change of spin, in rad/s, that the angular impulse `h` brings about.
    pub fn spin_change(&self, angular_impulse: &Vector) -> Vector {
        match &self.0 {
            Form::Infinite | Form::Point => Vector::zeros(),
            Form::Scalar(moment) => angular_impulse / *moment,
            Form::Rod(moment, direction) => across(angular_impulse, direction) / *moment,
            Form::Factored(factor) => {
                let lower = lower(factor);
                let half_way = lower.solve_lower_triangular_unchecked(angular_impulse);
                lower.tr_solve_lower_triangular_unchecked(&half_way)
            }
        }
    }
}
