//! One track, from its samples to its impacts.

use super::{
    estimate::{Estimate, Stretch},
    fit::Curve,
    impacts,
    noise::{self, Extent},
    sample::{Noise, Sample},
    scatter::{self, Curvature},
    search::search,
    segments::MIN_SAMPLES,
};

#[derive(Clone, Copy)]
pub struct FitOptions {
    /// `None` leaves it to the data.
    pub curve: Option<Curve>,
    pub window: Option<f64>,
}

pub struct Analysis {
    pub estimates: Vec<Estimate>,
    pub noise: Noise,
}

/// How a track was understood.
#[derive(Clone, Debug, PartialEq)]
pub enum TrackNote {
    /// The velocity jumps at these times, but not as in an impact.
    OtherJumps(Vec<f64>),
    /// The motion changes before or after these times, with too few samples to fit.
    CutShort {
        before: Option<f64>,
        after: Option<f64>,
    },
    /// The impacts at these times have too few samples on a side.
    ShortSides(Vec<f64>),
    Slowing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TrackError {
    TooFewSamples(usize),
    Overflow,
    NoImpact { notes: Vec<TrackNote>, noise: f64 },
    ShortSides(Vec<f64>),
}

impl Analysis {
    /// Adds what the user should know about how the track was understood to `notes`.
    pub fn new(
        samples: &[Sample],
        has_b: bool,
        method: FitOptions,
        notes: &mut Vec<TrackNote>,
    ) -> Result<Self, TrackError> {
        if samples.len() < 2 * MIN_SAMPLES {
            return Err(TrackError::TooFewSamples(samples.len()));
        }
        let extent = Extent::of(samples);
        let range = extent.ranges.max();
        let span = samples[samples.len() - 1].time - samples[0].time;
        if !(span.powi(4).is_normal() && (range == 0.0 || range.powi(4).is_normal())) {
            return Err(TrackError::Overflow);
        }
        let findings = search(samples, noise::estimate(samples, &extent), has_b);
        let noise = findings.noise;
        let mut free = findings.free.clone();
        let (corners, others) = impacts::choose(findings, samples, has_b);
        for [before, after] in corners.iter().map(|corner| &corner.sides) {
            free = free.start.min(before.start)..free.end.max(after.end);
        }
        let mut remarks = Vec::new();
        if !others.is_empty() {
            remarks.push(TrackNote::OtherJumps(others));
        }
        if !free.is_empty() && free != (0..samples.len()) {
            let before = (free.start > 0).then_some(samples[free.start].time);
            let after = (free.end < samples.len()).then_some(samples[free.end - 1].time);
            remarks.push(TrackNote::CutShort { before, after });
        }
        if corners.is_empty() {
            return Err(TrackError::NoImpact { notes: remarks, noise: noise.sigmas.max() });
        }
        notes.extend(remarks);

        let window = method.window.unwrap_or(f64::INFINITY);
        let estimates = corners.iter().map(|corner| Estimate::new(corner, samples, &noise, window));
        let (mut estimates, short): (Vec<_>, Vec<_>) =
            estimates.partition(|estimate| estimate.sides.iter().all(Stretch::is_sound));
        if !short.is_empty() {
            let times = short.iter().map(|estimate| estimate.time).collect();
            if estimates.is_empty() {
                return Err(TrackError::ShortSides(times));
            }
            notes.push(TrackNote::ShortSides(times));
        }
        let (curve, slowing) = match method.curve.or((!has_b).then_some(Curve::Parabola)) {
            Some(curve) => (curve, 0.0),
            None => match scatter::curvature(&estimates, &extent) {
                Curvature::Unseen => (Curve::Line, 0.0),
                Curvature::Doubtful(slowing) => (Curve::Line, slowing),
                Curvature::Seen => {
                    notes.push(TrackNote::Slowing);
                    (Curve::Parabola, 0.0)
                }
            },
        };
        scatter::settle(&mut estimates, curve, slowing, samples, &noise, extent.rounding);
        Ok(Self { estimates, noise })
    }
}
