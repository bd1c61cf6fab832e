//! Whether the givens settle the unknowns, and if not, what would.

use collide::{Slip, length, nalgebra::DMatrix};

use super::trial::{Forward, Trial};
use crate::analysis::{
    fit::{Numbers, null_space},
    input::Input,
    inverse::{
        given::{self, Given},
        unsolved::{Remedy, Unsolved},
    },
    side::SIDES,
};

/// The least relative change that counts as one.
const NEGLIGIBLE: f64 = 1e-6;

/// How far from an answer a second fit starts.
const STRIDE: f64 = 0.05;

/// A contact that stops sliding does the same for any higher friction. This is the same impact with
/// the least such friction, if friction is an unknown and that is so.
pub fn with_least_friction(forward: &mut Forward<'_>, trial: &Trial) -> Option<Trial> {
    let index = forward.coordinate_of(Input::Friction)?;
    let impact = &trial.resolution.impact;
    let mut same_at = |coordinate: f64| {
        let mut point = trial.point.clone();
        point[index] = coordinate;
        forward.at(&point).ok().filter(|other| {
            let other = &other.resolution.impact;
            other.slip == Slip::Sticks
                && length(&(other.impulse_vector - impact.impulse_vector))
                    <= 1e-9 * length(&impact.impulse_vector)
        })
    };
    let mut low = 0.0;
    let mut high = trial.point[index].abs() + 1.0;
    // With no sliding to stop, friction is not even bounded.
    if length(&impact.friction_impulse) <= NEGLIGIBLE * impact.impulse.abs() {
        return None;
    }
    let mut least = same_at(high)?;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        match same_at(middle) {
            Some(same) => (high, least) = (middle, same),
            None => low = middle,
        }
    }
    Some(least)
}

/// The point of this trial with a little less friction than it takes to stick, if it sticks.
pub fn just_sliding(forward: &mut Forward<'_>, trial: &Trial) -> Option<Numbers> {
    let mut point = with_least_friction(forward, trial)?.point;
    point[forward.coordinate_of(Input::Friction)?] *= 0.999;
    Some(point)
}

/// Refuses an answer that is one of a whole range: a fit from nearby then ends elsewhere, and as well.
pub fn check(forward: &mut Forward<'_>, givens: &[Given], answer: &Trial) -> Result<(), Unsolved> {
    let misfit = |trial: &Trial| given::misfit(givens, &trial.prediction()).relative;
    let count = answer.point.len();
    let mut fit_apart = |start: Numbers, known: &[&Trial]| {
        let other = forward.fit(givens, start)?;
        let other = with_least_friction(forward, &other).unwrap_or(other);
        let is_apart = |known: &&Trial| {
            (&other.point - &known.point).norm() > STRIDE / 10.0
                && forward.distance(known, &other) > NEGLIGIBLE
        };
        (known.iter().all(is_apart) && misfit(&other) <= 1.01 * misfit(answer) + NEGLIGIBLE)
            .then_some(other)
    };
    let another = |(axis, stride): (usize, f64)| {
        let mut start = answer.point.clone();
        start[axis] += stride;
        let other = fit_apart(start, &[answer])?;
        // Two separate answers have no third between them.
        fit_apart((&answer.point + &other.point) / 2.0, &[answer, &other]).and(Some(other))
    };
    let strides = (0..count).flat_map(|axis| [(axis, STRIDE), (axis, -STRIDE)]);
    let others: Vec<Trial> = strides.filter_map(another).collect();
    if others.is_empty() {
        return Ok(());
    }
    let moves = DMatrix::from_fn(others.len(), count, |row, axis| {
        others[row].point[axis] - answer.point[axis]
    });
    let missing = count - null_space(&moves, moves.norm() / 4.0).len();
    Err(too_little(forward, answer, &others, missing))
}

fn too_little(forward: &Forward<'_>, best: &Trial, others: &[Trial], missing: usize) -> Unsolved {
    let free = forward.unknowns.iter().enumerate().filter(|&(index, unknown)| {
        others.iter().any(|other| {
            unknown.distance(&best.values[index].1, &other.values[index].1) > 100.0 * NEGLIGIBLE
        })
    });
    let free: Vec<Input> = free.map(|(_, unknown)| unknown.input).collect();
    let here = best.prediction();
    let mut settling = free.clone();
    for there in others.iter().map(Trial::prediction) {
        for side in SIDES {
            let after = side.after();
            let pairs = [
                (Input::Velocity(after), here.velocities[after], there.velocities[after]),
                (Input::SpinAfter(side), here.spins_after[side], there.spins_after[side]),
            ];
            for (input, here, there) in pairs {
                if length(&(there - here)) > NEGLIGIBLE * length(&here)
                    && !settling.contains(&input)
                {
                    settling.push(input);
                }
            }
        }
    }
    let remedy = match missing {
        ..=1 => Remedy::OneOf(settling),
        count => Remedy::Several { count, among: settling },
    };
    Unsolved::TooLittle { free, remedy }
}
