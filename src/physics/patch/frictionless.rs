//! Without friction the velocities are unique: they are the nearest, in kinetic energy, at which
//! every point parts fast enough. This finds them by the dual active-set method of Goldfarb and
//! Idnani (1983), which loads at most three points.

use nalgebra::{Matrix3, Vector3};

use super::model::{Model, Point, Wrench};
use crate::physics::{error::Error, vector::Vector};

/// A point that is short of its target by less than this has reached it.
const REACHED: f64 = 1e-13;

/// A point that keeps under this share of its compliance, with the loaded ones held, adds nothing.
const DEPENDENT: f64 = 1e-13;

/// Each step raises the energy, so none repeats; this only bounds the time.
const MAX_STEPS: usize = 1_000;

/// The wrench of a unit impulse along the normal at a point, and how many of them act.
struct Load {
    unit: Wrench,
    size: f64,
}

pub fn solve(model: &Model, target: impl Fn(&Point) -> f64) -> Result<Wrench, Error> {
    let mut loads: Vec<Load> = Vec::with_capacity(3);
    for _ in 0..MAX_STEPS {
        let wrench: Wrench = loads.iter().map(|load| load.unit * load.size).sum();
        let twist = model.twist_after(&wrench);
        let shortfalls =
            model.points.iter().map(|point| (target(point) - point.velocity(&twist).x, point));
        let rounding = REACHED * (model.compliance.abs() * wrench.abs()).amax().max(1.0);
        match shortfalls.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((shortfall, point)) if shortfall > rounding => {
                add(model, &mut loads, point.wrench(&Vector::x()), shortfall)
                    .ok_or(Error::IllConditioned)?;
            }
            _ => return Ok(wrench),
        }
    }
    Err(Error::IllConditioned)
}

/// Loads one more point until it reaches its target, while the loaded points stay at theirs.
/// One whose load falls to zero on the way is released.
fn add(model: &Model, loads: &mut Vec<Load>, unit: Wrench, mut shortfall: f64) -> Option<()> {
    let (response, mut size) = (model.compliance * unit, 0.0);
    loop {
        // Padding with the identity keeps the system at 3×3.
        let matrix = Matrix3::from_fn(|i, j| match (loads.get(i), loads.get(j)) {
            (Some(first), Some(second)) => first.unit.dot(&(model.compliance * second.unit)),
            _ => f64::from(i == j),
        });
        let coupling =
            Vector3::from_fn(|i, _| loads.get(i).map_or(0.0, |load| load.unit.dot(&response)));
        let relief = matrix.lu().solve(&coupling)?;
        let gain = unit.dot(&response) - coupling.dot(&relief);
        let is_independent = loads.len() < 3 && gain > DEPENDENT * unit.dot(&response);
        let enough = if is_independent { shortfall / gain } else { f64::INFINITY };
        let released = (0..loads.len())
            .filter(|&i| relief[i] > 0.0)
            .map(|i| (loads[i].size / relief[i], i))
            .filter(|(step, _)| *step < enough)
            .min_by(|a, b| a.0.total_cmp(&b.0));

        let step =
            Some(released.map_or(enough, |(step, _)| step)).filter(|step| step.is_finite())?;
        loads.iter_mut().zip(&relief).for_each(|(load, relief)| load.size -= step * relief);
        (size, shortfall) = (size + step, shortfall - step * gain);
        match released {
            Some((_, index)) => drop(loads.swap_remove(index)),
            None => {
                loads.push(Load { unit, size });
                return Some(());
            }
        }
    }
}
