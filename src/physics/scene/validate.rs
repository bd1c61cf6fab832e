//! The values that a scene must not have. Overlaps are found later, once its balls are sorted.

use super::{
    description::{Pair, Partner, Scene},
    outcome::SceneError,
    scales::Scales,
};
use crate::physics::vector::{Vector, is_finite, length};

pub fn validate(scene: &Scene) -> Result<Scales, SceneError> {
    let Scene { dimensions, balls, walls, gravity, .. } = scene;
    let of_balls = balls.iter().flat_map(|ball| [ball.position, ball.body.velocity]);
    let of_walls = walls.iter().flat_map(|wall| [wall.point, wall.normal.get()]);
    let mut vectors = of_balls.chain(of_walls).chain([*gravity]);
    let spins = balls.iter().map(|ball| ball.body.spin);
    if !vectors.clone().chain(spins).all(|vector| is_finite(&vector)) {
        return Err(SceneError::Range);
    }
    // A spin turns the plane of the other two axes.
    let is_in_space = |spin: &Vector| {
        *dimensions == 3 || spin.xy().amax() == 0.0 && (*dimensions == 2 || spin.z == 0.0)
    };
    if !(1..=3).contains(dimensions)
        || vectors.any(|vector| vector.iter().skip(*dimensions).any(|&part| part != 0.0))
        || !balls.iter().all(|ball| is_in_space(&ball.body.spin))
    {
        return Err(SceneError::Dimensions);
    }
    let mut sizes = balls.iter().map(|ball| ball.radius).chain(scene.until);
    if let Some(size) = sizes.find(|size| !(0.0..=f64::MAX).contains(size)) {
        return Err(SceneError::RadiusOrTime(size));
    }
    let exists = |pair: Pair| match pair.b {
        Partner::Ball(other) => pair.a != other && pair.a.max(other) < balls.len(),
        Partner::Wall(wall) => pair.a < balls.len() && wall < walls.len(),
    };
    if let Some(&(pair, _)) = scene.pairs.iter().find(|(pair, _)| !exists(*pair)) {
        return Err(SceneError::NoSuchPair(pair));
    }

    let mut scales = Scales { gravity: length(gravity), ..Scales::default() };
    for ball in balls {
        scales.include_length(ball.position.amax().max(ball.radius));
        scales.include_speed(length(&ball.body.velocity));
    }
    walls.iter().for_each(|wall| scales.include_length(wall.point.amax()));
    scales.check().map(|()| scales)
}
