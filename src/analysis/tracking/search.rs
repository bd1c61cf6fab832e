//! Finds the jumps of a track: the times at which some velocity changes abruptly.

use std::{collections::BTreeMap, ops::Range};

use super::{
    jump::{FitOptions, Jump},
    noise,
    sample::{Noise, Sample},
    segments::{MIN_SAMPLES, Segment, split},
    stretches,
};

/// A jump counts from this many standard deviations, which is more than a search through noise finds.
const FOUND: f64 = 5.0;
/// Real noise has glitches, so beside a much clearer jump it takes this many.
const SURE: f64 = 9.0;
/// A change below this share of the top speed may be the wandering of a real track.
const SLIGHT: f64 = 0.05;
/// A bound on each search that repeats.
const MAX_ROUNDS: usize = 24;

pub struct Findings {
    /// The samples without their outliers. All ranges are of these.
    pub samples: Vec<Sample>,
    pub noise: Noise,
    pub jumps: Vec<Jump>,
    pub stretches: Vec<Range<usize>>,
    pub top_speed: f64,
}

/// Filtering and drift disturb a fit by more than neighbours differ. Where the stretches show that, the
/// track is split again with more noise.
pub fn search(samples: &[Sample], mut noise: Noise) -> Findings {
    let mut round = 0;
    let mut has_drift = false;
    loop {
        let (inliers, segments) = split(samples, &noise);
        let findings = Findings::new(inliers, &segments, noise);
        let is_in_free_motion = |segment: &&Segment| {
            let index =
                findings.stretches.partition_point(|stretch| stretch.end <= segment.range.start);
            findings
                .stretches
                .get(index)
                .is_some_and(|stretch| stretch.start <= segment.range.start)
        };
        let is_fragmented =
            segments.iter().filter(is_in_free_motion).count() > 4 + 3 * findings.stretches.len();
        let is_mostly_outliers = 2 * findings.samples.len() < samples.len();
        let drift = if has_drift {
            None
        } else {
            noise::with_drift(&findings.samples, &findings.stretches, &noise)
        };
        has_drift |= drift.is_some();
        noise = match drift {
            Some(noise) => noise,
            None if (is_fragmented || is_mostly_outliers) && round < MAX_ROUNDS => {
                Noise::new(noise.sigmas * 2.0)
            }
            None => return findings,
        };
        round += 1;
    }
}

