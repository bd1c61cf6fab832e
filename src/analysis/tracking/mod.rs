//! Finds the impacts in positions over time, and measures each.
//!
//! The samples are split into [`segments`] of smooth motion. Those that are no [`contacts`] meet at
//! corners, of which some are [`impacts`]. An [`estimate`] has the velocities around each.

pub mod analysis;
mod contacts;
mod corner;
pub mod estimate;
pub mod fit;
mod impacts;
pub mod measured;
pub mod noise;
mod rest;
pub mod sample;
mod scatter;
mod search;
pub mod segments;
mod smooth;
