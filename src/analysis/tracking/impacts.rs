//! Which jumps of a track are impacts, and not a push, a stroke, a catch or an end stop.

use collide::Vector;

use super::{
    jump::{Jump, SIGNIFICANT},
    normal::{self, NormalFrom, TrackNormal},
    sample::{Sample, of_body},
    search::Findings,
};
use crate::analysis::{Both, Phase, SIDES, Side};

/// A speed below this share of the jump may be the wandering of a real track.
const SLIGHT: f64 = 0.02;
/// A recoil gives a ratio of masses from this share of the jump, if it is significant.
const LEAST_RECOIL: f64 = 1e-6;
/// The closing speed has to fall by this share for a jump to be more than a bump.
const LEAST_CHANGE: f64 = 0.2;
/// A rebound from something that is not tracked is a stroke, if it is faster than the approach by this share.
const STROKE: f64 = 0.1;
/// Bodies touch where their distance is within this share of its range from the least.
const TOUCHING: f64 = 0.1;
/// A stop from below this share of the top speed is only the end of a slide.
const DEAD_STOP: f64 = 0.3;
/// With a jump of fewer standard deviations, what seems to be rest may be a rebound.
const SURE_STOP: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImpactKind {
    Collision,
    /// The bodies spring apart without having approached.
    Explosion,
    /// The recoil of this body is too small to be seen.
    Unmoved(Side),
}

pub struct TrackedImpact {
    pub jump: Jump,
    pub kind: ImpactKind,
    /// The error is the normal that the impulse contradicts.
    pub normal: Result<TrackNormal, NormalFrom>,
}

/// What is known beside the samples.
#[derive(Clone, Copy)]
pub struct Rig {
    pub has_b: bool,
    pub is_1d: bool,
    /// A unit vector from A to B.
    pub normal: Option<Vector>,
}

/// What happens at a jump, along its normal.
pub struct ClassifiedJump {
    pub impact: TrackedImpact,
    direction: Vector,
    /// Whether each body's velocity jumps away from the other by more than it may wander.
    recoils: Both<bool>,
    approaches: bool,
    /// Whether the bodies were not parting already.
    is_from_together: bool,
    rebounds: bool,
    is_stroke: bool,
    starts_from_rest: bool,
    /// Whether those that recoil do.
    ends_at_rest: bool,
}

impl ClassifiedJump {
    pub fn new(jump: Jump, findings: &Findings, rig: Rig) -> Self {
        let change = jump.relative_change().value;
        let normal = match rig.normal {
            Some(direction) => Ok(TrackNormal { direction, source: NormalFrom::Given, error: 0.0 }),
            None if rig.is_1d => Ok(TrackNormal {
                direction: change.normalize(),
                source: NormalFrom::Impulse,
                error: 0.0,
            }),
            None => normal::find(&jump, &findings.samples, &findings.noise, rig.has_b),
        };
        let found = normal.map_or(change.normalize(), |normal| normal.direction);
        let direction = found * found.dot(&change).signum();
        let [before, after] =
            [Phase::Before, Phase::After].map(|phase| jump.relative_velocity(phase));
        let approach = -before.value.dot(&direction);
        let parting = after.value.dot(&direction);
        let least = SLIGHT * jump.size();
        let recoils_by = |side: Side, least: f64| {
            jump.change(side).exceeds(&(change.normalize() * side.sign()), least)
        };
        let recoils = SIDES.map(|side| recoils_by(side, least));
        let is_at_rest = |phase, side| {
            let velocity = jump.velocity(phase, side);
            !velocity.exceeds(&velocity.value.normalize(), least)
        };
        let approaches =
            before.exceeds(&-direction, SLIGHT * findings.top_speed.max(2.0 * jump.size()));
        // Along a true normal, bodies that still approach have not met.
        let is_true_normal =
            rig.is_1d || normal.is_ok_and(|normal| normal.source != NormalFrom::Impulse);
        let goes_on = is_true_normal && after.exceeds(&-direction, LEAST_CHANGE * approach);
        let gain_error = jump.relative_change().error_along(&direction);
        let kind = match Side::find(|side| !recoils_by(side, LEAST_RECOIL * jump.size())) {
            Some(side) if rig.has_b => ImpactKind::Unmoved(side),
            None if !approaches => ImpactKind::Explosion,
            _ => ImpactKind::Collision,
        };
        Self {
            direction,
            recoils,
            approaches: approaches && approach + parting > LEAST_CHANGE * approach && !goes_on,
            is_from_together: !before.exceeds(&direction, STROKE * parting),
            rebounds: after.exceeds(&direction, least),
            is_stroke: parting > (1.0 + STROKE) * approach + SIGNIFICANT * gain_error,
            starts_from_rest: SIDES
                .into_iter()
                .any(|side| recoils[side] && is_at_rest(Phase::Before, side))
                && !approaches,
            ends_at_rest: SIDES
                .into_iter()
                .all(|side| !recoils[side] || is_at_rest(Phase::After, side)),
            impact: TrackedImpact {
                jump,
                kind,
                normal: normal.map(|normal| TrackNormal { direction, ..normal }),
            },
        }
    }

