//! Successive collisions of balls and walls, from event to event.
//!
//! Between collisions each ball is in a `flight`. The `schedule` finds when two next touch, from a
//! `grid` of neighbours and a `queue`. Then the `cluster` of everything that touches is resolved in
//! `rounds` of `impacts`, and `support` finds what is left of gravity for a ball that lies on a wall.

mod clock;
mod cluster;
mod contact_system;
pub mod description;
mod flight;
mod grid;
mod impacts;
pub mod outcome;
mod overlaps;
mod queue;
mod rounds;
mod scales;
mod schedule;
pub mod simulation;
mod support;
mod timing;
mod validate;
mod world;
