//! A convex polygon from its corners.

use std::f64::consts::PI;

use nalgebra::Matrix3;

use super::{
    hull::{corners, spanning_points},
    moments,
    polytope::{Face, Polytope},
};
use crate::physics::{error::Error, vector::Vector};

/// The polygon, and its inertia for a mass of 1. `points` are about their mean, and go round
/// either way. Repeated points and points along a side are allowed.
pub fn build(points: &[Vector], tolerance: f64) -> Result<(Polytope, Matrix3<f64>), Error> {
    let mut vertices = corners(points, tolerance);
    spanning_points::<3>(&vertices, tolerance)?;
    if sides(&vertices).map(|[p, q]| p.cross(&q).z).sum::<f64>() < 0.0 {
        vertices.reverse();
    }
    let triangles = sides(&vertices).map(|[p, q]| (p.cross(&q).z, [p, q]));
    let (centroid, inertia) = moments::of_simplices(triangles);
    let face = |[p, q]: [Vector; 2]| {
        let normal = (q - p).cross(&Vector::z()).normalize();
        Face { normal, offset: normal.dot(&(p - centroid)) }
    };
    let faces: Vec<Face> = sides(&vertices).map(face).collect();

    // Convex: every side as given runs along a side of the hull, and they go round only once.
    let height = |face: &Face, point: &Vector| face.normal.dot(&(point - centroid)) - face.offset;
    let is_on_hull = |ends: [Vector; 2]| {
        faces.iter().any(|face| ends.iter().all(|end| height(face, end).abs() <= 4.0 * tolerance))
    };
    let holds_all = faces.iter().all(|face| vertices.iter().all(|p| height(face, p) <= tolerance));
    let turned: f64 = sides(points).map(|[p, q]| p.angle(&q)).sum();
    if !(holds_all && sides(points).all(is_on_hull) && turned < 3.0 * PI) {
        return Err(Error::NotConvex);
    }
    let vertices = vertices.iter().map(|vertex| vertex - centroid).collect();
    Ok((Polytope { vertices, faces, edges: Vec::new() }, inertia))
}

fn sides(points: &[Vector]) -> impl Iterator<Item = [Vector; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(p, q)| [*p, *q])
}
