//! Which corners of a track are impacts, and not a push, a catch or an end stop.

use collide::Vector;

use super::{
    corner::Corner,
    sample::{Coordinates, Sample, of_body},
    search::Findings,
};

/// A speed, or a change of it, counts from this many standard deviations.
const SIGNIFICANT: f64 = 3.5;

/// A speed below this share of the one that it is compared with may be the wandering of a real track.
const SLIGHT: f64 = 0.02;

/// The closing speed has to fall by this share for a jump to be more than a bump.
const LEAST_CHANGE: f64 = 0.2;

/// Bodies touch where their distance is within this share of its range from the least.
const TOUCHING: f64 = 0.1;

/// The distances at two impacts differ by less than this share of the greatest between the bodies.
const ALIKE: f64 = 0.7;

/// A stop from below this share of the top speed is only the end of a slide.
const DEAD_STOP: f64 = 0.3;

/// What happens at a corner, along the jump of the relative velocity.
struct ClassifiedCorner {
    inner: Corner,
    /// Whether each body's velocity jumps, and away from the other.
    recoils: [bool; 2],
    approaches: bool,
    rebounds: bool,
    starts_from_rest: bool,
    /// Whether those that recoil do.
    ends_at_rest: bool,
    /// `(pb − pa)·n`
    separation: f64,
}

impl ClassifiedCorner {
    fn new(corner: Corner, findings: &Findings) -> Option<Self> {
        let [before, after] = corner.velocities();
        let jump = corner.jump();
        let normal = relative(&jump).try_normalize(0.0)?;
        let [early, late] = corner.variances();
        let noise =
            [0, 1].map(|body| of_body(&findings.noise.sigmas, body).component_mul(&normal).norm());
        let counts = |speed: f64, noise: f64, variance: f64, scale: f64| {
            speed > (SIGNIFICANT * noise * variance.sqrt()).max(SLIGHT * scale)
        };
        let both = noise[0].hypot(noise[1]);
        let change = relative(&jump).norm();
        let approach = -relative(&before).dot(&normal);
        let parting = relative(&after).dot(&normal);
        let recoil = |body: usize, away: Vector| {
            counts(of_body(&jump, body).dot(&away), noise[body], early + late, change)
        };
        let is_at_rest = |velocities: Coordinates, variance| {
            !counts(velocities.norm(), findings.noise.sigmas.norm(), variance, change)
        };
        let recoils = [recoil(0, -normal), recoil(1, normal)];
        let of_recoiling =
            after.map_with_location(|index, _, speed| if recoils[index / 3] { speed } else { 0.0 });
        Some(Self {
            recoils,
            approaches: counts(approach, both, early, findings.top_speed.max(2.0 * change))
                && change > LEAST_CHANGE * approach,
            rebounds: counts(parting, both, late, change),
            starts_from_rest: is_at_rest(before, early),
            ends_at_rest: is_at_rest(of_recoiling, late),
            separation: relative(&corner.fits[0].position(corner.time)).dot(&normal),
            inner: corner,
        })
    }
}

/// The impacts, and the times of the other corners.
pub fn choose(mut findings: Findings, samples: &[Sample], has_b: bool) -> (Vec<Corner>, Vec<f64>) {
    let corners = std::mem::take(&mut findings.corners);
    let classified: Vec<ClassifiedCorner> =
        corners.into_iter().filter_map(|corner| ClassifiedCorner::new(corner, &findings)).collect();
    let distances = samples.iter().map(|sample| relative(&sample.position).norm());
    let (nearest, furthest) =
        distances.fold((f64::INFINITY, 0.0), |(low, high), x| (x.min(low), x.max(high)));
    let is_touching = |corner: &ClassifiedCorner| {
        corner.separation > -SLIGHT * furthest
            && corner.separation - nearest < TOUCHING * (furthest - nearest)
    };
    // What was pushed off and comes to rest is more likely caught than stuck.
    let is_pushed =
        classified.iter().any(|corner| corner.starts_from_rest) || has_b && findings.starts_at_rest;

    let is_clear = |corner: &ClassifiedCorner| {
        if has_b { corner.recoils == [true; 2] && !corner.ends_at_rest } else { corner.rebounds }
    };
    // One body is too heavy to recoil, or everything stops dead.
    let is_possible = |corner: &ClassifiedCorner| {
        if has_b {
            is_touching(corner)
                && (corner.rebounds && !corner.ends_at_rest
                    || corner.recoils == [true; 2] && !is_pushed)
        } else {
            corner.ends_at_rest
                && !is_pushed
                && corner.inner.jump().norm() > DEAD_STOP * findings.top_speed
        }
    };
    let has_clear = classified.iter().any(|corner| corner.approaches && is_clear(corner));
    let mut impacts = Vec::<ClassifiedCorner>::new();
    let mut others = Vec::new();
    for corner in classified {
        let fits = if has_clear { is_clear(&corner) } else { is_possible(&corner) };
        // Bodies that have bounced once will again, and two of them at about the same distance.
        let is_like = |first: &ClassifiedCorner| {
            corner.rebounds
                && (!has_b || (corner.separation - first.separation).abs() < ALIKE * furthest)
        };
        if corner.approaches && fits && impacts.first().is_none_or(is_like) {
            impacts.push(corner);
        } else {
            others.push(corner.inner.time);
        }
    }
    (impacts.into_iter().map(|corner| corner.inner).collect(), others)
}

/// B's minus A's.
fn relative(all: &Coordinates) -> Vector {
    of_body(all, 1) - of_body(all, 0)
}
