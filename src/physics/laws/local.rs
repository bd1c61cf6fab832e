//! A contact in its own frame, and the way back to world axes.

use nalgebra::{Matrix2, Matrix3};

use super::tangent::{ROUNDING, Tangent, direction, is_parallel};
use crate::physics::{body::Body, contact::Contact, error::Error, vector::Vector};

/// A pivot of the compliance matrix below this share of its diagonal has under four good digits.
const MIN_PIVOT: f64 = 1e-12;

/// What happened along the surface, in an impact with friction or `stick`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Traction {
    /// Effective mass along the initial slip, in kg.
    pub effective_mass: f64,
    /// Whether an impulse along the normal or the slip also changes the velocity across it. If
    /// not, the friction impulse is the lesser of `μ j` and `effective_mass` × slip speed.
    pub coupled: bool,
    /// What the bodies took in during compression: the impulse (N·s) under Poisson's law, the
    /// work (J) under Stronge's.
    pub compression: Option<f64>,
}

/// An impact's outcome in world axes. Impulses are divided by the effective mass.
#[derive(Clone, Copy)]
pub struct Solution {
    pub normal: f64,
    pub tangential: Vector,
    pub parting_speed: f64,
    pub slip: Vector,
    /// The impulse or work of compression, likewise divided.
    pub compression: Option<f64>,
}

impl Solution {
    /// Without friction only the normal speed changes.
    pub fn smooth(closing_speed: f64, parting_speed: f64, slip: Vector) -> Self {
        let normal = parting_speed - closing_speed;
        Self { normal, tangential: Vector::zeros(), parting_speed, slip, compression: None }
    }
}

/// The contact as the laws see it.
pub struct Local {
    /// `un0`
    pub(super) closing: f64,
    /// `ut0`
    pub(super) slip: Tangent,
    /// `b`
    pub(super) coupling: Tangent,
    /// `T`
    pub(super) tangential: Matrix2<f64>,
    tangents: [Vector; 2],
    pub(super) speed_unit: f64,
    effective_mass: f64,
}

impl Local {
    pub fn new(
        a: &Body,
        b: &Body,
        contact: &Contact,
        velocity: &Vector,
        effective_mass: f64,
    ) -> Result<Self, Error> {
        let tangents = contact.normal.tangents();
        // K = (1/ma + 1/mb)·1 + Σ Jᵀ I⁻¹ J, where J's columns are r × n, r × t1 and r × t2.
        let mut matrix = Matrix3::from_diagonal_element(a.mass.inverse() + b.mass.inverse());
        for (body, arm) in [(a, &contact.arm_a), (b, &contact.arm_b)] {
            if !body.inertia.is_infinite() {
                let leverage = [
                    contact.normal.leverage(arm),
                    arm.cross(&tangents[0]),
                    arm.cross(&tangents[1]),
                ];
                let turning = leverage.map(|torque| body.inertia.spin_change(&torque));
                matrix += Matrix3::from_fn(|i, j| leverage[i.min(j)].dot(&turning[i.max(j)]));
            }
        }
        matrix *= effective_mass;

        let speed = velocity.amax().max(contact.bias_speed);
        let speed_unit = power_of_two_near(speed);
        let scaled = velocity / speed_unit;
        let local = Self {
            closing: scaled.dot(&contact.normal.get()),
            slip: Tangent::new(scaled.dot(&tangents[0]), scaled.dot(&tangents[1])),
            coupling: Tangent::new(matrix.m12, matrix.m13),
            tangential: Matrix2::new(matrix.m22, matrix.m23, matrix.m23, matrix.m33),
            tangents,
            speed_unit,
            effective_mass,
        };
        let reduced = local.reduced();
        let sound = reduced.m11 > MIN_PIVOT * matrix.m22
            && reduced.determinant() > MIN_PIVOT * reduced.m11 * matrix.m33
            && reduced.determinant().is_finite();
        if sound { Ok(local) } else { Err(Error::IllConditioned) }
    }

    pub fn traction(&self, compression: Option<f64>) -> Traction {
        let along = direction(&self.slip).unwrap_or_else(Tangent::x);
        let response = self.tangential * along;
        Traction {
            effective_mass: self.effective_mass / along.dot(&response),
            coupled: self.coupling.amax() > ROUNDING || !is_parallel(&along, &response),
            compression: compression.map(|measure| measure * self.effective_mass),
        }
    }

    /// `S = T − b bᵀ`: how the slip answers to `pt` while `pn` holds the normal speed fixed.
    pub(super) fn reduced(&self) -> Matrix2<f64> {
        self.tangential - self.coupling * self.coupling.transpose()
    }

    pub(super) fn solution(
        &self,
        normal: f64,
        tangential: Tangent,
        parting: f64,
        slip: Tangent,
    ) -> Solution {
        let in_world =
            |v: Tangent| (self.tangents[0] * v.x + self.tangents[1] * v.y) * self.speed_unit;
        Solution {
            normal: normal * self.speed_unit,
            tangential: in_world(tangential),
            parting_speed: parting * self.speed_unit,
            slip: in_world(slip),
            compression: None,
        }
    }
}

/// Dividing by a power of two rounds nothing.
fn power_of_two_near(value: f64) -> f64 {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    f64::from_bits(value.to_bits() & EXPONENT_BITS).max(f64::MIN_POSITIVE)
}
