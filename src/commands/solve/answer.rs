//! One set of masses and velocities: what follows from it, and whether it is physical.

use collide::{Normal, Vector, length};

use super::{
    algebra::Affine,
    knowns::{Knowns, PartialVector},
    state::{State, Step},
};
use crate::record::{Warning, Warnings};

/// Relative sizes below this are rounding error.
pub const ROUNDING: f64 = 1e-13;

/// A larger relative error in a law is more than careful measurement explains.
const LARGE_MISS: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Answer {
    pub masses: [f64; 2],
    pub velocities: [Vector; 4],
    /// As given, or else as found.
    pub normal: Option<Normal>,
    pub restitution: Option<f64>,
    pub steps: Vec<Step>,
    sticks: bool,
}

/// Why a solution of the equations is not a collision, from the least informative reason to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defect {
    NothingHappens,
    Mass(usize),
    Backwards(usize),
    Pulls,
}

impl Answer {
    pub fn new(state: State<'_>) -> Self {
        let knowns = state.knowns;
        let (mut velocities, ratio) = state.at(&Affine::constant(1.0).0);
        for (velocity, known) in velocities.iter_mut().zip(&knowns.velocities) {
            keep_measured(velocity, known);
        }
        let masses = match knowns.masses.map(|mass| mass.map(|mass| mass.get())) {
            [Some(ma), mb] => [ma, mb.unwrap_or(ma / ratio)],
            [None, mb] => [mb.unwrap_or(1.0) * ratio, mb.unwrap_or(1.0)],
        };
        let mut answer = Self {
            masses,
            velocities,
            normal: knowns.normal,
            restitution: knowns.restitution,
            steps: state.steps,
            sticks: knowns.stick,
        };
        if answer.normal.is_none() && answer.collides() {
            // Of the two ways along the impulse, A to B is the one on which the bodies approach.
            let along = Normal::new(answer.change()).ok();
            answer.normal = along.map(|normal| {
                if answer.closing_speed(&normal) > 0.0 { normal.reversed() } else { normal }
            });
        }
        answer.restitution = answer
            .restitution
            .or(knowns.stick.then_some(0.0))
            .or_else(|| answer.achieved_restitution());
        answer
    }

    pub fn speed_scale(&self) -> f64 {
        self.velocities.iter().map(length).fold(0.0, f64::max)
    }

    /// `vb − va`, before and after.
    pub fn relative(&self) -> [Vector; 2] {
        let [va, vb, va_after, vb_after] = self.velocities;
        [vb - va, vb_after - va_after]
    }

    fn change(&self) -> Vector {
        let [va, vb, va_after, vb_after] = self.velocities;
        (vb_after - vb) - (va_after - va)
    }

    fn collides(&self) -> bool {
        length(&self.change()) > 1e-9 * length(&self.relative()[0]) + ROUNDING * self.speed_scale()
    }

    /// A relative speed along the normal, with rounding error taken for zero.
    fn along(&self, normal: &Normal, velocity: &Vector) -> f64 {
        let speed = velocity.dot(&normal.get());
        if speed.abs() <= ROUNDING * self.speed_scale() { 0.0 } else { speed }
    }

    pub fn closing_speed(&self, normal: &Normal) -> f64 {
        self.along(normal, &self.relative()[0])
    }

    fn achieved_restitution(&self) -> Option<f64> {
        let normal = self.normal.filter(|_| self.collides())?;
        let closing = self.closing_speed(&normal);
        (closing != 0.0).then(|| self.along(&normal, &self.relative()[1]) / -closing)
    }

    /// The reduced mass times the change of relative velocity. Where the given values do not
    /// conserve momentum, this is the mean of the two bodies' impulses, weighted by inverse mass.
    pub fn impulse(&self) -> Option<f64> {
        let change = match self.normal {
            _ if !self.collides() => 0.0,
            Some(normal) if !self.sticks => self.change().dot(&normal.get()),
            _ => length(&self.change()),
        };
        (change >= 0.0).then(|| change * self.reduced_mass())
    }

    /// The sum of `term(mass, before, after)` over the bodies that can move.
    fn total<T: std::iter::Sum>(&self, term: impl Fn(f64, Vector, Vector) -> T) -> T {
        let movable = (0..2).filter(|&body| self.masses[body].is_finite());
        movable
            .map(|body| term(self.masses[body], self.velocities[body], self.velocities[body + 2]))
            .sum()
    }

    fn momentum_scale(&self) -> f64 {
        self.total(|mass, before, _| mass * length(&before))
            .max(self.total(|mass, _, after| mass * length(&after)))
    }

    pub fn momentum_before(&self) -> Vector {
        self.without_rounding(self.total(|mass, before, _| before * mass))
    }

    fn without_rounding(&self, momentum: Vector) -> Vector {
        let rounding = ROUNDING * self.momentum_scale();
        momentum.map(|part| if part.abs() < rounding { 0.0 } else { part })
    }

    pub fn momentum_residual(&self) -> Option<Vector> {
        let is_isolated = self.masses.iter().all(|mass| mass.is_finite());
        is_isolated.then(|| {
            self.without_rounding(self.total(|mass, before, after| (after - before) * mass))
        })
    }

