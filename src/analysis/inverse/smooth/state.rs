//! Every quantity of an impact in terms of the unknowns that are left.

use collide::{Mass, Vector};
use enumset::EnumSet;

use super::{
    algebra::{Affine, Quadric, TERMS},
    constraint::Constraint,
};
use crate::analysis::{
    input::Input,
    inverse::knowns::Knowns,
    side::{SIDES, Side, VELOCITIES, VelocityId},
};

/// The unknown that stands for the masses is always this one.
pub const RATIO: usize = TERMS - 2;

/// The unknown that stands for [`State::balance`].
pub const BALANCE: usize = TERMS - 1;

/// The unknown that stands for a component of a velocity. Term 0 is the constant.
pub fn unknown_of(id: VelocityId, axis: usize) -> usize {
    1 + 3 * id as usize + axis
}

/// The velocity and the axis that an unknown stands for, if it is a component.
pub fn component_of(unknown: usize) -> Option<(VelocityId, usize)> {
    let place = unknown.checked_sub(1)?;
    Some((*VELOCITIES.get(place / 3)?, place % 3))
}

/// What the unknown [`RATIO`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weighting {
    /// This body's mass over the other's. Momentum is linear in it where that
    /// body's change of velocity is known.
    Ratio(Side),
    /// `mb / (ma + mb)`, which stays between 0 and 1 however far apart the masses are.
    Share,
}

/// One use of some constraints, and the values that it settled.
#[derive(Clone, Debug)]
pub struct EliminationStep {
    pub constraints: EnumSet<Constraint>,
    /// The equations of degree 2, if any, whose roots these are.
    pub quadratics: Vec<Quadric>,
    /// Each linear equation, with the unknown that it was solved for.
    pub solved: Vec<(usize, Affine)>,
    pub found: Vec<Input>,
}

pub type Forms = [Affine; 3];

#[derive(Clone)]
pub struct State<'a> {
    pub knowns: &'a Knowns,
    /// In units of `speed_unit`, so that nothing depends on scale.
    pub velocities: [Forms; 4],
    pub speed_unit: f64,
    /// Proportional to the masses.
    pub weights: [Affine; 2],
    pub weighting: Weighting,
    /// With a given fraction of the energy lost, the terms that an unknown ratio of masses multiplies.
    /// As an unknown of their own they keep that equation quadratic.
    pub balance: Option<Affine>,
    /// False once the real part of a complex root has been taken for a value.
    pub is_real: bool,
    /// Kept only for `--explain`.
    pub steps: Option<Vec<EliminationStep>>,
}

impl Weighting {
    /// The ratio that multiplies the better known change of velocity.
    pub fn ratio(knowns: &Knowns) -> Self {
        let given = |body: Side| {
            [body.before(), body.after()]
                .iter()
                .flat_map(|&id| knowns.velocities[id].components)
                .flatten()
                .count()
        };
        Self::Ratio(if given(Side::A) < given(Side::B) { Side::B } else { Side::A })
    }
}

impl<'a> State<'a> {
    pub fn new(knowns: &'a Knowns, weighting: Weighting, keeps_steps: bool) -> Self {
        let speed_unit = unit_near(knowns.speed_scale());
        let velocities = VELOCITIES.map(|id| {
            std::array::from_fn(|axis| match knowns.velocities[id].components[axis] {
                Some(component) => Affine::constant(component / speed_unit),
                None => Affine::unknown(unknown_of(id, axis)),
            })
        });
        let one = Affine::constant(1.0);
        let ratio = Affine::unknown(RATIO);
        let weights = match (knowns.masses.map(|mass| mass.map(Mass::get)), weighting) {
            ([Some(f64::INFINITY), _], _) => [one, Affine::default()],
            ([_, Some(f64::INFINITY)], _) => [Affine::default(), one],
            ([Some(ma), Some(mb)], _) => {
                [ma, mb].map(|mass| Affine::constant(mass / unit_near(ma.max(mb))))
            }
            (_, Weighting::Ratio(Side::A)) => [ratio, one],
            (_, Weighting::Ratio(Side::B)) => [one, ratio],
            (_, Weighting::Share) => [one - ratio, ratio],
        };
        let steps = keeps_steps.then(Vec::new);
        let needs_balance = knowns.totals.fraction_lost.is_some()
            && !weights.iter().all(Affine::is_constant)
            && !SIDES.iter().any(|side| knowns.velocities[side.before()].is_at_rest());
        let balance = if needs_balance { Some(Affine::unknown(BALANCE)) } else { None };
        Self { knowns, velocities, speed_unit, weights, weighting, balance, is_real: true, steps }
    }

