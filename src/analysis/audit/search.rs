//! Finding the mistakes that reproduce the observed motion.

use collide::{Vector, length};

use super::{
    diagnosis::Diagnosis,
    mistake::{Mistake, Mistakes},
    observed::{Bodies, impulse_between},
    rules::Rules,
    valid::ValidResult,
    wrong_code::{EngineModel, Evidence},
};
use crate::analysis::setup::Setup;

/// The most mistakes that `--allow` takes to act at once.
const MAX_ALLOWED_TOGETHER: usize = 4;

/// Among thousands of pairs of mistakes, one may fit by chance. The results within `NEAR` of the
/// observed one tell how likely that is, and a pair is named only where it is below `MAX_CHANCE`.
const NEAR: f64 = 0.1;
const MAX_CHANCE: f64 = 0.005;

/// An error in a velocity may be this many times larger in the spin that is inferred from it.
const ERROR_GROWTH: f64 = 10.0;

/// The search for mistakes, against one valid result.
struct MistakeSearch<'a> {
    evidence: &'a Evidence<'a>,
    right: EngineModel<'a>,
    /// The largest error of a result that fits.
    limit: f64,
}

/// One form of a mistake, which makes a difference in this scenario.
struct MistakeForm<'a> {
    mistake: Mistake,
    index: usize,
    model: EngineModel<'a>,
    error: f64,
    is_one_impulse: bool,
}

/// How far an engine's own friction may leave the result, relative to the speeds: if it solves friction
/// with the bounce, and if before it. `docs/check.md` has what real engines were measured to do.
const DEPARTURE: f64 = 0.06;
const DEPARTURE_BEFORE_BOUNCE: f64 = 0.25;

#[derive(Default)]
pub struct MotionDiagnosis {
    pub diagnosis: Diagnosis,
    /// For `contact-missing`: the way from the given point to the missing one.
    pub missing_offset: Option<Vector>,
    /// The mistakes that would have changed this result, if none explains it.
    pub visible: Mistakes,
}

impl From<Diagnosis> for MotionDiagnosis {
    fn from(diagnosis: Diagnosis) -> Self {
        Self { diagnosis, ..Self::default() }
    }
}

/// How a result fails, and what it allows to be concluded.
pub struct Miss {
    /// That of the right result.
    pub error: f64,
    pub tolerance: f64,
    /// Whether an impulse at the contact that is within the friction cone could give it.
    pub is_admissible: bool,
    /// Numbers with hardly any digits agree with some pair of mistakes by chance.
    pub is_round: bool,
}

/// The mistakes that reproduce the observed velocities and spins.
pub fn in_motion(
    setup: &Setup,
    valid_results: &[ValidResult],
    rules: &Rules,
    failure: &Miss,
) -> MotionDiagnosis {
    let evidences =
        valid_results.iter().map(|one| Evidence::new(setup, &one.expected, &one.observed, rules));
    let evidences: Vec<_> = evidences.collect();
    // A mistake has to account for most of the error.
    let limit = failure.tolerance.min(failure.error / 2.0);
    let searches = evidences.iter().map(|evidence| MistakeSearch {
        evidence,
        right: EngineModel::right(evidence),
        limit,
    });
    // The model is right but the scenario says otherwise, as where the bodies miss.
    let searches: Vec<_> = searches.filter(|search| !search.fits(&search.right)).collect();

    let modelled = rules.allowed - Mistake::InexactFriction - Mistake::UnsettledContact;
    for size in 1..=modelled.len().min(MAX_ALLOWED_TOGETHER) {
        let allowed = |search: &MistakeSearch<'_>| search.together(search.right, modelled, size);
        if let Some(mistakes) = searches.iter().find_map(allowed) {
            return Diagnosis::of([mistakes]).into();
        }
    }
    for search in searches.iter().filter(|_| failure.is_admissible) {
        if rules.allowed.contains(Mistake::InexactFriction) && search.is_near_a_solver(modelled) {
            return Diagnosis::of([Mistake::InexactFriction.into()]).into();
        }
        if rules.allowed.contains(Mistake::UnsettledContact) && search.is_unsettled() {
            return Diagnosis::of([Mistake::UnsettledContact.into()]).into();
        }
    }

    let found = among_all(&searches, failure);
    if !found.diagnosis.explanations.is_empty() {
        return found;
    }
    // Code that tests no approach shows its other mistakes on bodies that part, too.
    let parting = searches.iter().filter(|search| search.right.skips());
    let untested = Vec::from_iter(parting.flat_map(|search| {
        let models = search.right.with(Mistake::NoApproachTest, search.evidence);
        models.into_iter().map(|right| MistakeSearch { right, ..*search })
    }));
    let others = among_all(&untested, failure);
    let with_it = others.diagnosis.simplest().map(|set| set | Mistake::NoApproachTest);
    MotionDiagnosis { visible: found.visible | others.visible, ..Diagnosis::of(with_it).into() }
}

