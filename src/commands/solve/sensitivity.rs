//! How much an answer changes when the given values do.

use collide::{Mass, Normal, Vector, length};

use super::{answer::Answer, candidates::candidates, knowns::Knowns};

const NUDGE: f64 = 1e-7;

/// An answer that changes this many times faster than its inputs is ill-conditioned.
const AMPLIFICATION: f64 = 25.0;

/// Solves again with every given value perturbed, in two unrelated patterns.
pub fn is_ill_conditioned(knowns: &Knowns, answer: &Answer) -> bool {
    [2.399_963, 1.069_045].into_iter().any(|turn: f64| {
        let nudged = nudged(knowns, turn);
        let change = candidates(&nudged)
            .iter()
            .map(|other| distance(answer, other))
            .fold(f64::INFINITY, f64::min);
        change > AMPLIFICATION * NUDGE
    })
}

fn nudged(knowns: &Knowns, turn: f64) -> Knowns {
    // The cosines of multiples of an angle, by Chebyshev's recurrence, follow no simple pattern.
    let (cosine, mut previous, mut current) = (turn.cos(), 1.0, turn.cos());
    let mut nudge = move || {
        (previous, current) = (current, 2.0 * cosine * current - previous);
        NUDGE * current
    };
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
    nudged
}

/// The largest relative difference of two answers.
fn distance(first: &Answer, second: &Answer) -> f64 {
    let velocities = first
        .velocities
        .iter()
        .zip(&second.velocities)
        .map(|(x, y)| length(&(x - y)) / first.speed_scale());
    let masses = first.masses.iter().zip(&second.masses).map(|(x, y)| (y / x - 1.0).abs());
    let restitution =
        first.restitution.zip(second.restitution).map(|(x, y)| (x - y).abs() / x.abs().max(1.0));
    velocities.chain(masses).chain(restitution).fold(0.0, f64::max)
}
