//! Roots, each fitted to all the given values, and the choice among them.

use collide::length;

use super::{
    answer::{Answer, EXACT},
    conditioning::is_ill_conditioned,
    friction,
    given::{Misfit, WITHIN_ROUNDING, good_fits},
    knowns::Knowns,
    model::{Fit, Model},
    smooth::{roots::Roots, subsets::subsets},
    trial::Trial,
};
use crate::analysis::{LARGE_MISS, VelocityId, fit::Numbers};

/// Answers nearer than this to each other say the same.
const NEAR: f64 = 0.02;

pub struct Candidate {
    /// The root itself, where that stands for the fit well enough.
    pub answer: Answer,
    fitted: Answer,
    pub fit: Fit,
}

pub struct Candidates<'a> {
    model: &'a Model<'a>,
    all: Vec<Candidate>,
}

impl<'a> Candidates<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        Self { model, all: Vec::new() }
    }

    pub fn of_starts(model: &'a Model<'a>, starts: &[Numbers]) -> Self {
        let mut candidates = Self::new(model);
        starts.iter().for_each(|start| candidates.add_point(start));
        candidates
    }

    pub fn has_close_fit(&self) -> bool {
        self.nearest().is_some_and(|one| one.fit.misfit.weighted_norm <= WITHIN_ROUNDING)
    }

    /// From the `physical` ones of these roots, and from those that rounding may have hidden.
    pub fn of_roots(model: &'a Model<'a>, roots: &Roots, physical: &[Answer]) -> Self {
        let mut candidates = Self::new(model);
        for root in physical.iter() {
            candidates.add_root(root.clone());
        }
        for root in roots.near.iter() {
            candidates.add_start(root);
        }
        if model.knowns.surplus() > 0 && !(candidates.has_sound_root() && roots.is_complete) {
            for subset in subsets(model) {
                let Roots { real, near, .. } = Roots::of(&subset);
                for root in real.iter().chain(&near) {
                    candidates.add_start(root);
                }
            }
        }
        candidates
    }

    /// Adds a physical root of the equations in their order of priority.
    fn add_root(&mut self, root: Answer) {
        let knowns = self.model.knowns;
        let start = root.point();
        let as_it_is = |fit: Fit| Candidate { answer: root.clone(), fitted: root.clone(), fit };
        if knowns.surplus() <= 0 {
            return self.all.push(as_it_is(Fit { point: start, misfit: Misfit::default() }));
        }
        let unfitted = self.model.at(start.clone());
        let is_exact = unfitted.misfit.weighted_norm < 0.1 && !knowns.has_errors;
        let near = if is_exact { self.physical(unfitted.clone()) } else { self.fitted(&start) };
        // A root alters no law, so it is preferred where the fit is near, or is poor too.
        let stands_for = |near: &Candidate| {
            let miss = root.miss(knowns);
            let is_as_close = miss <= 4.0 * near.fitted.miss(knowns) + EXACT;
            if root.distance(&near.fitted) < NEAR {
                is_as_close || miss <= LARGE_MISS
            } else {
                is_as_close && near.fit.misfit.weighted_norm > WITHIN_ROUNDING
            }
        };
        self.insert(match near {
            Some(near) if !knowns.has_errors && stands_for(&near) => {
                Candidate { answer: root.clone(), ..near }
            }
            other => other.unwrap_or_else(|| as_it_is(unfitted)),
        });
    }

    /// Adds the fit that an answer leads to, if that is physical.
    fn add_start(&mut self, start: &Answer) {
        if start.collides() && start.masses.iter().all(|&mass| mass > 0.0) {
            self.add_point(&start.point());
        }
    }

    pub fn add_point(&mut self, start: &Numbers) {
        if let Some(candidate) = self.fitted(start) {
            self.insert(candidate);
        }
    }

    fn fitted(&self, start: &Numbers) -> Option<Candidate> {
        self.physical(self.model.fit(start).filter(|fit| self.model.is_identifiable(&fit.point))?)
    }

    fn physical(&self, fit: Fit) -> Option<Candidate> {
        let knowns = self.model.knowns;
        if let Some(impact) = self.model.impact {
            let least = friction::least(self.model, &fit);
            let has_least_friction = least.is_some();
            let fit = least.unwrap_or(fit);
            let trial =
                Trial { has_least_friction, ..Trial::new(self.model.problem, impact, &fit.point)? };
            let fitted = Answer::of_trial(knowns, trial);
            return Some(Candidate { answer: fitted.clone(), fitted, fit });
        }
        let fitted = Answer::fitted(knowns, &self.model.prediction(&fit.point)?);
        if fitted.defect(knowns).is_none() {
            Some(Candidate { answer: fitted.clone(), fitted, fit })
        } else {
            None
        }
    }

    /// Two fits are one if they are near, with no ridge of misfit between them.
    fn insert(&mut self, new: Candidate) {
        let is_same = |old: &&mut Candidate| {
            let middle = old.fit.point.zip_map(&new.fit.point, f64::midpoint);
            let worse = old.fit.misfit.weighted_norm.max(new.fit.misfit.weighted_norm);
            let distance = old.fitted.distance(&new.fitted);
            let has_least_friction = |one: &Candidate| {
                one.fitted.trial.as_ref().is_some_and(|trial| trial.has_least_friction)
            };
            let near = if has_least_friction(old) || has_least_friction(&new) {
                10.0 * NEAR
            } else {
                NEAR
            };
            distance < 1e-6
                || distance < near
                    && self.model.at(middle).misfit.weighted_norm <= 1.1 * worse + 0.3
        };
        let knowns = self.model.knowns;
        let Some(old) = self.all.iter_mut().find(is_same) else { return self.all.push(new) };
        let is_better = match (old.answer.is_fitted, new.answer.is_fitted) {
            (true, true) => new.fit.misfit.weighted_norm < old.fit.misfit.weighted_norm,
            (false, false) => new.answer.miss(knowns) < old.answer.miss(knowns),
            (is_old_fitted, _) => is_old_fitted,
        };
        if is_better {
            *old = new;
        }
    }

    /// Whether a well-conditioned root stands for a fit that is within rounding.
    fn has_sound_root(&self) -> bool {
        self.all.iter().any(|one| {
            one.fit.misfit.weighted_norm <= WITHIN_ROUNDING
                && !one.answer.is_fitted
                && !is_ill_conditioned(self.model, &one.answer.point())
        })
    }

    pub fn nearest(&self) -> Option<&Candidate> {
        self.all
            .iter()
            .min_by(|x, y| x.fit.misfit.weighted_norm.total_cmp(&y.fit.misfit.weighted_norm))
    }

    /// Those that fit about as well as the precision of the given values allows, the best first.
    pub fn best(&self) -> Vec<Answer> {
        let fits = self.all.iter().map(|one| (one.answer.clone(), one.fit.misfit));
        in_order(
            good_fits(fits.collect(), self.model.surplus() > 0, WITHIN_ROUNDING),
            self.model.knowns,
        )
    }

    /// The fit of one of its answers.
    pub fn fit_of(&self, answer: &Answer) -> Option<&Fit> {
        let distance = |one: &&Candidate| one.answer.distance(answer);
        self.all.iter().min_by(|x, y| distance(x).total_cmp(&distance(y))).map(|one| &one.fit)
    }
}

