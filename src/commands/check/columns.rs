//! The results of `check`.

use collide::Vector;

use super::{
    baseline::DEVIATIONS,
    invariants::Violation,
    judgement::Judgement,
    mistakes::{Mistake, Mistakes},
};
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
    C::word("verdict", |j| Some(j.verdict.into())).headline(),
    C::word("baseline", |j| j.status.map(Into::into)).on_request(),
    C::number("deviation", Ratio, |j| j.observed.is_finite().then(|| j.deviation())).headline().charted(),
    C::number(DEVIATIONS[0], Ratio, |j| j.shifts.as_ref().map(|_| j.motion.size)).only_if(has_position_after).on_request(),
    C::number(DEVIATIONS[1], Ratio, |j| j.shifts.as_ref().map(|_| j.position.size)).only_if(has_position_after).on_request(),
    C::number("impulse_ratio", Ratio, Judgement::impulse_ratio).on_request(),
    C::number("restitution_achieved", Ratio, Judgement::restitution_achieved).on_request(),
    C::vector("expected_va_after", Speed, |j| Some(j.expected_velocity(0))),
    C::vector("expected_vb_after", Speed, |j| Some(j.expected_velocity(1))),
    C::spin("expected_wa_after", |j| expected_spin(j, 0)).only_if(|given| has_any_spin(given, A)),
    C::spin("expected_wb_after", |j| expected_spin(j, 1)).only_if(|given| has_any_spin(given, B)),
    C::vector("expected_pa_after", Length, |j| j.expected_position(0)).only_if(|given| given.has(Field::Position.of(A))),
    C::vector("expected_pb_after", Length, |j| j.expected_position(1)).only_if(|given| given.has(Field::Position.of(B))),
    C::nested("violations", |j| Some(Cell::Object(j.violations.iter().map(member).collect()))),
    C::nested("diagnosis", |j| Some(ids(j.diagnosis.named))).headline(),
    C::nested("explanations", |j| Some(Cell::List(j.diagnosis.simplest().map(ids).collect()))).on_request(),
];

/// A spin that was observed is expected too, even of a body that cannot turn.
fn expected_spin(Judgement { expected, observed, .. }: &Judgement, index: usize) -> Option<Vector> {
    expected
        .spin_after(index)
        .or(observed.spins[index].map(|_| expected.bodies_after()[index].spin))
}

fn has_position_after(given: &KeySet) -> bool {
    given.body_fields().contains(Field::PositionAfter)
}

fn has_any_spin(given: &KeySet, body: Scope) -> bool {
    has_spin(given, body) || given.has(Field::SpinAfter.of(body))
}

fn member(&Violation { invariant, amount }: &Violation) -> Member<'static> {
    Member { name: invariant.name.into(), quantity: invariant.quantity, cell: Cell::Number(amount) }
}

fn ids(mistakes: Mistakes) -> Cell<'static> {
    Cell::words(mistakes.iter().map(Mistake::id))
}
