//! The method: use every equation that is linear, combine the others until one is, branch on
//! the roots of a quadratic, and search only what is left after that.

use enumset::EnumSet;

use super::{
    algebra::{Affine, Quadric},
    search,
    state::{Constraint, State},
};

/// How one branch of the elimination ends.
pub enum Branch<'a> {
    Solved(State<'a>),
    /// These equations are too few for the unknowns that are left.
    Open(State<'a>, Vec<Quadric>),
    Overflowed,
}

pub fn solve<'a>(state: State<'a>, constraints: EnumSet<Constraint>) -> Vec<Branch<'a>> {
    let mut branches = Vec::new();
    explore(state, constraints, &mut branches);
    branches
}

/// Each call removes at least one unknown before it calls itself, so the depth is bounded.
fn explore<'a>(
    mut state: State<'a>,
    mut pending: EnumSet<Constraint>,
    branches: &mut Vec<Branch<'a>>,
) {
    let (quadratics, constraints) = loop {
        // NaN never cancels, so no unknown would ever be removed.
        if !state.is_finite() {
            return branches.push(Branch::Overflowed);
        }
        // A measured speed takes precedence over the laws of impact, so it is used as soon as it has one unknown left.
        if let Some(roots) = state.equations(Constraint::Speeds).iter().find_map(Quadric::roots) {
            return follow(&state, roots, Constraint::Speeds.into(), pending, branches);
        }
        if let Some(stuck) = use_linear_equations(&mut state, &mut pending) {
            break stuck;
        }
    };
    let unknowns = state.unknowns();
    if unknowns.is_empty() {
        return branches.push(Branch::Solved(state));
    }
    if quadratics.len() < unknowns.len() {
        branches.push(Branch::Open(state, quadratics));
    } else if let Some(roots) = quadratics.iter().find_map(Quadric::roots) {
        follow(&state, roots, constraints, pending, branches);
    } else if let Some(points) = search::isolated_solutions(&state, &quadratics, &unknowns) {
        let values =
            points.iter().map(|point| unknowns.iter().map(|&x| (x, point[x])).collect::<Vec<_>>());
        branches.extend(
            values.filter_map(|values| fixed(&state, &values, constraints)).map(Branch::Solved),
        );
    } else {
        branches.push(Branch::Open(state, quadratics));
    }
}

/// Explores each root of an equation of `constraints`.
fn follow<'a>(
    state: &State<'a>,
    (unknown, roots): (usize, Vec<f64>),
    constraints: EnumSet<Constraint>,
    pending: EnumSet<Constraint>,
    branches: &mut Vec<Branch<'a>>,
) {
    for next in roots.into_iter().filter_map(|root| fixed(state, &[(unknown, root)], constraints)) {
        explore(next, pending, branches);
    }
}

/// The state with these unknowns at these values.
fn fixed<'a>(
    state: &State<'a>,
    values: &[(usize, f64)],
    constraints: EnumSet<Constraint>,
) -> Option<State<'a>> {
    let equations: Vec<_> =
        values.iter().map(|&(x, value)| Affine::unknown(x) - Affine::constant(value)).collect();
    let mut next = state.clone();
    (values.iter().all(|(_, value)| value.is_finite()) && next.impose(&equations, constraints))
        .then_some(next)
}

/// Removes some unknowns and returns `None`; or else returns the independent equations of degree 2
/// that are left, and the constraints that they come from.
fn use_linear_equations(
    state: &mut State<'_>,
    pending: &mut EnumSet<Constraint>,
) -> Option<(Vec<Quadric>, EnumSet<Constraint>)> {
    let mut quadratics = Vec::new();
    for constraint in pending.iter() {
        let mut linear = Vec::new();
        let count_before = quadratics.len();
        for equation in state.equations(constraint) {
            match equation.as_affine() {
                Some(form) => linear.push(form),
                None => quadratics.push(equation),
            }
        }
        if quadratics.len() == count_before {
            pending.remove(constraint);
        }
        if state.impose(&linear, constraint.into()) {
            return None;
        }
    }
    let mut independent: Vec<Quadric> = Vec::new();
    for mut equation in quadratics {
        independent.iter().for_each(|earlier| equation.reduce_by(earlier));
        match equation.as_affine() {
            Some(form) if state.impose(&[form], *pending) => return None,
            Some(_) => {}
            None => independent.push(equation),
        }
    }
    Some((independent, *pending))
}
