//! The results of `solve`.

use super::solved::Solved;
use crate::{
    commands::pair::{
        fields::{has_spin, may_change_law, may_lower_bounce},
        outcome::{energy, field_names, with_outcome_columns},
    },
    output::Columns,
    output::{Cell, Column, Member},
    record::{
        Field, Key, KeySet,
        Scope::{A, B},
        Warning,
    },
    value::{
        Quantity::{Force, Mass},
        Value,
    },
};

type C = Column<Solved>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = with_outcome_columns![
    C::number("ma", Mass, |s| s.mass(0)).headline(),
    C::number("mb", Mass, |s| s.mass(1)).headline(),
    C::vector("va", Speed, |s| Some(s.outcome.before[0].velocity)).headline(),
    C::vector("vb", Speed, |s| Some(s.outcome.before[1].velocity)).headline(),
    C::vector("va_after", Speed, |s| Some(s.outcome.after[0].velocity)).rising(|s| Some(s.outcome.rising_velocity(0))).headline().charted(),
    C::vector("vb_after", Speed, |s| Some(s.outcome.after[1].velocity)).rising(|s| Some(s.outcome.rising_velocity(1))).headline().charted(),
    C::spin("wa_after", |s| s.spins_after[0]).only_if(|given| has_spin(given, A) || given.has(Field::SpinAfter.of(A))).headline(),
    C::spin("wb_after", |s| s.spins_after[1]).only_if(|given| has_spin(given, B) || given.has(Field::SpinAfter.of(B))).headline(),
    C::number("restitution", Ratio, |s| s.restitution).headline(),
    C::vector("normal", Ratio, |s| Some(s.normal?.get())),
    C::number("impulse", Impulse, |s| s.outcome.if_mass_known(|_| s.impulse)?),
    C::number("energy_before", Energy, |s| s.outcome.if_mass_known(|o| energy(&o.before))),
    C::number("energy_after", Energy, |s| s.outcome.if_mass_known(|o| energy(&o.after))),
    C::number("energy_lost", Energy, |s| s.outcome.if_mass_known(|o| o.energy_lost)).headline(),
    C::vector("momentum_residual", Impulse, |s| s.momentum_residual).balance_of("Momentum", Warning::MomentumNotConserved),
    C::number("average_force", Force, Solved::average_force).only_if(|given| given.has(Field::Duration)).headline(),
    C::word("law", |s| s.resolution()?.changed_law()).overriding(Field::Law).only_if(may_change_law),
    C::number("restitution_used", Ratio, |s| s.resolution()?.lowered_restitution()).only_if(may_lower_bounce),
    C::nested("derived_fields", |s| field_names(s.derived_fields())).overriding(Field::DerivedFields).only_if(is_placed).on_request(),
    C::nested("alternatives", alternatives),
];

fn is_placed(given: &KeySet) -> bool {
    !given.fields().is_disjoint(Field::Position | Field::Shape)
}

fn alternatives(Solved { alternatives, .. }: &Solved) -> Option<Cell<'_>> {
    (!alternatives.is_empty()).then(|| Cell::List(alternatives.iter().map(as_object).collect()))
}

fn as_object(solved: &Solved) -> Cell<'_> {
    Cell::Object(
        solved.members(solved.given).into_iter().chain(solved.found.iter().map(found)).collect(),
    )
}

fn found((key, value): &(Key, Value)) -> Member<'_> {
    let cell = Cell::from_value(value, key.field.spec().kind);
    Member { name: key.to_string().into(), quantity: key.quantity(), cell }
}
