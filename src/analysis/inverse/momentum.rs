//! A collision without spin or friction as a point in the space of all such.
//!
//! The point holds the masses, the velocities before and the change `Δ` of the relative velocity,
//! so every point conserves momentum.

use collide::{Normal, Vector, length};

use super::{
    given::{Given, Measure, Prediction},
    knowns::Knowns,
};
use crate::analysis::{
    Input, Side,
    fit::Numbers,
    outcome::reduced_mass,
    side::{Both, SIDES},
};

/// `ln ma`, `ln mb`, then the components of `va`, `vb` and `Δ`.
pub const COUNT: usize = 11;

/// Square roots of primes: their multiples fill the unit cube evenly (a Kronecker lattice).
const PRIMES: [f64; COUNT] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0, 23.0, 29.0, 31.0];
/// Where each value starts.
pub const MASSES: Both<usize> = [0, 1];
pub const BEFORE: Both<usize> = [2, 5];
pub const CHANGE: usize = 8;

pub fn of(masses: [f64; 2], [va, vb, change]: [Vector; 3]) -> Numbers {
    Numbers::from_iterator(
        COUNT,
        masses.map(f64::ln).iter().chain(&va).chain(&vb).chain(&change).copied(),
    )
}

fn vector(point: &Numbers, start: usize) -> Vector {
    point.fixed_rows::<3>(start).into()
}

/// The collision at a point. Bodies that stick lose their relative velocity, whatever its `Δ` is.
/// Only their impulse can leave the normal that is given.
pub fn prediction(point: &Numbers, sticks: bool, given_normal: Option<Normal>) -> Prediction {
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
        details: None,
    }
}

/// The coordinates that may change. Where nothing gives the masses a size, one of them is held at 1.
pub fn free(knowns: &Knowns) -> Vec<usize> {
    let held =
        if knowns.has_mass() { None } else { Some(knowns.wall().map_or(Side::A, Side::other)) };
    let mut free = Vec::new();
    for side in SIDES.into_iter().filter(|&side| knowns.wall() != Some(side) && held != Some(side))
    {
        free.push(MASSES[side]);
    }
    for side in SIDES.into_iter().filter(|side| !knowns.velocities[side.before()].is_at_rest()) {
        free.extend(BEFORE[side]..BEFORE[side] + knowns.dimension);
    }
    if !knowns.stick {
        free.extend(CHANGE..CHANGE + knowns.dimension);
    }
    free
}

/// The unit of a step from `origin` along a coordinate: for speeds, its fastest.
pub fn unit(origin: &Numbers, index: usize) -> f64 {
    if MASSES.contains(&index) { 1.0 } else { origin.rows_range(BEFORE[Side::A]..).amax() }
}

/// One of an even spread of collisions, of about the given masses and speeds.
pub fn arbitrary(knowns: &Knowns, number: u32) -> Numbers {
    let mut point = Numbers::zeros(COUNT);
    let typical = knowns.finite_mass().map_or(0.0, |(_, mass)| mass.ln());
    for side in SIDES {
        point[MASSES[side]] = if knowns.wall() == Some(side) { f64::INFINITY } else { typical };
    }
    for index in free(knowns) {
        let centred = 2.0 * (f64::from(number + 1) * PRIMES[index].sqrt()).fract() - 1.0;
        point[index] +=
            centred * if MASSES.contains(&index) { 2.0 } else { 1.5 * knowns.speed_scale() };
    }
    point
}

/// An arbitrary collision that has the given masses and components before the impact.
pub fn start(knowns: &Knowns, givens: &[Given], number: u32) -> Numbers {
    let mut point = arbitrary(knowns, number);
    for given in givens {
        match given.measure {
            Measure::Mass(side) => point[MASSES[side]] = given.value.ln(),
            Measure::Component(id, axis) if id.is_before() => {
                point[BEFORE[id.side()] + axis] = given.value
            }
            _ => {}
        }
    }
    let total = knowns.totals.measure_of_mass().map(|(total, _)| Input::Total(total));
    let of_mass = givens
        .iter()
        .find(|given| Some(given.measure.input()) == total)
        .or(knowns.figure_of_mass());
    if let (None, Some(given)) = (knowns.finite_mass(), of_mass) {
        let found = given.value + given.residual(&prediction(&point, knowns.stick, knowns.normal));
        point.fixed_rows_mut::<2>(0).add_scalar_mut((given.value / found).abs().ln());
    }
    point
}