/// Single mistakes, then pairs, and last a step of gravity, whose size is fitted.
fn among_all(searches: &[MistakeSearch<'_>], failure: &Miss) -> MotionDiagnosis {
    let all = Mistakes::all() - Mistake::GravityInBounce;
    let forms = Vec::from_iter(searches.iter().map(|search| search.forms(all)));
    for (search, forms) in searches.iter().zip(&forms) {
        let fitting = Vec::from_iter(forms.iter().filter(|form| form.error <= search.limit));
        if !fitting.is_empty() {
            let missing = fitting.iter().find(|form| form.mistake == Mistake::ContactMissing);
            let missing_offset = missing.map(|form| search.evidence.mirrored[form.index][1] * 2.0);
            return MotionDiagnosis { missing_offset, ..search.simplest(&fitting).into() };
        }
    }
    let mut diagnosis = Diagnosis::default();
    if !failure.is_round {
        let pairs = searches.iter().zip(&forms).flat_map(|(search, forms)| search.pairs(forms));
        diagnosis = simplest_pairs(Diagnosis::of(pairs));
    }
    if diagnosis.explanations.is_empty() {
        diagnosis = searches.iter().find_map(MistakeSearch::fall).unwrap_or_default();
    }
    let visible = forms.iter().flatten().map(|form| form.mistake).collect::<Mistakes>();
    MotionDiagnosis { visible: visible | Mistake::GravityInBounce, ..diagnosis.into() }
}

/// A wrong rule for friction often gives just what the right rule does in a single pass.
fn simplest_pairs(mut diagnosis: Diagnosis) -> Diagnosis {
    let is_one_pass = |pair: &Mistakes| pair.contains(Mistake::SinglePassFriction);
    if diagnosis.explanations.iter().any(is_one_pass) {
        diagnosis.named = diagnosis.explanations.iter().copied().filter(is_one_pass).sum();
    }
    diagnosis
}

impl<'a> MistakeSearch<'a> {
    fn error(&self, result: &Bodies) -> f64 {
        self.evidence.observed.motion_error(result)
    }

    fn fits(&self, model: &EngineModel<'_>) -> bool {
        model.run().is_some_and(|result| self.error(&result) <= self.limit)
    }

    /// Whether some impulse at the contact, shared as it should be, gives this result.
    fn is_one_impulse(&self, result: &Bodies) -> bool {
        let Evidence { collision, observed, .. } = self.evidence;
        let before = collision.bodies;
        let [arm_a, arm_b] = collision.arms();
        let impulse = impulse_between(&before, result.map(|body| body.velocity));
        let struck = [before[0].struck(&arm_a, &-impulse), before[1].struck(&arm_b, &impulse)];
        observed.distance(&struck, result) <= ERROR_GROWTH * self.limit * observed.speed_scale
    }

    /// `size` of the `choices` that give the observed result when they are added to `model`.
    fn together(
        &self,
        model: EngineModel<'a>,
        mut choices: Mistakes,
        size: usize,
    ) -> Option<Mistakes> {
        if size == 0 {
            return self.fits(&model).then(Mistakes::empty);
        }
        choices.into_iter().find_map(|mistake| {
            choices.remove(mistake);
            let mut forms = model.with(mistake, self.evidence).into_iter();
            Some(forms.find_map(|form| self.together(form, choices, size - 1))? | mistake)
        })
    }

    /// Whether friction is coupled to the bounce, and the result is near that of the right code or
    /// of code with some of the `approximations`.
    fn is_near_a_solver(&self, approximations: Mistakes) -> bool {
        let collision = self.evidence.collision;
        let normal = collision.contact.normal;
        let is_aside = |arm: &Vector| length(&normal.tangential(arm)) > 1e-6 * length(arm);
        let is_coupled = collision.arms().iter().any(is_aside)
            || !self.evidence.points.is_empty()
            || self.evidence.expected.dimension == 3 && collision.geometry.is_some();
        if collision.contact.friction.get() == 0.0 || !is_coupled || self.right.skips() {
            return false;
        }
        let mut models = vec![self.right];
        for mistake in approximations & (Mistake::SinglePassFriction | Mistake::BounceAfterFriction)
        {
            let with_it = models.iter().flat_map(|model| model.with(mistake, self.evidence));
            models.extend(Vec::from_iter(with_it));
        }
        let bounces_last = approximations.contains(Mistake::BounceAfterFriction);
        let departure = if bounces_last { DEPARTURE_BEFORE_BOUNCE } else { DEPARTURE };
        models.iter().filter_map(EngineModel::run).any(|result| self.error(&result) <= departure)
    }

    /// Whether an approach that is too slow to bounce is slowed, but not yet stopped.
    fn is_unsettled(&self) -> bool {
        let Evidence { expected, observed, collision, .. } = self.evidence;
        let impulse = observed.impulse(collision).dot(&expected.normal());
        -expected.impact.closing_speed < collision.contact.restitution_threshold
            && impulse > 0.0
            && impulse < expected.impact.impulse
    }

    fn fall(&self) -> Option<Diagnosis> {
        let forms = self.forms(Mistake::GravityInBounce.into());
        forms.iter().find(|form| form.error <= self.limit)?;
        // Along the normal alone, a fall can stand for any bounce that is a little too high.
        let Evidence { expected, observed, collision, .. } = self.evidence;
        let error = observed.impulse(collision) - expected.impact.impulse_vector;
        let is_fitted =
            length(&collision.contact.normal.tangential(&error)) < 0.01 * length(&error);
        Some(Diagnosis { is_fitted, ..Diagnosis::of([Mistake::GravityInBounce.into()]) })
    }

    fn forms(&self, mistakes: Mistakes) -> Vec<MistakeForm<'a>> {
        let Evidence { expected, observed, .. } = self.evidence;
        let least = self.limit * observed.speed_scale;
        let differ = |result: &Bodies, other: &Bodies| observed.distance(result, other) > least;
        let right = self.right.run().unwrap_or(expected.bodies_after());
        let smooth = self
            .right
            .with(Mistake::FrictionLeftOut, self.evidence)
            .first()
            .and_then(EngineModel::run);
        let mut forms = Vec::new();
        for mistake in mistakes {
            for (index, model) in self.right.with(mistake, self.evidence).into_iter().enumerate() {
                let Some(result) = model.run().filter(|result| differ(result, &right)) else {
                    continue;
                };
                // Against a wall at rest, such code may lack nothing but the friction.
                if model.knows_friction() || smooth.is_none_or(|smooth| differ(&result, &smooth)) {
                    let error = self.error(&result);
                    let is_one_impulse = self.is_one_impulse(&result);
                    forms.push(MistakeForm { mistake, index, model, error, is_one_impulse });
                }
            }
        }
        forms
    }

    fn simplest(&self, fitting: &[&MistakeForm<'_>]) -> Diagnosis {
        let mut diagnosis = Diagnosis::of(fitting.iter().map(|form| form.mistake.into()));
        let named = diagnosis.named;
        let collision = self.evidence.collision;
        // Two free bodies without positions may as well be parting as the normal says.
        let is_placed = collision.offset().is_some() || collision.wall().is_some();
        if named.contains(Mistake::ReversedNormal) && is_placed {
            diagnosis.named = Mistake::ReversedNormal.into();
        } else if named.contains(Mistake::ContactMissing) {
            diagnosis.named = Mistake::ContactMissing.into();
        } else if named.contains(Mistake::NoResponse) {
            // Of the others, only one that takes the bodies to be parting says more.
            let skipping = fitting.iter().filter(|form| form.model.skips());
            diagnosis.named =
                skipping.map(|form| form.mistake).collect::<Mistakes>() | Mistake::NoResponse;
        }
        diagnosis
    }

    fn pairs(&self, forms: &[MistakeForm<'a>]) -> Vec<Mistakes> {
        // Friction at several points takes too long to solve a thousand times.
        if !self.evidence.points.is_empty() && self.evidence.collision.contact.friction.get() > 0.0
        {
            return Vec::new();
        }

        // If what was observed is one impulse, so is the work of each mistake; if not, one's is not.
        let is_impulse =
            self.is_one_impulse(&self.evidence.observed.bodies(self.evidence.expected));
        let forms: Vec<_> =
            forms.iter().filter(|form| form.is_one_impulse || !is_impulse).collect();
        let groups: Vec<_> = forms.chunk_by(|x, y| x.mistake == y.mistake).collect();
        let mut fitting = Vec::new();
        let mut near = Vec::new();
        for (at, firsts) in groups.iter().enumerate() {
            let partners = |first| groups[at + 1..].iter().map(move |seconds| (first, seconds));
            for (first, seconds) in firsts.iter().flat_map(partners) {
                let both = first.model.with(seconds[0].mistake, self.evidence);
                let seconds_to_try = seconds
                    .iter()
                    .filter(|second| is_impulse == (first.is_one_impulse && second.is_one_impulse));
                for result in seconds_to_try.filter_map(|second| both.get(second.index)?.run()) {
                    let error = self.error(&result);
                    if error <= self.limit {
                        fitting.push((first.mistake | seconds[0].mistake, error));
                    } else if error <= NEAR {
                        near.push((error / self.limit) as u64);
                    }
                }
            }
        }
        near.sort_unstable();
        near.dedup();
        let is_telling =
            |&(_, error): &(Mistakes, f64)| error / NEAR * (near.len() + 1) as f64 <= MAX_CHANCE;
        fitting.into_iter().filter(is_telling).map(|(mistakes, _)| mistakes).collect()
    }
}
