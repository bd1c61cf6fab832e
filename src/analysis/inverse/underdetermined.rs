//! The error for an underdetermined problem: which values are free, and which would fix them.

use collide::{Vector, nalgebra::DMatrix};

use super::{
    answer::Answer,
    conditioning::scaled,
    given::{Misfit, WITHIN_ROUNDING},
    model::Model,
    momentum,
    unsolved::{Remedy, Unsolved},
};
use crate::analysis::{
    LARGE_MISS,
    fit::{Numbers, null_space},
    input::Input,
    side::{SIDES, VELOCITIES},
};

/// The step of the finite differences, and the least rate that counts as a change.
const STEP: f64 = 1e-7;
const NEGLIGIBLE: f64 = 1e-4;

/// How far along a level direction a second fit starts.
const STRIDE: f64 = 0.1;

/// Whether the collision at this point can change, and still meet every given.
pub fn is_free(model: &Model<'_>, point: &Numbers) -> bool {
    let allowed = WITHIN_ROUNDING.max(1.01 * model.at(point.clone()).misfit.weighted_norm);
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
pub fn too_little(model: &Model<'_>, solution: Option<Numbers>) -> Unsolved {
    let knowns = model.knowns;
    let point = solution
        .or_else(|| any_solution(model, &[]))
        .unwrap_or_else(|| momentum::arbitrary(knowns, 0));
    let directions = null_space(&model.jacobian(&point), NEGLIGIBLE);
    let Some(here) = model.prediction(&point) else { return Unsolved::BarelyDependent };
    let open = open_inputs(model);

    // An input settles as many degrees of freedom as it varies in along the solutions.
    let rank = |key: Input| {
        let rate = |direction: &Numbers| {
            let Some(there) = model.prediction(&model.moved(&point, &(direction * STEP))) else {
                return Vector::zeros();
            };
            let rate =
                (scaled(model, key, &there, &here) - scaled(model, key, &here, &here)) / STEP;
            rate.map(|x| if x.is_finite() { x } else { 0.0 })
        };
        let rates: Vec<Vector> = directions.iter().map(rate).collect();
        let matrix = DMatrix::from_fn(3, rates.len(), |row, column| rates[column][row]);
        rates.len() - null_space(&matrix, NEGLIGIBLE * matrix.norm().max(1.0)).len()
    };
    // Velocities fix only the ratio of the masses, so one finite mass has to be given.
    let lacks_mass = knowns.lacks_mass() && model.impact.is_none();
    let mut free = Vec::new();
    let mut masses = Vec::new();
    let mut sufficient = Vec::new();
    for input in open {
        let rank = rank(input);
        let is_mass = matches!(input, Input::Mass(_));
        if rank > 0 || lacks_mass && is_mass {
            free.push(input);
        }
        if is_mass {
            masses.push(input);
        }
        if rank == directions.len() {
            sufficient.push(input);
        }
    }
    if free.is_empty() {
        return Unsolved::BarelyDependent;
    }
    let remedy = match (directions.len(), lacks_mass) {
        (0, true) => Remedy::Mass(masses),
        (1.., false) if !sufficient.is_empty() => Remedy::OneOf(sufficient),
        (1.., true) if !sufficient.is_empty() => {
            Remedy::MassAndOneOf { masses, others: sufficient }
        }
        (count, _) => Remedy::Several((count + usize::from(lacks_mass)).max(2)),
    };
    Unsolved::TooLittle { free, remedy }
}

/// Those that could still be given.
fn open_inputs(model: &Model<'_>) -> Vec<Input> {
    let knowns = model.knowns;
    if let Some(impact) = model.impact {
        let after = SIDES
            .into_iter()
            .flat_map(|side| [Input::Velocity(side.after()), Input::SpinAfter(side)]);
        return impact.unknowns.iter().map(|unknown| unknown.input).chain(after).collect();
    }
    let mut open = Vec::from_iter(
        SIDES.into_iter().filter(|&side| knowns.masses[side].is_none()).map(Input::Mass),
    );
    if knowns.normal.is_none() && !knowns.stick {
        open.push(Input::Normal);
    }
    if knowns.restitution.is_none() && !knowns.stick && knowns.absent.is_none() {
        open.push(Input::Restitution);
    }
    open.extend(VELOCITIES.map(Input::Velocity));
    open
}

/// A collision that meets the givens of an underdetermined problem.
pub fn any_solution(model: &Model<'_>, roots: &[Answer]) -> Option<Numbers> {
    let is_close = |misfit: Misfit| {
        misfit.weighted_norm <= WITHIN_ROUNDING || misfit.relative < LARGE_MISS * LARGE_MISS
    };
    let starts = roots
        .iter()
        .map(Answer::point)
        .chain((0..16).map(|number| momentum::start(model.knowns, &model.givens, number)));
    let mut fits = starts.filter_map(|start| model.fit(&start));
    fits.find(|fit| is_close(fit.misfit) && model.is_identifiable(&fit.point)).map(|fit| fit.point)
}
