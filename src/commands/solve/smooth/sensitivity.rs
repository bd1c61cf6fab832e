//! The conditioning of a root and of a fit: each is found again from slightly different values.

use collide::{Mass, Normal, Vector};

use super::{answer::Answer, model::Model, roots::Roots};
use crate::commands::solve::{
    conditioning::{AMPLIFICATION, ROOT_NUDGE, is_fit_ill, patterns},
    given::Given,
    knowns::Knowns,
};

/// Whether a root is ill-conditioned. It solves again with every given value perturbed.
pub fn of_root(knowns: &Knowns, answer: &Answer) -> bool {
    patterns(ROOT_NUDGE).any(|nudge| {
        let roots = Roots::of(&nudged(knowns, nudge)).real;
        roots.iter().all(|other| answer.distance(other) > AMPLIFICATION * ROOT_NUDGE)
    })
}

/// Whether a fit of the model is ill-conditioned.
pub fn of_fit(model: &Model<'_>, answer: &Answer) -> bool {
    let refit = |givens: Vec<Given>| {
        let model = Model::new(model.knowns, givens);
        Some(Answer::fitted(model.knowns, &model.motion(&model.fit(&answer.point())?.point)))
    };
    let Some(here) = refit(model.givens.clone()) else { return true };
    is_fit_ill(&model.givens, |givens| Some(here.distance(&refit(givens)?)))
}

fn nudged(knowns: &Knowns, mut nudge: impl FnMut() -> f64) -> Knowns {
    let mut nudged = knowns.clone();
    for mass in nudged.masses.iter_mut().flatten() {
        *mass = Mass::new(mass.get() * (1.0 + nudge())).unwrap_or(*mass);
    }
    for known in &mut nudged.velocities {
        let size =
            known.components.iter().flatten().map(|component| component.abs()).fold(0.0, f64::max);
        known.components[..knowns.dimension]
            .iter_mut()
            .flatten()
            .for_each(|component| *component += size * nudge());
        known.speed = known.speed.map(|speed| speed * (1.0 + nudge()));
        known.heading =
            known.heading.map(|heading| heading + Vector::z().cross(&heading) * nudge());
    }
    nudged.restitution = knowns.restitution.map(|e| e + nudge());
    nudged.normal = knowns.normal.and_then(|normal| {
        Normal::new(
            normal.get()
                + Vector::from_fn(|axis, _| if axis < knowns.dimension { nudge() } else { 0.0 }),
        )
        .ok()
    });
    nudged.totals = knowns.totals.map(|_, value| Some(value * (1.0 + nudge())));
    nudged
}
