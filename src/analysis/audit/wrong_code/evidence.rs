//! What is known of one collision, for the mistakes to draw on.

use collide::{Vector, length};

use crate::analysis::{
    audit::{observed::Observed, rules::Rules},
    setup::{Setup, collision::Collision, resolution::Resolution},
    side::Side,
};

/// Gravity as games set it, in m/s², and their steps in s.
const USUAL_GRAVITIES: [f64; 4] = [9.81, 9.8, 10.0, 9.80665];
const USUAL_STEPS: [f64; 7] = [1.0 / 60.0, 0.016, 1.0 / 30.0, 0.02, 0.01, 1.0 / 120.0, 1.0 / 240.0];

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
    /// The velocities that gravity might add in one step.
    pub gravity_delta_vs: Vec<Vector>,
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
            gravity_delta_vs: match collision.wall() {
                Some(wall) if expected.impact.acted => gravity_delta_vs(expected, wall, rules),
                _ => Vec::new(),
            },
        }
    }
}

/// What the options leave open is taken to be as usual: toward the wall, or along −y or −z.
fn gravity_delta_vs(expected: &Resolution, wall: Side, rules: &Rules) -> Vec<Vector> {
    let toward_wall = expected.normal() * wall.sign();
    let mut directions = vec![toward_wall];
    let downs = [-Vector::y(), -Vector::z()].into_iter().take(expected.dimension - 1);
    directions.extend(downs.filter(|down| *down != toward_wall));
    let gravities: Vec<Vector> = match rules.gravity {
        Some(gravity) if gravity.dimension == expected.dimension => vec![gravity.vector],
        Some(gravity) => directions.iter().map(|down| down * length(&gravity.vector)).collect(),
        None => directions.iter().flat_map(|down| USUAL_GRAVITIES.map(|g| down * g)).collect(),
    };
    let steps = if rules.step.is_some() { rules.step.as_slice() } else { &USUAL_STEPS };
    gravities.iter().flat_map(|gravity| steps.iter().map(move |&step| gravity * step)).collect()
}
