//! The results of `check`.

use collide::Vector;

use super::{
    baseline::DEVIATIONS,
    checked::{Checked, violation_name},
    claims, words,
};
use crate::{
    analysis::{
        Side::{self, A, B},
        audit::{
            claim::Claim,
            invariants::Violation,
            judgement::{Judgement, Verdict},
            mistake::{Mistake, Mistakes},
            observed::RelativeError,
        },
    },
    commands::pair::fields::{has_spin, has_surfaces},
    output::{Cell, Column, Member},
    record::{Field, KeySet, RESULTS},
    value::Quantity::{Length, Ratio, Speed},
};

type C = Column<Checked>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = &[
    C::word("verdict", |c| Some(c.judgement.verdict.into())).headline(),
    C::word("baseline", |c| c.status.map(Into::into)).on_request(),
    C::number("deviation", Ratio, deviation).headline().charted(),
    C::number(DEVIATIONS[0], Ratio, |c| part(c, Some(c.judgement.motion))).only_if(|given| has_position_after(given) || has_reports(given)),
    C::number(DEVIATIONS[1], Ratio, |c| part(c, c.judgement.shifts.as_ref().map(|_| c.judgement.position))).only_if(has_position_after),
    C::number(DEVIATIONS[2], Ratio, |c| part(c, c.judgement.report)).only_if(has_reports),
    C::number("impulse_ratio", Ratio, |c| c.judgement.impulse_ratio()).on_request(),
    C::number("restitution_achieved", Ratio, |c| c.judgement.restitution_achieved()).on_request(),
    C::vector("expected_va_after", Speed, |c| c.has_response.then(|| c.judgement.expected_velocity(A))),
    C::vector("expected_vb_after", Speed, |c| c.has_response.then(|| c.judgement.expected_velocity(B))),
    C::spin("expected_wa_after", |c| expected_spin(c, A)).only_if(|given| has_any_spin(given, A)),
    C::spin("expected_wb_after", |c| expected_spin(c, B)).only_if(|given| has_any_spin(given, B)),
    C::vector("expected_pa_after", Length, |c| c.judgement.expected_position(A).filter(|_| c.has_response)).only_if(|given| given.has(Field::Position.of(A))),
    C::vector("expected_pb_after", Length, |c| c.judgement.expected_position(B).filter(|_| c.has_response)).only_if(|given| given.has(Field::Position.of(B))),
    C::nested("expected_results", expected_results).only_if(has_reports),
    C::nested("violations", violations),
    C::nested("diagnosis", |c| Some(ids(c.judgement.diagnosis.named))).headline(),
    C::nested("explanations", |c| Some(Cell::List(c.judgement.diagnosis.simplest().map(ids).collect()))).on_request(),
];

fn deviation(Checked { judgement, .. }: &Checked) -> Option<f64> {
    if judgement.observed.is_finite() { Some(judgement.deviation()) } else { None }
}

/// A spin that was observed is expected too, even of a body that cannot turn.
fn expected_spin(checked: &Checked, side: Side) -> Option<Vector> {
    let Judgement { expected, observed, .. } = &checked.judgement;
    let of_observed = observed.spins[side].map(|_| expected.bodies_after()[side].spin);
    expected.spin_after(side).or(of_observed).filter(|_| checked.has_response)
}

/// One part of the deviation, where a wrong result is wrong in more than its motion.
fn part(Checked { judgement, .. }: &Checked, error: Option<RelativeError>) -> Option<f64> {
    let is_split = judgement.shifts.is_some() || !judgement.wrong_claims.is_empty();
    error.map(|error| error.size).filter(|_| is_split && judgement.verdict != Verdict::Ok)
}

fn has_reports(given: &KeySet) -> bool {
    has_surfaces(given) || !given.fields().is_disjoint(RESULTS)
}

/// The right values of the wrong claims. A miss has no time.
fn expected_results(Checked { judgement, .. }: &Checked) -> Option<Cell<'_>> {
    let member = |claim: &Claim| Member {
        name: claim.name.clone().into(),
        quantity: claims::quantity(claim),
        cell: match claim.right.x {
            f64::INFINITY => Cell::Word("never"),
            _ if claim.is_vector => Cell::Vector(claim.right),
            number => Cell::Number(number),
        },
    };
    let claims = &judgement.wrong_claims;
    (!claims.is_empty()).then(|| Cell::Object(claims.iter().map(member).collect()))
}

/// A wrong claim has its relative error.
fn violations(Checked { judgement, .. }: &Checked) -> Option<Cell<'_>> {
    let claims = judgement.wrong_claims.iter().map(|claim| Member {
        name: violation_name(claim).into(),
        quantity: Ratio,
        cell: Cell::Number(claim.error),
    });
    Some(Cell::Object(judgement.violations.iter().map(member).chain(claims).collect()))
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
