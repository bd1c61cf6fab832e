//! `solve`: from part of the before and part of the after, the rest.

mod algebra;
mod answer;
mod eliminate;
mod freedom;
mod search;
mod sensitivity;
mod state;

pub use self::{answer::Answer, state::Law};
use self::{answer::Flaw, eliminate::Branch, state::State};
use super::results::{Cell, Output};
use crate::scenario::{
    Scenario,
    fault::{Checked, Fault},
    fields::BODIES,
    knowns::{Knowns, PartialVector, VELOCITIES},
    numbers::significant,
    set::Set,
    warning::{Warning, Warnings},
};

#[rustfmt::skip]
pub const OUTPUTS: &[Output] = {
    use Output::*;
    &[
        Ma, Mb, Va, Vb, VaAfter, VbAfter, Restitution, Normal, Impulse,
        EnergyBefore, EnergyAfter, EnergyLost, MomentumResidual, Alternatives,
    ]
};

const COLLISION: &[Law] =
    &[Law::Headings, Law::Speeds, Law::Momentum, Law::Stick, Law::AlongNormal, Law::Restitution];
const NO_COLLISION: &[Law] = &[Law::Headings, Law::Speeds, Law::Unchanged];

/// A relative miss below this is an exact fit.
pub const EXACT: f64 = 1e-8;

pub struct Solved {
    pub knowns: Knowns,
    pub answer: Answer,
    pub alternatives: Vec<Answer>,
    pub warnings: Warnings,
}

pub fn run(scenario: &Scenario<'_>) -> Checked<Solved> {
    let knowns = scenario.knowns()?;
    let mut answers = answers(&knowns)?.into_iter();
    let answer = answers.next().ok_or_else(no_real_solution)?;
    let mut warnings = knowns.warnings | answer.warnings(&knowns);
    let is_ill =
        !warnings.has(Warning::NoCollision) && sensitivity::is_ill_conditioned(&knowns, &answer);
    warnings.add_if(is_ill, Warning::IllConditioned);
    Ok(Solved { knowns, answer, alternatives: answers.collect(), warnings })
}

/// Every solution of the equations, physical or not.
fn candidates(knowns: &Knowns) -> Vec<Answer> {
    solutions(eliminate::solve(State::new(knowns), Set::of(COLLISION)))
}

fn solutions(branches: Vec<Branch<'_>>) -> Vec<Answer> {
    let solved = |branch| match branch {
        Branch::Solved(state) => Some(Answer::new(state)),
        Branch::Open(..) | Branch::Overflowed => None,
    };
    branches.into_iter().filter_map(solved).collect()
}

/// The physical answers, the most ordinary first.
fn answers(knowns: &Knowns) -> Checked<Vec<Answer>> {
    let branches = eliminate::solve(State::new(knowns), Set::of(COLLISION));
    let lacks_mass = knowns.masses.iter().flatten().all(|mass| mass.is_infinite());
    let has_solution = branches.iter().any(|branch| matches!(branch, Branch::Solved(_)));
    for branch in &branches {
        match branch {
            Branch::Open(state, equations) if !(has_solution && state.is_barren()) => {
                return Err(freedom::too_little(state, equations));
            }
            Branch::Solved(state) if lacks_mass => return Err(freedom::too_little(state, &[])),
            Branch::Overflowed => return Err(collide::Error::Overflow.into()),
            _ => {}
        }
    }
    let (physical, flawed): (Vec<_>, Vec<_>) =
        solutions(branches).into_iter().partition(|answer| answer.flaw(knowns).is_none());
    let has_masses = knowns.masses.iter().all(Option::is_some);
    if !physical.is_empty() {
        return Ok(best_of(physical, knowns));
    }
    // Measurements are reported as they are, however odd.
    if has_masses && knowns.velocities.iter().all(PartialVector::is_complete) {
        return Ok(flawed);
    }
    let untouched = if has_masses { without_collision(knowns) } else { Vec::new() };
    if !untouched.is_empty() {
        return Ok(untouched);
    }
    let flaws = flawed.iter().filter_map(|answer| Some((answer.flaw(knowns)?, answer)));
    Err(flaws
        .max_by_key(|(flaw, _)| *flaw)
        .map_or_else(no_real_solution, |(flaw, answer)| unphysical(flaw, answer)))
}

fn best_of(mut answers: Vec<Answer>, knowns: &Knowns) -> Vec<Answer> {
    if answers.len() > 1 {
        let miss = |answer: &Answer| answer.misses(knowns).into_iter().fold(0.0, f64::max);
        let least = answers.iter().map(miss).fold(f64::INFINITY, f64::min);
        answers.retain(|answer| miss(answer) <= least + EXACT);
        if answers.iter().any(|answer| !answer.is_far_fetched(knowns)) {
            answers.retain(|answer| !answer.is_far_fetched(knowns));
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
    let mut answers = solutions(eliminate::solve(State::new(knowns), Set::of(NO_COLLISION)));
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

fn no_real_solution() -> Fault {
    Fault::new(
        "there is no physical answer: no velocities keep momentum and also meet the given speeds, angles and restitution; check those, as a heavy body can be turned only so far",
    )
}

fn unphysical(flaw: Flaw, answer: &Answer) -> Fault {
    let cause = match flaw {
        Flaw::NothingHappens => {
            "the relative velocity would not change, so the bodies do not collide".into()
        }
        Flaw::Mass(body) => match (BODIES[body].mass.name(), answer.masses[body]) {
            (name, mass) if mass.is_finite() => {
                format!("`{name}` would be {}, and a mass is above 0", significant(mass, 4))
            }
            (name, _) => format!(
                "{} keeps its velocity while the other body's changes, so `{name}` would be inf",
                BODIES[body].letter
            ),
        },
        Flaw::Backwards(index) => format!(
            "`{}` would have a negative speed, that is, the opposite heading",
            VELOCITIES[index].name()
        ),
        Flaw::Pulls => {
            "the bodies would have to pull on each other, and a contact only pushes".into()
        }
    };
    Fault::new(format!(
        "there is no physical answer: {cause}; check the signs and directions of the given values"
    ))
}

impl Solved {
    pub fn get(&self, output: Output) -> Option<Cell<'_>> {
        match output {
            Output::Alternatives => {
                (!self.alternatives.is_empty()).then_some(Cell::Alternatives(&self.alternatives))
            }
            _ => self.answer.get(output),
        }
    }
}
