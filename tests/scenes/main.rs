//! Facts that hold for all scenes, on seeded random ones; and answers that theory gives.

mod crowd;
mod known;
mod properties;
