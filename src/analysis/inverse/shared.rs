//! Unknowns that have one value in many trials.
//!
//! Each trial's own parameters are fitted for the current shared values, and are then projected out of
//! its Jacobian (variable projection). So a step takes time in proportion to the trials. Trials that fit
//! badly count less, by Huber's weights. The errors are the sandwich estimate, which takes the noise from
//! the scatter among the trials.

use collide::nalgebra::DMatrix;

use super::{
    given::{self, Prediction},
    impact::ImpactModel,
    model::{Fit, Model},
    problem::Problem,
    scan,
    trial::Trial,
    unsolved::Unsolved,
};
use crate::analysis::{Input, fit::Numbers};

/// A trial counts less beyond this many times the median misfit, and beyond the second number not at all.
const HUBER: f64 = 4.0;
const REJECTED: f64 = 12.0;
/// In errors. Exact trials have no misfit to compare with.
const LEAST_MEDIAN: f64 = 0.01;
const ITERATIONS: usize = 40;
const HALVINGS: usize = 6;
/// The search ends with a step that gains less than this share of the cost.
const CONVERGED: f64 = 1e-9;
/// How many trials choose the start, and among which values.
const SAMPLED_TRIALS: usize = 24;
const COEFFICIENTS: [f64; 6] = [0.03, 0.1, 0.2, 0.4, 0.7, 0.95];
const GRID: usize = 400;
/// A direction is not settled if it has less than this share of the information that it had before the projection.
const UNSETTLED: f64 = 1e-9;

pub struct SharedFit {
    /// Each shared input, with its value and its standard deviation.
    pub values: Vec<(Input, f64, f64)>,
    /// One for each problem: `None` where its bodies do not collide.
    pub trials: Vec<Option<TrialFit>>,
}

pub struct TrialFit {
    /// The largest share by which the law misses a given.
    pub misfit: f64,
    /// Each number that was measured afterwards, and what the law gives for it.
    pub comparisons: Vec<(given::Given, f64)>,
    pub is_rejected: bool,
}

/// One trial in the course of the search.
struct PooledTrial<'a> {
    /// With the shared values held.
    model: Model<'a>,
    impact: &'a ImpactModel,
    /// For each shared input, its coordinate and its place among the unknowns.
    places: Vec<(usize, usize)>,
    point: Numbers,
}

/// The sums over the trials at one set of shared values.
struct Normals {
    /// Of the weighted trials, and of those that count in full.
    weighted: DMatrix<f64>,
    full: DMatrix<f64>,
    /// The diagonal of `weighted` before the projection.
    unprojected: Numbers,
    gradient: Numbers,
    scatter: DMatrix<f64>,
    count: f64,
}

/// Each problem has the shared inputs marked as unknown.
pub fn fit(problems: &[Problem], shared: &[Input]) -> Result<SharedFit, Unsolved> {
    let impacts = problems.iter().map(ImpactModel::new).collect::<Result<Vec<_>, _>>()?;
    let mut members = Vec::from_iter(
        problems
            .iter()
            .zip(&impacts)
            .map(|(problem, impact)| PooledTrial::new(problem, impact, shared)),
    );
    let mut values = start(&mut members, shared)?;
    let mut fits =
        Vec::from_iter(members.iter_mut().map(|member| member.as_mut()?.fit_anew(&values, shared)));
    for _ in 0..ITERATIONS {
        let limit = HUBER * median_misfit(&fits);
        let before = cost(&fits, limit);
        let normals = Normals::new(&members, &fits, &values, shared, limit);
        let Some(mut step) = normals
            .weighted
            .clone()
            .pseudo_inverse(1e-14 * normals.weighted.amax())
            .ok()
            .map(|inverse| inverse * &normals.gradient)
        else {
            break;
        };
        step /= step.amax().max(1.0);
        let mut gain = 0.0;
        for _ in 0..HALVINGS {
            let moved = Numbers::from_fn(shared.len(), |index, _| {
                bounded(shared[index], values[index] - step[index])
            });
            let refits = Vec::from_iter(
                members.iter().map(|member| member.as_ref()?.fit_at(&moved, shared)),
            );
            gain = before - cost(&refits, limit);
            if gain > 0.0 {
                (values, fits) = (moved, refits);
                break;
            }
            step /= 3.0;
        }
        for (member, fit) in members.iter_mut().zip(&fits) {
            if let (Some(member), Some(fit)) = (member, fit) {
                member.point.clone_from(&fit.point);
            }
        }
        if gain <= CONVERGED * before {
            break;
        }
    }
    let limit = HUBER * median_misfit(&fits);
    let has_errors = problems.iter().any(|problem| problem.knowns.has_errors);
    let errors =
        Normals::new(&members, &fits, &values, shared, limit).errors(shared, has_errors)?;
    let result = |(index, &input): (usize, &Input)| {
        let value = value_of(input, values[index]);
        (input, value, errors[index] * if is_coefficient(input) { 1.0 } else { value })
    };
    let judge = |(member, fit): (&Option<PooledTrial<'_>>, &Option<Fit>)| {
        member.as_ref()?.judge(fit.as_ref()?, limit)
    };
    Ok(SharedFit {
        values: shared.iter().enumerate().map(result).collect(),
        trials: members.iter().zip(&fits).map(judge).collect(),
    })
}