/// Of roots that the data's precision has no say in, those that miss the laws least.
pub fn smallest_residual(roots: Vec<Answer>, knowns: &Knowns) -> Vec<Answer> {
    if roots.len() == 1 {
        return roots;
    }
    let least = roots.iter().map(|root| root.miss(knowns)).fold(f64::INFINITY, f64::min);
    let kept = roots
        .into_iter()
        .filter(|root| root.miss(knowns) <= least + EXACT || knowns.surplus() <= 0);
    in_order(kept.map(|root| (root, 0.0)).collect(), knowns)
}

/// By rank; then those with a restitution from 0 to 1, or nearly so; then those in which A comes
/// from the left; then the most ordinary, or the gentlest.
fn in_order(mut answers: Vec<(Answer, f64)>, knowns: &Knowns) -> Vec<Answer> {
    let may_pass_through = knowns.may_pass_through();
    if !may_pass_through && answers.iter().any(|(answer, _)| !answer.is_degenerate(knowns)) {
        answers.retain(|(answer, _)| !answer.is_degenerate(knowns));
    }
    let is_from_left =
        |(answer, _): &(Answer, f64)| answer.normal.is_none_or(|normal| normal.get().x > 0.0);
    if knowns.is_mirror_symmetric() && answers.iter().any(is_from_left) {
        answers.retain(is_from_left);
    }
    let order = |(answer, rank): &(Answer, f64)| {
        let e = answer.restitution.unwrap_or(0.0);
        let oddness = [!(-1e-9..=1.0 + EXACT).contains(&e), e > 1.0 + LARGE_MISS, e < -LARGE_MISS];
        let oddness =
            oddness.iter().rposition(|&is_so| is_so).map_or(0.0, |level| level as f64 + 1.0);
        // Changes that agree in single precision tie.
        let size = answer.trial.as_ref().map_or(length(&answer.change()), |trial| trial.oddness);
        let change = f64::from(size as f32);
        let goes_left = knowns.is_mirror_symmetric() && answer.velocities[VelocityId::Va].x < 0.0;
        let comes_from_the_right = (may_pass_through || knowns.absent.is_some())
            && answer.normal.is_some_and(|normal| normal.get().x < 0.0);
        [*rank, f64::from(comes_from_the_right), oddness, f64::from(goes_left), change]
    };
    answers.sort_by(|x, y| {
        let pairs = order(x).into_iter().zip(order(y));
        pairs.fold(std::cmp::Ordering::Equal, |so_far, (x, y)| so_far.then(x.total_cmp(&y)))
    });
    answers.into_iter().map(|(answer, _)| answer).collect()
}
