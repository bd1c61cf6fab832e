//! A collision without spin or friction as a point in the space of all such.
//!
//! The point holds the masses, the velocities before and the change `Δ` of the relative velocity,
//! so every point conserves momentum.

use collide::{Normal, Vector, length, nalgebra::SVector};

use crate::commands::{pair::body::reduced_mass, solve::given::Motion};

/// `ln ma`, `ln mb`, then the components of `va`, `vb` and `Δ`.
pub type Point = SVector<f64, 11>;

/// Where each of the three vectors starts.
pub const VECTORS: [usize; 3] = [2, 5, 8];

pub fn of(masses: [f64; 2], [va, vb, change]: [Vector; 3]) -> Point {
    Point::from_iterator(masses.map(f64::ln).iter().chain(&va).chain(&vb).chain(&change).copied())
}

fn vector(point: &Point, index: usize) -> Vector {
    point.fixed_rows::<3>(VECTORS[index]).into()
}

/// The collision at a point. Bodies that stick lose their relative velocity, whatever its `Δ` is.
/// Only their impulse can leave the normal that is given.
pub fn motion(point: &Point, sticks: bool, given_normal: Option<Normal>) -> Motion {
    let (masses, [va, vb]) =
        ([point[0].exp(), point[1].exp()], [0, 1].map(|body| vector(point, body)));
    let (relative, change) = (vb - va, if sticks { va - vb } else { vector(point, 2) });
    let shares = [0, 1].map(|body| 1.0 / (1.0 + masses[body] / masses[1 - body]));
    let (effective_mass, size) = (reduced_mass(masses), length(&change));
    let (normal, closing_speed) = (change / size, relative.dot(&change) / size);
    let energy =
        |mass: f64, v: Vector| if mass.is_finite() { mass * v.norm_squared() / 2.0 } else { 0.0 };
    Motion {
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
