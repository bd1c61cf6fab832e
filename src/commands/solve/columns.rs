//! The results of `solve`.

use super::solved::Solved;
use crate::{
    analysis::{Warning, energy},
    commands::pair::{
        columns::{field_names, with_outcome_columns},
        fields::{has_spin, may_change_law, may_lower_bounce},
    },
    output::{Cell, Column, Columns, Member},
    record::{Field, Key, KeySet, LAWS},
    value::{
        Quantity::{Force, Mass},
        Value,
    },
};

type C = Column<Solved>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = with_outcome_columns![
    C::number("ma", Mass, |s| s.solution.mass(A)).headline(),
    C::number("mb", Mass, |s| s.solution.mass(B)).headline(),
    C::vector("va", Speed, |s| Some(s.solution.body(A)?[0].velocity)).headline(),
    C::vector("vb", Speed, |s| Some(s.solution.body(B)?[0].velocity)).headline(),
    C::vector("va_after", Speed, |s| Some(s.solution.body(A)?[1].velocity)).rising(|s| Some(s.outcome().rising_velocity(A))).headline().charted(),
    C::vector("vb_after", Speed, |s| Some(s.solution.body(B)?[1].velocity)).rising(|s| Some(s.outcome().rising_velocity(B))).headline().charted(),
    C::spin("wa_after", |s| s.spin_after(A)).only_if(|given| has_spin(given, A) || given.has(Field::SpinAfter.of(A))).headline(),
    C::spin("wb_after", |s| s.spin_after(B)).only_if(|given| has_spin(given, B) || given.has(Field::SpinAfter.of(B))).headline(),
    C::number("restitution", Ratio, |s| s.solution.restitution()).headline(),
    C::vector("normal", Ratio, |s| Some(s.solution.normal()?.get())),
    C::number("impulse", Impulse, |s| s.outcome().if_mass_known(|_| s.solution.impulse)?),
    C::number("energy_before", Energy, |s| s.outcome().if_mass_known(|o| energy(&o.before))),
    C::number("energy_after", Energy, |s| s.outcome().if_mass_known(|o| energy(&o.after))),
    C::number("energy_lost", Energy, |s| s.outcome().if_mass_known(|o| o.energy_lost)).headline(),
    C::vector("momentum_residual", Impulse, |s| s.solution.momentum_residual).balance_of("Momentum", Warning::MomentumNotConserved),
    C::number("misfit", Ratio, |s| Some(s.solution.answer.trial.as_ref()?.misfit)).only_if(may_be_rough),
    C::number("average_force", Force, |s| s.solution.average_force()).only_if(|given| given.has(Field::Duration)).headline(),
    C::word("law", |s| Some(LAWS.word(s.solution.resolution()?.changed_law()?))).overriding(Field::Law).only_if(may_change_law),
    C::number("restitution_used", Ratio, |s| s.solution.resolution()?.lowered_restitution()).only_if(may_lower_bounce),
    C::nested("derived_fields", |s| field_names(s.derived_fields())).overriding(Field::DerivedFields).only_if(is_placed).on_request(),
    C::nested("alternatives", alternatives),
];

fn may_be_rough(given: &KeySet) -> bool {
    !given
        .fields()
        .is_disjoint(Field::Friction | Field::Inertia | Field::Shape | Field::Pivot | Field::Weld)
}

fn is_placed(given: &KeySet) -> bool {
    !given.fields().is_disjoint(Field::Position | Field::Shape)
}

fn alternatives(Solved { alternatives, .. }: &Solved) -> Option<Cell<'_>> {
    if !alternatives.is_empty() {
        Some(Cell::List(alternatives.iter().map(as_object).collect()))
    } else {
        None
    }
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
