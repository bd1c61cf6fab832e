//! The collisions without spin or friction that a problem allows, and their fit to its givens.
//!
//! Each of them conserves momentum, so a fit moves the given numbers, and never bends a law.

use collide::{length, nalgebra::DMatrix};

use super::point::{self, BEFORE, CHANGE, MASSES, Parameters};
use crate::analysis::{
    fit::{self, Numbers},
    inverse::{
        given::{self, Given, Measure, Misfit, Prediction},
        knowns::Knowns,
    },
    side::{SIDES, Side},
};

/// Square roots of primes: their multiples fill the unit cube evenly (a Kronecker lattice).
const PRIMES: [f64; 11] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0, 23.0, 29.0, 31.0];

pub struct Model<'a> {
    pub knowns: &'a Knowns,
    pub givens: Vec<Given>,
    /// The coordinates that may change.
    free: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Fit {
    pub point: Parameters,
    pub misfit: Misfit,
}

impl<'a> Model<'a> {
    pub fn new(knowns: &'a Knowns, givens: Vec<Given>) -> Self {
        // Where nothing gives the masses a size, one of them is held at 1.
        let held =
            if knowns.has_mass() { None } else { Some(knowns.wall().map_or(Side::A, Side::other)) };
        let mut free = Vec::new();
        for side in SIDES {
            if knowns.wall() != Some(side) && held != Some(side) {
                free.push(MASSES[side]);
            }
        }
        for side in SIDES {
            if !knowns.velocities[side.before()].is_at_rest() {
                free.extend(BEFORE[side]..BEFORE[side] + knowns.dimension);
            }
        }
        if !knowns.stick {
            free.extend(CHANGE..CHANGE + knowns.dimension);
        }
        Self { knowns, givens, free }
    }

    pub fn freedom(&self) -> usize {
        self.free.len()
    }

    pub fn prediction(&self, point: &Parameters) -> Prediction {
        point::prediction(point, self.knowns.stick, self.knowns.normal)
    }

    pub fn at(&self, point: Parameters) -> Fit {
        Fit { misfit: given::misfit(&self.givens, &self.prediction(&point)), point }
    }

    /// Each free coordinate, with the unit of a step from `origin`: for speeds, its fastest.
    fn units(&self, origin: &Parameters) -> impl Iterator<Item = (usize, f64)> {
        let fastest = origin.fixed_rows::<9>(BEFORE[Side::A]).amax();
        self.free
            .iter()
            .map(move |&index| (index, if index < BEFORE[Side::A] { 1.0 } else { fastest }))
    }

    pub fn moved(&self, origin: &Parameters, step: &Numbers) -> Parameters {
        let mut point = *origin;
        for ((index, unit), step) in self.units(origin).zip(step) {
            point[index] += step * unit;
        }
        point
    }

    pub fn step(&self, from: &Parameters, to: &Parameters) -> Numbers {
        let steps = self.units(from).map(|(index, unit)| (to[index] - from[index]) / unit);
        Numbers::from_iterator(self.freedom(), steps)
    }

    /// The best fit that `start` leads to.
    pub fn fit(&self, start: &Parameters) -> Option<Fit> {
        let mut residuals = |step: &Numbers| {
            Some(given::residuals(&self.givens, &self.prediction(&self.moved(start, step))))
        };
        let step = fit::minimise(&mut residuals, Numbers::zeros(self.freedom()))?;
        Some(self.at(self.moved(start, &step)))
    }

    /// How each given changes with each free coordinate, in rows of length 1.
    pub fn jacobian(&self, point: &Parameters) -> DMatrix<f64> {
        let misses = |point: &Parameters| given::residuals(&self.givens, &self.prediction(point));
        let mut residuals = |step: &Numbers| Some(misses(&self.moved(point, step)));
        let mut jacobian =
            fit::jacobian(&mut residuals, &Numbers::zeros(self.freedom()), &misses(point));
        jacobian.row_iter_mut().for_each(|mut row| _ = row.try_normalize_mut(0.0));
        jacobian
    }

    /// One of an even spread of collisions, of about the given masses and speeds.
    pub fn arbitrary(&self, number: u32) -> Parameters {
        let knowns = self.knowns;
        let mut point = Parameters::zeros();
        let typical = knowns.finite_mass().map_or(0.0, |(_, mass)| mass.ln());
        for (body, mass) in knowns.masses.iter().enumerate() {
            point[body] = mass.filter(|mass| mass.is_infinite()).map_or(typical, |_| f64::INFINITY);
        }
        for &index in &self.free {
            let centred = 2.0 * (f64::from(number + 1) * PRIMES[index].sqrt()).fract() - 1.0;
            point[index] +=
                centred * if index < BEFORE[Side::A] { 2.0 } else { 1.5 * knowns.speed_scale() };
        }
        point
    }

    /// An arbitrary collision that has the given masses and components before the impact.
    pub fn start(&self, number: u32) -> Parameters {
        let mut point = self.arbitrary(number);
        for given in &self.givens {
            match given.measure {
                Measure::Mass(body) => point[MASSES[body]] = given.value.ln(),
                Measure::Component(id, axis) if id.is_before() => {
                    point[BEFORE[id.side()] + axis] = given.value
                }
                _ => {}
            }
        }
        if self.knowns.finite_mass().is_none()
            && let Some((kind, total)) = self.knowns.totals.measure_of_mass()
        {
            let span = self.knowns.totals.span();
            let factor = (total / self.prediction(&point).total(kind, span)).abs().ln();
            point.fixed_rows_mut::<2>(0).add_scalar_mut(factor);
        }
        point
    }

    /// Whether the givens can tell the collision at this point from none, and an unknown mass from
    /// an immovable one. A fit may run off towards either, and stop anywhere on the way.
    pub fn is_identifiable(&self, point: &Parameters) -> bool {
        let Prediction { velocities, .. } = self.prediction(point);
        let changes =
            SIDES.map(|body| length(&(velocities[body.after()] - velocities[body.before()])));
        let fastest = velocities.iter().map(length).fold(0.0, f64::max);
        let finest = |bodies: &[Side]| {
            let errors = self.givens.iter().filter_map(|given| match given.measure {
                Measure::Component(id, _) | Measure::Speed(id) if bodies.contains(&id.side()) => {
                    Some(given.error)
                }
                _ => None,
            });
            errors.reduce(f64::min)
        };
        let overall = finest(&SIDES).unwrap_or(0.0);
        let is_seen =
            |body: Side| changes[body] > 2.0 * finest(&[body]).unwrap_or(overall) + 1e-9 * fastest;
        let has_ratio =
            self.knowns.wall().is_some() || self.knowns.masses.iter().all(Option::is_some);
        changes[0] + changes[1] > 10.0 * overall && (has_ratio || SIDES.into_iter().all(is_seen))
    }
}
