//! The core of a shape.

use crate::physics::vector::Vector;

/// A convex polytope with its centroid at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Polytope {
    /// Empty for a half-space.
    pub vertices: Vec<Vector>,
    /// In 2D these are the sides.
    pub faces: Vec<Face>,
    /// Empty in 2D.
    pub edges: Vec<Edge>,
}

/// The inside is where `normal · p ≤ offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub normal: Vector,
    pub offset: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub ends: [usize; 2],
    /// The faces that meet here; `None` for a lone segment, which is open on all sides.
    pub faces: Option<[usize; 2]>,
}

impl Polytope {
    /// Everything below `y = 0`.
    pub fn half_space() -> Self {
        let faces = vec![Face { normal: Vector::y(), offset: 0.0 }];
        Self { vertices: Vec::new(), faces, edges: Vec::new() }
    }

    /// A box with these sizes, one for each axis. With sizes of zero it is a segment or a point,
    /// and keeps all its faces, so that it needs no methods of its own.
    pub fn block(sizes: &[f64]) -> Self {
        let mut vertices = vec![Vector::zeros()];
        let mut faces = Vec::with_capacity(2 * sizes.len());
        for (axis, &size) in sizes.iter().enumerate() {
            let (normal, offset) = (Vector::ith(axis, 1.0), size / 2.0);
            faces.extend([Face { normal: -normal, offset }, Face { normal, offset }]);
            if size > 0.0 {
                let moved = |by: f64| vertices.iter().map(move |vertex| vertex + normal * by);
                vertices = moved(-offset).chain(moved(offset)).collect();
            }
        }
        let edges = match (sizes.len(), vertices.len()) {
            (3, 2) => vec![Edge { ends: [0, 1], faces: None }],
            (3, 8) => block_edges(),
            _ => Vec::new(),
        };
        Self { vertices, faces, edges }
    }
}

/// Bit `i` of a vertex's index is its side on axis `i`, and that side is face `2i + bit`.
fn block_edges() -> Vec<Edge> {
    let edge = |start: usize, axis: usize| {
        let face = |other: usize| 2 * other + (start >> other & 1);
        let faces = Some([face((axis + 1) % 3), face((axis + 2) % 3)]);
        (start >> axis & 1 == 0).then_some(Edge { ends: [start, start | 1 << axis], faces })
    };
    (0..8).flat_map(|start| (0..3).filter_map(move |axis| edge(start, axis))).collect()
}

/// The point furthest along `direction`. The origin stands for a half-space's surface.
pub fn support(points: &[Vector], direction: &Vector) -> Vector {
    let mut best = (f64::NEG_INFINITY, Vector::zeros());
    for point in points {
        let reach = point.dot(direction);
        if reach > best.0 {
            best = (reach, *point);
        }
    }
    best.1
}

/// How far points about their centroid reach along `direction`.
pub fn reach(points: &[Vector], direction: &Vector) -> f64 {
    points.iter().map(|point| point.dot(direction)).fold(0.0, |a, b| if b > a { b } else { a })
}
