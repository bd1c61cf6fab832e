//! `stick` at several points. Points on one line leave a hinge; any others join the bodies rigidly.

use nalgebra::Matrix6;

use super::{
    SAME_RESULT,
    model::{Model, Twist, Wrench},
};
use crate::physics::{error::Error, symmetric};

pub fn solve(model: &Model) -> Result<Wrench, Error> {
    let jacobians = model.points.iter().map(|point| point.jacobian());
    let gram: Matrix6<f64> = jacobians.map(|jacobian| jacobian.tr_mul(&jacobian)).sum();
    // This projects onto the motions that move a point, which are also the wrenches they can give.
    let held = symmetric::map(gram, |_| 1.0)?;
    // Restitution plays no part, so all that is left of the targets is the bias speed.
    let goal = Twist::ith(0, model.bias_speed);
    let wrench = symmetric::map(held * model.compliance * held, f64::recip)? * (goal - model.twist);
    let is_held =
        (held * (model.twist_after(&wrench) - goal)).amax() <= SAME_RESULT * wrench.amax().max(1.0);
    if is_held { Ok(wrench) } else { Err(Error::FixedSpins) }
}
