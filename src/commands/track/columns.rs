//! The results of `track`.

use crate::{
    analysis::{Warning, energy, tracking::measured::Measured},
    commands::pair::columns::with_outcome_columns,
    output::Column,
    record::{Field, KeySet, NORMAL_SOURCES, Scope},
    value::Quantity::{Mass, Time},
};

type C = Column<Measured>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = with_outcome_columns![
    C::number("impact_time", Time, |m| Some(m.time)),
    C::vector("va", Speed, |m| Some(m.outcome().before[A].velocity)),
    C::vector("vb", Speed, |m| Some(m.outcome().before[B].velocity)),
    C::vector("va_after", Speed, |m| Some(m.outcome().after[A].velocity)),
    C::vector("vb_after", Speed, |m| Some(m.outcome().after[B].velocity)),
    C::vector("normal", Ratio, |m| Some(m.normal.get())),
    C::word("normal_from", |m| Some(NORMAL_SOURCES.word(m.normal_from))),
    C::number("restitution", Ratio, Measured::restitution).headline(),
    C::number("friction", Ratio, Measured::friction),
    C::number("mass_ratio", Ratio, |m| m.mass_ratio).only_if(has_b).headline(),
    C::number("ma", Mass, |m| m.masses[A]).only_if(has_mass),
    C::number("mb", Mass, |m| m.masses[B]).only_if(has_mass),
    C::number("impulse", Impulse, Measured::impulse).only_if(has_mass),
    C::number("energy_before", Energy, |m| m.outcome().if_mass_known(|o| energy(&o.before))).only_if(has_mass),
    C::number("energy_after", Energy, |m| m.outcome().if_mass_known(|o| energy(&o.after))).only_if(has_mass),
    C::number("energy_lost", Energy, |m| m.outcome().if_mass_known(|o| o.energy_lost)).only_if(has_mass).headline().charted(),
    // The first column of a name is the one that is written.
    C::number("fraction_lost", Ratio, Measured::fraction_lost),
    C::vector("momentum_residual", Impulse, Measured::momentum_residual).only_if(has_mass).balance_of("Momentum", Warning::MomentumNotConserved),
    C::number("momentum_change", Ratio, Measured::momentum_change).on_request(),
];

fn has_b(given: &KeySet) -> bool {
    given.has(Field::Velocity.of(Scope::B))
}

fn has_mass(given: &KeySet) -> bool {
    given.body_fields().contains(Field::Mass)
}
