//! Facts that hold for all shapes and all impacts at several points, on seeded random ones.

mod geometry;
mod impacts;
mod inertia;
mod scene;
