//! The one method: use every equation that is linear, combine the others until one is, branch on
//! the roots of a quadratic, and search only what is left after that.

use super::{
    algebra::{Affine, Quadric},
    search,
    state::{Law, State},
};
use crate::scenario::set::Set;

/// Where one line of reasoning ends.
pub enum Branch<'a> {
    Solved(State<'a>),
    /// These equations are too few for the unknowns that are left.
    Open(State<'a>, Vec<Quadric>),
    Overflowed,
}

pub fn solve<'a>(state: State<'a>, laws: Set<Law>) -> Vec<Branch<'a>> {
    let mut branches = Vec::new();
    explore(state, laws, &mut branches);
    branches
}

/// Each call removes at least one unknown before it calls itself, so the depth is bounded.
fn explore<'a>(mut state: State<'a>, mut pending: Set<Law>, branches: &mut Vec<Branch<'a>>) {
    let (curved, laws) = loop {
        // NaN never cancels, so no unknown would ever be removed.
        if !state.is_finite() {
            return branches.push(Branch::Overflowed);
        }
        // A measured speed outranks the laws, so it is used as soon as it has one unknown left.
        if let Some(roots) = state.equations(Law::Speeds).iter().find_map(Quadric::roots) {
            return follow(&state, roots, Set::of(&[Law::Speeds]), pending, branches);
        }
        if let Some(stuck) = use_linear_equations(&mut state, &mut pending) {
            break stuck;
        }
    };
    let unknowns = state.unknowns();
    if unknowns.is_empty() {
        return branches.push(Branch::Solved(state));
    }
    if curved.len() < unknowns.len() {
        branches.push(Branch::Open(state, curved));
    } else if let Some(roots) = curved.iter().find_map(Quadric::roots) {
        follow(&state, roots, laws, pending, branches);
    } else if let Some(points) = search::isolated_solutions(&state, &curved, &unknowns) {
        let values =
            points.iter().map(|point| unknowns.iter().map(|&x| (x, point[x])).collect::<Vec<_>>());
        branches
            .extend(values.filter_map(|values| fixed(&state, &values, laws)).map(Branch::Solved));
    } else {
        branches.push(Branch::Open(state, curved));
    }
}

/// Explores each root of an equation of `laws`.
fn follow<'a>(
    state: &State<'a>,
    (unknown, roots): (usize, Vec<f64>),
    laws: Set<Law>,
    pending: Set<Law>,
    branches: &mut Vec<Branch<'a>>,
) {
    for next in roots.into_iter().filter_map(|root| fixed(state, &[(unknown, root)], laws)) {
        explore(next, pending, branches);
    }
}

/// The state with these unknowns at these values.
fn fixed<'a>(state: &State<'a>, values: &[(usize, f64)], laws: Set<Law>) -> Option<State<'a>> {
    let equations: Vec<_> =
        values.iter().map(|&(x, value)| Affine::unknown(x) - Affine::constant(value)).collect();
    let mut next = state.clone();
    (values.iter().all(|(_, value)| value.is_finite()) && next.impose(&equations, laws))
        .then_some(next)
}

/// Removes some unknowns and gives `None`; or else gives the independent equations of degree 2
/// that are left, and the laws that they come from.
fn use_linear_equations(
    state: &mut State<'_>,
    pending: &mut Set<Law>,
) -> Option<(Vec<Quadric>, Set<Law>)> {
    let mut curved = Vec::new();
    for law in pending.iter() {
        let mut linear = Vec::new();
        let count_before = curved.len();
        for equation in state.equations(law) {
            match equation.as_affine() {
                Some(form) => linear.push(form),
                None => curved.push(equation),
            }
        }
        if curved.len() == count_before {
            pending.remove(law);
        }
        if state.impose(&linear, Set::of(&[law])) {
            return None;
        }
    }
    let mut independent: Vec<Quadric> = Vec::new();
    for mut equation in curved {
        independent.iter().for_each(|earlier| equation.reduce_by(earlier));
        match equation.as_affine() {
            Some(form) if state.impose(&[form], *pending) => return None,
            Some(_) => {}
            None => independent.push(equation),
        }
    }
    Some((independent, *pending))
}
