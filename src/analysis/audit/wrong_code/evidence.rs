//! What is known of one collision, for the mistakes to draw on.

use collide::{Vector, length};

use crate::analysis::{
    audit::{observed::Observed, rules::Rules},
    setup::{Setup, collision::Collision, resolution::Resolution},
    side::{SIDES, Side},
};

pub struct Evidence<'a> {
    pub expected: &'a Resolution,
    pub collision: &'a Collision,
    pub observed: &'a Observed,
    /// From their mean to each contact point. Empty unless there are several.
    pub points: Vec<Vector>,
    /// The one contact point and its image in the normal through a body's centre, from their mean.
    pub mirrored: Vec<[Vector; 2]>,
    /// What careless code might take for the normal: `pb − pa`, and the normal as given.
    pub raw_normals: Vec<Vector>,
    /// Whether the lever arms follow from the normal, as a ball's does.
    pub arms_are_radial: bool,
    /// The middle of the contact, where the positions tell it.
    pub world_point: Option<Vector>,
    /// The directions in which a step of gravity that is not declared might act.
    pub falls: Vec<Vector>,
}

impl<'a> Evidence<'a> {
    pub fn new(
        setup: &Setup,
        expected: &'a Resolution,
        observed: &'a Observed,
        rules: &Rules,
    ) -> Self {
        let collision = &expected.collision;
        let normal = collision.contact.normal;
        let points = collision.point_offsets();
        let given = setup.contact.normal.map(|raw| normal.get() * length(&raw));
        let is_not_unit = |raw: &Vector| (length(raw) - 1.0).abs() > 1e-6;
        let is_placed = setup.contact.has_point();
        let sideways = collision.arms().map(|arm| normal.tangential(&arm));
        let has_image = |half: &Vector| is_placed && points.is_empty() && *half != Vector::zeros();
        Self {
            expected,
            collision,
            observed,
            mirrored: sideways.into_iter().filter(has_image).map(|half| [half, -half]).collect(),
            points,
            raw_normals: collision.offset().into_iter().chain(given).filter(is_not_unit).collect(),
            arms_are_radial: !is_placed && collision.geometry.is_none(),
            world_point: SIDES
                .into_iter()
                .filter(|&side| !collision.bodies[side].inertia.is_infinite())
                .find_map(|side| Some(collision.positions[side]? + collision.arms()[side])),
            falls: match collision.wall() {
                Some(wall) if expected.impact.acted && !rules.has_gravity() => {
                    falls(expected, wall)
                }
                _ => Vec::new(),
            },
        }
    }
}

/// Toward the wall, or along y or z.
fn falls(expected: &Resolution, wall: Side) -> Vec<Vector> {
    let toward_wall = expected.normal() * wall.sign();
    let axes = [-Vector::y(), Vector::y(), -Vector::z()];
    let count = [0, 0, 2, 3][expected.dimension.min(3)];
    let others = axes.into_iter().take(count).filter(|down| down.dot(&toward_wall).abs() < 1.0);
    [toward_wall].into_iter().chain(others).collect()
}
