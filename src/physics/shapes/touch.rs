//! The first touch of two moving shapes, by conservative advancement (Mirtich, 1996).

use super::{advance::Motion, collider::Collider, manifold::Manifold, pair::PlacedPair};
use crate::physics::{
    error::Error,
    vector::{Vector, across, is_finite},
};

/// The search may visit this many vertices, which bounds its time whatever the shapes are.
const MAX_WORK: usize = 300_000;

/// What a step costs besides its vertices, in vertices.
const STEP_OVERHEAD: usize = 24;

/// The moment at which two shapes first touch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeTouch {
    /// In s from now; 0 if they touch or overlap already.
    pub time: f64,
    /// How they lie then.
    pub manifold: Manifold,
}

/// When and where two colliders first touch, or `None` if they do not `within` so many seconds,
/// which may be infinite. No step passes over a touch, however thin or fast the shapes are.
///
/// # Errors
///
/// - [`Error::TouchSearchLimit`] if they spin past each other for longer than the search can follow.
/// - [`Error::Overflow`] if `within` is NaN.
/// - Those of [`Manifold::new`].
pub fn first_touch(
    a: &Collider<'_>,
    b: &Collider<'_>,
    within: f64,
) -> Result<Option<ShapeTouch>, Error> {
    if within.is_nan() {
        return Err(Error::Overflow);
    }
    let mut pair = PlacedPair::new(a, b, 0.0)?;
    let mut nearest = pair.nearest(None);
    if nearest.distance - pair.radii <= pair.tolerance() {
        return Ok(Some(ShapeTouch { time: 0.0, manifold: Manifold::new(a, b)? }));
    }
    let motion = Motion::new(a, b, &pair);
    let (mut time, mut drift) = (0.0, Vector::zeros());
    for _ in 0..MAX_WORK / (pair.a.vertices.len() + pair.b.vertices.len() + STEP_OVERHEAD) {
        let step = motion.safe_step(&pair, &nearest, &drift);
        if step == f64::INFINITY || time >= within {
            return Ok(None);
        }
        time = (time + step).min(within);
        pair = PlacedPair::new(a, b, time)?;
        let came_from = nearest.direction;
        nearest = pair.nearest(Some(came_from));
        if nearest.distance - pair.radii <= pair.rounding {
            let manifold = Manifold::of_pair(&pair, &a.after(time).position, &came_from)?;
            return Ok(Some(ShapeTouch { time, manifold: Manifold { gap: 0.0, ..manifold } }));
        }
        let turn = (nearest.direction - came_from) / step;
        drift = across(&turn, &nearest.direction);
        if !is_finite(&drift) {
            drift = Vector::zeros();
        }
    }
    Err(Error::TouchSearchLimit)
}
