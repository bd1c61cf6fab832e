//! How long a contact lasts, where it rounds a corner by too little to make segments of its own.
//!
//! A steady force from `−w` to `w` puts the bodies `Δv·(w − |τ|)² / 4w` inside the corner. For each
//! width, that shape is matched to the residuals from parabolas that are fitted outside it.

use super::{
    parabola::Parabola,
    sample::{Coordinates, Noise, Sample},
    segments::MIN_SAMPLES,
};

/// In standard deviations. A false alarm costs only a few samples.
const SEEN: f64 = 2.3;
/// What has less than this share of the shape's height is only a misfit of the parabolas.
const LEAST_HEIGHT: f64 = 0.2;
/// Each parabola is fitted to this many times the samples that are left out, and at least to so many.
const REACH: usize = 6;
const LEAST_REACH: usize = 16;

/// How many samples on each side of `time` are in contact. `change` is that of the velocities.
pub fn samples_in_contact(
    [early, late]: [&[Sample]; 2],
    time: f64,
    change: &Coordinates,
    noise: &Noise,
) -> usize {
    let step = (late[1].time - early[early.len() - 2].time) / 3.0;
    let strength = noise.chi_squared(change);
    let pull = change.component_mul(&noise.weights) / strength;
    let shorter = early.len().min(late.len());
    let (mut best, mut best_score) = (0, SEEN);
    let mut count = 1;
    while REACH * count <= shorter.max(2 * REACH) && count + MIN_SAMPLES <= shorter {
        let reach = count + (REACH * count).max(LEAST_REACH);
        let (outer_early, inner_early) =
            early[early.len().saturating_sub(reach)..].split_at(early.len().min(reach) - count);
        let (inner_late, outer_late) = late[..late.len().min(reach)].split_at(count);
        let width = (outer_late[0].time - outer_early[outer_early.len() - 1].time).max(step) / 2.0;
        // The least-squares height of the shape is `matched / norm`.
        let (mut matched, mut norm, mut variance) = (0.0, 0.0, 0.0);
        let mut is_on_both_sides = true;
        for (inner, outer) in [(inner_early, outer_early), (inner_late, outer_late)] {
            let fit = Parabola::through(outer, noise);
            let (mut own_matched, mut own_norm, mut common_error) = (0.0, 0.0, 0.0);
            for sample in inner {
                let shape = (width - (sample.time - time).abs()).max(0.0).powi(2) / (4.0 * width);
                own_matched += shape * (sample.position - fit.position(sample.time)).dot(&pull);
                own_norm += shape * shape;
                common_error += shape * fit.position_variance(sample.time).sqrt();
            }
            is_on_both_sides &= count == 1 || own_matched > LEAST_HEIGHT * own_norm;
            matched += own_matched;
            norm += own_norm;
            variance += common_error * common_error;
        }
        let score = matched / ((norm + variance) / strength).sqrt();
        if score > best_score && is_on_both_sides && matched > LEAST_HEIGHT * norm {
            (best, best_score) = (count, score);
        } else if best > 0 {
            break;
        }
        count += count.div_ceil(2);
    }
    best
}
