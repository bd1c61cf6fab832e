//! Every quantity of an impact in terms of the unknowns that are left, and the constraints that tie them.

use collide::{Mass, Normal, Vector, length};
use enumset::{EnumSet, EnumSetType};

use super::{
    algebra::{Affine, Point, Quadric, TERMS},
    knowns::{Knowns, MASSES, VELOCITIES},
};
use crate::record::KeySet;

/// The ratio of the masses is always this unknown.
pub const RATIO: usize = TERMS - 1;

/// In order of priority: where the given values contradict each other, the earlier constraint is kept.
#[derive(Debug, EnumSetType)]
pub enum Constraint {
    Headings,
    Speeds,
    Stick,
    Momentum,
    AlongNormal,
    Restitution,
    /// In place of the four above, for bodies that do not collide.
    Unchanged,
}

/// Some constraints, and the values that they gave.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub constraints: EnumSet<Constraint>,
    pub found: KeySet,
}

type Forms = [Affine; 3];

#[derive(Clone)]
pub struct State<'a> {
    pub knowns: &'a Knowns,
    /// In units of `speed_unit`, so that nothing depends on scale.
    velocities: [Forms; 4],
    speed_unit: f64,
    /// Proportional to the masses.
    weights: [Affine; 2],
    pub steps: Vec<Step>,
    /// The constraints used since a value was last found, and the values still open then.
    used: EnumSet<Constraint>,
    open: KeySet,
}

impl<'a> State<'a> {
    pub fn new(knowns: &'a Knowns) -> Self {
        let numbers = knowns
            .velocities
            .iter()
            .flat_map(|known| known.components.into_iter().chain([known.speed]));
        let fastest = numbers.flatten().map(f64::abs).fold(0.0, f64::max);
        let speed_unit = unit_near(fastest);
        let velocities = std::array::from_fn(|index| {
            std::array::from_fn(|axis| match knowns.velocities[index].components[axis] {
                Some(component) => Affine::constant(component / speed_unit),
                None => Affine::unknown(1 + 3 * index + axis),
            })
        });
        let given = |body: usize| {
            [body, body + 2]
                .iter()
                .flat_map(|&index| knowns.velocities[index].components)
                .flatten()
                .count()
        };
        let (one, ratio) = (Affine::constant(1.0), Affine::unknown(RATIO));
        let weights = match knowns.masses.map(|mass| mass.map(Mass::get)) {
            [Some(f64::INFINITY), _] => [one, Affine::default()],
            [_, Some(f64::INFINITY)] => [Affine::default(), one],
            [Some(ma), Some(mb)] => {
                [ma, mb].map(|mass| Affine::constant(mass / unit_near(ma.max(mb))))
            }
            // Momentum stays linear if the ratio multiplies a known change of velocity.
            _ if given(0) >= given(1) => [ratio, one],
            _ => [one, ratio],
        };
        let mut state = Self {
            knowns,
            velocities,
            speed_unit,
            weights,
            steps: Vec::new(),
            used: EnumSet::empty(),
            open: KeySet::default(),
        };
        state.open = state.open_keys();
        state
    }

    fn forms(&self) -> impl Iterator<Item = &Affine> {
        self.velocities.iter().flatten().chain(&self.weights)
    }

    pub fn is_finite(&self) -> bool {
        self.forms().all(|form| form.0.iter().all(|term| term.is_finite()))
    }

    pub fn unknowns(&self) -> Vec<usize> {
        (1..TERMS).filter(|&index| self.forms().any(|form| form.0[index] != 0.0)).collect()
    }

    fn open_keys(&self) -> KeySet {
        let velocities = self.velocities.iter().map(|forms| &forms[..]).zip(VELOCITIES);
        let unknown_mass = MASSES[usize::from(self.knowns.masses[0].is_some())];
        let all = velocities.chain([(&self.weights[..], unknown_mass)]);
        all.filter(|(forms, _)| !forms.iter().all(Affine::is_constant))
            .map(|(_, key)| key)
            .collect()
    }

