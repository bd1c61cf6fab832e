//! Several points without friction, of which at most three need to carry load.

use super::model::{Model, Point, Wrench};
use crate::physics::{
    error::Error,
    loads::{Contacts, Load, Solver},
    vector::Vector,
};

/// A point that is short of its target by less than this has reached it.
const REACHED: f64 = 1e-13;

struct Points<'a, T> {
    model: &'a Model,
    target: T,
}

pub fn solve(model: &Model, target: impl Fn(&Point) -> f64) -> Result<Wrench, Error> {
    let points = Points { model, target };
    let mut solver = Solver::new(&points);
    solver.solve().or(Err(Error::IllConditioned))?;
    Ok(points.wrench(&solver.loads))
}

impl<T> Points<'_, T> {
    /// The wrench of a unit impulse along the normal at a point.
    fn unit(&self, point: usize) -> Wrench {
        self.model.points[point].wrench(&Vector::x())
    }

    fn wrench(&self, loads: &[Load]) -> Wrench {
        loads.iter().map(|load| self.unit(load.contact) * load.impulse).sum()
    }
}

impl<T: Fn(&Point) -> f64> Contacts for Points<'_, T> {
    fn count(&self) -> usize {
        self.model.points.len()
    }

    fn coupling(&self, first: usize, second: usize) -> f64 {
        self.unit(first).dot(&(self.model.compliance * self.unit(second)))
    }

    fn first_coupled(&self, _: usize) -> usize {
        0
    }

    fn shortfalls(&self, loads: &[Load]) -> (Vec<f64>, f64) {
        let wrench = self.wrench(loads);
        let twist = self.model.twist_after(&wrench);
        let shortfall = |point: &Point| (self.target)(point) - point.velocity(&twist).x;
        let rounding = REACHED * (self.model.compliance.abs() * wrench.abs()).amax().max(1.0);
        (self.model.points.iter().map(shortfall).collect(), rounding)
    }

    fn pivot_tolerance(&self) -> f64 {
        1e-13
    }

    fn max_rank(&self) -> usize {
        3
    }
}
