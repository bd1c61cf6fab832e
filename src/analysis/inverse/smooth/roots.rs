//! The roots of a problem's equations, physical or not.

use collide::length;
use enumset::{EnumSet, enum_set};

use super::{constraint::Constraint, eliminate};
use crate::analysis::{
    inverse::{
        answer::{Answer, EXACT},
        knowns::Knowns,
    },
    side::{Side, VELOCITIES, VelocityId},
};

pub const COLLISION: EnumSet<Constraint> = enumset::enum_set_complement!(Constraint::Unchanged);
pub const NO_COLLISION: EnumSet<Constraint> =
    enum_set!(Constraint::Headings | Constraint::Speeds | Constraint::Unchanged);

pub struct Roots {
    pub real: Vec<Answer>,
    /// The real parts of complex roots. Rounding may be all that keeps one from being real.
    pub near: Vec<Answer>,
    /// Whether the equations leave some collision undetermined.
    pub is_open: bool,
    pub has_overflowed: bool,
    /// Whether they come from formulas, so that there can be no others.
    pub is_complete: bool,
}

impl Roots {
    pub fn of(knowns: &Knowns) -> Self {
        Self::under(knowns, COLLISION)
    }

    fn under(knowns: &Knowns, constraints: EnumSet<Constraint>) -> Self {
        let branches = eliminate::solve(knowns, constraints, false);
        let answers = |is_real: bool| -> Vec<Answer> {
            branches
                .solved
                .iter()
                .filter(|state| state.is_real == is_real)
                .map(|state| Answer::new(knowns, state.values()))
                .collect()
        };
        let real = answers(true);
        let near = answers(false);
        Self {
            is_open: branches
                .open
                .iter()
                .any(|state| state.is_real && (real.is_empty() || !state.cannot_collide())),
            has_overflowed: branches.has_overflowed,
            is_complete: !branches.is_numerical,
            real,
            near,
        }
    }

    pub fn physical(&self, knowns: &Knowns) -> Vec<Answer> {
        self.real.iter().filter(|answer| answer.defect(knowns).is_none()).cloned().collect()
    }
}

/// The bodies keep their velocities, if that fits all that is given.
pub fn without_collision(knowns: &Knowns) -> Vec<Answer> {
    if knowns.masses.contains(&None)
        || !knowns.figures.is_empty()
        || knowns.totals.iter().any(|(_, total)| total != 0.0)
    {
        return Vec::new();
    }
    let mut answers = Roots::under(knowns, NO_COLLISION).real;
    answers.retain(|answer| {
        let is_kept = |body: Side| {
            length(&(answer.velocities[body.after()] - answer.velocities[body.before()]))
                <= EXACT * answer.speed_scale()
        };
        let keeps_heading = |index: VelocityId| {
            let across = knowns.velocities[index]
                .heading
                .map_or(0.0, |heading| heading.cross(&answer.velocities[index]).z.abs());
            across <= EXACT * answer.speed_scale()
                && answer.speed_along_heading(knowns, index).is_none_or(|speed| speed >= 0.0)
        };
        let approaches = knowns.normal.is_some_and(|normal| answer.closing_speed(&normal) < 0.0);
        // Rest meets any headings, but is not what they describe.
        let has_heading = knowns.velocities.iter().any(|known| known.heading.is_some());
        (answer.speed_scale() > 0.0 || !has_heading)
            && is_kept(Side::A)
            && is_kept(Side::B)
            && VELOCITIES.into_iter().all(keeps_heading)
            && !approaches
            && answer.misses(knowns)[1] <= EXACT
    });
    answers
}
