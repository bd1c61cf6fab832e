//! Random pairs of shapes. Many are lined up on a grid, where faces lie flat and corners meet.

use std::f64::consts::FRAC_PI_2;

use collide::{Collider, Shape, ShapeDimension, Vector, nalgebra::UnitQuaternion};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// At most 0.1% of the cases may be skipped.
pub fn config() -> Config {
    let Config { cases, .. } = Config::default();
    let (rng_seed, max_global_rejects) = (RngSeed::Fixed(1), cases / 1000);
    Config { rng_seed, max_global_rejects, failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
pub struct Piece {
    /// A ball, a box, a capsule, a rod, a polygon or hull, or a plane.
    pub kind: usize,
    pub sizes: Vector,
    pub cloud: Vec<Vector>,
    pub position: Vector,
    pub orientation: UnitQuaternion<f64>,
    pub velocity: Vector,
    pub spin: Vector,
}

pub const PLANE: usize = 5;

#[derive(Clone, Debug)]
pub struct Scene {
    pub dimension: ShapeDimension,
    pub pieces: [Piece; 2],
}

pub fn vector(reach: f64) -> impl Strategy<Value = Vector> + Clone {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vector::from)
}

fn piece(
    kinds: usize,
    dimension: ShapeDimension,
    is_lined_up: bool,
    spread: f64,
) -> impl Strategy<Value = Piece> {
    let shape = (0..kinds, vector(0.9), prop::collection::vec(vector(1.0), 4..24));
    let motion = (vector(spread), vector(3.0), vector(0.5), vector(4.0), any::<bool>());
    (shape, motion).prop_map(
        move |((kind, sizes, cloud), (position, turn, swerve, spin, spins))| {
            let on_grid = |v: Vector, step: f64| {
                if is_lined_up { v.map(|x| (x / step).round() * step) } else { v }
            };
            let (flat, upright) = match dimension {
                ShapeDimension::Two => (Vector::new(1.0, 1.0, 0.0), Vector::z()),
                _ => (Vector::repeat(1.0), Vector::repeat(1.0)),
            };
            let [roll, pitch, yaw] = on_grid(turn, FRAC_PI_2).component_mul(&upright).into();
            let position = on_grid(position, 0.25).component_mul(&flat);
            Piece {
                kind,
                sizes: on_grid(sizes.add_scalar(1.2), 0.5),
                cloud,
                position,
                orientation: UnitQuaternion::from_euler_angles(roll, pitch, yaw),
                velocity: on_grid(swerve, 0.5).component_mul(&flat) - position,
                spin: if spins && kind != PLANE {
                    spin.component_mul(&upright)
                } else {
                    Vector::zeros()
                },
            }
        },
    )
}

/// Two shapes within `spread` of the origin, and heading for somewhere near it.
pub fn scene(spread: f64) -> impl Strategy<Value = Scene> {
    let dimension = prop_oneof![Just(ShapeDimension::Two), Just(ShapeDimension::Three)];
    (dimension, any::<bool>()).prop_flat_map(move |(dimension, is_lined_up)| {
        let piece = |kinds| piece(kinds, dimension, is_lined_up, spread);
        (piece(PLANE), piece(PLANE + 1)).prop_map(move |(a, b)| Scene { dimension, pieces: [a, b] })
    })
}

impl Scene {
    pub fn shapes(&self) -> [Shape; 2] {
        self.pieces.each_ref().map(|piece| {
            let ([x, y, z], dimension): ([f64; 3], _) = (piece.sizes.into(), self.dimension);
            let shape = match (piece.kind, dimension) {
                (0, _) => Shape::ball(dimension, x / 2.0),
                (1, ShapeDimension::Two) => Shape::rectangle([x, y]),
                (1, _) => Shape::cuboid([x, y, z]),
                (2, _) => Shape::capsule(dimension, x, y / 2.0),
                (3, _) => Shape::rod(dimension, x),
                (4, ShapeDimension::Two) => {
                    let mut angles: Vec<f64> = piece.cloud.iter().map(|p| p.y.atan2(p.x)).collect();
                    angles.sort_by(f64::total_cmp);
                    Shape::polygon(&Vec::from_iter(
                        angles.iter().map(|a| [x * a.cos(), y * a.sin()]),
                    ))
                }
                (4, _) => Shape::hull(&Vec::from_iter(piece.cloud.iter().map(|p| (p * x).into()))),
                _ => Ok(Shape::plane()),
            };
            shape.unwrap()
        })
    }

    pub fn colliders<'a>(&self, shapes: &'a [Shape; 2]) -> [Collider<'a>; 2] {
        [0, 1].map(|index| {
            let Piece { position, orientation, velocity, spin, .. } = self.pieces[index];
            Collider::new(&shapes[index], position).oriented(orientation).moving(velocity, spin)
        })
    }

    pub fn swapped(&self) -> Self {
        let [a, b] = self.pieces.clone();
        Self { pieces: [b, a], ..*self }
    }

    pub fn scaled(&self, by: f64) -> Self {
        let scaled = |p: Piece| Piece {
            sizes: p.sizes * by,
            position: p.position * by,
            velocity: p.velocity * by,
            ..p
        };
        Self { pieces: self.pieces.clone().map(scaled), ..*self }
    }

    /// A turn of the frame that keeps a 2D scene in its plane.
    pub fn turn(&self, by: Vector) -> UnitQuaternion<f64> {
        UnitQuaternion::from_scaled_axis(if self.dimension == ShapeDimension::Two {
            Vector::z() * by.z
        } else {
            by
        })
    }

    pub fn turned(&self, turn: &UnitQuaternion<f64>) -> Self {
        let turned = |p: Piece| Piece {
            position: turn * p.position,
            orientation: turn * p.orientation,
            velocity: turn * p.velocity,
            spin: turn * p.spin,
            ..p
        };
        Self { pieces: self.pieces.clone().map(turned), ..*self }
    }
}
