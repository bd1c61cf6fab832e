//! From the changes of motion that a solver found to an [`Impact`].

use super::{
    contact::Contact,
    error::Error,
    impact::{Impact, Slip},
    vector::{Vector, is_finite, length, without_noise},
};

/// Less than this share of the whole change is rounding, and would show where 0 is meant.
pub const NOISE: f64 = 1e-12;

pub struct Change {
    /// Each body's changes of velocity and of spin.
    pub motions: [(Vector, Vector); 2],
    /// On B.
    pub impulse: Vector,
    pub energy_lost: f64,
    /// The size of the terms that `energy_lost` is the sum of.
    pub energy_scale: f64,
    /// Across the contact, or between the centres.
    pub length_scale: f64,
    pub slip: Slip,
}

impl Impact {
    /// The impact that a change makes of [`Impact::miss`] at the same contact.
    pub(super) fn changed(
        mut self,
        contact: &Contact,
        change: &Change,
        solutions: usize,
    ) -> Result<Self, Error> {
        let changed = |before: &mut Vector, by: Vector, scale: f64| {
            *before = Vector::from_fn(|axis, _| match (before[axis], by[axis]) {
                (before, by) if by.abs() <= NOISE * scale => before,
                (before, by) if (before + by).abs() <= NOISE * scale => 0.0,
                (before, by) => before + by,
            });
        };
        let sides = [(&mut self.a, contact.arm_a), (&mut self.b, contact.arm_b)];
        for ((body, arm), (velocity, spin)) in sides.into_iter().zip(change.motions) {
            let reach = change.length_scale + length(&arm);
            let as_spin = if reach > 0.0 { velocity.amax() / reach } else { 0.0 };
            changed(&mut body.velocity, velocity, velocity.amax());
            changed(&mut body.spin, spin, spin.amax().max(as_spin));
        }
        let (normal, noise) = (contact.normal, NOISE * change.impulse.amax());
        let denoised = |value: f64, noise: f64| if value.abs() <= noise { 0.0 } else { value };
        let parting_speed = contact.relative_velocity(&self.a, &self.b).dot(&normal.get());
        let impact = Self {
            acted: true,
            parting_speed: denoised(parting_speed, NOISE * self.relative_velocity.amax()),
            impulse: denoised(change.impulse.dot(&normal.get()), noise),
            friction_impulse: without_noise(normal.tangential(&change.impulse), noise),
            impulse_vector: without_noise(change.impulse, noise),
            slip: change.slip,
            energy_lost: denoised(change.energy_lost, NOISE * change.energy_scale),
            solutions,
            ..self
        };
        let mut changes = change.motions.iter().flat_map(|(velocity, spin)| [velocity, spin]);
        let is_sound =
            changes.all(is_finite) && is_finite(&change.impulse) && change.energy_scale.is_finite();
        if is_sound { impact.finite() } else { Err(Error::Overflow) }
    }
}
