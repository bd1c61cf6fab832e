//! The velocities and spins of two bodies that touch.

use collide::{Normal, Vector};

use super::{features::Edge, layout::Positions, rng::Rng};

/// Above the 1 m/s under which several engines do not bounce.
const MIN_CLOSING_SPEED: f64 = 1.5;
const MIN_SLIP_SPEED: f64 = 0.5;

/// A body's velocity and spin.
pub type Motion = (Vector, Vector);

/// What a motion has to be like.
pub struct MotionSpec {
    pub dimension: usize,
    pub has_spin: bool,
    pub wall: Option<usize>,
    pub wall_moves: bool,
    pub is_parting: bool,
    /// The surfaces do not slip past each other.
    pub is_rolling: bool,
    pub edge: Edge,
}

pub fn motions(rng: &mut Rng, layout: &Positions, spec: &MotionSpec) -> [Motion; 2] {
    let MotionSpec { dimension, wall, .. } = *spec;
    let normal = layout.normal;
    let sign = if spec.is_parting { 1.0 } else { -1.0 };
    let motion = |rng: &mut Rng, side: usize| {
        let spin = match (spec.has_spin, dimension) {
            (false, _) => Vector::zeros(),
            (true, 2) => Vector::z() * rng.between(-3.0, 3.0, 0.1),
            (true, _) => rng.vector(3, 3.0),
        };
        match (wall == Some(side), spec.wall_moves) {
            (true, false) => Motion::default(),
            (true, true) => (rng.vector(dimension, 3.0), Vector::zeros()),
            _ => (rng.vector(dimension, 5.0), spin),
        }
    };
    let relative = |[(va, wa), (vb, wb)]: &[Motion; 2], point: &Vector| {
        vb + wb.cross(&(layout.arms[1] + point)) - va - wa.cross(&(layout.arms[0] + point))
    };
    let is_clear = |motions: &[Motion; 2]| {
        layout.points.iter().map(|point| relative(motions, point)).all(|velocity| {
            let slip = Normal::new(normal).map_or(0.0, |unit| unit.tangential(&velocity).norm());
            sign * velocity.dot(&normal) >= MIN_CLOSING_SPEED
                && (dimension == 1 || slip >= MIN_SLIP_SPEED)
        })
    };
    let mut motions = rng.until(|rng| [0, 1].map(|side| motion(rng, side)), is_clear);

    let closing_speed = match spec.edge {
        Edge::Resting => Some(0.0),
        // Odd hundredths, so none is exactly at an engine's threshold.
        Edge::Slow => Some(sign * rng.between(0.01, 2.49, 0.02)),
        _ => None,
    };
    if closing_speed.is_some() || spec.is_rolling {
        let drawn = relative(&motions, &Vector::zeros());
        // Rounding before the products keeps the decimals short, and so the speeds exact.
        let along = closing_speed.unwrap_or((drawn.dot(&normal) * 10.0).round() / 10.0);
        let across = normal.cross(&normal.cross(&drawn).map(|x| (x * 10.0).round() / 10.0));
        let goal = normal * along - across * f64::from(!spec.is_rolling);
        let free = usize::from(wall == Some(0));
        motions[free].0 += (goal - drawn) * [-1.0, 1.0][free];
    }
    if spec.edge == Edge::CommonVelocity && wall.is_none() {
        let common =
            rng.until(|rng| rng.vector(dimension, 4.0), |drawn| drawn.norm() >= 1.0) * 2000.0;
        for (velocity, _) in motions.iter_mut() {
            *velocity += common;
        }
    }
    motions
}
