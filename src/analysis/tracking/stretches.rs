//! Stretches of free motion: segments that go on from one another, without those of a contact.
//!
//! A contact is told by its time scale. Whatever happens within a short time between two long
//! stretches, be it ringing, several knocks or a glitch, is one event.

use std::ops::Range;

use collide::Vector;

use super::{
    parabola::Parabola,
    sample::{Coordinates, Sample, duration, of_body},
    segments::Segment,
};
use crate::analysis::SIDES;

/// A piece of an event lasts less than this share of the stretches around it, and the whole event
/// less than the second.
const BRIEF: f64 = 0.1;
const SHORT: f64 = 0.5;
/// A longer piece is still in contact if it makes this share of the event's change of velocity, and
/// accelerates this many times as much as the stretches do.
const FORCED_SHARE: f64 = 0.05;
const FORCED_RATIO: f64 = 4.0;

#[derive(Clone)]
struct Stretch {
    range: Range<usize>,
    times: [f64; 2],
    /// Its first and its last segment, each with its duration.
    ends: [(Parabola, f64); 2],
}

impl Stretch {
    fn duration(&self) -> f64 {
        self.times[1] - self.times[0]
    }

    fn mean_velocity(&self) -> Coordinates {
        (self.ends[1].0.position(self.times[1]) - self.ends[0].0.position(self.times[0]))
            / self.duration()
    }
}

/// A change of velocity below `slight` does not end a stretch.
pub fn join(samples: &[Sample], segments: &[Segment], slight: f64) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    for Segment { range, fit } in segments {
        let end = (fit.clone(), duration(&samples[range.clone()]));
        let times = [samples[range.start].time, samples[range.end - 1].time];
        stretches.push(Stretch { range: range.clone(), times, ends: [end.clone(), end] });
    }
    // Joining makes stretches longer, beside which more events are short.
    for _ in 0..2 {
        stretches = join_calm(without_events(&stretches, slight), slight);
    }
    stretches.into_iter().map(|stretch| stretch.range).collect()
}

fn join_calm(stretches: Vec<Stretch>, slight: f64) -> Vec<Stretch> {
    let mut joined: Vec<Stretch> = Vec::new();
    for next in stretches {
        match joined.last_mut() {
            Some(last) if change_between(last, &next) < slight => {
                last.range.end = next.range.end;
                last.times[1] = next.times[1];
                [_, last.ends[1]] = next.ends;
            }
            _ => joined.push(next),
        }
    }
    joined
}

/// The jump of velocity, or what a change of acceleration amounts to over the shorter segment.
fn change_between(earlier: &Stretch, later: &Stretch) -> f64 {
    let (before, time_before) = &earlier.ends[1];
    let (after, time_after) = &later.ends[0];
    let jump = after.velocity(later.times[0]) - before.velocity(earlier.times[1]);
    let bend = (after.acceleration() - before.acceleration()) * time_before.min(*time_after);
    jump.norm().max(bend.norm())
}

fn without_events(stretches: &[Stretch], slight: f64) -> Vec<Stretch> {
    let mut free = Vec::new();
    let mut index = 0;
    while let Some(before) = stretches.get(index) {
        free.push(before.clone());
        let rest = &stretches[index + 1..];
        let is_near =
            |later: &Stretch| later.times[0] - before.times[1] < SHORT * before.duration();
        let reach = rest.partition_point(is_near);
        let pieces = (1..reach)
            .rev()
            .find(|&count| is_one_event(before, &rest[..count], &rest[count], slight));
        index += 1 + pieces.unwrap_or(0);
    }
    free
}

fn is_one_event(before: &Stretch, pieces: &[Stretch], after: &Stretch, slight: f64) -> bool {
    let free_time = before.duration().min(after.duration());
    if after.times[0] - before.times[1] >= SHORT * free_time {
        return false;
    }
    let (early, late) = (&before.ends[1].0, &after.ends[0].0);
    let jump = late.velocity(after.times[0]) - early.velocity(before.times[1]);
    let end_velocity = late.velocity(after.times[0]);
    if let [piece] = pieces
        && SIDES.into_iter().any(|side| {
            slides_to_rest(
                [piece.mean_velocity(), end_velocity, jump].map(|all| of_body(&all, side)),
                slight,
            )
        })
    {
        return false;
    }
    let along = |fit: &Parabola| fit.acceleration().dot(&jump) / jump.norm();
    let of_free_motion = along(early).abs().max(along(late).abs());
    pieces.iter().all(|piece| {
        let pull = along(&piece.ends[0].0).abs();
        let is_forced = pull * piece.duration() > FORCED_SHARE * jump.norm()
            && pull > FORCED_RATIO * of_free_motion;
        let is_tail = pieces.len() > 1 && (piece.mean_velocity() - end_velocity).norm() < slight;
        is_forced || piece.duration() < if is_tail { 2.0 * BRIEF } else { BRIEF } * free_time
    })
}

/// Whether a body that ends at rest has first moved away from the blow.
fn slides_to_rest([between, after, jump]: [Vector; 3], slight: f64) -> bool {
    after.norm() < slight && jump.norm() > slight && between.dot(&jump.normalize()) > slight
}