    /// Both bodies recoil, and something is still moving.
    fn is_mutual(&self) -> bool {
        self.recoils == [true; 2] && !self.ends_at_rest && (self.approaches || self.is_explosion())
    }

    fn is_explosion(&self) -> bool {
        self.impact.kind == ImpactKind::Explosion && self.is_from_together && self.rebounds
    }

    fn is_rebound(&self) -> bool {
        self.approaches && self.rebounds && !self.is_stroke && !self.ends_at_rest
    }

    /// `(pb − pa)·n`, or 0 where that is within its error.
    fn separation(&self) -> f64 {
        let offset = self.impact.jump.offset();
        let is_seen = offset.exceeds(&self.direction, 0.0) || offset.exceeds(&-self.direction, 0.0);
        if is_seen { offset.value.dot(&self.direction) } else { 0.0 }
    }

    /// Whether it is a collision of two bodies that gains no energy.
    pub fn is_plain_collision(&self) -> bool {
        self.is_mutual() && self.approaches && !self.is_stroke
    }
}

/// For each candidate, whether it is an impact. The surest kind that a track has decides: where two
/// bodies collide, a rebound of one of them is at an end stop.
pub fn choose(candidates: &[ClassifiedJump], findings: &Findings, rig: Rig) -> Vec<bool> {
    let those = |is_impact: &dyn Fn(&ClassifiedJump) -> bool| {
        Vec::from_iter(candidates.iter().map(is_impact))
    };
    let mut kinds = Vec::new();
    if rig.has_b {
        let reference = first_meeting(candidates);
        // On a line the bodies keep their order, so they always push each other the same way.
        let is_in_order = |candidate: &ClassifiedJump| match reference {
            Some(first) if rig.is_1d => {
                first.direction == candidate.direction
                    && (candidate.approaches || first.is_explosion())
            }
            Some(first) => {
                candidate.approaches || first.is_explosion() && candidate.separation() >= 0.0
            }
            None => false,
        };
        kinds.push(those(&|candidate| candidate.is_mutual() && is_in_order(candidate)));
        let distances = Distances::of(&findings.samples);
        kinds.push(those(&|candidate| {
            candidate.is_rebound()
                && candidate.recoils != [true; 2]
                && distances.may_touch(candidate)
        }));
    } else {
        kinds.push(those(&ClassifiedJump::is_rebound));
    }
    // What was pushed off and comes to rest is more likely caught than stuck.
    if !candidates.iter().any(|candidate| {
        candidate.starts_from_rest || candidate.is_stroke && !candidate.ends_at_rest
    }) {
        kinds.push(those(&|candidate| {
            let jump = &candidate.impact.jump;
            let is_hard =
                jump.size() > DEAD_STOP * findings.top_speed && jump.significance() > SURE_STOP;
            candidate.approaches
                && candidate.ends_at_rest
                && is_hard
                && jump.is_centred()
                && (candidate.recoils == [true; 2] || !rig.has_b)
        }));
    }
    kinds
        .into_iter()
        .find(|chosen| chosen.contains(&true))
        .unwrap_or_else(|| vec![false; candidates.len()])
}

/// The jump that is surest to be the two bodies' own. Hands that push them together, and two end stops,
/// act against the line from A to B. Only where no jump acts along it are the sensors' zeros doubted.
fn first_meeting(candidates: &[ClassifiedJump]) -> Option<&ClassifiedJump> {
    let rank = |candidate: &&ClassifiedJump| (candidate.separation() <= 0.0, !candidate.approaches);
    let mutual = candidates.iter().filter(|candidate| candidate.is_mutual());
    mutual
        .filter(|candidate| candidate.approaches || candidate.separation() >= 0.0)
        .min_by_key(rank)
}

/// The least and the greatest distance between the bodies.
struct Distances {
    nearest: f64,
    furthest: f64,
}

impl Distances {
    fn of(samples: &[Sample]) -> Self {
        let mut distances = Self { nearest: f64::INFINITY, furthest: 0.0 };
        for sample in samples {
            let distance =
                (of_body(&sample.position, Side::B) - of_body(&sample.position, Side::A)).norm();
            distances.nearest = distances.nearest.min(distance);
            distances.furthest = distances.furthest.max(distance);
        }
        distances
    }

    /// Bodies that seem to pass through each other have their own zeros, so their distance says nothing.
    fn may_touch(&self, candidate: &ClassifiedJump) -> bool {
        let margin = TOUCHING * (self.furthest - self.nearest);
        let separation = candidate.separation();
        self.nearest < margin / 2.0 || separation >= 0.0 && separation - self.nearest < margin
    }
}
