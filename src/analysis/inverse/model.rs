//! The collisions that a problem allows, and their fit to its givens.
//!
//! Each of them keeps the laws, so a fit moves the given numbers, and never bends a law.

use collide::{length, nalgebra::DMatrix};

use super::{
    given::{self, Given, Measure, Misfit, Prediction},
    impact::ImpactModel,
    knowns::Knowns,
    momentum,
    problem::Problem,
};
use crate::analysis::{
    SIDES, Side,
    fit::{self, Numbers},
};

#[derive(Clone)]
pub struct Model<'a> {
    pub problem: &'a Problem,
    pub knowns: &'a Knowns,
    pub givens: Vec<Given>,
    /// `None` where momentum is the only law.
    pub impact: Option<&'a ImpactModel>,
    /// The coordinates that may change.
    pub free: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Fit {
    pub point: Numbers,
    pub misfit: Misfit,
}

impl<'a> Model<'a> {
    pub fn new(problem: &'a Problem, impact: Option<&'a ImpactModel>) -> Self {
        let knowns = &problem.knowns;
        let free =
            impact.map_or_else(|| momentum::free(knowns), |impact| (0..impact.count()).collect());
        Self { problem, knowns, givens: problem.givens.clone(), impact, free }
    }

    /// With the errors of measurements that disagree.
    pub fn widened(&self) -> Self {
        Self { givens: self.givens.iter().map(|given| given.widened()).collect(), ..self.clone() }
    }

    /// With these coordinates as they are in each start.
    pub fn holding(&self, is_held: impl Fn(usize) -> bool) -> Self {
        Self {
            free: self.free.iter().copied().filter(|&index| !is_held(index)).collect(),
            ..self.clone()
        }
    }

    pub fn freedom(&self) -> usize {
        self.free.len()
    }

    /// How many more numbers are given than there is freedom for.
    pub fn surplus(&self) -> isize {
        match self.impact {
            Some(impact) => {
                self.givens.iter().filter(|given| !given.measure.is_input()).count() as isize
                    - impact.unknown_count() as isize
            }
            None => self.knowns.surplus(),
        }
    }

    /// `None` where the bodies do not collide.
    pub fn prediction(&self, point: &Numbers) -> Option<Prediction> {
        match self.impact {
            Some(impact) => impact.prediction(point),
            None => Some(momentum::prediction(point, self.knowns.stick, self.knowns.normal)),
        }
    }

    /// In units of the errors.
    pub fn residuals(&self, point: &Numbers) -> Option<Numbers> {
        Some(given::residuals(&self.givens, &self.prediction(point)?))
    }

    pub fn at(&self, point: Numbers) -> Fit {
        let none = Misfit { weighted_norm: f64::INFINITY, relative: f64::INFINITY };
        Fit {
            misfit: self
                .prediction(&point)
                .map_or(none, |found| given::misfit(&self.givens, &found)),
            point,
        }
    }

    fn unit(&self, origin: &Numbers, index: usize) -> f64 {
        if self.impact.is_some() { 1.0 } else { momentum::unit(origin, index) }
    }

    /// `step` has a number for each free coordinate.
    pub fn moved(&self, origin: &Numbers, step: &Numbers) -> Numbers {
        let mut point = origin.clone();
        for (&index, step) in self.free.iter().zip(step) {
            point[index] += step * self.unit(origin, index);
        }
        point
    }

    pub fn step(&self, from: &Numbers, to: &Numbers) -> Numbers {
        let steps =
            self.free.iter().map(|&index| (to[index] - from[index]) / self.unit(from, index));
        Numbers::from_iterator(self.freedom(), steps)
    }

    /// The best fit that `start` leads to.
    pub fn fit(&self, start: &Numbers) -> Option<Fit> {
        let mut residuals = |step: &Numbers| self.residuals(&self.moved(start, step));
        let step = fit::minimise(&mut residuals, Numbers::zeros(self.freedom()))?;
        Some(self.at(self.moved(start, &step)))
    }

    /// How some numbers of the collision change with each free coordinate.
    pub fn rates(
        &self,
        point: &Numbers,
        numbers: impl Fn(&Prediction) -> Numbers,
    ) -> Option<DMatrix<f64>> {
        let mut moved = |step: &Numbers| Some(numbers(&self.prediction(&self.moved(point, step))?));
        Some(fit::jacobian(
            &mut moved,
            &Numbers::zeros(self.freedom()),
            &numbers(&self.prediction(point)?),
        ))
    }

    /// How each given changes with each free coordinate, in rows of length 1.
    pub fn jacobian(&self, point: &Numbers) -> DMatrix<f64> {
        let rates = self.rates(point, |prediction| given::residuals(&self.givens, prediction));
        let mut jacobian =
            rates.unwrap_or_else(|| DMatrix::zeros(self.givens.len(), self.freedom()));
        for (mut row, given) in jacobian.row_iter_mut().zip(&self.givens) {
            // What is left of a rate of 0 is the rounding of its difference.
            let least = if self.impact.is_some() { 1e-7 * given.scale / given.error } else { 0.0 };
            if row.try_normalize_mut(least).is_none() {
                row.fill(0.0);
            }
        }
        jacobian
    }

    /// Whether the givens can tell the collision at this point from none, and an unknown mass from
    /// an immovable one. A fit may run off towards either, and stop anywhere on the way.
    pub fn is_identifiable(&self, point: &Numbers) -> bool {
        let Some(prediction) = self.prediction(point).filter(|_| self.impact.is_none()) else {
            return true;
        };
        let velocities = prediction.velocities;
        let changes =
            SIDES.map(|body| length(&(velocities[body.after()] - velocities[body.before()])));
        let finest = |bodies: &[Side]| {
            let errors = self.problem.givens.iter().filter_map(|given| match given.measure {
                Measure::Component(id, _) | Measure::Speed(id) if bodies.contains(&id.side()) => {
                    Some(given.error)
                }
                _ => None,
            });
            errors.reduce(f64::min)
        };
        let overall = finest(&SIDES).unwrap_or(0.0);
        let is_seen = |body: Side| {
            changes[body] > 2.0 * finest(&[body]).unwrap_or(overall) + 1e-9 * prediction.top_speed()
        };
        let has_ratio =
            self.knowns.wall().is_some() || self.knowns.masses.iter().all(Option::is_some);
        changes[0] + changes[1] > 10.0 * overall && (has_ratio || SIDES.into_iter().all(is_seen))
    }
}
