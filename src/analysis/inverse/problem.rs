//! An impact of which some values are known, and the others are sought.

use super::{
    given::Given,
    knowns::{Components, Knowns},
    unsolved::Unsolved,
};
use crate::analysis::{
    Both, Input, SIDES,
    setup::{CorrectionMethod, Setup},
};

#[derive(Clone)]
pub struct Problem {
    /// With the values before the impact that are known in full.
    pub setup: Setup,
    pub knowns: Knowns,
    pub spins_after: Both<Components>,
    /// The inputs that are sought though they could have a default, with what is known of them.
    pub marked: Vec<(Input, Components)>,
    /// Every known number with its error. They follow from `knowns`, once that has its normal.
    pub givens: Vec<Given>,
}

impl Problem {
    /// It has no givens yet.
    pub fn new(
        setup: Setup,
        knowns: Knowns,
        spins_after: Both<Components>,
        marked: Vec<(Input, Components)>,
    ) -> Result<Self, Unsolved> {
        let mut problem = Self { setup, knowns, spins_after, marked, givens: Vec::new() };
        problem.check_spins_after()?;
        if !problem.is_rough() {
            problem.knowns.add_normal(&problem.setup)?;
        }
        Ok(problem)
    }

    pub fn is_marked(&self, input: Input) -> bool {
        self.marked.iter().any(|(marked, _)| *marked == input)
    }

    /// Whether anything can make the impulse differ from that between two smooth balls.
    pub fn is_rough(&self) -> bool {
        let Setup { bodies, contact, correction, dimension, .. } = &self.setup;
        let is_of_smooth_balls = |(input, _): &(Input, Components)| {
            use Input::*;
            matches!(input, Mass(_) | Velocity(_) | SpinAfter(_) | Normal | Restitution | Total(_))
        };
        !self.marked.iter().all(is_of_smooth_balls)
            || contact.friction != 0.0
            || contact.restitution_threshold != 0.0
            || contact.is_weld() && *dimension > 1
            || correction.method == CorrectionMethod::Baumgarte
            || bodies
                .iter()
                .any(|body| body.is_spinning() || !body.cannot_turn() || body.shape.is_some())
    }

    fn check_spins_after(&self) -> Result<(), Unsolved> {
        for side in SIDES {
            let body = &self.setup.bodies[side];
            let spins_before = body.is_spinning() || self.is_marked(Input::Spin(side));
            let spins_after = self.spins_after[side].iter().flatten().any(|&spin| spin != 0.0);
            let may_turn = !body.cannot_turn()
                || self.is_marked(Input::Inertia(side))
                || body.shape.is_some()
                || self.setup.contact.is_weld();
            if spins_after && !spins_before && !may_turn {
                return Err(Unsolved::CannotStartSpinning(side));
            }
        }
        Ok(())
    }
}
