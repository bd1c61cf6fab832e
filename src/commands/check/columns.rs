//! The results of `check`.

use collide::Vector;

use super::{baseline::DEVIATIONS, checked::Checked, words};
use crate::{
    analysis::{
        Side::{self, A, B},
        audit::{
            invariants::Violation,
            judgement::Judgement,
            mistake::{Mistake, Mistakes},
        },
    },
    commands::pair::fields::has_spin,
    output::{Cell, Column, Member},
    record::{Field, KeySet},
    value::Quantity::{Length, Ratio, Speed},
};

type C = Column<Checked>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = &[
    C::word("verdict", |c| Some(c.judgement.verdict.into())).headline(),
    C::word("baseline", |c| c.status.map(Into::into)).on_request(),
    C::number("deviation", Ratio, deviation).headline().charted(),
    C::number(DEVIATIONS[0], Ratio, |c| c.judgement.shifts.as_ref().map(|_| c.judgement.motion.size)).only_if(has_position_after).on_request(),
    C::number(DEVIATIONS[1], Ratio, |c| c.judgement.shifts.as_ref().map(|_| c.judgement.position.size)).only_if(has_position_after).on_request(),
    C::number("impulse_ratio", Ratio, |c| c.judgement.impulse_ratio()).on_request(),
    C::number("restitution_achieved", Ratio, |c| c.judgement.restitution_achieved()).on_request(),
    C::vector("expected_va_after", Speed, |c| Some(c.judgement.expected_velocity(A))),
    C::vector("expected_vb_after", Speed, |c| Some(c.judgement.expected_velocity(B))),
    C::spin("expected_wa_after", |c| expected_spin(&c.judgement, A)).only_if(|given| has_any_spin(given, A)),
    C::spin("expected_wb_after", |c| expected_spin(&c.judgement, B)).only_if(|given| has_any_spin(given, B)),
    C::vector("expected_pa_after", Length, |c| c.judgement.expected_position(A)).only_if(|given| given.has(Field::Position.of(A))),
    C::vector("expected_pb_after", Length, |c| c.judgement.expected_position(B)).only_if(|given| given.has(Field::Position.of(B))),
    C::nested("violations", |c| Some(Cell::Object(c.judgement.violations.iter().map(member).collect()))),
    C::nested("diagnosis", |c| Some(ids(c.judgement.diagnosis.named))).headline(),
    C::nested("explanations", |c| Some(Cell::List(c.judgement.diagnosis.simplest().map(ids).collect()))).on_request(),
];

fn deviation(Checked { judgement, .. }: &Checked) -> Option<f64> {
    if judgement.observed.is_finite() { Some(judgement.deviation()) } else { None }
}

/// A spin that was observed is expected too, even of a body that cannot turn.
fn expected_spin(Judgement { expected, observed, .. }: &Judgement, side: Side) -> Option<Vector> {
    expected.spin_after(side).or(observed.spins[side].map(|_| expected.bodies_after()[side].spin))
}

fn has_position_after(given: &KeySet) -> bool {
    given.body_fields().contains(Field::PositionAfter)
}

fn has_any_spin(given: &KeySet, body: Side) -> bool {
    has_spin(given, body) || given.has(Field::SpinAfter.of(body))
}

fn member(&Violation { invariant, amount }: &Violation) -> Member<'static> {
    Member {
        name: invariant.name().into(),
        quantity: words::quantity(invariant),
        cell: Cell::Number(amount),
    }
}

fn ids(mistakes: Mistakes) -> Cell<'static> {
    Cell::words(mistakes.iter().map(Mistake::id))
}
