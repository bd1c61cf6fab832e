//! The overlaps that a scene must not start with.

use super::{
    description::{Pair, Partner},
    outcome::SceneError,
    world::World,
};

pub fn check_overlap(world: &World, pair: Pair, gap: f64) -> Result<(), SceneError> {
    let radii: f64 = pair.balls().map(|ball| world.flights[ball].radius).sum();
    let is_slight = -gap <= world.scales.slight_overlap(radii);
    if is_slight { Ok(()) } else { Err(SceneError::Overlap(world.as_given(pair).0, -gap)) }
}

/// Some part of each has to be in the open, and in 1D all of it.
pub fn check_immovables(world: &World) -> Result<(), SceneError> {
    let is_line = world.dimensions == 1;
    for (ball, flight) in world.flights.iter().enumerate().filter(|(_, flight)| !flight.is_movable)
    {
        for (index, wall) in world.walls_of(ball) {
            let distance = wall.distance(&flight.position);
            if is_line || distance < -flight.radius {
                check_overlap(
                    world,
                    Pair::new(ball, Partner::Wall(index)),
                    distance - flight.radius,
                )?;
            }
        }
        if let Some(next) = world.flights.get(ball + 1).filter(|_| is_line) {
            let gap = next.position.x - flight.position.x - next.radius - flight.radius;
            check_overlap(world, Pair::new(ball, Partner::Ball(ball + 1)), gap)?;
        }
    }
    Ok(())
}
