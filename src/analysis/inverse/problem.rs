//! An impact of which some values are known, and the others are sought.

use super::{
    given::{Given, Measure},
    knowns::{Components, Knowns},
    unsolved::Unsolved,
};
use crate::analysis::{
    Both, Figure, Input, SIDES, Side,
    setup::{CorrectionMethod, InertiaSetup, Setup, normal},
};

/// A friction below this changes no number in the seven digits that a given is trusted to.
const IDLE_FRICTION: f64 = 1e-8;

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
    /// Whether it is one of many trials, which are all fitted by their whole setups.
    is_trial: bool,
}

impl Problem {
    /// It has no givens yet.
    pub fn new(
        setup: Setup,
        knowns: Knowns,
        spins_after: Both<Components>,
        marked: Vec<(Input, Components)>,
        is_trial: bool,
    ) -> Result<Self, Unsolved> {
        let mut problem = Self { setup, knowns, spins_after, marked, givens: Vec::new(), is_trial };
        problem.check_spins_after()?;
        if problem.is_rough() {
            problem.knowns.normal = normal::given(&problem.setup)?;
        } else {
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
        if self.knowns.absent.is_some() {
            return false;
        }
        let is_of_smooth_balls = |(input, _): &(Input, Components)| {
            use Input::*;
            matches!(
                input,
                Mass(_) | Velocity(_) | SpinAfter(_) | Normal | Restitution | Total(_) | Figure(_)
            )
        };
        let needs_places =
            |given: &Given| matches!(given.measure, Measure::Figure(Figure::AngularMomentum(_), _));
        self.is_trial
            || !self.marked.iter().all(is_of_smooth_balls)
            || self.knowns.figures.iter().any(needs_places)
            || self.setup.has_pivot()
            || contact.friction > IDLE_FRICTION && *dimension > 1
            || contact.restitution_threshold != 0.0
            || contact.is_weld() && *dimension > 1
            || correction.method == CorrectionMethod::Baumgarte
            || bodies
                .iter()
                .any(|body| body.is_spinning() || !body.cannot_turn() || body.shape.is_some())
    }

    /// The spin that has as much energy as the top speed, or else the largest that is given.
    pub fn spin_scale(&self, side: Side) -> f64 {
        let body = &self.setup.bodies[side];
        let radius = match (&body.inertia, body.mass) {
            (Some(InertiaSetup::Moment(moment)), Some(mass)) => Some((moment / mass.get()).sqrt()),
            _ => body.radius,
        };
        let of_speed =
            radius.map(|radius| self.knowns.speed_scale() / radius).filter(|spin| spin.is_normal());
        let spins =
            self.spins_after[side].into_iter().flatten().chain(body.spin.map(|spin| spin.amax()));
        let largest = spins.chain(of_speed).map(f64::abs).fold(0.0, f64::max);
        if largest > 0.0 { largest } else { 1.0 }
    }

    fn check_spins_after(&self) -> Result<(), Unsolved> {
        for side in SIDES {
            let body = &self.setup.bodies[side];
            let spins_before = body.is_spinning() || self.is_marked(Input::Spin(side));
            let spins_after = self.spins_after[side].iter().flatten().any(|&spin| spin != 0.0);
            let may_turn = !body.cannot_turn()
                || self.is_marked(Input::Inertia(side))
                || body.shape.is_some()
                || body.pivot.is_some()
                || self.setup.contact.is_weld();
            if spins_after && !spins_before && !may_turn {
                return Err(Unsolved::CannotStartSpinning(side));
            }
        }
        Ok(())
    }
}
