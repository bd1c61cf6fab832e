//! Choosing the physical answers among the solutions of the equations.

use enumset::{EnumSet, enum_set};

use super::{
    answer::{Answer, Defect},
    eliminate::{self, Branch},
    freedom,
    knowns::{Knowns, PartialVector, VELOCITIES},
    state::{Constraint, State},
};
use crate::{
    record::{BODIES, Field},
    value::{InputError, Result, significant},
};

const COLLISION: EnumSet<Constraint> = enum_set!(
    Constraint::Headings
        | Constraint::Speeds
        | Constraint::Momentum
        | Constraint::Stick
        | Constraint::AlongNormal
        | Constraint::Restitution
);
const NO_COLLISION: EnumSet<Constraint> =
    enum_set!(Constraint::Headings | Constraint::Speeds | Constraint::Unchanged);

/// A relative error below this is an exact fit.
pub const EXACT: f64 = 1e-8;

/// Every solution of the equations, physical or not.
pub fn candidates(knowns: &Knowns) -> Vec<Answer> {
    solutions(eliminate::solve(State::new(knowns), COLLISION))
}

fn solutions(branches: Vec<Branch<'_>>) -> Vec<Answer> {
    let solved = |branch| match branch {
        Branch::Solved(state) => Some(Answer::new(state)),
        Branch::Open(..) | Branch::Overflowed => None,
    };
    branches.into_iter().filter_map(solved).collect()
}

/// The physical answers, the smallest change of relative velocity first.
pub fn answers(knowns: &Knowns) -> Result<Vec<Answer>> {
    let branches = eliminate::solve(State::new(knowns), COLLISION);
    let lacks_mass = knowns.masses.iter().flatten().all(|mass| mass.is_infinite());
    let has_solution = branches.iter().any(|branch| matches!(branch, Branch::Solved(_)));
    for branch in &branches {
        match branch {
            Branch::Open(state, equations) if !(has_solution && state.cannot_collide()) => {
                return Err(freedom::too_little(state, equations));
            }
            Branch::Solved(state) if lacks_mass => return Err(freedom::too_little(state, &[])),
            Branch::Overflowed => return Err(InputError::overflow()),
            _ => {}
        }
    }
    let (physical, unphysical_answers): (Vec<_>, Vec<_>) =
        solutions(branches).into_iter().partition(|answer| answer.defect(knowns).is_none());
    let has_masses = knowns.masses.iter().all(Option::is_some);
    if !physical.is_empty() {
        return Ok(best_of(physical, knowns));
    }
    // Measurements are reported as they are, however odd.
    if has_masses && knowns.velocities.iter().all(PartialVector::is_complete) {
        return Ok(unphysical_answers);
    }
    let untouched = if has_masses { without_collision(knowns) } else { Vec::new() };
    if !untouched.is_empty() {
        return Ok(untouched);
    }
    let defects =
        unphysical_answers.iter().filter_map(|answer| Some((answer.defect(knowns)?, answer)));
    Err(defects
        .max_by_key(|(defect, _)| *defect)
        .map_or_else(no_real_solution, |(defect, answer)| unphysical(defect, answer)))
}

fn best_of(mut answers: Vec<Answer>, knowns: &Knowns) -> Vec<Answer> {
    if answers.len() > 1 {
        let miss = |answer: &Answer| answer.misses(knowns).into_iter().fold(0.0, f64::max);
        let least = answers.iter().map(miss).fold(f64::INFINITY, f64::min);
        answers.retain(|answer| miss(answer) <= least + EXACT);
        if answers.iter().any(|answer| !answer.is_degenerate(knowns)) {
            answers.retain(|answer| !answer.is_degenerate(knowns));
        }
        let order = |answer: &Answer| {
            let [before, after] = answer.relative();
            (
                answer.restitution.is_some_and(|e| e > 1.0 + EXACT),
                collide::length(&(after - before)),
            )
        };
        answers.sort_by(|x, y| order(x).0.cmp(&order(y).0).then(order(x).1.total_cmp(&order(y).1)));
    }
    answers
}

/// The bodies keep their velocities, if that fits all that is given.
fn without_collision(knowns: &Knowns) -> Vec<Answer> {
    let mut answers = solutions(eliminate::solve(State::new(knowns), NO_COLLISION));
    answers.retain(|answer| {
        let is_kept = |body: usize| {
            collide::length(&(answer.velocities[body + 2] - answer.velocities[body]))
                <= EXACT * answer.speed_scale()
        };
        let keeps_heading = |index: usize| {
            let across = knowns.velocities[index]
                .heading
                .map_or(0.0, |heading| heading.cross(&answer.velocities[index]).z.abs());
            across <= EXACT * answer.speed_scale()
                && answer.speed_along_heading(knowns, index).is_none_or(|speed| speed >= 0.0)
        };
        let approaches = knowns.normal.is_some_and(|normal| answer.closing_speed(&normal) < 0.0);
        is_kept(0)
            && is_kept(1)
            && (0..4).all(keeps_heading)
            && !approaches
            && answer.misses(knowns)[1] <= EXACT
    });
    answers
}

pub fn no_real_solution() -> InputError {
    InputError::new(
        "there is no physical answer: no velocities keep momentum and also meet the given speeds, angles and restitution; check those, as a light body can deflect a heavy one only so far",
    )
}

fn unphysical(defect: Defect, answer: &Answer) -> InputError {
    let cause = match defect {
        Defect::NothingHappens => {
            "the relative velocity would not change, so the bodies do not collide".into()
        }
        Defect::Mass(body) => match (Field::Mass.of(BODIES[body]), answer.masses[body]) {
            (name, mass) if mass.is_finite() => {
                format!("`{name}` would be {}, and a mass is above 0", significant(mass, 4))
            }
            (name, _) => format!(
                "{} keeps its velocity while the other body's changes, so `{name}` would be inf",
                BODIES[body].letter()
            ),
        },
        Defect::Backwards(index) => format!(
            "`{}` would have a negative speed, that is, the opposite heading",
            VELOCITIES[index]
        ),
        Defect::Pulls => {
            "the bodies would have to pull on each other, and a contact only pushes".into()
        }
    };
    InputError::new(format!(
        "there is no physical answer: {cause}; check the signs and directions of the given values"
    ))
}
