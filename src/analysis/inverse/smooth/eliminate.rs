//! The algebra: use every equation that is linear, combine the others until one is, branch on
//! the roots of a quadratic, and hand whatever is left to homotopy continuation.

use enumset::EnumSet;

use super::{
    algebra::{Affine, Quadric},
    constraint::Constraint,
    homotopy,
    state::{RATIO, State, Weighting},
};
use crate::analysis::inverse::knowns::Knowns;

/// How every branch of the elimination ends.
#[derive(Default)]
pub struct Branches<'a> {
    pub solved: Vec<State<'a>>,
    /// With too few equations for the unknowns that are left.
    pub open: Vec<State<'a>>,
    pub has_overflowed: bool,
    /// Whether any root was found by following a path, which proves nothing by finding none.
    pub is_numerical: bool,
    /// Whether a ratio of masses is among coupled unknowns, where a share serves better.
    needs_share: bool,
}

/// The equations that are still to be used. One that is used must not come up again, as its
/// rounding error would pass for a new equation.
#[derive(Clone, Copy)]
struct Pending {
    constraints: EnumSet<Constraint>,
    /// A bit for each equation of each constraint.
    used: [u8; EnumSet::<Constraint>::variant_count() as usize],
}

impl Pending {
    fn equations(
        &self,
        constraint: Constraint,
        state: &State<'_>,
    ) -> impl Iterator<Item = (usize, Quadric)> + use<> {
        let used = self.used[constraint as usize];
        constraint
            .equations(state)
            .into_iter()
            .enumerate()
            .filter(move |(index, _)| used >> index & 1 == 0)
    }

    fn mark_used(&mut self, constraint: Constraint, index: usize) {
        self.used[constraint as usize] |= 1 << index;
    }
}

pub fn solve(knowns: &Knowns, constraints: EnumSet<Constraint>, keeps_steps: bool) -> Branches<'_> {
    let with = |weighting: Weighting| {
        let mut branches = Branches::default();
        branches.explore(
            State::new(knowns, weighting, keeps_steps),
            Pending { constraints, used: Default::default() },
        );
        branches
    };
    Some(with(Weighting::ratio(knowns)))
        .filter(|branches| !branches.needs_share)
        .unwrap_or_else(|| with(Weighting::Share))
}

impl<'a> Branches<'a> {
    /// Each call removes at least one unknown before it calls itself, so the depth is bounded.
    fn explore(&mut self, mut state: State<'a>, mut pending: Pending) {
        let Stuck { equations, reduced, constraints } = loop {
            // NaN never cancels, so no unknown would ever be removed.
            if !state.is_finite() {
                return self.has_overflowed |= state.is_real;
            }
            // A measured speed takes precedence over the laws of impact, so it is used as soon as it has one unknown left.
            if self.follow(
                &state,
                &Constraint::Speeds.equations(&state),
                Constraint::Speeds.into(),
                pending,
            ) {
                return;
            }
            if let Some(stuck) = use_linear_equations(&mut state, &mut pending) {
                break stuck;
            }
        };
        let unknowns = state.unknowns();
        if unknowns.is_empty() {
            self.solved.push(state);
        } else if equations.len() < unknowns.len() {
            self.open.push(state);
        } else if self.follow(&state, &reduced, constraints, pending) {
        } else if state.weighting != Weighting::Share && unknowns.contains(&RATIO) {
            self.needs_share = true;
        } else {
            self.continue_numerically(state, &equations[..unknowns.len()], &unknowns, constraints);
        }
    }

    /// Explores each root of the first equation that has one unknown. Returns whether any has.
    fn follow(
        &mut self,
        state: &State<'a>,
        equations: &[Quadric],
        constraints: EnumSet<Constraint>,
        pending: Pending,
    ) -> bool {
        let Some((equation, roots)) =
            equations.iter().find_map(|equation| Some((equation, equation.roots()?)))
        else {
            return false;
        };
        for value in roots.values {
            let next = fixed(
                state,
                &[(roots.unknown, value)],
                constraints,
                std::slice::from_ref(equation),
            );
            if let Some(next) = next {
                self.explore(State { is_real: state.is_real && roots.are_real, ..next }, pending);
            }
        }
        true
    }

    fn continue_numerically(
        &mut self,
        state: State<'a>,
        equations: &[Quadric],
        unknowns: &[usize],
        constraints: EnumSet<Constraint>,
    ) {
        let Some(roots) = homotopy::roots(equations, unknowns) else {
            return self.open.push(state);
        };
        self.is_numerical = true;
        for root in roots {
            let values = Vec::from_iter(unknowns.iter().copied().zip(root.values));
            let next = fixed(&state, &values, constraints, equations);
            self.solved
                .extend(next.map(|next| State { is_real: state.is_real && root.is_real, ..next }));
        }
    }
}

/// The state with these unknowns at these values, which are a root of `quadratics`.
fn fixed<'a>(
    state: &State<'a>,
    values: &[(usize, f64)],
    constraints: EnumSet<Constraint>,
    quadratics: &[Quadric],
) -> Option<State<'a>> {
    let equations: Vec<_> =
        values.iter().map(|&(x, value)| Affine::unknown(x) - Affine::constant(value)).collect();
    let mut next = state.clone();
    (values.iter().all(|(_, value)| value.is_finite())
        && next.impose(&equations, constraints, quadratics))
    .then_some(next)
}

/// What is left when no equation is linear.
struct Stuck {
    /// Independent, and of degree 2.
    equations: Vec<Quadric>,
    /// The same, each less a multiple of the earlier ones. That can cost digits.
    reduced: Vec<Quadric>,
    constraints: EnumSet<Constraint>,
}

/// Removes some unknowns, or else tells what is left.
fn use_linear_equations(state: &mut State<'_>, pending: &mut Pending) -> Option<Stuck> {
    let mut quadratics = Vec::new();
    for constraint in pending.constraints {
        let mut linear = Vec::new();
        let count_before = quadratics.len();
        for (index, equation) in pending.equations(constraint, state) {
            match equation.as_affine() {
                Some(form) => {
                    linear.push(form);
                    pending.mark_used(constraint, index);
                }
                None => quadratics.push((constraint, index, equation)),
            }
        }
        if quadratics.len() == count_before {
            pending.constraints.remove(constraint);
        }
        if !linear.is_empty() && state.impose(&linear, constraint.into(), &[]) {
            return None;
        }
    }
    let mut stuck =
        Stuck { equations: Vec::new(), reduced: Vec::new(), constraints: pending.constraints };
    for (constraint, index, equation) in quadratics {
        let mut reduced = equation.clone();
        for earlier in stuck.reduced.iter() {
            reduced.reduce_by(earlier);
        }
        match reduced.as_affine() {
            Some(form) if state.impose(&[form], pending.constraints, &[]) => {
                pending.mark_used(constraint, index);
                return None;
            }
            Some(_) => {}
            None => {
                stuck.equations.push(equation);
                stuck.reduced.push(reduced);
            }
        }
    }
    Some(stuck)
}
