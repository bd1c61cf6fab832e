//! Convex shapes: where two of them touch, and when.
//!
//! Every shape is a convex polytope, its core, grown by a radius. A ball's core is a point and a
//! capsule's a segment, so one method serves all pairs: find the direction along which the cores
//! are furthest apart, which is the normal, and then look along it for the contact points.

mod advance;
mod axes;
pub mod collider;
mod hull;
pub mod manifold;
mod moments;
mod nearest;
mod pair;
mod points;
mod polygon;
mod polytope;
pub mod shape;
pub mod touch;

/// Lengths under this share of a shape's size count as zero.
const TOLERANCE: f64 = 1e-9;
