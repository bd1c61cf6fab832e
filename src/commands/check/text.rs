//! The text of `check`.

use collide::Vector;

use super::{checked::Checked, claims, mistakes::advice, summary::figure, words};
use crate::{
    analysis::{
        SIDES,
        audit::{
            judgement::{Judgement, Verdict},
            mistake::Mistake,
            observed::RelativeError,
            symptoms::{Fault, Symptom},
        },
    },
    output::{BAD, GOOD, PLAIN, Page, Printer, STRONG},
    value::{Quantity as Q, listed, significant},
};

/// The symptoms that one result can tell.
const OF_ONE_RESULT: [Symptom; 2] = [Symptom::ImpulseRatio, Symptom::Restitution];

pub fn describe(Checked { judgement, status, .. }: &Checked, print: &Printer<'_>, page: &mut Page) {
    let style = if judgement.verdict == Verdict::Wrong { BAD } else { GOOD };
    page.row([("Verdict", PLAIN), (judgement.verdict.into(), style)]);
    if let Some(status) = *status {
        page.line("Baseline", status.into());
    }
    if judgement.observed.is_finite() {
        let rank = |error: &RelativeError| (error.fails(), error.size);
        let worse = judgement.errors().into_iter().fold(judgement.motion, |worst, error| {
            if rank(&error) > rank(&worst) { error } else { worst }
        });
        let [size, tolerance] = [worse.size, worse.tolerance].map(|error| significant(error, 3));
        page.line("Deviation", &format!("{size} (tolerance {tolerance})"));
    }
    if judgement.observed.has_motion || judgement.verdict != Verdict::Ok {
        page.headings("observed", "expected");
    }
    compare(judgement, print, page);
    compare_claims(judgement, print, page);
    if judgement.verdict == Verdict::Ok {
        return;
    }
    page.blank();
    for (index, violation) in judgement.violations.iter().enumerate() {
        let amount = print.number(violation.amount, words::quantity(violation.invariant));
        let message = words::violation(violation.invariant, &amount);
        page.line(if index == 0 { "Broken" } else { "" }, &message);
    }
    diagnose(judgement, print, page);
}

fn compare_claims(judgement: &Judgement, print: &Printer<'_>, page: &mut Page) {
    for claim in &judgement.wrong_claims {
        let quantity = claims::quantity(claim);
        let [reported, right] = [claim.reported, claim.right].map(|value| match value.x {
            f64::INFINITY => "never".into(),
            _ if value.x.is_nan() => "not finite".into(),
            _ if claim.is_vector => print.vector(&value, quantity),
            number => print.number(number, quantity),
        });
        page.pair(&claim.name, &reported, &right);
    }
}

fn compare(judgement: &Judgement, print: &Printer<'_>, page: &mut Page) {
    let observed = &judgement.observed;
    for side in SIDES {
        let mut row = |noun: &str, quantity: Q, seen: Vector, due: Vector, remark: &str| {
            let [seen, due] = [seen, due].map(|vector| match quantity {
                _ if vector.x.is_nan() => "not finite".into(),
                Q::Spin => print.spin(&vector, quantity),
                _ => print.vector(&vector, quantity),
            });
            page.pair(&format!("{} {noun}", side.letter()), &seen, &(due + remark));
        };
        let velocity = observed.velocities[side] + observed.gravity_delta_vs[side];
        if observed.has_motion {
            row("velocity", Q::Speed, velocity, judgement.expected_velocity(side), "");
        }
        if let Some(spin) = observed.spins[side] {
            row("spin", Q::Spin, spin, judgement.expected.bodies_after()[side].spin, "");
        }
        if let Some((seen, due)) = observed.positions[side].zip(judgement.expected_position(side)) {
            let is_exact = observed.positions_are_exact && judgement.rules.step.is_none();
            row("position", Q::Length, seen, due, if is_exact { "" } else { " (for example)" });
        }
    }
}

fn diagnose(judgement: &Judgement, print: &Printer<'_>, page: &mut Page) {
    for (rank, mistakes) in judgement.diagnosis.simplest().enumerate() {
        for (index, mistake) in mistakes.iter().enumerate() {
            let label = if index > 0 {
                "  and"
            } else if rank > 0 {
                "Or"
            } else {
                "Diagnosis"
            };
            let explanation = format!("{}: {}", mistake.id(), advice(mistake).explanation);
            page.row([(label, PLAIN), (&explanation, STRONG)]);
            match judgement.missing_contact {
                Some(point) if mistake == Mistake::ContactMissing => {
                    let point = print.bare_vector(&point).replace(['(', ')', ' '], "");
                    page.line("", &format!("{}: add --contact {point}", advice(mistake).remedy));
                }
                _ => page.line("", advice(mistake).remedy),
            }
        }
    }
    if judgement.diagnosis.is_partial {
        page.line("  and", "a second fault, which matches no known mistake");
    }
    let is_unexplained = judgement.diagnosis.explanations.is_empty();
    if is_unexplained && !judgement.motion.fails() && !judgement.position.fails() {
        let names = listed(judgement.wrong_claims.iter().map(|claim| &claim.name), "and");
        page.line("Diagnosis", &format!("the scenario does not give the reported {names}"));
    } else if is_unexplained {
        page.line("Diagnosis", "no known mistake gives these numbers");
    }
    if is_unexplained || judgement.diagnosis.is_fitted {
        let fault = Fault::new(judgement);
        let mut label = if is_unexplained { "" } else { "Or" };
        for symptom in OF_ONE_RESULT {
            if let Some(value) = fault.figure(symptom) {
                page.line(label, &words::statement(symptom, &figure(symptom, value)));
                label = "";
            }
        }
    }
}
