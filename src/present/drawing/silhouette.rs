//! What a shape looks like, for any picture.

use std::f64::consts::TAU;

use collide::Vector;

use crate::{
    analysis::setup::solid::Solid,
    output::plot::{
        canvas::{Canvas, Pen},
        layout::{Point, across},
    },
};

/// The outline is found in this many directions, which is smooth at any size on a page.
const DIRECTIONS: u32 = 720;

/// In pixels.
const HATCH: f64 = 10.0;

/// A shape in the picture's own coordinates.
#[derive(Clone)]
pub struct Silhouette {
    /// In order. A ball's lie on its circle.
    pub rim: Vec<Point>,
    /// In 3D.
    pub edges: Vec<[Point; 2]>,
}

impl Silhouette {
    /// `project` gives a point's place in the picture, at one scale for all directions in it. A
    /// plane becomes a square of `size` about `focus`: seen from its edge, that is a line.
    pub fn new(
        solid: &Solid,
        focus: &Vector,
        size: f64,
        project: impl Fn(&Vector) -> Point,
    ) -> Self {
        let rotation = solid.rotation();
        let position = solid.position.unwrap_or_default();
        if solid.shape.is_plane() {
            let normal = rotation * Vector::y();
            let centre = focus - normal * normal.dot(&(focus - position));
            let corner = |[x, z]: [f64; 2]| {
                project(&(centre + rotation * Vector::new(x, 0.0, z) * (size / 2.0)))
            };
            return Self {
                rim: [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner).into(),
                edges: Vec::new(),
            };
        }
        let vertices: Vec<Point> = solid
            .shape
            .vertices()
            .iter()
            .map(|vertex| project(&(position + rotation * vertex)))
            .collect();
        // The three axes' images have squared lengths that add up to twice the scale's square.
        let image = |axis: usize| {
            project(&(position + Vector::ith(axis, solid.shape.radius()))) - project(&position)
        };
        let radius = ((0..3).map(|axis| image(axis).norm_squared()).sum::<f64>() / 2.0).sqrt();
        let edges = solid.shape.edges().map(|ends| ends.map(|end| vertices[end])).collect();
        Self { edges, ..Self::around(&vertices, radius) }
    }

    /// The convex hull of some points, grown by `radius`.
    pub fn around(points: &[Point], radius: f64) -> Self {
        let furthest = |step: u32| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(DIRECTIONS)).sin_cos();
            let direction = Point::new(cos, sin);
            let point =
                points.iter().max_by(|a, b| a.dot(&direction).total_cmp(&b.dot(&direction)))?;
            Some(point + direction * radius)
        };
        let mut rim: Vec<Point> = (0..DIRECTIONS).filter_map(furthest).collect();
        rim.dedup_by(|next, last| (*next - *last).norm() <= 0.08 * radius);
        Self { rim, edges: Vec::new() }
    }

    pub fn placed(&self, place: impl Fn(&Point) -> Point) -> Self {
        let edges = self.edges.iter().map(|ends| ends.each_ref().map(&place)).collect();
        Self { rim: self.rim.iter().map(&place).collect(), edges }
    }

    /// The least and the greatest coordinates.
    pub fn bounds(&self) -> [Point; 2] {
        let start = [Point::repeat(f64::INFINITY), Point::repeat(f64::NEG_INFINITY)];
        self.rim.iter().fold(start, |[low, high], point| [low.inf(point), high.sup(point)])
    }

    pub fn sides(&self) -> impl Iterator<Item = [Point; 2]> {
        self.rim.iter().zip(self.rim.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
    }

    pub fn draw(&self, canvas: &mut Canvas, pen: Pen) {
        canvas.polygon(&self.rim, pen);
        for ends in self.edges.iter() {
            canvas.line(ends, Pen { width: 0.7, ..pen });
        }
    }
}

/// The surface of an immovable body, hatched on the side that `inward` points to.
pub fn draw_wall(
    canvas: &mut Canvas,
    [start, end]: [Point; 2],
    inward: &Point,
    colour: &'static str,
) {
    let count = ((end - start).norm() / HATCH).round().min(200.0);
    for step in 0..count as u32 {
        let foot = start.lerp(&end, (f64::from(step) + 0.5) / count);
        canvas.line(&[foot, foot + (inward + across(inward)) * HATCH], Pen::solid(colour, 1.0));
    }
    canvas.line(&[start, end], Pen::solid(colour, 2.5));
}