    /// Each equation is `… = 0`. A constraint that does not apply has none.
    pub fn equations(&self, constraint: Constraint) -> Vec<Quadric> {
        let Knowns { dimension, restitution, stick, .. } = *self.knowns;
        let [va, vb, va_after, vb_after] = &self.velocities;
        let difference =
            |x: &Forms, y: &Forms| -> Forms { std::array::from_fn(|axis| x[axis] - y[axis]) };
        let linear = |form: Affine| Quadric::of([(form, Affine::constant(1.0))]);
        let along = |forms: &Forms, direction: Vector| {
            linear(forms[0] * direction.x + forms[1] * direction.y + forms[2] * direction.z)
        };
        let each_axis = |forms: Forms| forms.into_iter().take(dimension).map(linear);
        let known = self.velocities.iter().zip(&self.knowns.velocities);
        let normal = self.knowns.normal.or((dimension == 1).then_some(Normal::X));
        match (constraint, normal, restitution) {
            (Constraint::Headings, ..) => known
                .filter_map(|(v, known)| Some(along(v, Vector::z().cross(&known.heading?))))
                .collect(),
            (Constraint::Speeds, ..) => {
                let on_sphere = |v: &Forms, speed: Affine| {
                    Quadric::of(v.iter().map(|&c| (c, c)).chain([(speed, speed * -1.0)]))
                };
                known
                    .filter_map(|(v, known)| {
                        Some(on_sphere(v, Affine::constant(known.speed? / self.speed_unit)))
                    })
                    .collect()
            }
            (Constraint::Momentum, ..) => {
                let (a, b) = (difference(va_after, va), difference(vb_after, vb));
                (0..dimension)
                    .map(|axis| {
                        Quadric::of([(self.weights[0], a[axis]), (self.weights[1], b[axis])])
                    })
                    .collect()
            }
            (Constraint::Stick, ..) if stick => each_axis(difference(vb_after, va_after)).collect(),
            (Constraint::AlongNormal, Some(normal), _) if !stick && dimension > 1 => {
                let across = |axis: usize| {
                    along(&self.relative_change(), normal.tangential(&Vector::ith(axis, 1.0)))
                };
                // Of the axes' tangential parts, the shortest depends on the others, so it is left out.
                (0..dimension).filter(|&axis| axis != normal.get().iamax()).map(across).collect()
            }
            (Constraint::Restitution, _, Some(e)) if !stick => {
                let (before, after) = (difference(vb, va), difference(vb_after, va_after));
                let excess: Forms = std::array::from_fn(|axis| after[axis] + before[axis] * e);
                // An unknown normal lies along the change of relative velocity.
                vec![normal.map_or_else(
                    || Quadric::of(excess.into_iter().zip(self.relative_change())),
                    |n| along(&excess, n.get()),
                )]
            }
            (Constraint::Unchanged, ..) => each_axis(difference(va_after, va))
                .chain(each_axis(difference(vb_after, vb)))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn relative_change(&self) -> Forms {
        let [va, vb, va_after, vb_after] = &self.velocities;
        std::array::from_fn(|axis| (vb_after[axis] - vb[axis]) - (va_after[axis] - va[axis]))
    }

    /// Whether no choice of the unknowns could make this a collision of two real masses.
    pub fn cannot_collide(&self) -> bool {
        let has_ratio = self.knowns.masses.iter().flatten().all(|mass| !mass.is_infinite());
        let bad_mass = has_ratio
            && self.weights.iter().any(|weight| weight.is_constant() && weight.0[0] <= 0.0);
        bad_mass
            || self
                .relative_change()
                .iter()
                .all(|form| form.is_constant() && form.0[0].abs() < 1e-12)
    }

    /// Solves linear equations, by least squares if they are more than their unknowns can meet.
    /// Returns whether that removed any unknown.
    pub fn impose(&mut self, equations: &[Affine], constraints: EnumSet<Constraint>) -> bool {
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
        for (pivot, equation) in &solved {
            let forms = self.velocities.iter_mut().flatten().chain(&mut self.weights);
            forms.for_each(|form| form.eliminate(*pivot, equation));
        }
        self.used |= constraints;
        let open = self.open_keys();
        if open != self.open {
            self.steps.push(Step {
                constraints: std::mem::take(&mut self.used),
                found: self.open - open,
            });
            self.open = open;
        }
        true
    }

    /// The velocities and `ma / mb` for these values of the unknowns.
    pub fn at(&self, point: &Point) -> ([Vector; 4], f64) {
        let velocities = self
            .velocities
            .map(|forms| Vector::from(forms.map(|form| form.at(point) * self.speed_unit)));
        (velocities, self.weights[0].at(point) / self.weights[1].at(point))
    }

    /// Whether the relative velocity changes at this point.
    pub fn collides_at(&self, point: &Point) -> bool {
        length(&Vector::from(self.relative_change().map(|form| form.at(point)))) > 1e-3
    }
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
            equations.iter_mut().for_each(|other| other.eliminate(pivot, &equation));
            solved.push((pivot, equation));
        }
    }
    solved
}
