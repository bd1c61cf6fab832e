//! One set of masses and velocities: what follows from it, and whether it is physical.

use collide::{Normal, Vector, length};

use super::{
    given::{Given, Measure, Prediction},
    knowns::{Knowns, ROUNDING, without_noise},
    momentum,
    trial::Trial,
};
use crate::analysis::{
    LARGE_MISS,
    fit::Numbers,
    input::Total,
    outcome::reduced_mass,
    side::{SIDES, Side, VELOCITIES, VelocityId},
};

/// A relative error below this is an exact fit.
pub const EXACT: f64 = 1e-8;

/// An unknown mass is infinite if it is found from less than this share of the change of velocity.
const IMMOVABLE: f64 = 1e-11;

/// The same where an energy is given, as a difference of squares has fewer digits.
const IMMOVABLE_BY_ENERGY: f64 = 1e-9;

/// A body with a given heading is at rest if it goes backwards at less than this share of the top speed.
const AT_REST: f64 = 2e-3;

#[derive(Clone, Debug)]
pub struct Answer {
    pub masses: [f64; 2],
    pub velocities: [Vector; 4],
    /// As given, or else as found.
    pub normal: Option<Normal>,
    pub restitution: Option<f64>,
    /// Whether it is a best fit to all the given values, and not a root of the equations.
    pub is_fitted: bool,
    /// Where it comes from a whole setup.
    pub trial: Option<Box<Trial>>,
    sticks: bool,
}

/// Why a solution of the equations is not a collision, from the least informative reason to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defect {
    NothingHappens,
    Mass(Side),
    Backwards(VelocityId),
    Pulls,
}

/// A ratio `ma / mb` that is only the rounding error of 0 or infinity becomes that.
fn mass_ratio(ratio: f64, knowns: &Knowns) -> f64 {
    let heavier = if ratio.abs() < 1.0 { Side::B } else { Side::A };
    let [before, after] = [heavier.before(), heavier.after()].map(|id| knowns.velocities[id]);
    // A tiny change of velocity is data where it was given, or follows from linear equations alone.
    let is_data = before.is_complete() && after.is_complete()
        || before.is_at_rest() && after.speed.is_some()
        || after.is_at_rest() && before.speed.is_some()
        || knowns.dimension == 1 && knowns.totals.is_empty();
    let has_energy = knowns.totals.energy_lost.or(knowns.totals.fraction_lost).is_some();
    let least = if has_energy { IMMOVABLE_BY_ENERGY } else { IMMOVABLE };
    let is_extreme = ratio.abs().min(ratio.abs().recip()) < least;
    if is_extreme && !is_data { [f64::INFINITY, 0.0][heavier] } else { ratio }
}

impl Answer {
    /// A root of the equations. `ratio` is `ma / mb`.
    pub fn new(knowns: &Knowns, (velocities, ratio): ([Vector; 4], f64)) -> Self {
        let ratio = mass_ratio(ratio, knowns);
        let masses = match knowns.masses.map(|mass| mass.map(|mass| mass.get())) {
            [Some(f64::INFINITY), None] => [f64::INFINITY, 1.0],
            [None, Some(f64::INFINITY)] => [1.0, f64::INFINITY],
            [Some(ma), mb] => [ma, mb.unwrap_or(ma / ratio)],
            [None, mb] => [mb.unwrap_or(1.0) * ratio, mb.unwrap_or(1.0)],
        };
        let mut answer = Self::with_givens(knowns, masses, velocities);
        if let (None, Some((kind, total))) = (knowns.finite_mass(), knowns.totals.measure_of_mass())
        {
            let factor = total / answer.prediction().total(kind, knowns.totals.span());
            let scaled =
                |mass: f64| if mass.is_finite() && !factor.is_nan() { mass * factor } else { mass };
            answer.masses = answer.masses.map(scaled);
        }
        answer
    }

    pub fn of_trial(knowns: &Knowns, trial: Trial) -> Self {
        Self {
            masses: trial.outcome.before.map(|body| body.mass.get()),
            velocities: trial.outcome.velocities(),
            normal: Some(trial.resolution.collision.contact.normal),
            restitution: Some(trial.restitution),
            is_fitted: true,
            trial: Some(Box::new(trial)),
            sticks: knowns.stick,
        }
    }