    /// The loss of the relative motion, minus what an error in momentum adds to the centre of mass.
    pub fn energy_lost(&self) -> f64 {
        let ([before, after], impulse) = (self.relative(), self.change() * self.reduced_mass());
        let mean_centre_velocity = || -> Vector {
            self.total(|mass, before, after| {
                (before + after) * (mass / (self.masses[0] + self.masses[1]) / 2.0)
            })
        };
        let of_centre =
            self.momentum_residual().map_or(0.0, |residual| residual.dot(&mean_centre_velocity()));
        let lost = -impulse.dot(&(before + after)) / 2.0 - of_centre;
        if lost.abs() < ROUNDING * length(&impulse) * self.speed_scale() { 0.0 } else { lost }
    }

    fn reduced_mass(&self) -> f64 {
        1.0 / (1.0 / self.masses[0] + 1.0 / self.masses[1])
    }

    pub fn defect(&self, knowns: &Knowns) -> Option<Defect> {
        let is_real = |body: &usize| {
            knowns.masses[*body].is_some()
                || self.masses[*body] > 0.0 && self.masses[*body].is_finite()
        };
        let goes_backwards = |index: &usize| {
            self.speed_along_heading(knowns, *index).is_some_and(|speed| speed < 0.0)
        };
        let pulls = || {
            self.impulse().is_none()
                || self.normal.is_some_and(|normal| self.closing_speed(&normal) > 0.0)
        };
        if !self.collides() {
            return Some(Defect::NothingHappens);
        }
        let defect = (0..2).find(|body| !is_real(body)).map(Defect::Mass);
        defect
            .or_else(|| (0..4).find(goes_backwards).map(Defect::Backwards))
            .or((!self.sticks && pulls()).then_some(Defect::Pulls))
    }

    pub fn speed_along_heading(&self, knowns: &Knowns, index: usize) -> Option<f64> {
        let heading = Normal::new(knowns.velocities[index].heading?).ok()?;
        Some(self.along(&heading, &self.velocities[index]))
    }

    /// Whether the bodies pass through each other, or a body with a given heading is at rest.
    pub fn is_degenerate(&self, knowns: &Knowns) -> bool {
        let stands_still = |index: usize| {
            self.speed_along_heading(knowns, index)
                .is_some_and(|speed| speed < 1e-9 * self.speed_scale())
        };
        self.restitution.is_some_and(|e| e < -1e-9) || (0..4).any(stands_still)
    }

    /// The relative errors in momentum, in the given restitution and in the given normal.
    pub fn misses(&self, knowns: &Knowns) -> [f64; 3] {
        let share = |miss: f64, scale: f64| if miss == 0.0 { 0.0 } else { miss / scale };
        let [before, after] = self.relative();
        let speed = length(&before).max(length(&after)).max(1e-3 * self.speed_scale());
        let wall_moves = (0..2)
            .filter(|&body| self.masses[body].is_infinite())
            .map(|body| length(&(self.velocities[body + 2] - self.velocities[body])));
        let momentum = self.momentum_residual().map_or_else(
            || share(wall_moves.sum(), speed),
            |residual| share(length(&residual), self.momentum_scale()),
        );
        let restitution = match (knowns.restitution, self.normal) {
            _ if self.sticks => length(&after),
            (Some(e), Some(normal)) if self.collides() => {
                (after + before * e).dot(&normal.get()).abs()
            }
            _ => 0.0,
        };
        let across = knowns
            .normal
            .filter(|_| !self.sticks)
            .map_or(0.0, |normal| length(&normal.tangential(&self.change())));
        [momentum, share(restitution, speed), share(across, speed)]
    }

    pub fn warnings(&self, knowns: &Knowns) -> Warnings {
        let mut warnings = Warnings::empty();
        let kinds =
            [Warning::MomentumNotConserved, Warning::RestitutionMismatch, Warning::NormalMismatch];
        for (miss, warning) in self.misses(knowns).into_iter().zip(kinds) {
            warnings |= warning.when(miss > LARGE_MISS);
        }
        match (self.defect(knowns), self.restitution) {
            (Some(Defect::NothingHappens), _) => warnings |= Warning::NoCollision,
            (Some(_), _) => warnings |= Warning::ContactPulls,
            (None, Some(e)) if e > 1.0 + 1e-9 => warnings |= Warning::Superelastic,
            (None, Some(e)) if e < -1e-9 => warnings |= Warning::PassedThrough,
            _ => {}
        }
        warnings
    }

    /// The kinetic energy before and after.
    pub fn energies(&self) -> [f64; 2] {
        let energy = |mass: f64, velocity: Vector| (velocity * mass).dot(&velocity) / 2.0;
        [
            self.total(|mass, before, _| energy(mass, before)),
            self.total(|mass, _, after| energy(mass, after)),
        ]
    }
}

/// Restores the measured components and speed of a velocity that other constraints have fixed.
fn keep_measured(velocity: &mut Vector, known: &PartialVector) {
    let given = Vector::from(known.components.map(|component| component.unwrap_or(0.0)));
    let found =
        Vector::from_fn(
            |axis, _| if known.components[axis].is_some() { 0.0 } else { velocity[axis] },
        );
    let stretch = known.speed.map_or(1.0, |speed| {
        (1.0 - (length(&given) / speed).powi(2)).max(0.0).sqrt() * speed / length(&found)
    });
    *velocity = given
        + if stretch.is_finite() && (stretch - 1.0).abs() > ROUNDING {
            found * stretch
        } else {
            found
        };
}
