//! An impact at several points that share a normal.
//!
//! Newton's law holds at each point: its impulse is not negative, it parts at no less than `e`
//! times its approach, and at exactly that where it carries load. The loads themselves are not
//! unique, as a table's legs show, so only their total is reported.

mod frictionless;
mod model;
mod pinned;
mod planar;
mod springs;

use self::model::{Model, Wrench};
use super::{
    body::Body,
    contact::{Contact, Law},
    error::Error,
    impact::{Impact, resolve},
    vector::{Vector, is_finite, mean},
};

/// Results that differ by less than this, in the model's units, are the same.
const SAME_RESULT: f64 = 1e-9;

/// The result of an impact at several points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatchImpact {
    /// Its impulses are totals. Its speeds and effective mass are those of the point that
    /// approached fastest, or of the middle of those that tie.
    pub impact: Impact,
    /// On B about the mean of the points, in kg·m²/s.
    pub angular_impulse: Vector,
    /// Friction in 3D depends on how the points share the load, which rigid bodies leave open.
    /// True if it was shared as equal springs would share it.
    pub is_load_assumed: bool,
}

impl From<Impact> for PatchImpact {
    #[inline]
    fn from(impact: Impact) -> Self {
        Self { impact, angular_impulse: Vector::zeros(), is_load_assumed: false }
    }
}

/// Resolves the impact of `a` and `b` at all of `points` together. The arms of `contact` reach to
/// the mean of the points, which may be measured from any origin. With one point this is
/// [`resolve`]. Of several solutions, it is the one with the least impulse.
///
/// # Errors
///
/// - [`Error::LawNeedsOnePoint`] for Poisson's or Stronge's law, unless it agrees with Newton's.
/// - [`Error::PatchNotConverged`] if the load does not settle, with friction in 3D.
/// - [`Error::FixedSpins`] if `stick` would have to change a spin that nothing can change.
/// - Those of [`resolve`].
pub fn resolve_patch(
    a: &Body,
    b: &Body,
    contact: &Contact,
    points: &[Vector],
) -> Result<PatchImpact, Error> {
    let middle = mean(points).unwrap_or_default();
    if !is_finite(&middle) {
        return Err(Error::Overflow);
    }
    let points_move_alike = a.inertia.is_infinite() && b.inertia.is_infinite() && a.spin == b.spin;
    if points_move_alike || points.iter().all(|point| *point == points[0]) {
        return resolve(a, b, contact).map(PatchImpact::from);
    }
    if contact.tangential_restitution.get() > 0.0 && !contact.stick {
        return Err(Error::TangentialNeedsOnePoint);
    }
    let offsets: Vec<Vector> = points.iter().map(|point| point - middle).collect();
    let model = Model::new(a, b, contact, &offsets)?;
    let fastest = contact.moved(&model.fastest_approach(&offsets));
    let untouched = Impact::miss(a, b, &fastest)?;
    if !contact.stick && !model.needs_impulse() {
        return Ok(untouched.into());
    }

    let friction = contact.friction.get();
    let (wrench, solutions, is_load_assumed) = if contact.stick {
        (pinned::solve(&model)?, 1, false)
    } else if friction == 0.0 {
        (frictionless::solve(&model, |point| point.target)?, 1, false)
    } else if model.is_planar() {
        let (wrench, solutions) = planar::solve(&model, friction)?;
        (wrench, solutions, false)
    } else {
        (springs::solve(&model, friction)?, 1, true)
    };
    if contact.law != Law::Newton && !contact.stick {
        check_laws_agree(&model, &wrench, untouched.restitution)?;
    }
    let (change, angular_impulse) = model.change(a, b, contact, &wrench);
    let impact = untouched.changed(&fastest, &change, solutions)?;
    Ok(PatchImpact { impact, angular_impulse, is_load_assumed })
}

/// The laws agree where friction does nothing, and the rebound is `e` times the compression.
fn check_laws_agree(model: &Model, wrench: &Wrench, restitution: f64) -> Result<(), Error> {
    let rebounding = frictionless::solve(model, |_| 0.0)? * (1.0 + restitution);
    let agree = (model.compliance * (wrench - rebounding)).amax() <= SAME_RESULT;
    if agree { Ok(()) } else { Err(Error::LawNeedsOnePoint) }
}
