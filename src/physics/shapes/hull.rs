//! The convex hull of points in space, built by adding one corner at a time.

use std::collections::BTreeMap;

use nalgebra::Matrix3;
use robust::{Coord3D, orient3d};

use super::{
    TOLERANCE, moments,
    nearest::separation,
    polytope::{Edge, Face, Polytope, reach, support},
};
use crate::physics::{error::Error, vector::Vector};

/// Indices of vertices, counter-clockwise from outside.
type Triangle = [usize; 3];

/// The hull, and its inertia for a mass of 1. `points` are about their mean.
pub fn build(points: &[Vector], tolerance: f64) -> Result<(Polytope, Matrix3<f64>), Error> {
    let mut vertices = corners(points, tolerance);
    let triangles = triangulate(&vertices, spanning_points(&vertices, tolerance)?);
    let tetrahedra = triangles.iter().map(|triangle| {
        let [p, q, r] = triangle.map(|index| vertices[index]);
        (p.dot(&q.cross(&r)), [p, q, r])
    });
    let (centroid, inertia) = moments::of_simplices(tetrahedra);
    let normals: Vec<Vector> = triangles
        .iter()
        .map(|triangle| {
            let [p, q, r] = triangle.map(|index| vertices[index]);
            (q - p).cross(&(r - p)).normalize()
        })
        .collect();
    vertices.iter_mut().for_each(|vertex| *vertex -= centroid);

    // Triangles in one plane are one face, and the sides between them are no edges.
    let mut faces: Vec<Face> = Vec::new();
    let mut face_beside = BTreeMap::new();
    for (triangle, normal) in triangles.iter().zip(normals) {
        let known = faces.iter().position(|face| (face.normal - normal).amax() <= TOLERANCE);
        let face = known.unwrap_or_else(|| {
            faces.push(Face { normal, offset: reach(&vertices, &normal) });
            faces.len() - 1
        });
        face_beside.extend(sides(triangle).map(|side| (side, face)));
    }
    let edge = |(&[from, to], &left): (&[usize; 2], &usize)| {
        let right = *face_beside.get(&[to, from])?;
        (from < to && left != right)
            .then_some(Edge { ends: [from, to], faces: Some([left, right]) })
    };
    let edges = face_beside.iter().filter_map(edge).collect();
    Ok((Polytope { vertices, faces, edges }, inertia))
}

/// The points that stand out from the hull of the others, in their order.
pub fn corners(points: &[Vector], tolerance: f64) -> Vec<Vector> {
    let mut corners = points.to_vec();
    for index in (0..points.len()).rev() {
        let point = corners.remove(index);
        let lowest = |direction: &Vector| support(&corners, &-direction) - point;
        let inward = (-point).try_normalize(0.0).unwrap_or_else(Vector::x);
        let rounding = tolerance * (f64::EPSILON / TOLERANCE);
        if corners.is_empty() || separation(lowest, inward, rounding).distance > tolerance {
            corners.insert(index, point);
        }
    }
    corners
}

/// A triangle or a tetrahedron, each of whose points is the furthest from the span of those before.
pub fn spanning_points<const N: usize>(
    points: &[Vector],
    tolerance: f64,
) -> Result<[usize; N], Error> {
    let first = points.first().ok_or(Error::FlatShape)?;
    let mut residuals: Vec<Vector> = points.iter().map(|point| point - first).collect();
    let mut chosen = [0; N];
    for slot in &mut chosen[1..] {
        let sizes = residuals.iter().map(Vector::norm).enumerate();
        let furthest = sizes.max_by(|a, b| a.1.total_cmp(&b.1));
        *slot = furthest.filter(|(_, size)| *size > tolerance).ok_or(Error::FlatShape)?.0;
        let direction = residuals[*slot].normalize();
        residuals.iter_mut().for_each(|residual| *residual -= direction * residual.dot(&direction));
    }
    Ok(chosen)
}

fn triangulate(points: &[Vector], [a, b, c, d]: [usize; 4]) -> Vec<Triangle> {
    // The test is exact, so the surface stays closed however nearly flat its faces are.
    let sees = |point: usize, triangle: &Triangle| {
        let at =
            |index: usize| Coord3D { x: points[index].x, y: points[index].y, z: points[index].z };
        orient3d(at(triangle[0]), at(triangle[1]), at(triangle[2]), at(point)) < 0.0
    };
    let (b, c) = if sees(d, &[a, b, c]) { (c, b) } else { (b, c) };
    let mut triangles = vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    for point in 0..points.len() {
        let seen: Vec<[usize; 2]> = triangles
            .extract_if(.., |triangle| sees(point, triangle))
            .flat_map(|triangle| sides(&triangle))
            .collect();
        let horizon = seen.iter().filter(|[from, to]| !seen.contains(&[*to, *from]));
        triangles.extend(horizon.map(|&[from, to]| [from, to, point]));
    }
    triangles
}

fn sides(&[a, b, c]: &Triangle) -> [[usize; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}
