//! The bodies before and after an impact, and the results that follow from them alone.

use collide::{Body, Vector};

use super::normal::COLLINEAR;
use crate::{
    output::Cell,
    record::Fields,
    value::{bearing_of, within_turn},
};

#[derive(Clone, Debug)]
pub struct Outcome {
    pub before: [Body; 2],
    pub after: [Body; 2],
    /// Each body's change of velocity, which may be too small to show in the velocities.
    pub changes: [Vector; 2],
    /// The whole impulse on B.
    pub impulse: Vector,
    pub normal: Option<Vector>,
    pub parting_speed: Option<f64>,
    pub energy_lost: f64,
    /// False where a mass of 1 stands for any mass, against an immovable body.
    pub has_mass: bool,
    pub dimension: usize,
}

impl Outcome {
    /// A value that is in proportion to the masses, if they are known.
    pub fn if_mass_known<T>(&self, value: impl FnOnce(&Self) -> T) -> Option<T> {
        self.has_mass.then(|| value(self))
    }

    /// The part of a body's velocity afterwards that lifts it. One that leaves an immovable body at a
    /// slant flies free, so only its vertical part does: along y, or along z where a floor faces that.
    /// Any other may be guided, as a pendulum is, and turn all of its speed into height.
    pub fn rising_velocity(&self, index: usize) -> Vector {
        let velocity = self.after[index].velocity;
        let has_wall = self.before.iter().any(|body| body.mass.is_infinite());
        match self.normal {
            Some(normal)
                if has_wall && velocity.cross(&normal).amax() > COLLINEAR * velocity.amax() =>
            {
                let up = if normal.z.abs() > normal.y.abs() { Vector::z() } else { Vector::y() };
                up * velocity.dot(&up)
            }
            _ => velocity,
        }
    }

    pub fn fraction_lost(&self) -> Option<f64> {
        let before = energy(&self.before);
        (before > 0.0).then(|| self.energy_lost / before)
    }

    /// `(ma·va + mb·vb) / (ma + mb)`, which an immovable body has to itself.
    pub fn centre_velocity(&self) -> Vector {
        let [a, b] = &self.before;
        let share = |own: &Body, other: &Body| 1.0 / (1.0 + other.mass.get() / own.mass.get());
        a.velocity * share(a, b) + b.velocity * share(b, a)
    }

    /// The principal direction of force: where it comes from, in degrees clockwise from the body's travel.
    pub fn pdof(&self, index: usize) -> Option<f64> {
        let (travel, change) = (self.before[index].velocity, self.changes[index]);
        (self.dimension < 3 && travel != Vector::zeros() && change != Vector::zeros())
            .then(|| within_turn(bearing_of(&-change) - bearing_of(&travel)))
    }
}

/// The names of some fields, if there are any.
pub fn field_names(fields: Fields) -> Option<Cell<'static>> {
    (!fields.is_empty()).then(|| Cell::words(fields.iter().map(|field| field.spec().name)))
}

pub fn momentum([a, b]: &[Body; 2]) -> Vector {
    a.momentum() + b.momentum()
}

pub fn energy([a, b]: &[Body; 2]) -> f64 {
    a.kinetic_energy() + b.kinetic_energy()
}

/// A command's own columns, then those of its report's `outcome()`. `C` is its type of column.
macro_rules! with_outcome_columns {
    ($($own:expr,)*) => {{
        use $crate::{commands::pair::outcome::momentum, value::Quantity::{Angle, Energy, Impulse, Ratio, Speed}};
        &[
            $($own,)*
            C::vector("impulse_vector", Impulse, |r| r.outcome().if_mass_known(|o| o.impulse)).on_request(),
            C::vector("delta_va", Speed, |r| Some(r.outcome().changes[0])).on_request(),
            C::vector("delta_vb", Speed, |r| Some(r.outcome().changes[1])).on_request(),
            C::vector("momentum_before", Impulse, |r| r.outcome().if_mass_known(|o| momentum(&o.before))).on_request(),
            C::vector("momentum_after", Impulse, |r| r.outcome().if_mass_known(|o| momentum(&o.after))).on_request(),
            C::number("energy_a_before", Energy, |r| r.outcome().if_mass_known(|o| o.before[0].kinetic_energy())).on_request(),
            C::number("energy_a_after", Energy, |r| r.outcome().if_mass_known(|o| o.after[0].kinetic_energy())).on_request(),
            C::number("energy_b_before", Energy, |r| r.outcome().if_mass_known(|o| o.before[1].kinetic_energy())).on_request(),
            C::number("energy_b_after", Energy, |r| r.outcome().if_mass_known(|o| o.after[1].kinetic_energy())).on_request(),
            C::number("fraction_lost", Ratio, |r| r.outcome().fraction_lost()).on_request(),
            C::number("parting_speed", Speed, |r| r.outcome().parting_speed).on_request(),
            C::vector("centre_velocity", Speed, |r| Some(r.outcome().centre_velocity())).alias("center_velocity").on_request(),
            C::number("pdof_a", Angle, |r| r.outcome().pdof(0)).on_request(),
            C::number("pdof_b", Angle, |r| r.outcome().pdof(1)).on_request(),
        ]
    }};
}
pub(crate) use with_outcome_columns;
