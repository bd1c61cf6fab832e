//! The results of `check`.

use collide::Vector;

use super::{invariants::Violation, judgement::Judgement};
use crate::{
    commands::pair::fields::has_spin,
    output::{Cell, Column, Member},
    record::{
        Field, KeySet,
        Scope::{self, A, B},
    },
    value::Quantity::{Length, Ratio, Speed},
};

type C = Column<Judgement>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = &[
    C::word("verdict", |j| Some(j.verdict())).headline(),
    C::number("deviation", Ratio, |j| Some(j.deviation)).headline().charted(),
    C::vector("expected_va_after", Speed, |j| Some(j.expected.impact.a.velocity)),
    C::vector("expected_vb_after", Speed, |j| Some(j.expected.impact.b.velocity)),
    C::spin("expected_wa_after", |j| expected_spin(j, 0)).only_if(|given| has_any_spin(given, A)),
    C::spin("expected_wb_after", |j| expected_spin(j, 1)).only_if(|given| has_any_spin(given, B)),
    C::vector("expected_pa_after", Length, |j| j.expected.position_after(0)).only_if(|given| given.has(Field::Position.of(A))),
    C::vector("expected_pb_after", Length, |j| j.expected.position_after(1)).only_if(|given| given.has(Field::Position.of(B))),
    C::nested("violations", |j| Some(Cell::Object(j.violations.iter().map(member).collect()))),
    C::nested("diagnosis", |j| Some(Cell::words(j.diagnosis.iter().map(|mistake| mistake.id)))).headline(),
];

/// A spin that was observed is expected too, even of a body that cannot turn.
fn expected_spin(Judgement { expected, observed, .. }: &Judgement, index: usize) -> Option<Vector> {
    expected
        .spin_after(index)
        .or(observed.spins[index].map(|_| expected.bodies_after()[index].spin))
}

fn has_any_spin(given: &KeySet, body: Scope) -> bool {
    has_spin(given, body) || given.has(Field::SpinAfter.of(body))
}

fn member(&Violation { invariant, amount }: &Violation) -> Member<'static> {
    Member { name: invariant.name.into(), quantity: invariant.quantity, cell: Cell::Number(amount) }
}
