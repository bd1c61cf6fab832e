//! The error for an underdetermined problem: which values are free, and which would fix them.

use collide::{Vector, nalgebra::DMatrix};

use super::{answer::Answer, model::Model, point::Point};
use crate::{
    commands::{
        pair::fields::{MASSES, VELOCITIES},
        solve::{
            errors,
            given::{LARGE_MISS, Misfit, Motion, WITHIN_ROUNDING},
            least_squares::{Numbers, null_space},
        },
    },
    record::{Field, Key},
    value::{InputError, listed},
};

/// The step of the finite differences, and the least rate that counts as a change.
const STEP: f64 = 1e-7;
const NEGLIGIBLE: f64 = 1e-4;

/// How far along a level direction a second fit starts.
const STRIDE: f64 = 0.1;

/// Whether the collision at this point can change, and still meet every given.
pub fn is_free(model: &Model<'_>, point: &Point) -> bool {
    let allowed = WITHIN_ROUNDING.max(1.01 * model.at(*point).misfit.weighted_norm);
    // A direction may only be nearly level, and then a fit comes back from a step along it.
    null_space(&model.jacobian(point), NEGLIGIBLE).iter().any(|direction| {
        let start = model.moved(point, &(direction * STRIDE));
        model.fit(&start).is_some_and(|fit| {
            fit.misfit.weighted_norm <= allowed
                && model.step(point, &fit.point).norm() > STRIDE / 2.0
        })
    })
}

/// `solution` is one of the many, if any is known.
pub fn too_little(model: &Model<'_>, solution: Option<Point>) -> InputError {
    let knowns = model.knowns;
    let point = solution.or_else(|| any_solution(model, &[])).unwrap_or_else(|| model.arbitrary(0));
    let (directions, here) =
        (null_space(&model.jacobian(&point), NEGLIGIBLE), model.motion(&point));

    // A field settles as many degrees of freedom as it varies in along the solutions.
    let keys = MASSES
        .into_iter()
        .chain([Field::Normal, Field::Restitution].map(Key::from))
        .chain(VELOCITIES);
    let is_open = |key: &Key| match key.field {
        Field::Mass => knowns.masses[key.scope as usize].is_none(),
        Field::Normal => knowns.normal.is_none() && !knowns.stick,
        Field::Restitution => knowns.restitution.is_none() && !knowns.stick,
        _ => true,
    };
    let rank = |key: Key| {
        let rate = |direction: &Numbers| {
            let there = model.motion(&model.moved(&point, &(direction * STEP)));
            let rate = (value(key, &there, &here) - value(key, &here, &here)) / STEP;
            rate.map(|x| if x.is_finite() { x } else { 0.0 })
        };
        let rates: Vec<Vector> = directions.iter().map(rate).collect();
        let matrix = DMatrix::from_fn(3, rates.len(), |row, column| rates[column][row]);
        rates.len() - null_space(&matrix, NEGLIGIBLE * matrix.norm().max(1.0)).len()
    };
    let ranks: Vec<(Key, usize)> = keys.filter(is_open).map(|key| (key, rank(key))).collect();
    let names = |test: &dyn Fn(Key, usize) -> bool, conjunction: &str| {
        listed(
            ranks.iter().filter(|(key, rank)| test(*key, *rank)).map(|(key, _)| format!("`{key}`")),
            conjunction,
        )
    };

    // Velocities fix only the ratio of the masses, so one finite mass has to be given.
    let is_mass = |key: Key| key.field == Field::Mass;
    let lacks_mass = knowns.lacks_mass();
    let free = names(&|key, rank| rank > 0 || lacks_mass && is_mass(key), "and");
    let masses = names(&|key, _| is_mass(key), "or");
    let sufficient = names(&|_, rank| rank == directions.len(), "or");
    let remedy = match (directions.len(), lacks_mass) {
        (0, true) => format!(
            "velocities do not fix the size of a mass, so give {masses}, or `impulse` or `energy_lost`; any mass will do for the velocities and the restitution"
        ),
        (1.., false) if !sufficient.is_empty() => {
            format!("one more value would settle it: give {sufficient}")
        }
        (1.., true) if !sufficient.is_empty() => {
            format!("give {masses}, and then one more of {sufficient}")
        }
        (count, _) => format!(
            "no one value would settle it, as {} more numbers are needed",
            (count + usize::from(lacks_mass)).max(2)
        ),
    };
    if free.is_empty() {
        return InputError::new(
            "too little is given: the values barely depend on the unknowns; give one more",
        );
    }
    errors::too_little(&free, &remedy)
}

/// A collision that meets the givens of an underdetermined problem.
pub fn any_solution(model: &Model<'_>, roots: &[Answer]) -> Option<Point> {
    let is_close = |misfit: Misfit| {
        misfit.weighted_norm <= WITHIN_ROUNDING || misfit.relative < LARGE_MISS * LARGE_MISS
    };
    let starts = roots.iter().map(Answer::point).chain((0..16).map(|number| model.start(number)));
    let mut fits = starts.filter_map(|start| model.fit(&start));
    fits.find(|fit| is_close(fit.misfit) && model.is_identifiable(&fit.point)).map(|fit| fit.point)
}

/// A field's value, scaled to about 1 for `reference`.
fn value(key: Key, motion: &Motion, reference: &Motion) -> Vector {
    let unit = reference.velocities.iter().map(Vector::amax).fold(0.0, f64::max);
    match VELOCITIES.iter().position(|&velocity| velocity == key) {
        Some(index) => motion.velocities[index] / unit,
        None if key.field == Field::Normal => motion.normal,
        None if key.field == Field::Restitution => Vector::x() * motion.restitution.atan(),
        None => Vector::x() * motion.masses[key.scope as usize].ln(),
    }
}