    fn forms(&self) -> impl Iterator<Item = &Affine> {
        self.velocities.iter().flatten().chain(&self.weights).chain(&self.balance)
    }

    pub fn is_finite(&self) -> bool {
        self.forms().all(|form| form.0.iter().all(|term| term.is_finite()))
    }

    pub fn unknowns(&self) -> Vec<usize> {
        (1..TERMS).filter(|&index| self.forms().any(|form| form.0[index] != 0.0)).collect()
    }

    fn open_inputs(&self) -> Vec<Input> {
        let is_open = |forms: &[Affine]| !forms.iter().all(Affine::is_constant);
        let velocities = VELOCITIES.into_iter().filter(|&id| is_open(&self.velocities[id]));
        let mut open: Vec<Input> = velocities.map(Input::Velocity).collect();
        if is_open(&self.weights) {
            let unknown = Side::find(|side| self.knowns.masses[side].is_none());
            open.push(Input::Mass(unknown.unwrap_or(Side::B)));
        }
        open
    }

    /// A body's change of velocity.
    pub fn change(&self, body: Side) -> Forms {
        difference(&self.velocities[body.after()], &self.velocities[body.before()])
    }

    pub fn relative_change(&self) -> Forms {
        difference(&self.change(Side::B), &self.change(Side::A))
    }

    /// Whether no choice of the unknowns could make this a collision of two real masses.
    pub fn cannot_collide(&self) -> bool {
        let is_zero =
            |forms: Forms| forms.iter().all(|form| form.is_constant() && form.0[0].abs() < 1e-12);
        let has_bad_mass =
            self.weights.iter().any(|weight| weight.is_constant() && weight.0[0] <= 0.0);
        let has_unmoved_body = SIDES.into_iter().any(|body| is_zero(self.change(body)));
        self.knowns.wall().is_none() && (has_bad_mass || has_unmoved_body)
            || is_zero(self.relative_change())
    }

    /// Solves linear equations, by least squares if they are more than their unknowns can meet.
    /// Returns whether that removed any unknown. `quadratics` are those that they are a root of.
    pub fn impose(
        &mut self,
        equations: &[Affine],
        constraints: EnumSet<Constraint>,
        quadratics: &[Quadric],
    ) -> bool {
        let mut solved = triangulate(equations.to_vec());
        if solved.len() < equations.iter().filter(|equation| !equation.is_constant()).count() {
            let normal_equation = |&(pivot, _): &(usize, Affine)| {
                let largest =
                    equations.iter().map(|equation| equation.0[pivot].abs()).fold(0.0, f64::max);
                equations.iter().fold(Affine::default(), |sum, equation| {
                    sum + *equation * (equation.0[pivot] / largest)
                })
            };
            solved = triangulate(solved.iter().map(normal_equation).collect());
        }
        if solved.is_empty() {
            return false;
        }
        let mut found = if self.steps.is_some() { self.open_inputs() } else { Vec::new() };
        for (pivot, equation) in &solved {
            let forms = self
                .velocities
                .iter_mut()
                .flatten()
                .chain(&mut self.weights)
                .chain(&mut self.balance);
            for form in forms {
                form.eliminate(*pivot, equation);
            }
        }
        if self.steps.is_some() {
            let open = self.open_inputs();
            found.retain(|input| !open.contains(input));
            let step =
                EliminationStep { constraints, quadratics: quadratics.to_vec(), solved, found };
            self.steps.get_or_insert_default().push(step);
        }
        true
    }

    /// The velocities and `ma / mb` with any unknown that is left taken as 0.
    pub fn values(&self) -> ([Vector; 4], f64) {
        let velocities = self
            .velocities
            .map(|forms| Vector::from(forms.map(|form| form.constant_term() * self.speed_unit)));
        (velocities, self.weights[0].constant_term() / self.weights[1].constant_term())
    }
}

pub fn difference(first: &Forms, second: &Forms) -> Forms {
    std::array::from_fn(|axis| first[axis] - second[axis])
}

/// A power of two, so that scaling rounds nothing.
fn unit_near(size: f64) -> f64 {
    if size.is_normal() { size.log2().floor().min(1023.0).exp2() } else { 1.0 }
}

/// Gaussian elimination: each independent equation, with the unknown that it is solved for.
fn triangulate(mut equations: Vec<Affine>) -> Vec<(usize, Affine)> {
    let mut solved = Vec::new();
    while let Some(equation) = equations.pop() {
        if let Some(pivot) = equation.pivot() {
            for other in equations.iter_mut() {
                other.eliminate(pivot, &equation);
            }
            solved.push((pivot, equation));
        }
    }
    solved
}