fn is_coefficient(input: Input) -> bool {
    matches!(input, Input::Restitution | Input::Friction | Input::TangentialRestitution)
}

/// A coefficient is its own coordinate, and a size has its logarithm.
fn value_of(input: Input, coordinate: f64) -> f64 {
    if is_coefficient(input) { coordinate } else { coordinate.exp() }
}

fn bounded(input: Input, coordinate: f64) -> f64 {
    match input {
        Input::TangentialRestitution => coordinate.clamp(0.0, 1.0),
        _ if is_coefficient(input) => coordinate.max(0.0),
        _ => coordinate,
    }
}

fn median(mut numbers: Vec<f64>) -> Option<f64> {
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}

fn median_misfit(fits: &[Option<Fit>]) -> f64 {
    median(fits.iter().flatten().map(|fit| fit.misfit.weighted_norm).collect())
        .unwrap_or(0.0)
        .max(LEAST_MEDIAN)
}

/// Huber's, level beyond the rejection.
fn cost(fits: &[Option<Fit>], limit: f64) -> f64 {
    let of_trial = |fit: &Option<Fit>| {
        let misfit = fit
            .as_ref()
            .map_or(f64::INFINITY, |fit| fit.misfit.weighted_norm)
            .min(limit * REJECTED / HUBER);
        if misfit <= limit { misfit * misfit } else { limit * (2.0 * misfit - limit) }
    };
    fits.iter().map(of_trial).sum()
}

/// The values that fit a sample of the trials best, one input after another.
fn start(members: &mut [Option<PooledTrial<'_>>], shared: &[Input]) -> Result<Numbers, Unsolved> {
    let stride = members.len().div_ceil(SAMPLED_TRIALS).max(1);
    let first = members.iter().flatten().next().ok_or(Unsolved::BarelyDependent)?;
    let typical = |index: usize| {
        first.impact.unknowns[first.places[index].1].value(&mut [0.0].into_iter()).x.ln()
    };
    let choices = Vec::from_iter(shared.iter().enumerate().map(|(index, &input)| {
        match is_coefficient(input) {
            true => COEFFICIENTS.to_vec(),
            false => (-9..=9).map(|power| typical(index) + f64::from(power)).collect(),
        }
    }));
    let mut values =
        Numbers::from_iterator(shared.len(), choices.iter().map(|own| own[(own.len() - 1) / 2]));
    for (index, own) in choices.iter().enumerate() {
        let (mut best, mut least) = (values[index], f64::INFINITY);
        for &choice in own {
            values[index] = choice;
            let misfit = |member: &mut PooledTrial<'_>| {
                member.fit_anew(&values, shared).map_or(f64::MAX, |fit| fit.misfit.weighted_norm)
            };
            let total: f64 =
                members.iter_mut().step_by(stride).flatten().map(misfit).map(f64::ln_1p).sum();
            // Of equal fits the lower friction is kept, as a higher one may be level.
            if total < least - 1e-6 {
                (best, least) = (choice, total);
            }
        }
        values[index] = best;
    }
    Ok(values)
}

impl<'a> PooledTrial<'a> {
    fn new(problem: &'a Problem, impact: &'a ImpactModel, shared: &[Input]) -> Option<Self> {
        let place = |&input: &Input| {
            Some((
                impact.coordinate_of(input)?,
                impact.unknowns.iter().position(|unknown| unknown.input == input)?,
            ))
        };
        let places: Vec<_> = shared.iter().map(place).collect::<Option<_>>()?;
        let model = Model::new(problem, Some(impact))
            .widened()
            .holding(|index| places.iter().any(|place| place.0 == index));
        let is_searchable = impact.unknown_count() <= scan::MAX_COORDINATES;
        is_searchable.then(|| Self { model, impact, places, point: Numbers::zeros(impact.count()) })
    }

    fn with_values(&self, point: &Numbers, values: &Numbers, shared: &[Input]) -> Numbers {
        let mut point = point.clone();
        for (index, &(coordinate, unknown)) in self.places.iter().enumerate() {
            point[coordinate] =
                self.impact.unknowns[unknown].coordinate(value_of(shared[index], values[index]));
        }
        point
    }

    fn fit_at(&self, values: &Numbers, shared: &[Input]) -> Option<Fit> {
        self.model.fit(&self.with_values(&self.point, values, shared))
    }

