//! Several contact points as the solvers see them.
//!
//! The bodies' relative motion is a twist: a velocity at the mean of the points, and a spin. All
//! impulses add up to a wrench: a total impulse, and its moment. The two are related by
//! `twist′ = twist + compliance · wrench`. Axes are the normal and its two tangents, and units are
//! chosen so that every number is near 1.

use nalgebra::{Matrix3, Matrix3x6, Matrix6, Vector6};

use super::SAME_RESULT;
use crate::physics::{
    body::Body,
    change::{Change, NOISE},
    contact::Contact,
    error::Error,
    impact::{Impact, Slip},
    vector::{Vector, length, mean, without_noise},
};

pub type Twist = Vector6<f64>;
pub type Wrench = Vector6<f64>;

/// Speeds that differ by less than this share of the greatest differ only by rounding.
const TIE: f64 = 1e-13;

/// The components of a twist that a motion in the plane of the normal and the first tangent has.
const IN_PLANE: [usize; 3] = [0, 1, 5];
const OUT_OF_PLANE: [usize; 3] = [2, 3, 4];

pub struct Point {
    pub offset: Vector,
    /// The least speed at which it parts.
    pub target: f64,
}

impl Point {
    /// Along the normal, then along the tangents.
    pub fn velocity(&self, twist: &Twist) -> Vector {
        twist.fixed_rows::<3>(0) + twist.fixed_rows::<3>(3).cross(&self.offset)
    }

    /// What its velocity lacks to part at its target, without slip.
    pub fn shortfall(&self, twist: &Twist) -> Vector {
        Vector::x() * self.target - self.velocity(twist)
    }

    pub fn wrench(&self, impulse: &Vector) -> Wrench {
        stack(impulse, &self.offset.cross(impulse))
    }

    /// The matrix that gives its velocity from a twist.
    pub fn jacobian(&self) -> Matrix3x6<f64> {
        Matrix3x6::from_rows(
            &[0, 1, 2].map(|axis| self.wrench(&Vector::ith(axis, 1.0)).transpose()),
        )
    }
}

pub struct Model {
    pub twist: Twist,
    pub compliance: Matrix6<f64>,
    pub points: Vec<Point>,
    pub bias_speed: f64,
    /// Columns are the normal and the tangents.
    axes: Matrix3<f64>,
    length_unit: f64,
    speed_unit: f64,
    mass_unit: f64,
}

impl Model {
    pub fn new(a: &Body, b: &Body, contact: &Contact, offsets: &[Vector]) -> Result<Self, Error> {
        let [first, second] = contact.normal.tangents();
        let axes = Matrix3::from_columns(&[contact.normal.get(), first, second]);
        let length_unit = offsets.iter().map(length).fold(0.0, f64::max);
        let in_axes = |velocity: Vector, spin: Vector| {
            stack(&axes.tr_mul(&velocity), &axes.tr_mul(&(spin * length_unit)))
        };
        let twist = in_axes(contact.relative_velocity(a, b), b.spin - a.spin);
        let speed_unit = twist.amax().max(contact.bias_speed).max(f64::MIN_POSITIVE);
        let mass_unit = Impact::miss(a, b, contact)?.effective_mass;
        let mut model = Self {
            twist: twist / speed_unit,
            compliance: Matrix6::zeros(),
            points: Vec::with_capacity(offsets.len()),
            bias_speed: contact.bias_speed.max(0.0) / speed_unit,
            axes,
            length_unit,
            speed_unit,
            mass_unit,
        };

        for column in 0..6 {
            let (impulse, moment) = model.in_world(&Wrench::ith(column, mass_unit));
            for (body, arm) in [(a, &contact.arm_a), (b, &contact.arm_b)] {
                let (velocity, spin) = response(body, arm, &impulse, &moment);
                let mut column = model.compliance.column_mut(column);
                column += in_axes(velocity + spin.cross(arm), spin);
            }
        }
        for offset in offsets {
            let mut point = Point { offset: axes.tr_mul(offset) / length_unit, target: 0.0 };
            let approach = -point.velocity(&model.twist).x;
            let bounces = approach * speed_unit >= contact.restitution_threshold;
            let rebound = if bounces { contact.restitution.get() * approach } else { 0.0 };
            point.target = rebound.max(model.bias_speed);
            model.points.push(point);
        }
        let is_finite = (model.compliance.sum() + model.twist.sum()).is_finite();
        if is_finite { Ok(model) } else { Err(Error::Overflow) }
    }

    pub fn twist_after(&self, wrench: &Wrench) -> Twist {
        self.twist + self.compliance * wrench
    }

    pub fn needs_impulse(&self) -> bool {
        self.points.iter().any(|point| point.velocity(&self.twist).x < point.target - TIE)
    }

    /// The mean of the offsets of the points that approach fastest.
    pub fn fastest_approach(&self, offsets: &[Vector]) -> Vector {
        let speeds = || self.points.iter().map(|point| point.velocity(&self.twist).x);
        let least = speeds().fold(f64::INFINITY, f64::min);
        let tied = speeds().zip(offsets).filter(|(speed, _)| *speed <= least + TIE);
        mean(&tied.map(|(_, offset)| *offset).collect::<Vec<_>>()).unwrap_or_default()
    }

    /// Whether nothing moves, or can be made to move, out of one plane.
    pub fn is_planar(&self) -> bool {
        let stays_zero = |&row: &usize| {
            self.twist[row] == 0.0
                && IN_PLANE.iter().all(|&column| self.compliance[(row, column)] == 0.0)
        };
        OUT_OF_PLANE.iter().all(stays_zero) && self.points.iter().all(|point| point.offset.z == 0.0)
    }

    /// What a wrench does to the bodies, and its moment in world axes.
    pub fn change(
        &self,
        a: &Body,
        b: &Body,
        contact: &Contact,
        wrench: &Wrench,
    ) -> (Change, Vector) {
        let after = self.twist_after(wrench);
        let slides = self.points.iter().any(|point| {
            let velocity = point.velocity(&after);
            velocity.x <= point.target + SAME_RESULT && velocity.yz().amax() > SAME_RESULT
        });
        let (impulse, moment) = self.in_world(&(wrench * (self.mass_unit * self.speed_unit)));
        let change_scale = impulse.amax() * self.length_unit + moment.amax();
        let energy_unit = self.mass_unit * self.speed_unit * self.speed_unit;
        let change = Change {
            motions: [
                response(a, &contact.arm_a, &-impulse, &-moment),
                response(b, &contact.arm_b, &impulse, &moment),
            ],
            impulse,
            // Kelvin's formula for the work of an impulse.
            energy_lost: -0.5 * wrench.dot(&(self.twist + after)) * energy_unit,
            energy_scale: wrench.amax() * energy_unit,
            length_scale: self.length_unit,
            slip: if slides { Slip::Slides } else { Slip::Sticks },
        };
        (change, without_noise(moment, NOISE * change_scale))
    }

    fn in_world(&self, wrench: &Wrench) -> (Vector, Vector) {
        let moment = self.axes * wrench.fixed_rows::<3>(3) * self.length_unit;
        (self.axes * wrench.fixed_rows::<3>(0), moment)
    }
}

/// The changes of velocity and spin from an impulse at `arm`, and a moment.
fn response(body: &Body, arm: &Vector, impulse: &Vector, moment: &Vector) -> (Vector, Vector) {
    (impulse / body.mass.get(), body.inertia.spin_change(&(arm.cross(impulse) + moment)))
}

fn stack(linear: &Vector, angular: &Vector) -> Vector6<f64> {
    Vector6::new(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z)
}
