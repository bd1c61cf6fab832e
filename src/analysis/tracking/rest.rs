//! Where a body comes to rest within a side, which a parabola across it can hide.

use super::{
    corner::Corner,
    fit::CurveFit,
    sample::{Coordinates, Noise, Sample, of_body},
    segments::MIN_SAMPLES,
};

/// In χ²: how much better than a parabola a stop has to fit, and how much better than no motion.
const BETTER: f64 = 2.0;
const MOVES: f64 = 25.0;

/// Each stop that is tried is this much later than the one before.
const SPACING: f64 = 1.15;

/// A stop within this many times the contact's duration may be the end of the contact.
const CONTACTS: f64 = 1.5;

/// The corner with its side after cut short, if a body comes to rest in that.
pub fn until_rest(corner: &Corner, samples: &[Sample], noise: &Noise) -> Option<Corner> {
    let start =
        samples.partition_point(|sample| sample.time < corner.time).max(corner.sides[0].end);
    let after = samples.get(start..corner.sides[1].end)?;
    // A contact only rounds the corner, so a body that overshoots it has left.
    let is_free = |&(body, (stop, velocities)): &(usize, (f64, Coordinates))| {
        of_body(&velocities, body).dot(&of_body(&corner.jump(), body)) > 0.0
            || stop > CONTACTS * corner.duration(samples)
    };
    let stops = stops(after, corner.time, noise)
        .into_iter()
        .enumerate()
        .filter_map(|(body, stop)| Some((body, stop?)));
    let first = stops.filter(is_free).map(|(_, (stop, _))| stop).reduce(f64::min)?;
    let count =
        after.partition_point(|sample| sample.time <= corner.time + first).max(MIN_SAMPLES + 1);
    let sides = [corner.sides[0].clone(), start..start + after.get(..count)?.len()];
    let fits = sides.clone().map(|side| CurveFit::without_outliers(&samples[side], noise).0);
    Corner { time: corner.time, sides, fits }.refined(samples, noise)
}

/// For each body that stops, how long after the impact, and the velocities that it starts with. A
/// steady friction that stops it at `s` gives `x = x₀ + c·(s − τ)²` until then, which has as many
/// unknowns as a parabola.
fn stops(samples: &[Sample], impact: f64, noise: &Noise) -> [Option<(f64, Coordinates)>; 2] {
    let count = samples.len() as f64;
    let parabola = CurveFit::through(samples, impact, noise);
    let mean = samples.iter().map(|sample| sample.position).sum::<Coordinates>() / count;
    let spread: Coordinates =
        samples.iter().map(|sample| (sample.position - mean).map(|x| x * x)).sum();
    let fit = |stop: f64| {
        let mut sum = 0.0;
        let mut norm = 0.0;
        let mut product = Coordinates::zeros();
        for sample in samples.iter().take_while(|sample| sample.time - impact < stop) {
            let term = (stop - (sample.time - impact)).powi(2);
            sum += term;
            norm += term * term;
            product += (sample.position - mean) * term;
        }
        let factors = product / (norm - sum * sum / count);
        (spread - factors.component_mul(&product), (stop, factors * -2.0 * stop))
    };
    let longest = samples.last().map_or(0.0, |last| last.time - impact);
    let times = std::iter::successors(Some(longest / SPACING), |stop| Some(stop / SPACING));
    let tried: Vec<_> = times
        .take_while(|stop| *stop > longest * (MIN_SAMPLES as f64 / count).max(0.01))
        .map(fit)
        .collect();

    [0, 1].map(|body| {
        let chi_squared =
            |squares: &Coordinates| of_body(&squares.component_mul(&noise.weights), body).sum();
        let scored = tried.iter().map(|(squares, stop)| (chi_squared(squares), *stop));
        let (least, stop) = scored.min_by(|x, y| x.0.total_cmp(&y.0))?;
        (least < chi_squared(&parabola.squares()) - BETTER && least < chi_squared(&spread) - MOVES)
            .then_some(stop)
    })
}
