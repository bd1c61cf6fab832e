//! Finds the impacts in positions over time, and measures each.
//!
//! The samples are split into [`segments`], which are joined to [`stretches`] of free motion. Between
//! two stretches there may be a [`jump`] of velocity, with a [`curve`] for each body on each side.
//! Some jumps are [`impacts`], and each of those gets a [`normal`].

pub mod analysis;
pub mod curve;
pub mod impacts;
pub mod jump;
pub mod measured;
pub mod noise;
pub mod normal;
mod parabola;
pub mod sample;
mod search;
pub mod segments;
mod stretches;
mod width;
