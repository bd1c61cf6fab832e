//! The contact points. Looking along the normal, they are the facing vertices of either core that
//! lie over the other core, and the places where facing edges cross.

use super::{
    TOLERANCE,
    pair::{Placed, PlacedPair},
    polytope::{Face, reach},
};
use crate::physics::vector::Vector;

#[derive(Clone, Copy)]
pub struct Candidate {
    /// From A's centre to midway between the surfaces.
    pub point: Vector,
    /// Between the surfaces there, along the normal.
    pub gap: f64,
}

/// Every point whose gap is at most `limit`. One place may be listed more than once.
pub fn candidates(
    pair: &PlacedPair<'_>,
    faces: &[Vec<Face>; 2],
    normal: Vector,
    limit: f64,
) -> Vec<Candidate> {
    // No point of one core is nearer to the other than that one's foremost vertex is.
    let span = pair.offset.dot(&normal) - pair.radii - limit;
    let tolerance = pair.tolerance();
    let side = |body, faces, forward: Vector, other: &Placed<'_>| {
        let least_reach = span - reach(&other.vertices, &-forward);
        Side { body, faces, forward, least_reach, tolerance }
    };
    let (a, b) =
        (side(&pair.a, &faces[0], normal, &pair.b), side(&pair.b, &faces[1], -normal, &pair.a));

    let mut found = Vec::with_capacity(8);
    let shift = pair.a.shape.radius() - pair.b.shape.radius();
    let mut add = |on_a: Vector, distance: f64| {
        let gap = distance - pair.radii;
        if gap <= limit {
            found.push(Candidate { point: on_a + normal * ((distance + shift) / 2.0), gap });
        }
    };
    for vertex in a.facing_vertices() {
        if let Some(distance) = b.entry(&(vertex - pair.offset)) {
            add(*vertex, distance);
        }
    }
    for vertex in b.facing_vertices() {
        let on_b = vertex + pair.offset;
        if let Some(distance) = a.entry(&on_b) {
            add(on_b - normal * distance, distance);
        }
    }
    let edges_b: Vec<_> = b.facing_edges().map(|ends| ends.map(|end| end + pair.offset)).collect();
    for edge_a in a.facing_edges() {
        for (on_a, distance) in
            edges_b.iter().filter_map(|edge_b| crossing(&edge_a, edge_b, &normal))
        {
            add(on_a, distance);
        }
    }
    found
}

/// One core, as the other sees it.
struct Side<'a> {
    body: &'a Placed<'a>,
    faces: &'a Vec<Face>,
    /// Towards the other core.
    forward: Vector,
    /// A point that reaches less far forward is too far from the other core.
    least_reach: f64,
    tolerance: f64,
}

impl Side<'_> {
    fn is_near(&self, point: &Vector) -> bool {
        point.dot(&self.forward) >= self.least_reach
    }

    fn is_facing(&self, face: &Face) -> bool {
        face.normal.dot(&self.forward) > TOLERANCE
    }

    fn facing_vertices(&self) -> impl Iterator<Item = &Vector> {
        self.body.vertices.iter().filter(|vertex| {
            let holds = |face: &Face| face.offset - face.normal.dot(vertex) <= self.tolerance;
            self.is_near(vertex)
                && self.faces.iter().any(|face| self.is_facing(face) && holds(face))
        })
    }

    fn facing_edges(&self) -> impl Iterator<Item = [Vector; 2]> {
        let is_facing =
            |sides: [usize; 2]| sides.iter().any(|side| self.is_facing(&self.faces[*side]));
        let edges = self.body.shape.core.edges.iter();
        edges
            .filter(move |edge| edge.faces.is_none_or(is_facing))
            .map(|edge| edge.ends.map(|end| self.body.vertices[end]))
            .filter(|ends| ends.iter().any(|end| self.is_near(end)))
    }

    /// How far `point` is in front of this core's facing surface, if it lies over the core.
    fn entry(&self, point: &Vector) -> Option<f64> {
        // The line is clipped by the faces moved out by the tolerance, so that a graze counts.
        let (mut enters, mut leaves, mut distance) = (f64::NEG_INFINITY, f64::INFINITY, None);
        for face in self.faces {
            let outside = face.normal.dot(point) - face.offset;
            let slope = face.normal.dot(&self.forward);
            let meets = (outside - self.tolerance) / slope;
            if slope.abs() <= f64::EPSILON {
                if outside > self.tolerance {
                    return None;
                }
            } else if slope < 0.0 {
                leaves = leaves.min(meets);
            } else if meets > enters {
                (enters, distance) = (meets, Some(outside / slope));
            }
        }
        distance.filter(|_| enters <= leaves)
    }
}

/// Where two edges cross as seen along the normal: the point on the first, and the distance on.
fn crossing(
    [p, p_end]: &[Vector; 2],
    [q, q_end]: &[Vector; 2],
    normal: &Vector,
) -> Option<(Vector, f64)> {
    let (first, second, between) = (p_end - p, q_end - q, q - p);
    let area = |u: &Vector, v: &Vector| normal.dot(&u.cross(v));
    let determinant = area(&first, &second);
    let (s, t) = (area(&between, &second) / determinant, area(&between, &first) / determinant);
    // Parallel edges overlap between vertices, which count already.
    let cross = (0.0..=1.0).contains(&s)
        && (0.0..=1.0).contains(&t)
        && determinant.abs() > TOLERANCE * first.norm() * second.norm();
    cross.then(|| (p + first * s, normal.dot(&(between + second * t - first * s))))
}
