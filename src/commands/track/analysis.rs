//! One track, from its samples to its impacts.

use super::{
    estimate::{Estimate, Side},
    fit::Curve,
    impacts,
    noise::{self, Extent},
    sample::{Noise, Sample},
    scatter::{self, Curvature},
    search::search,
    segments::MIN_SAMPLES,
};
use crate::value::{InputError, Result, listed_briefly, significant};

/// A message lists this many times.
const MAX_TIMES: usize = 6;

#[derive(Clone, Copy)]
pub struct Method {
    /// `None` leaves it to the data.
    pub curve: Option<Curve>,
    pub window: Option<f64>,
}

pub struct Analysis {
    pub estimates: Vec<Estimate>,
    pub noise: Noise,
}

fn times(times: &[f64]) -> String {
    let shown = times.iter().map(|time| significant(*time, 4.max(time.abs().log10() as usize + 3)));
    format!("t = {}", listed_briefly(shown, MAX_TIMES, "more times"))
}

impl Analysis {
    /// Adds what the user should know about how the track was understood to `notes`.
    pub fn new(
        samples: &[Sample],
        has_b: bool,
        method: Method,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        if samples.len() < 2 * MIN_SAMPLES {
            return Err(InputError::new(format!(
                "there are too few samples, {}; an impact needs {MIN_SAMPLES} on each side",
                samples.len()
            )));
        }
        let extent = Extent::of(samples);
        let range = extent.ranges.max();
        let span = samples[samples.len() - 1].time - samples[0].time;
        if !(span.powi(4).is_normal() && (range == 0.0 || range.powi(4).is_normal())) {
            return Err(InputError::overflow());
        }
        let findings = search(samples, noise::estimate(samples, &extent), has_b);
        let (noise, mut free) = (findings.noise, findings.free.clone());
        let (corners, others) = impacts::choose(findings, samples, has_b);
        for [before, after] in corners.iter().map(|corner| &corner.sides) {
            free = free.start.min(before.start)..free.end.max(after.end);
        }
        let unlike = match has_b {
            true => "the bodies do not approach and then both recoil",
            false => "the body is not seen to rebound",
        };
        let others = (!others.is_empty()).then(|| format!("a velocity jumps at {}, but {unlike}, so that is taken for a push, a catch or an end stop", times(&others)));
        let edges = [
            (free.start, "before", free.start),
            (samples.len() - free.end, "after", free.end.saturating_sub(1)),
        ];
        let edges = edges.into_iter().filter(|(count, ..)| *count > 0 && !free.is_empty());
        let edges =
            edges.map(|(_, side, index)| format!("{side} {}", times(&[samples[index].time])));
        let cut_short = edges.reduce(|start, end| format!("{start} and {end}")).map(|when| {
            format!("the motion changes {when}, but there are too few samples of free motion; a fit needs {MIN_SAMPLES}")
        });
        if corners.is_empty() {
            let sensors = if has_b && others.is_some() {
                ". Both positions must count in the same direction"
            } else {
                ""
            };
            let causes = cut_short
                .into_iter()
                .chain(others)
                .reduce(|first, second| format!("{first}; also {second}"));
            let noisy = || {
                format!(
                    "none stands out from the noise, which is about {} in a position, with {MIN_SAMPLES} or more samples on each side",
                    significant(noise.sigmas.max(), 2)
                )
            };
            return Err(format!(
                "no impact was found: {}; --plot shows the samples{sensors}",
                causes.unwrap_or_else(noisy)
            )
            .into());
        }
        notes.extend(others.into_iter().chain(cut_short));

        let window = method.window.unwrap_or(f64::INFINITY);
        let estimates = corners.iter().map(|corner| Estimate::new(corner, samples, &noise, window));
        let (mut estimates, short): (Vec<_>, Vec<_>) =
            estimates.partition(|estimate| estimate.sides.iter().all(Side::is_sound));
        if !short.is_empty() {
            let remedy =
                if method.window.is_some() { "widen --window" } else { "record at a higher rate" };
            let at = times(&Vec::from_iter(short.iter().map(|estimate| estimate.time)));
            let message = format!(
                "the impact at {at} has too few samples on a side, as a fit needs {MIN_SAMPLES} in free motion; {remedy}"
            );
            if estimates.is_empty() {
                return Err(message.into());
            }
            notes.push(message);
        }
        let (curve, slowing) = match method.curve.or((!has_b).then_some(Curve::Parabola)) {
            Some(curve) => (curve, 0.0),
            None => match scatter::curvature(&estimates, &extent) {
                Curvature::Unseen => (Curve::Line, 0.0),
                Curvature::Doubtful(slowing) => (Curve::Line, slowing),
                Curvature::Seen => {
                    notes.push("the speeds change between impacts, so parabolas are fitted; for lines, add --fit line".into());
                    (Curve::Parabola, 0.0)
                }
            },
        };
        scatter::settle(&mut estimates, curve, slowing, samples, &noise, extent.rounding);
        Ok(Self { estimates, noise })
    }
}
