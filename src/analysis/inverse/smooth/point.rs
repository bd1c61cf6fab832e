//! A collision without spin or friction as a point in the space of all such.
//!
//! The point holds the masses, the velocities before and the change `Δ` of the relative velocity,
//! so every point conserves momentum.

use collide::{Normal, Vector, length, nalgebra::SVector};

use crate::analysis::{
    inverse::given::Prediction,
    outcome::reduced_mass,
    side::{Both, SIDES},
};

/// `ln ma`, `ln mb`, then the components of `va`, `vb` and `Δ`.
pub type Parameters = SVector<f64, 11>;

/// Where each value starts.
pub const MASSES: Both<usize> = [0, 1];
pub const BEFORE: Both<usize> = [2, 5];
pub const CHANGE: usize = 8;

pub fn of(masses: [f64; 2], [va, vb, change]: [Vector; 3]) -> Parameters {
    Parameters::from_iterator(
        masses.map(f64::ln).iter().chain(&va).chain(&vb).chain(&change).copied(),
    )
}

fn vector(point: &Parameters, start: usize) -> Vector {
    point.fixed_rows::<3>(start).into()
}

/// The collision at a point. Bodies that stick lose their relative velocity, whatever its `Δ` is.
/// Only their impulse can leave the normal that is given.
pub fn prediction(point: &Parameters, sticks: bool, given_normal: Option<Normal>) -> Prediction {
    let masses = MASSES.map(|at| point[at].exp());
    let [va, vb] = BEFORE.map(|start| vector(point, start));
    let change = if sticks { va - vb } else { vector(point, CHANGE) };
    let shares = SIDES.map(|side| 1.0 / (1.0 + masses[side] / masses[side.other()]));
    let effective_mass = reduced_mass(masses);
    let size = length(&change);
    let normal = change / size;
    let closing_speed = (vb - va).dot(&change) / size;
    let energy =
        |mass: f64, v: Vector| if mass.is_finite() { mass * v.norm_squared() / 2.0 } else { 0.0 };
    Prediction {
        masses,
        velocities: [va, vb, va - change * shares[0], vb + change * shares[1]],
        spins_after: [Vector::zeros(); 2],
        normal,
        restitution: -1.0 - size / closing_speed,
        impulse: effective_mass * size,
        normal_impulse: match given_normal {
            Some(normal) if sticks => effective_mass * change.dot(&normal.get()).abs(),
            _ => effective_mass * size,
        },
        effective_mass,
        closing_speed,
        energy_before: energy(masses[0], va) + energy(masses[1], vb),
        energy_lost: -effective_mass * size * (closing_speed + size / 2.0),
    }
}
