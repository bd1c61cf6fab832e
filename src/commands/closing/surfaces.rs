//! Two shapes on their way: the gap between their surfaces, and when it closes.

use collide::{Collider, Manifold, Vector, first_touch};

use crate::{
    commands::pair::{
        geometry::mean,
        solid::{Solid, colliders, missing_part, solids},
        warnings::normal_off_shapes,
    },
    record::{Field, Scenario, Warnings},
    value::Result,
};

#[derive(Clone, Debug)]
pub struct Surfaces {
    /// At the time that is reported on, as is `manifold`.
    pub solids: [Option<Solid>; 2],
    pub manifold: Manifold,
    /// How much later they first touch.
    pub touch: Option<f64>,
}

impl Surfaces {
    pub fn new(scenario: &Scenario<'_>, velocities: [Vector; 2], at: f64) -> Result<Self> {
        let mut solids = solids(scenario)?;
        for (solid, velocity) in solids.iter_mut().zip(velocities) {
            solid.iter_mut().for_each(|solid| solid.advance(velocity, at));
        }
        let [a, b] =
            colliders(&solids, velocities).ok_or_else(|| missing_part(scenario, &solids, ""))?;
        let within = scenario.number(Field::Within).unwrap_or(f64::INFINITY);
        let (manifold, touch) = (Manifold::new(&a, &b)?, first_touch(&a, &b, within)?);
        Ok(Self { solids, manifold, touch: touch.map(|touch| touch.time) })
    }

    pub fn has_plane(&self) -> bool {
        self.solids.iter().flatten().any(|solid| solid.shape.is_plane())
    }

    /// Warns of a given normal that fits the shapes neither as they meet nor as they are now. Of
    /// shapes that never meet, only a plane has a normal to contradict.
    pub fn check_normal(&self, velocities: [Vector; 2], normal: &Vector) -> Warnings {
        let at = |ahead: f64| {
            let [a, b] = colliders(&self.solids, velocities)?.map(|now| now.after(ahead));
            Some(normal_off_shapes(normal, &Manifold::with_normal_hint(&a, &b, normal).ok()?))
        };
        let meeting = self.touch.or(self.has_plane().then_some(0.0));
        meeting.and_then(|ahead| Some(at(ahead)? & at(0.0)?)).unwrap_or_default()
    }

    /// B's velocity relative to A's, with spin, at the nearest point that approaches fastest.
    pub fn relative_velocity(&self, velocities: [Vector; 2], normal: &Vector) -> Vector {
        let Manifold { points, arms, .. } = &self.manifold;
        let middle = mean(points);
        let at = |[a, b]: [Collider<'_>; 2], offset: Vector| {
            (b.velocity - a.velocity)
                + (b.spin.cross(&(arms[1] + offset)) - a.spin.cross(&(arms[0] + offset)))
        };
        let each = colliders(&self.solids, velocities)
            .into_iter()
            .flat_map(|pair| points.iter().map(move |point| at(pair, point - middle)));
        each.min_by(|x, y| x.dot(normal).total_cmp(&y.dot(normal))).unwrap_or_default()
    }
}
