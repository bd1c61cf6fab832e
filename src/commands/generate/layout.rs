//! Where two bodies touch, as balls or as shapes.

use collide::{Vector, nalgebra::UnitQuaternion};

use super::{
    rng::Rng,
    shape::{Form, RandomShape},
};

/// Unit vectors whose components are short decimals, for 1D, 2D and 3D.
const NORMALS: [&[[f64; 3]]; 3] = [
    &[[1.0, 0.0, 0.0]],
    &[[0.6, 0.8, 0.0], [0.28, 0.96, 0.0], [0.352, 0.936, 0.0]],
    &[[0.36, 0.48, 0.8], [0.48, 0.6, 0.64], [0.168, 0.576, 0.8], [0.224, 0.6, 0.768]],
];

/// A corner that does not touch is at least this far away, so that no engine counts it as a contact.
const CLEARANCE: f64 = 0.1;

/// From the contact to the rim of a flat top. An edge that overhangs the rim has to clear it.
const LEAST_RIM: f64 = 0.55;

pub struct Positions {
    pub normal: Vector,
    /// From each centre to the middle of the contact.
    pub arms: [Vector; 2],
    /// From that middle to each contact point.
    pub points: Vec<Vector>,
    pub shapes: Option<[RandomShape; 2]>,
}

/// What a layout of shapes has to be like.
pub struct LayoutSpec {
    pub dimension: usize,
    pub depth: f64,
    pub wall: Option<usize>,
    pub is_on_axis: bool,
    pub is_rolling: bool,
}

pub fn normal(rng: &mut Rng, dimension: usize, is_on_axis: bool) -> Vector {
    let mut components = rng.pick(NORMALS[if is_on_axis { 0 } else { dimension - 1 }]);
    rng.scramble(&mut components[..dimension]);
    components.into()
}

impl Positions {
    /// One shape's corner, curve or whole face meets the top of the other, which is flat or round.
    pub fn of_shapes(rng: &mut Rng, spec: &LayoutSpec) -> Self {
        let LayoutSpec { dimension, depth, wall, .. } = *spec;
        let base_side = wall.unwrap_or_else(|| rng.below(2));
        let forms = [Form::Ball, Form::Box, Form::Box, Form::Polytope, Form::Plane, Form::Plane];
        let form = rng.pick(&forms[..if wall.is_some() { 6 } else { 4 }]);
        let mut base = RandomShape::new(rng, form, dimension, [1.2, 1.8]);
        if spec.is_on_axis {
            base.orientation = UnitQuaternion::identity();
        }
        let up = base.orientation * Vector::y();
        let sideways = rng.vector(dimension, 0.2).component_mul(&Vector::new(1.0, 0.0, 1.0));
        let on_top = Vector::y() * base.height() + sideways * f64::from(form != Form::Ball);

        let is_flat = matches!(form, Form::Box | Form::Plane) && rng.below(3) == 0;
        let draw = |rng: &mut Rng| match (spec.is_rolling, is_flat) {
            (true, _) => RandomShape::new(rng, Form::Ball, dimension, [0.4, 0.7]),
            (_, true) => RandomShape {
                orientation: base.orientation,
                ..RandomShape::new(rng, Form::Box, dimension, [0.4, 0.7])
            },
            _ => {
                let form = rng.pick(&forms[..4]);
                RandomShape::new(rng, form, dimension, [0.5, 1.2])
            }
        };
        let is_clear = |shape: &RandomShape| {
            let corners = shape.corners_toward(&-up);
            let is_apart = |corner: &Vector| {
                let height = (corner - corners[0]).dot(&up);
                let distance = (corner - corners[0]).cross(&up).norm();
                height >= CLEARANCE + depth * (distance / LEAST_RIM).max(1.0)
            };
            is_flat || corners[1..].iter().all(is_apart)
        };
        let upper = rng.until(draw, is_clear);

        let mut corners = upper.corners_toward(&-up);
        let lowest = corners[0];
        corners.retain(|corner| (corner - lowest).dot(&up) < CLEARANCE);
        let middle = corners.iter().sum::<Vector>() / corners.len() as f64;
        let mut arms =
            [base.orientation * on_top - up * (depth / 2.0), middle + up * (depth / 2.0)];
        let mut shapes = [base, upper];
        arms.rotate_left(base_side);
        shapes.rotate_left(base_side);
        Self {
            normal: up * [1.0, -1.0][base_side],
            arms,
            points: corners.iter().map(|corner| corner - middle).collect(),
            shapes: Some(shapes),
        }
    }
}
