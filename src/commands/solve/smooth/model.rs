//! The collisions without spin or friction that a problem allows, and their fit to its givens.
//!
//! Each of them conserves momentum, so a fit moves the given numbers, and never bends a law.

use collide::{length, nalgebra::DMatrix};

use super::point::{self, Point, VECTORS};
use crate::{
    commands::solve::{
        given::{self, Given, Measure, Misfit, Motion},
        knowns::Knowns,
        least_squares::{self, Numbers},
    },
    value::Part,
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
    pub point: Point,
    pub misfit: Misfit,
}

impl<'a> Model<'a> {
    pub fn new(knowns: &'a Knowns, givens: Vec<Given>) -> Self {
        // Where nothing gives the masses a size, one of them is held at 1.
        let held = (!knowns.has_mass()).then(|| knowns.wall().map_or(0, |wall| 1 - wall));
        let masses = (0..2).filter(|&body| knowns.wall() != Some(body) && held != Some(body));
        let is_free =
            [!knowns.velocities[0].is_at_rest(), !knowns.velocities[1].is_at_rest(), !knowns.stick];
        let vectors = VECTORS.into_iter().zip(is_free).filter(|(_, is_free)| *is_free);
        let free =
            masses.chain(vectors.flat_map(|(start, _)| start..start + knowns.dimension)).collect();
        Self { knowns, givens, free }
    }

    pub fn freedom(&self) -> usize {
        self.free.len()
    }

    pub fn motion(&self, point: &Point) -> Motion {
        point::motion(point, self.knowns.stick, self.knowns.normal)
    }

    pub fn at(&self, point: Point) -> Fit {
        Fit { misfit: given::misfit(&self.givens, &self.motion(&point)), point }
    }

    /// Each free coordinate, with the unit of a step from `origin`: for speeds, its fastest.
    fn units(&self, origin: &Point) -> impl Iterator<Item = (usize, f64)> {
        let fastest = origin.fixed_rows::<9>(VECTORS[0]).amax();
        self.free.iter().map(move |&index| (index, if index < VECTORS[0] { 1.0 } else { fastest }))
    }

    pub fn moved(&self, origin: &Point, step: &Numbers) -> Point {
        let mut point = *origin;
        self.units(origin).zip(step).for_each(|((index, unit), step)| point[index] += step * unit);
        point
    }

    pub fn step(&self, from: &Point, to: &Point) -> Numbers {
        let steps = self.units(from).map(|(index, unit)| (to[index] - from[index]) / unit);
        Numbers::from_iterator(self.freedom(), steps)
    }

    /// The best fit that `start` leads to.
    pub fn fit(&self, start: &Point) -> Option<Fit> {
        let mut residuals = |step: &Numbers| {
            Some(given::residuals(&self.givens, &self.motion(&self.moved(start, step))))
        };
        let step = least_squares::minimise(&mut residuals, Numbers::zeros(self.freedom()))?;
        Some(self.at(self.moved(start, &step)))
    }

    /// How each given changes with each free coordinate, in rows of length 1.
    pub fn jacobian(&self, point: &Point) -> DMatrix<f64> {
        let misses = |point: &Point| given::residuals(&self.givens, &self.motion(point));
        let mut residuals = |step: &Numbers| Some(misses(&self.moved(point, step)));
        let mut jacobian = least_squares::jacobian(
            &mut residuals,
            &Numbers::zeros(self.freedom()),
            &misses(point),
        );
        jacobian.row_iter_mut().for_each(|mut row| _ = row.try_normalize_mut(0.0));
        jacobian
    }

    /// One of an even spread of collisions, of about the given masses and speeds.
    pub fn arbitrary(&self, number: u32) -> Point {
        let (knowns, mut point) = (self.knowns, Point::zeros());
        let typical = knowns.finite_mass().map_or(0.0, |(_, mass)| mass.ln());
        for (body, mass) in knowns.masses.iter().enumerate() {
            point[body] = mass.filter(|mass| mass.is_infinite()).map_or(typical, |_| f64::INFINITY);
        }
        for &index in &self.free {
            let centred = 2.0 * (f64::from(number + 1) * PRIMES[index].sqrt()).fract() - 1.0;
            point[index] +=
                centred * if index < VECTORS[0] { 2.0 } else { 1.5 * knowns.speed_scale() };
        }
        point
    }

    /// An arbitrary collision that has the given masses and components before the impact.
    pub fn start(&self, number: u32) -> Point {
        let mut point = self.arbitrary(number);
        for given in &self.givens {
            match given.measure {
                Measure::Mass(body) => point[body] = given.value.ln(),
                Measure::Velocity(body @ 0..2, axis @ (Part::X | Part::Y | Part::Z)) => {
                    point[VECTORS[body] + axis as usize] = given.value
                }
                _ => {}
            }
        }
        if let Some((field, total)) =
            self.knowns.totals.measure_of_mass().filter(|_| self.knowns.finite_mass().is_none())
        {
            let span = self.knowns.totals.span();
            let factor = (total / self.motion(&point).total(field, span)).abs().ln();
            point.fixed_rows_mut::<2>(0).add_scalar_mut(factor);
        }
        point
    }

    /// Whether the givens can tell the collision at this point from none, and an unknown mass from
    /// an immovable one. A fit may run off towards either, and stop anywhere on the way.
    pub fn is_identifiable(&self, point: &Point) -> bool {
        let Motion { velocities, .. } = self.motion(point);
        let changes = [0, 1].map(|body| length(&(velocities[body + 2] - velocities[body])));
        let fastest = velocities.iter().map(length).fold(0.0, f64::max);
        let finest = |bodies: &[usize]| {
            let errors = self.givens.iter().filter_map(|given| match given.measure {
                Measure::Velocity(index, part)
                    if part != Part::Angle && bodies.contains(&(index % 2)) =>
                {
                    Some(given.error)
                }
                _ => None,
            });
            errors.reduce(f64::min)
        };
        let overall = finest(&[0, 1]).unwrap_or(0.0);
        let is_seen =
            |body: usize| changes[body] > 2.0 * finest(&[body]).unwrap_or(overall) + 1e-9 * fastest;
        let has_ratio =
            self.knowns.wall().is_some() || self.knowns.masses.iter().all(Option::is_some);
        changes[0] + changes[1] > 10.0 * overall && (has_ratio || is_seen(0) && is_seen(1))
    }
}
