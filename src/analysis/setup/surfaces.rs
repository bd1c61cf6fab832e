//! Two shapes on their way: the gap between their surfaces, and when it closes.

use collide::{Manifold, Vector, first_touch};

use super::{
    Result,
    description::Setup,
    geometry::mean,
    placement::normal_off_shapes,
    solid::{Solid, colliders, missing_part, solids},
};
use crate::analysis::{side::Both, warning::Warnings};

#[derive(Clone, Debug)]
pub struct Surfaces {
    /// At the time that is reported on, as is `manifold`.
    pub solids: Both<Option<Solid>>,
    pub manifold: Manifold,
    /// How much later they first touch.
    pub touch: Option<f64>,
}

impl Surfaces {
    pub fn new(setup: &Setup, velocities: Both<Vector>, at: f64) -> Result<Self> {
        let mut solids = solids(setup)?;
        for (solid, velocity) in solids.iter_mut().zip(velocities) {
            if let Some(solid) = solid {
                solid.advance(velocity, at);
            }
        }
        let [a, b] = colliders(&solids, velocities).ok_or_else(|| missing_part(&solids, false))?;
        let within = setup.contact.within.unwrap_or(f64::INFINITY);
        let manifold = Manifold::new(&a, &b)?;
        let touch = first_touch(&a, &b, within)?;
        Ok(Self { solids, manifold, touch: touch.map(|touch| touch.time) })
    }

    pub fn has_plane(&self) -> bool {
        self.solids.iter().flatten().any(|solid| solid.shape.is_plane())
    }

    /// Warns of a given normal that fits the shapes neither as they meet nor as they are now. Of
    /// shapes that never meet, only a plane has a normal to contradict.
    pub fn check_normal(&self, velocities: Both<Vector>, normal: &Vector) -> Warnings {
        let at = |ahead: f64| {
            let [a, b] = colliders(&self.solids, velocities)?.map(|now| now.after(ahead));
            Some(normal_off_shapes(normal, &Manifold::with_normal_hint(&a, &b, normal).ok()?))
        };
        let meeting = self.touch.or(self.has_plane().then_some(0.0));
        meeting.and_then(|ahead| Some(at(ahead)? & at(0.0)?)).unwrap_or_default()
    }

    /// B's velocity relative to A's, with spin, at the nearest point that approaches fastest.
    pub fn relative_velocity(&self, velocities: Both<Vector>, normal: &Vector) -> Vector {
        let Manifold { points, arms, .. } = &self.manifold;
        let middle = mean(points);
        let Some([a, b]) = colliders(&self.solids, velocities) else { return Vector::zeros() };
        let at = |point: &Vector| {
            let [arm_a, arm_b] = arms.map(|arm| arm + (point - middle));
            (b.velocity - a.velocity) + (b.spin.cross(&arm_b) - a.spin.cross(&arm_a))
        };
        let each = points.iter().map(at);
        each.min_by(|x, y| x.dot(normal).total_cmp(&y.dot(normal))).unwrap_or_default()
    }
}
