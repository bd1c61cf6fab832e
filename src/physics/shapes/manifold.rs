//! How two shapes lie against each other.

use super::{
    axes::least_overlap,
    collider::Collider,
    pair::PlacedPair,
    points::{Candidate, candidates},
};
use crate::physics::{
    contact::{Contact, Restitution},
    error::Error,
    vector::{Normal, Vector, compare, mean, without_noise},
};

/// A point misses by a hair if a tilt of this many radians would make it touch.
const NEARLY_FLAT: f64 = 0.01;

/// Points within this many tolerances of each other are one point.
const SAME_POINT: f64 = 16.0;

/// Where two shapes touch or overlap, or else where they are nearest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Manifold {
    /// From A to B: the shortest way across the gap, or out of the overlap.
    pub normal: Normal,
    /// Between the surfaces along the normal, in m; negative where they overlap.
    pub gap: f64,
    /// At least one, each midway between the surfaces, in order of x, y and z.
    pub points: Vec<Vector>,
    /// From A's and from B's centre to the mean of the points, in m.
    pub arms: [Vector; 2],
    /// False where another normal is as good, as when two corners meet.
    pub is_unique: bool,
    /// Whether a further point misses by a hair. Touching there too would change an impact greatly.
    pub is_nearly_flat: bool,
}

impl Manifold {
    /// Where normals tie, this takes the one along which the centres approach fastest.
    ///
    /// # Errors
    ///
    /// - [`Error::TwoPlanes`], [`Error::SpinningPlane`] or [`Error::MixedDimensions`].
    /// - [`Error::ShapeTooSmall`] or [`Error::Overflow`] if the shapes are lost in the distance between them.
    pub fn new(a: &Collider<'_>, b: &Collider<'_>) -> Result<Self, Error> {
        Self::with_normal_hint(a, b, &(a.velocity - b.velocity))
    }

    /// Where normals tie, this takes the one nearest to `direction`.
    ///
    /// # Errors
    ///
    /// Those of [`Manifold::new`].
    pub fn with_normal_hint(
        a: &Collider<'_>,
        b: &Collider<'_>,
        direction: &Vector,
    ) -> Result<Self, Error> {
        Self::of_pair(&PlacedPair::new(a, b, 0.0)?, &a.position, direction)
    }

    /// How deep the shapes overlap, in m.
    pub fn penetration(&self) -> f64 {
        (-self.gap).max(0.0)
    }

    /// A smooth contact at the mean of the points, for [`resolve_patch`](crate::resolve_patch).
    pub fn contact(&self, restitution: Restitution) -> Contact {
        let [arm_a, arm_b] = self.arms;
        Contact { arm_a, arm_b, ..Contact::new(self.normal, restitution) }
    }

    /// `origin` is where A's centre is.
    pub(super) fn of_pair(
        pair: &PlacedPair<'_>,
        origin: &Vector,
        hint: &Vector,
    ) -> Result<Self, Error> {
        pair.check_precision()?;
        let (faces, tolerance) = ([pair.a.faces(), pair.b.faces()], pair.tolerance());
        let (separation, is_unique) = match pair.nearest(None) {
            nearest if nearest.distance > tolerance || pair.has_plane() => (nearest, true),
            _ => least_overlap(pair, &faces, hint),
        };
        let normal = Normal::new(without_noise(separation.direction, 4.0 * f64::EPSILON))?;
        let gap = separation.distance - pair.radii;

        let limit = gap.max(0.0) + tolerance;
        let margin = NEARLY_FLAT * 2.0 * pair.size.unwrap_or(0.0);
        let found = candidates(pair, &faces, normal.get(), limit + margin);
        let apart = |a: &Vector, b: &Vector| normal.tangential(&(a - b)).norm();
        let mut points: Vec<Vector> = Vec::with_capacity(found.len());
        for Candidate { point, .. } in found.iter().filter(|candidate| candidate.gap <= limit) {
            if points.iter().all(|known| apart(known, point) > SAME_POINT * tolerance) {
                points.push(*point);
            }
        }
        let is_nearly_flat = found.iter().filter(|near| near.gap > limit).any(|near| {
            let least_distance = ((near.gap - limit) / NEARLY_FLAT).max(SAME_POINT * tolerance);
            points.iter().all(|point| apart(point, &near.point) > least_distance)
        });

        let middle = mean(&points).ok_or(Error::ShapeTooSmall)?;
        // A hit that is central to within rounding must give no spin at all.
        let arms = [middle, middle - pair.offset].map(|arm| {
            let is_central = normal.tangential(&arm).amax() <= 2.0 * pair.rounding;
            if is_central { normal.get() * arm.dot(&normal.get()) } else { arm }
        });
        for point in &mut points {
            *point = without_noise(*point + origin, pair.rounding);
        }
        points.sort_by(compare);
        let gap = if gap.abs() <= pair.rounding { 0.0 } else { gap };
        Ok(Self { normal, gap, points, arms, is_unique, is_nearly_flat })
    }
}
