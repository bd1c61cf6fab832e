//! The normal of cores that touch or overlap, by the separating axis theorem: the shortest way
//! out is along a face's normal, or at right angles to an edge of each.

use super::{
    nearest::Separation,
    pair::{Placed, PlacedPair},
    polytope::Face,
};
use crate::physics::vector::Vector;

/// Directions within this many radians are one direction.
const SAME_DIRECTION: f64 = 1e-6;

/// Edges within this many radians are parallel, and their cross product is only rounding.
const PARALLEL: f64 = 1e-12;

/// The direction of least overlap, and whether no other ties with it. Of those that tie, it is
/// the nearest to `hint`.
pub fn least_overlap(
    pair: &PlacedPair<'_>,
    faces: &[Vec<Face>; 2],
    hint: &Vector,
) -> (Separation, bool) {
    let of_a = faces[0].iter().map(|face| face.normal);
    let of_b = faces[1].iter().map(|face| -face.normal);
    let mut axes: Vec<Separation> = of_a.chain(of_b).map(|axis| pair.along(axis)).collect();
    let edges_b = edges(&pair.b, &faces[1]);
    for a in edges(&pair.a, &faces[0]) {
        for b in edges_b.iter().filter(|b| a.is_outermost_beside(b) && b.is_outermost_beside(&a)) {
            if let Some(axis) = a.direction.cross(&b.direction).try_normalize(PARALLEL) {
                let facing = |axis: &Vector| a.faces(axis) && b.faces(&-axis);
                axes.extend([axis, -axis].into_iter().filter(facing).map(|axis| pair.along(axis)));
            }
        }
    }

    let greatest = axes.iter().map(|axis| axis.distance).fold(f64::NEG_INFINITY, f64::max);
    axes.retain(|axis| axis.distance >= greatest - pair.tolerance());
    let differs = |a: &Vector, b: &Vector| (a - b).norm() > SAME_DIRECTION;
    let better = |best: Separation, next: Separation| {
        let is_better = if differs(&best.direction, &next.direction) {
            next.direction.dot(hint) > best.direction.dot(hint)
        } else {
            // A face's normal comes first, and is more exact than a cross product.
            next.distance > best.distance + pair.rounding
        };
        if is_better { next } else { best }
    };
    let best = axes.iter().copied().reduce(better).unwrap_or_else(|| pair.along(Vector::x()));
    // Thin bodies that only touch are separated both ways, but came from one side.
    let only_touch = pair.radii - greatest <= pair.tolerance();
    let is_rival = |axis: &Separation| {
        differs(&axis.direction, &best.direction)
            && (!only_touch || differs(&axis.direction, &-best.direction))
    };
    (best, !axes.iter().any(is_rival))
}

struct WorldEdge {
    direction: Vector,
    /// Of the faces on either side.
    normals: Option<[Vector; 2]>,
}

fn edges(body: &Placed<'_>, faces: &[Face]) -> Vec<WorldEdge> {
    let edges = body.shape.core.edges.iter().map(|edge| WorldEdge {
        direction: (body.vertices[edge.ends[1]] - body.vertices[edge.ends[0]]).normalize(),
        normals: edge.faces.map(|sides| sides.map(|side| faces[side].normal)),
    });
    edges.collect()
}

impl WorldEdge {
    /// Whether it is on the outline when seen along the other edge. Only such pairs can touch,
    /// which leaves few of the tens of thousands that two large hulls have.
    fn is_outermost_beside(&self, other: &Self) -> bool {
        self.normals.is_none_or(|[left, right]| {
            left.dot(&other.direction) * right.dot(&other.direction) < 0.0
        })
    }

    fn faces(&self, direction: &Vector) -> bool {
        self.normals.is_none_or(|[left, right]| (left + right).dot(direction) > 0.0)
    }
}
