//! The results that several commands have.

use crate::{output::Cell, record::Fields};

/// The names of some fields, if there are any.
pub fn field_names(fields: Fields) -> Option<Cell<'static>> {
    if !fields.is_empty() {
        Some(Cell::words(fields.iter().map(|field| field.spec().name)))
    } else {
        None
    }
}

/// A command's own columns, then those of its report's `outcome()`. `C` is its type of column.
macro_rules! with_outcome_columns {
    ($($own:expr,)*) => {{
        use $crate::{analysis::{Phase, Side::{A, B}, momentum}, record::Field, value::Quantity::{Angle, AngularMomentum, Energy, Impulse, Ratio, Speed}};
        &[
            $($own,)*
            C::vector("impulse_vector", Impulse, |r| r.outcome().if_mass_known(|o| o.impulse)).on_request(),
            C::vector("impulse_a", Impulse, |r| r.outcome().if_mass_known(|o| -o.impulse)).on_request(),
            C::vector("impulse_b", Impulse, |r| r.outcome().if_mass_known(|o| o.impulse)).on_request(),
            C::number("deflection_a", Angle, |r| r.outcome().deflection(A)).on_request(),
            C::number("deflection_b", Angle, |r| r.outcome().deflection(B)).on_request(),
            C::number("braking_speed_a", Speed, |r| r.outcome().braking_speed(A)).listed_with(enumset::enum_set!(Field::BrakingSkid)).only_if(|given| given.has(Field::BrakingSkid.of(A))),
            C::number("braking_speed_b", Speed, |r| r.outcome().braking_speed(B)).listed_with(enumset::enum_set!(Field::BrakingSkid)).only_if(|given| given.has(Field::BrakingSkid.of(B))),
            C::spin("angular_momentum_before", |r| r.outcome().if_mass_known(|o| o.angular_momentum(Phase::Before))?).measuring(AngularMomentum).on_request(),
            C::spin("angular_momentum_after", |r| r.outcome().if_mass_known(|o| o.angular_momentum(Phase::After))?).measuring(AngularMomentum).on_request(),
            C::number("closing_speed", Speed, |r| r.outcome().closing_speed).on_request(),
            C::vector("delta_va", Speed, |r| Some(r.outcome().changes[A])).on_request(),
            C::vector("delta_vb", Speed, |r| Some(r.outcome().changes[B])).on_request(),
            C::vector("momentum_before", Impulse, |r| r.outcome().if_mass_known(|o| momentum(&o.before))).on_request(),
            C::vector("momentum_after", Impulse, |r| r.outcome().if_mass_known(|o| momentum(&o.after))).on_request(),
            C::number("energy_a_before", Energy, |r| r.outcome().if_mass_known(|o| o.before[A].kinetic_energy())).on_request(),
            C::number("energy_a_after", Energy, |r| r.outcome().if_mass_known(|o| o.after[A].kinetic_energy())).on_request(),
            C::number("energy_b_before", Energy, |r| r.outcome().if_mass_known(|o| o.before[B].kinetic_energy())).on_request(),
            C::number("energy_b_after", Energy, |r| r.outcome().if_mass_known(|o| o.after[B].kinetic_energy())).on_request(),
            C::number("fraction_lost", Ratio, |r| r.outcome().fraction_lost()).on_request(),
            C::number("parting_speed", Speed, |r| r.outcome().parting_speed).on_request(),
            C::vector("centre_velocity", Speed, |r| Some(r.outcome().centre_velocity())).alias("center_velocity").on_request(),
            C::number("pdof_a", Angle, |r| r.outcome().pdof(A)).on_request(),
            C::number("pdof_b", Angle, |r| r.outcome().pdof(B)).on_request(),
        ]
    }};
}
pub(crate) use with_outcome_columns;
