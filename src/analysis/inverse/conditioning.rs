//! Whether an answer changes much faster than the given values do, by the Jacobian of its fit.

use collide::{Vector, nalgebra::DMatrix};

use super::{
    given::{self, Given, Measure, Prediction},
    model::Model,
};
use crate::analysis::{Input, SIDES, VELOCITIES, fit::Numbers};

/// An answer that changes this many times faster than its inputs is ill-conditioned.
const AMPLIFICATION: f64 = 25.0;
/// A degree counts as a percent.
const WHOLE_TURN: f64 = 100.0;
/// Errors are limited to this range, so that the normal equations keep their digits.
const WEIGHT_RANGE: f64 = 1e3;

/// An input's value, in such units that a difference of 1 is large beside `reference`.
pub fn scaled(
    model: &Model<'_>,
    input: Input,
    prediction: &Prediction,
    reference: &Prediction,
) -> Vector {
    match input {
        Input::Velocity(id) => {
            let own = collide::length(&reference.velocities[id]);
            prediction.velocities[id] / own.max(0.5 * reference.top_speed())
        }
        Input::SpinAfter(side) => {
            prediction.spins_after[side]
                / model.problem.spin_scale(side).max(reference.spins_after[side].amax())
        }
        Input::Mass(side) if prediction.masses[side].is_finite() => {
            Vector::x() * prediction.masses[side].ln()
        }
        Input::Normal => prediction.normal,
        Input::Restitution => {
            Vector::x() * prediction.restitution / reference.restitution.abs().max(1.0)
        }
        _ => {
            let unknown = model
                .impact
                .and_then(|impact| impact.unknowns.iter().find(|unknown| unknown.input == input));
            match (unknown, prediction.value_of(input), reference.value_of(input)) {
                (Some(unknown), Some(value), Some(reference)) => unknown.scaled(&value, &reference),
                _ => Vector::zeros(),
            }
        }
    }
}

/// The change of a given that counts as an error of 100%.
fn whole_step(given: &Given, givens: &[Given]) -> f64 {
    match given.measure {
        measure if measure.is_angle() => WHOLE_TURN,
        Measure::Across(_) => WHOLE_TURN.to_radians(),
        Measure::Restitution | Measure::Input(..) => given.scale,
        own => {
            let of_same_vector = givens
                .iter()
                .filter(|other| other.measure.input() == own.input() && !other.measure.is_angle());
            of_same_vector.map(|other| other.value.abs()).fold(0.0, f64::max)
        }
    }
}

/// A change `δ` of the givens moves the point by `J⁺·δ`, and that moves the values that are found.
pub fn is_ill_conditioned(model: &Model<'_>, point: &Numbers) -> bool {
    let Some(here) = model.prediction(point) else { return true };
    let givens = &model.givens;
    let mut found =
        Vec::from_iter(VELOCITIES.map(Input::Velocity).into_iter().chain(SIDES.map(Input::Mass)));
    match model.impact {
        Some(impact) => found.extend(impact.unknowns.iter().map(|unknown| unknown.input)),
        None if here.closing_speed.abs() > 1e-9 * here.top_speed()
            && model.knowns.absent.is_none() =>
        {
            found.push(Input::Restitution)
        }
        None => {}
    }
    let numbers = |prediction: &Prediction| {
        let mut numbers = Vec::from(given::residuals(givens, prediction).data);
        for &input in &found {
            numbers.extend(scaled(model, input, prediction, &here).iter());
        }
        Numbers::from_vec(numbers)
    };
    let Some(rates) = model.rates(point, numbers) else { return true };
    let mut jacobian = rates.rows(0, givens.len()).into_owned();
    let mut steps =
        Vec::from_iter(givens.iter().map(|given| whole_step(given, givens) / given.error));
    let mut sizes = Vec::from_iter(jacobian.row_iter().map(|row| row.norm()));
    sizes.sort_by(f64::total_cmp);
    let largest = sizes.get(sizes.len() / 2).map_or(0.0, |median| median * WEIGHT_RANGE);
    for (mut row, step) in jacobian.row_iter_mut().zip(&mut steps) {
        let factor = (largest / row.norm()).min(1.0);
        row *= factor;
        *step *= factor;
    }
    let Some(normal) = jacobian.tr_mul(&jacobian).cholesky() else { return model.freedom() > 0 };
    let shifts: DMatrix<f64> =
        rates.rows_range(givens.len()..) * normal.solve(&jacobian.transpose());
    let amplification = |row: usize| {
        steps
            .iter()
            .enumerate()
            .map(|(column, step)| (shifts[(row, column)] * step).powi(2))
            .sum::<f64>()
            .sqrt()
    };
    !(0..shifts.nrows()).all(|row| amplification(row) <= AMPLIFICATION)
}
