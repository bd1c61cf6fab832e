//! One track, from its samples to its impacts.

use super::{
    impacts::{self, ClassifiedJump, Rig, TrackedImpact},
    jump::{FitOptions, Jump, SIGNIFICANT},
    noise::{self, Extent},
    normal::NormalFrom,
    sample::{Sample, duration},
    search::{Findings, search},
    segments::MIN_SAMPLES,
};
use crate::analysis::{Both, SIDES};

/// With both masses known, sensors are taken to face each other if that keeps the momentum to this
/// share of the impulse.
const MOMENTUM_KEPT: f64 = 0.3;

pub struct TrackOptions<'a> {
    pub fit: FitOptions,
    pub rig: Rig,
    pub masses: Both<Option<f64>>,
    /// The times of the impacts to measure. If there are none, the impacts are looked for.
    pub times: &'a [f64],
}

pub struct Analysis {
    /// Each has a normal.
    pub impacts: Vec<TrackedImpact>,
    /// Whether B's sensor was found to count the other way.
    pub is_b_reversed: bool,
}

/// How a track was understood.
#[derive(Clone, Debug, PartialEq)]
pub enum TrackNote {
    /// The velocity jumps at these times, but not as in an impact.
    OtherJumps(Vec<f64>),
    /// At these times there are several blows, or a glitch, too close together to be told apart.
    Tangled(Vec<f64>),
    /// The impulse at these times contradicts the normal from this source.
    NoNormal(NormalFrom, Vec<f64>),
    /// The motion changes before or after these times, with too few samples to fit.
    CutShort {
        before: Option<f64>,
        after: Option<f64>,
    },
    /// The impacts at these times have too few samples on a side.
    ShortSides(Vec<f64>),
    FacingSensors,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TrackError {
    TooFewSamples(usize),
    Overflow,
    NoImpact {
        notes: Vec<TrackNote>,
        noise: f64,
    },
    /// No velocity jumps near a time that was chosen, but some do at these others.
    NothingAt {
        time: f64,
        others: Vec<f64>,
    },
}

impl Analysis {
    /// Adds what the user should know about how the track was understood to `notes`.
    pub fn new(
        samples: &[Sample],
        options: &TrackOptions<'_>,
        notes: &mut Vec<TrackNote>,
    ) -> Result<Self, TrackError> {
        if samples.len() < 2 * MIN_SAMPLES {
            return Err(TrackError::TooFewSamples(samples.len()));
        }
        let extent = Extent::of(samples);
        let range = extent.ranges.max();
        if !(duration(samples).powi(4).is_normal() && (range == 0.0 || range.powi(4).is_normal())) {
            return Err(TrackError::Overflow);
        }
        let findings = search(samples, noise::estimate(samples, &extent));
        let mut remarks = Vec::new();
        let (jumps, tangled): (Vec<Jump>, Vec<Jump>) =
            chosen_jumps(&findings, options.times)?.into_iter().partition(Jump::is_one_blow);
        note(&mut remarks, TrackNote::Tangled, tangled.iter().map(|jump| jump.time).collect());
        let (candidates, is_b_reversed) = with_sensors_aligned(jumps, &findings, options);
        let mut is_impact = vec![true; candidates.len()];
        if is_b_reversed {
            remarks.push(TrackNote::FacingSensors);
        }
        if options.times.is_empty() {
            is_impact = impacts::choose(&candidates, &findings, options.rig);
            remarks.extend(cut_short(samples, &findings.samples));
        }

        let mut impacts = Vec::new();
        let (mut others, mut without_normal, mut short) = (Vec::new(), Vec::new(), Vec::new());
        for (ClassifiedJump { impact, .. }, is_impact) in candidates.into_iter().zip(is_impact) {
            let time = impact.jump.time;
            if !is_impact && impact.jump.free.iter().any(|side| side.len() == MIN_SAMPLES) {
                short.push(time);
            } else if !is_impact {
                others.push(time);
            } else if impact.normal.is_err() {
                without_normal.push(time);
            } else if let Some(jump) = refitted(impact.jump, &findings, options.fit, is_b_reversed)
            {
                impacts.push(TrackedImpact { jump, ..impact });
            } else {
                short.push(time);
            }
        }
        let source = if options.rig.has_b { NormalFrom::Centres } else { NormalFrom::Gravity };
        note(&mut remarks, TrackNote::OtherJumps, others);
        note(&mut remarks, |times| TrackNote::NoNormal(source, times), without_normal);
        note(&mut remarks, TrackNote::ShortSides, short);
        if impacts.is_empty() {
            return Err(TrackError::NoImpact {
                notes: remarks,
                noise: findings.noise.sigmas.max(),
            });
        }
        notes.append(&mut remarks);
        Ok(Self { impacts, is_b_reversed })
    }
}

fn note(notes: &mut Vec<TrackNote>, kind: impl Fn(Vec<f64>) -> TrackNote, times: Vec<f64>) {
    if !times.is_empty() {
        notes.push(kind(times));
    }
}

fn chosen_jumps(findings: &Findings, times: &[f64]) -> Result<Vec<Jump>, TrackError> {
    if times.is_empty() {
        return Ok(findings.jumps.clone());
    }
    let mut jumps = Vec::new();
    for &time in times {
        let Some(jump) = findings.jump_near(time).filter(|jump| jump.significance() > SIGNIFICANT)
        else {
            let others = findings.jumps.iter().map(|jump| jump.time).collect();
            return Err(TrackError::NothingAt { time, others });
        };
        jumps.push(jump);
    }
    jumps.sort_by(|x, y| x.time.total_cmp(&y.time));
    jumps.dedup_by_key(|jump| jump.time);
    Ok(jumps)
}

/// Two bodies that collide recoil in opposite directions. If they do so only once B is reversed, its
/// sensor faces A's. Also returns whether it does.
fn with_sensors_aligned(
    jumps: Vec<Jump>,
    findings: &Findings,
    options: &TrackOptions<'_>,
) -> (Vec<ClassifiedJump>, bool) {
    let classify = |jump| ClassifiedJump::new(jump, findings, options.rig);
    let as_read: Vec<ClassifiedJump> = jumps.iter().cloned().map(classify).collect();
    if !(options.rig.has_b && options.rig.is_1d)
        || as_read.iter().any(ClassifiedJump::is_plain_collision)
    {
        return (as_read, false);
    }
    let reversed: Vec<ClassifiedJump> =
        jumps.iter().map(Jump::with_b_reversed).map(classify).collect();
    let is_proof = |candidate: &ClassifiedJump| match options.masses {
        [Some(ma), Some(mb)] => {
            let [of_a, of_b] = SIDES.map(|side| candidate.impact.jump.change(side).value);
            candidate.is_plain_collision()
                && (of_a * ma + of_b * mb).norm() < MOMENTUM_KEPT * ma * of_a.norm()
        }
        _ => candidate.is_plain_collision(),
    };
    if reversed.iter().any(is_proof) { (reversed, true) } else { (as_read, false) }
}

/// With the curve and the window that the user has chosen.
fn refitted(
    jump: Jump,
    findings: &Findings,
    options: FitOptions,
    is_b_reversed: bool,
) -> Option<Jump> {
    if options.curve.is_none() && options.window.is_none() {
        return Some(jump);
    }
    let jump = Jump::fit(&findings.samples, jump.free, &findings.noise, options)?;
    Some(if is_b_reversed { jump.with_b_reversed() } else { jump })
}

/// A note if several samples at an end fit no segment. One alone may be an outlier.
fn cut_short(samples: &[Sample], inliers: &[Sample]) -> Option<TrackNote> {
    let (first, last) = (inliers.first()?.time, inliers.last()?.time);
    let before = (samples[1].time < first).then_some(first);
    let after = (samples[samples.len() - 2].time > last).then_some(last);
    before.or(after).map(|_| TrackNote::CutShort { before, after })
}
