//! Which segments of a track are free motion, and which are part of a contact, a push or a catch.

use std::ops::Range;

use super::{
    corner::Corner,
    sample::{Noise, Sample},
    segments::{FEW_SAMPLES, Segment},
};

/// An acceleration counts for what is left of it after this many standard deviations.
const ERROR_SIGMAS: f64 = 3.0;

/// Segments with this share of another's acceleration are under the same force.
const SAME_FORCE: f64 = 0.25;

/// The least cosine between two changes of velocity that one force may have made.
const SAME_DIRECTION: f64 = 0.7;

/// What a burst's segments gain, over the whole change. In a short one, the samples between them may
/// have most of it.
const SHARE_IF_SHORT: Range<f64> = 0.15..2.0;
const SHARE_IF_LONG: Range<f64> = 0.6..2.0;

/// No contact falls into more segments than this on one side of any of them.
const MAX_SEGMENTS: usize = 64;

/// Each join fits its samples again, so a segment takes no more once it is this long.
const MAX_JOINED: usize = 512;

/// A jump of fewer standard deviations may be none.
const SLIGHT_JUMP: f64 = 5.0;

pub fn free_segments(samples: &[Sample], segments: Vec<Segment>, noise: &Noise) -> Vec<Segment> {
    let unforced = without(segments, |segments, index| {
        is_forced(samples, segments, index, noise) || is_halfway(samples, segments, index, noise)
    });
    joined(samples, without(unforced, is_remnant), noise)
}

/// Nothing shows what the first and the last segment are, so they stay.
fn without(segments: Vec<Segment>, is_out: impl Fn(&[Segment], usize) -> bool) -> Vec<Segment> {
    let is_inner = |index: usize| index > 0 && index + 1 < segments.len();
    let are_out: Vec<bool> =
        (0..segments.len()).map(|index| is_inner(index) && is_out(&segments, index)).collect();
    segments
        .into_iter()
        .zip(are_out)
        .filter(|(_, is_out)| !is_out)
        .map(|(segment, _)| segment)
        .collect()
}

/// How far off the size of its acceleration may be.
fn acceleration_error(segment: &Segment, noise: &Noise) -> f64 {
    ERROR_SIGMAS * segment.fit.acceleration_variance().sqrt() * noise.sigmas.norm()
}

/// Whether it is part of a burst of acceleration between calmer segments, which leaves the velocity
/// changed. The flights of a ball are not, as its bounces undo what gravity does.
fn is_forced(samples: &[Sample], segments: &[Segment], index: usize, noise: &Noise) -> bool {
    let certain =
        |segment: &Segment| segment.fit.acceleration().norm() - acceleration_error(segment, noise);
    let own = segments[index].fit.acceleration();
    let is_calm = |&other: &usize| {
        segments[other].fit.acceleration().dot(&own) < SAME_FORCE * own.norm_squared()
    };
    let flanks = (0..index)
        .rev()
        .take(MAX_SEGMENTS)
        .find(is_calm)
        .zip((index + 1..segments.len()).take(MAX_SEGMENTS).find(is_calm));
    let Some((first, last)) = flanks.filter(|_| certain(&segments[index]) > 0.0) else {
        return false;
    };
    let before = &segments[first];
    let after = &segments[last];
    let change =
        after.fit.velocity(after.times(samples)[0]) - before.fit.velocity(before.times(samples)[1]);
    let gained = |segment: &Segment| {
        let [start, end] = segment.times(samples);
        segment.fit.acceleration().dot(&own) * (end - start)
    };
    let share = segments[first + 1..last].iter().map(gained).sum::<f64>() / change.dot(&own);
    let is_short = segments[last - 1].range.end - segments[first + 1].range.start < FEW_SAMPLES / 2;
    certain(before).max(certain(after)) < own.norm() / 2.0
        && if is_short { SHARE_IF_SHORT } else { SHARE_IF_LONG }.contains(&share)
}

/// Whether it is too short to show an acceleration, but has a velocity between its neighbours'.
fn is_halfway(samples: &[Sample], segments: &[Segment], index: usize, noise: &Noise) -> bool {
    let [before, own, after] = [index - 1, index, index + 1].map(|index| &segments[index]);
    let [start, end] = own.times(samples);
    let [first, middle, last] =
        [before, own, after].map(|segment| segment.fit.velocity(start.midpoint(end)));
    let early = middle - first;
    let late = last - middle;
    // Free motion between two impacts is seen to have far less than their mean acceleration.
    let most = own.fit.acceleration().norm() + acceleration_error(own, noise);
    own.range.len() < FEW_SAMPLES.min(before.range.len().min(after.range.len()) / 3)
        && early.dot(&late) > SAME_DIRECTION * early.norm() * late.norm()
        && most * (end - start) > SAME_FORCE * (last - first).norm()
}

/// Whether it is the faint end of a contact: short beside that, and beside the segment beyond it.
fn is_remnant(segments: &[Segment], index: usize) -> bool {
    let [before, own, after] = [index - 1, index, index + 1].map(|index| &segments[index].range);
    let sides = [(own.start - before.end, after.len()), (after.start - own.end, before.len())];
    sides
        .into_iter()
        .any(|(gap, beyond)| 3 * own.len() < gap || own.len() < gap && 4 * own.len() < beyond)
}

/// Joins a short segment to one that it continues. A late frame can split a motion, as chance can.
fn joined(samples: &[Sample], segments: Vec<Segment>, noise: &Noise) -> Vec<Segment> {
    let join = |before: &Segment, after: &Segment| {
        let is_short = before.range.len().min(after.range.len()) < FEW_SAMPLES
            && before.range.len() < MAX_JOINED;
        if !is_short || after.range.start - before.range.end >= FEW_SAMPLES {
            return None;
        }
        let corner = Corner::between(samples, before, after);
        let turns_back =
            corner.velocities().iter().all(|velocity| velocity.norm() < corner.jump().norm());
        if turns_back || corner.significance(noise) > SLIGHT_JUMP {
            return None;
        }
        let both = Segment::new(samples, before.range.start..after.range.end, noise)?;
        let misfit = both.fit.squares().dot(&noise.weights) / both.fit.degrees_of_freedom();
        (misfit < noise.outlier_limit / 2.0).then_some(both)
    };
    let mut all: Vec<Segment> = Vec::new();
    for segment in segments {
        match all.last_mut().and_then(|last| Some((join(last, &segment)?, last))) {
            Some((both, last)) => *last = both,
            None => all.push(segment),
        }
    }
    all
}