    /// With a search for its own unknowns, where it then stays.
    fn fit_anew(&mut self, values: &Numbers, shared: &[Input]) -> Option<Fit> {
        let base = self.with_values(&Numbers::zeros(self.impact.count()), values, shared);
        let fits = scan::starts(&self.model, self.impact, &base, GRID)
            .into_iter()
            .filter_map(|start| self.model.fit(&start));
        let fit = fits.min_by(|x, y| x.misfit.weighted_norm.total_cmp(&y.misfit.weighted_norm))?;
        self.point.clone_from(&fit.point);
        Some(fit)
    }

    /// The residuals, and their rates with the shared values before and after the projection.
    fn rates(
        &self,
        fit: &Fit,
        values: &Numbers,
        shared: &[Input],
    ) -> Option<(Numbers, DMatrix<f64>, DMatrix<f64>)> {
        let residuals = self.model.residuals(&fit.point)?;
        let mut rates = DMatrix::zeros(residuals.len(), shared.len());
        for index in 0..shared.len() {
            let mut moved = values.clone();
            let step = if values[index] > 0.5 { -1e-6 } else { 1e-6 };
            moved[index] += step;
            let there = self.model.residuals(&self.with_values(&fit.point, &moved, shared))?;
            rates.set_column(index, &((there - &residuals) / step));
        }
        let own = self.model.rates(&fit.point, |prediction: &Prediction| {
            given::residuals(&self.model.givens, prediction)
        })?;
        let mut projected = rates.clone();
        if !own.is_empty() {
            let svd = own.clone().try_svd(true, true, f64::EPSILON, 500)?;
            projected -=
                &own * svd.solve(&rates, 1e-7 * svd.singular_values.max().min(1e4)).ok()?;
        }
        Some((residuals, rates, projected))
    }

    fn judge(&self, fit: &Fit, limit: f64) -> Option<TrialFit> {
        let problem = self.model.problem;
        let by_law = self
            .impact
            .prediction(&self.impact.as_given(&fit.point))
            .or_else(|| self.impact.prediction(&fit.point))?;
        let measured = problem.givens.iter().filter(|given| !given.measure.is_input());
        Some(TrialFit {
            misfit: Trial::new(problem, self.impact, &fit.point)?.misfit,
            comparisons: measured
                .map(|given| (*given, given.value + given.residual(&by_law)))
                .collect(),
            is_rejected: fit.misfit.weighted_norm > limit * REJECTED / HUBER,
        })
    }
}

impl Normals {
    fn new(
        members: &[Option<PooledTrial<'_>>],
        fits: &[Option<Fit>],
        values: &Numbers,
        shared: &[Input],
        limit: f64,
    ) -> Self {
        let (square, column) =
            (DMatrix::zeros(shared.len(), shared.len()), Numbers::zeros(shared.len()));
        let mut sums = Self {
            weighted: square.clone(),
            full: square.clone(),
            unprojected: column.clone(),
            gradient: column,
            scatter: square,
            count: 0.0,
        };
        for (member, fit) in members.iter().zip(fits) {
            let (Some(member), Some(fit)) = (member, fit) else { continue };
            let misfit = fit.misfit.weighted_norm;
            if misfit <= limit * REJECTED / HUBER
                && let Some((residuals, rates, projected)) = member.rates(fit, values, shared)
            {
                let weight = (limit / misfit).min(1.0);
                let information = projected.tr_mul(&projected);
                let score = projected.tr_mul(&residuals) * weight;
                sums.weighted += &information * weight;
                sums.full += information * f64::from(weight == 1.0);
                sums.unprojected += rates.tr_mul(&rates).diagonal() * weight;
                sums.scatter += &score * score.transpose();
                sums.gradient += score;
                sums.count += 1.0;
            }
        }
        sums
    }

    /// The scatter of few trials may be small by chance. So the errors that are stated, or without a
    /// scatter those that are assumed, set a floor.
    fn errors(&self, shared: &[Input], has_errors: bool) -> Result<Numbers, Unsolved> {
        let inverse = self.full.clone().cholesky().map(|factor| factor.inverse());
        let is_settled = |&index: &usize| match &inverse {
            Some(inverse) => {
                inverse[(index, index)] * self.unprojected[index] * UNSETTLED < 1.0
                    && self.unprojected[index] > UNSETTLED
            }
            None => self.full[(index, index)] > UNSETTLED * self.unprojected[index].max(1.0),
        };
        let unsettled = Vec::from_iter(
            (0..shared.len()).filter(|index| !is_settled(index)).map(|index| shared[index]),
        );
        let Some(inverse) = inverse.as_ref().filter(|_| unsettled.is_empty()) else {
            return Err(Unsolved::NotShared(if unsettled.is_empty() {
                shared.to_vec()
            } else {
                unsettled
            }));
        };
        let freedom = self.count - shared.len() as f64;
        let sandwich =
            (inverse * &self.scatter * inverse).diagonal() * self.count / (freedom - 2.0).max(1.0);
        let floor = inverse.diagonal() * f64::from(freedom < 3.0 || has_errors && freedom < 10.0);
        Ok(sandwich.sup(&floor).map(f64::sqrt))
    }
}