    /// The unknown values from a fit, and the given ones as they are.
    pub fn fitted(knowns: &Knowns, prediction: &Prediction) -> Self {
        let masses = SIDES
            .map(|body| knowns.masses[body].map_or(prediction.masses[body], |mass| mass.get()));
        let mut velocities = prediction.velocities;
        for (velocity, known) in velocities.iter_mut().zip(&knowns.velocities) {
            *velocity = known.along_heading(*velocity);
        }
        // Bodies that stick share the velocity that was measured for either.
        if knowns.stick {
            for side in SIDES {
                let other = side.other().after();
                velocities[other] = knowns.velocities[side.after()].restore(velocities[other]);
            }
        }
        Self { is_fitted: true, ..Self::with_givens(knowns, masses, velocities) }
    }

    fn with_givens(knowns: &Knowns, masses: [f64; 2], mut velocities: [Vector; 4]) -> Self {
        let fastest = velocities.iter().map(length).fold(0.0, f64::max);
        for (velocity, known) in velocities.iter_mut().zip(&knowns.velocities) {
            *velocity = known.restore(*velocity);
            if known
                .heading
                .is_some_and(|heading| (-AT_REST * fastest..0.0).contains(&heading.dot(velocity)))
            {
                *velocity = Vector::zeros();
            }
        }
        let mut answer = Self {
            masses,
            velocities,
            normal: knowns.normal,
            restitution: knowns.restitution,
            is_fitted: false,
            trial: None,
            sticks: knowns.stick,
        };
        if answer.normal.is_none() && answer.collides() {
            // Of the two ways along the impulse, A to B is the one on which the bodies approach.
            let along = Normal::new(answer.change()).ok();
            answer.normal = along.map(|normal| {
                if answer.closing_speed(&normal) > 0.0 && knowns.absent.is_none() {
                    normal.reversed()
                } else {
                    normal
                }
            });
        }
        if knowns.absent.is_some() {
            return answer;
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

    pub fn point(&self) -> Numbers {
        let [va, vb, ..] = self.velocities;
        momentum::of(self.masses, [va, vb, self.change()])
    }

    /// The nearest collision that conserves momentum exactly.
    pub fn prediction(&self) -> Prediction {
        match &self.trial {
            Some(trial) => trial.prediction(),
            None => momentum::prediction(&self.point(), self.sticks, self.normal),
        }
    }

    /// The largest relative difference from another answer.
    pub fn distance(&self, other: &Self) -> f64 {
        let velocities = self
            .velocities
            .iter()
            .zip(&other.velocities)
            .map(|(x, y)| length(&(x - y)) / self.speed_scale());
        let masses = self.masses.iter().zip(&other.masses).map(|(x, y)| (y / x - 1.0).abs());
        let restitution =
            self.restitution.zip(other.restitution).map(|(x, y)| (x - y).abs() / x.abs().max(1.0));
        let mut distance = velocities.chain(masses).chain(restitution).fold(0.0, f64::max);
        if let (Some(own), Some(other)) = (&self.trial, &other.trial) {
            for ((_, x), (_, y)) in own.values.iter().zip(&other.values) {
                distance = distance.max(length(&(x - y)) / length(x).max(length(y)).max(1e-3));
            }
        }
        distance
    }

    /// The change of the relative velocity.
    pub fn change(&self) -> Vector {
        let [va, vb, va_after, vb_after] = self.velocities;
        (vb_after - vb) - (va_after - va)
    }

    pub fn collides(&self) -> bool {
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

    pub fn parting_speed(&self, normal: &Normal) -> f64 {
        self.along(normal, &self.relative()[1])
    }

    fn achieved_restitution(&self) -> Option<f64> {
        if !self.collides() {
            return None;
        }
        let normal = self.normal?;
        let closing = self.closing_speed(&normal);
        if closing != 0.0 { Some(self.parting_speed(&normal) / -closing) } else { None }
    }

    /// The reduced mass times the change of relative velocity. Where the given values do not
    /// conserve momentum, this is the mean of the two bodies' impulses, weighted by inverse mass.
    pub fn impulse(&self) -> Option<f64> {
        let change = match self.normal {
            _ if !self.collides() => 0.0,
            Some(normal) if !self.sticks => self.change().dot(&normal.get()),
            Some(normal) => self.change().dot(&normal.get()).abs(),
            None => length(&self.change()),
        };
        if change >= 0.0 { Some(change * self.reduced_mass()) } else { None }
    }

    /// The sum of `term(mass, before, after)` over the bodies that can move.
    fn total<T: std::iter::Sum>(&self, term: impl Fn(f64, Vector, Vector) -> T) -> T {
        let movable = SIDES.into_iter().filter(|&body| self.masses[body].is_finite());
        movable
            .map(|body| {
                term(
                    self.masses[body],
                    self.velocities[body.before()],
                    self.velocities[body.after()],
                )
            })
            .sum()
    }

    fn momentum_scale(&self) -> f64 {
        self.total(|mass, before, _| mass * length(&before))
            .max(self.total(|mass, _, after| mass * length(&after)))
    }

    pub fn momentum_residual(&self) -> Option<Vector> {
        let is_isolated = self.masses.iter().all(|mass| mass.is_finite());
        if is_isolated {
            let residual = self.total(|mass, before, after| (after - before) * mass);
            Some(without_noise(residual, self.momentum_scale()))
        } else {
            None
        }
    }

    /// The loss of the relative motion, minus what an error in momentum adds to the centre of mass.
    pub fn energy_lost(&self) -> f64 {
        let [before, after] = self.relative();
        let impulse = self.change() * self.reduced_mass();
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

    pub fn reduced_mass(&self) -> f64 {
        reduced_mass(self.masses)
    }

    pub fn defect(&self, knowns: &Knowns) -> Option<Defect> {
        let is_real = |body: &Side| {
            knowns.masses[*body].is_some()
                || self.masses[*body] > 0.0 && self.masses[*body].is_finite()
        };
        let goes_backwards = |index: &VelocityId| {
            self.speed_along_heading(knowns, *index).is_some_and(|speed| speed < 0.0)
        };
        let pulls = || {
            self.impulse().is_none()
                || knowns.absent.is_none()
                    && self.normal.is_some_and(|normal| self.closing_speed(&normal) > 0.0)
        };
        if self.trial.is_some() {
            return None;
        }
        if !self.collides() {
            return Some(Defect::NothingHappens);
        }
        let defect = SIDES.into_iter().find(|body| !is_real(body)).map(Defect::Mass);
        defect
            .or_else(|| VELOCITIES.into_iter().find(goes_backwards).map(Defect::Backwards))
            .or((!self.sticks && pulls()).then_some(Defect::Pulls))
    }

    pub fn speed_along_heading(&self, knowns: &Knowns, index: VelocityId) -> Option<f64> {
        let heading = Normal::new(knowns.velocities[index].heading?).ok()?;
        Some(self.along(&heading, &self.velocities[index]))
    }

    /// Whether the bodies pass through each other, or a body with a given heading is at rest.
    pub fn is_degenerate(&self, knowns: &Knowns) -> bool {
        let stands_still = |index: VelocityId| {
            self.speed_along_heading(knowns, index)
                .is_some_and(|speed| speed < 1e-9 * self.speed_scale())
        };
        self.restitution.is_some_and(|e| e < -LARGE_MISS)
            || VELOCITIES.into_iter().any(stands_still)
    }

    /// The largest share by which it misses a law or a given.
    pub fn miss(&self, knowns: &Knowns) -> f64 {
        if let Some(trial) = &self.trial {
            return trial.misfit;
        }
        let of_totals = self.misses_of_totals(knowns).map(|(_, miss)| miss);
        self.misses(knowns)
            .into_iter()
            .chain(of_totals)
            .fold(self.miss_of_figures(knowns), f64::max)
    }

    pub fn miss_of_figures(&self, knowns: &Knowns) -> f64 {
        knowns
            .figures
            .iter()
            .map(|given| given.relative_residual(&self.prediction()))
            .fold(0.0, f64::max)
    }

    /// The relative error in each given impulse, force and energy.
    pub fn misses_of_totals(&self, knowns: &Knowns) -> impl Iterator<Item = (Total, f64)> {
        knowns.totals.iter().map(|(kind, value)| {
            let measure = Measure::Total(kind, knowns.totals.span());
            let scale = if kind == Total::FractionLost { 1.0 } else { value.abs() };
            let miss = Given { measure, value, error: 0.0, is_stated: false, scale }
                .relative_residual(&self.prediction());
            // Without a collision there is no impulse and no loss.
            (kind, if miss.is_nan() { f64::from(value != 0.0) } else { miss })
        })
    }

    /// The relative errors in momentum, in the given restitution and in the given normal.
    pub fn misses(&self, knowns: &Knowns) -> [f64; 3] {
        let share = |miss: f64, scale: f64| if miss == 0.0 { 0.0 } else { miss / scale };
        let [before, after] = self.relative();
        let speed = length(&before).max(length(&after)).max(1e-3 * self.speed_scale());
        let wall_moves = SIDES
            .into_iter()
            .filter(|&body| self.masses[body].is_infinite())
            .map(|body| length(&(self.velocities[body.after()] - self.velocities[body.before()])));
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
        let across = match knowns.normal {
            Some(normal) if !self.sticks => length(&normal.tangential(&self.change())),
            _ => 0.0,
        };
        [momentum, share(restitution, speed), share(across, speed)]
    }
}