impl Findings {
    fn new(samples: Vec<Sample>, segments: &[Segment], noise: Noise) -> Self {
        let top_speed = top_speed(&samples, segments, &noise);
        let mut stretches = stretches::join(&samples, segments, SLIGHT * top_speed);

        // Stretches with no jump between them are joined. The weakest gap goes first, as that gives the
        // gaps beside it longer sides, and they may then show a jump.
        let mut round = 0;
        // By where the stretch after each starts.
        let mut earlier: BTreeMap<usize, Jump> = BTreeMap::new();
        loop {
            let fit_anew = |pair: &[Range<usize>]| {
                Jump::fit(
                    &samples,
                    [pair[0].clone(), pair[1].clone()],
                    &noise,
                    FitOptions::default(),
                )
            };
            // A side that has been joined to a push may fit worse than it did.
            let fit = |pair: &[Range<usize>]| {
                let new = fit_anew(pair);
                let old = earlier.get(&pair[1].start);

                match old {
                    Some(old)
                        if new.as_ref().is_none_or(|new| {
                            !new.is_abrupt() || 2.0 * new.significance() < old.significance()
                        }) =>
                    {
                        Some(old.clone())
                    }
                    _ => new,
                }
            };
            let fits = Vec::from_iter(stretches.windows(2).map(fit));
            let strongest = fits.iter().flatten().map(Jump::significance).fold(0.0, f64::max);
            let least = (strongest / 2.0).clamp(FOUND, SURE);
            let is_jump = |jump: &Jump| {
                jump.significance() >= least && jump.size() > SLIGHT * top_speed && jump.is_abrupt()
            };
            let mut jumps = BTreeMap::new();
            let mut strengths = Vec::new();
            for (fit, after) in fits.into_iter().zip(&stretches[1.min(stretches.len())..]) {
                match fit {
                    Some(jump) if is_jump(&jump) => {
                        jumps.insert(after.start, jump);
                        strengths.push(f64::INFINITY);
                    }
                    jump => {
                        let strength = jump.map_or(0.0, |jump| jump.significance());
                        strengths.push(if strength > 0.0 { strength.min(f64::MAX) } else { 0.0 });
                    }
                }
            }
            if jumps.len() == strengths.len() {
                return Self {
                    samples,
                    noise,
                    jumps: jumps.into_values().collect(),
                    stretches,
                    top_speed,
                };
            }
            // A short stretch with no jump at either end may have the corner within it, and is left out.
            let is_within_corner = |index: usize| {
                (1..strengths.len()).contains(&index)
                    && strengths[index - 1].max(strengths[index]).is_finite()
                    && stretches[index].len() < 2 * MIN_SAMPLES
                    && 2 * stretches[index].len()
                        < stretches[index - 1].len().min(stretches[index + 1].len())
            };
            let mut joined = vec![stretches[0].clone()];
            let mut is_dropped = false;
            for (index, &strength) in strengths.iter().enumerate() {
                let neighbours =
                    &strengths[index.saturating_sub(1)..strengths.len().min(index + 2)];
                let is_weakest =
                    neighbours.iter().all(|other| strength <= *other) || round >= MAX_ROUNDS;
                let next = stretches[index + 1].clone();
                let is_closed = is_weakest && strength.is_finite();
                if is_closed && is_within_corner(index + 1) {
                    is_dropped = true;
                } else if std::mem::take(&mut is_dropped) || !is_closed {
                    joined.push(next);
                } else if is_within_corner(index) && joined.last() == Some(&stretches[index]) {
                    joined.pop();
                    joined.push(next);
                } else if let Some(last) = joined.last_mut() {
                    last.end = next.end;
                }
            }
            stretches = joined;
            earlier = jumps;
            round += 1;
        }
    }

    /// The jump that is nearest to this time, or else the velocities on both sides of it.
    pub fn jump_near(&self, time: f64) -> Option<Jump> {
        let distance = |jump: &&Jump| (jump.time - time).abs();
        let nearest = self.jumps.iter().min_by(|x, y| distance(x).total_cmp(&distance(y)));
        let cut = self.samples.partition_point(|sample| sample.time < time);
        // Near means within the half of a side that is next to the jump.
        let is_near = |jump: &&Jump| {
            let [before, after] = &jump.free;
            (before.start.midpoint(before.end)..=after.start.midpoint(after.end)).contains(&cut)
        };
        if let Some(jump) = nearest.filter(is_near) {
            return Some(jump.clone());
        }
        let has_sides = |stretch: &&Range<usize>| {
            stretch.start + MIN_SAMPLES <= cut && cut + MIN_SAMPLES <= stretch.end
        };
        let stretch = self.stretches.iter().find(has_sides)?;
        Jump::fit(
            &self.samples,
            [stretch.start..cut, cut..stretch.end],
            &self.noise,
            FitOptions::default(),
        )
    }
}

/// What is left of a speed after its error is surely there. A glitch has few samples, so it counts
/// only where no segment has more.
fn top_speed(samples: &[Sample], segments: &[Segment], noise: &Noise) -> f64 {
    let longest = segments.iter().map(|segment| segment.range.len()).max().unwrap_or(0);
    let mut top: f64 = 0.0;
    for Segment { range, fit } in segments {
        if range.len() >= longest.min(2 * MIN_SAMPLES) {
            for time in [samples[range.start].time, samples[range.end - 1].time] {
                let error = fit.velocity_variance(time).sqrt() * noise.sigmas.norm();
                top = top.max(fit.velocity(time).norm() - 3.0 * error);
            }
        }
    }
    top
}
