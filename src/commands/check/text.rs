//! The text of `check`.

use collide::Vector;

use super::{
    judgement::{Judgement, Verdict},
    measures::{Fault, MEASURES},
    mistakes::Mistake,
    summary::figure,
};
use crate::{
    output::{BAD, GOOD, PLAIN, Page, Printer, STRONG},
    record::BODIES,
    value::{Quantity as Q, significant},
};

/// The first measures are those that one result can tell: its impulse ratio and its restitution.
const SINGLE_MEASURES: usize = 2;

pub fn describe(judgement: &Judgement, print: &Printer<'_>, page: &mut Page) {
    let style = if judgement.verdict == Verdict::Wrong { BAD } else { GOOD };
    page.row([("Verdict", PLAIN), (judgement.verdict.into(), style)]);
    if let Some(status) = judgement.status {
        page.line("Baseline", status.into());
    }
    if judgement.observed.is_finite() {
        let (motion, position) = (judgement.motion, judgement.position);
        let worse = if (position.fails(), position.size) > (motion.fails(), motion.size) {
            position
        } else {
            motion
        };
        let [size, tolerance] = [worse.size, worse.tolerance].map(|error| significant(error, 3));
        page.line("Deviation", &format!("{size} (tolerance {tolerance})"));
    }
    compare(judgement, print, page);
    if judgement.verdict == Verdict::Ok {
        return;
    }
    page.blank();
    for (index, violation) in judgement.violations.iter().enumerate() {
        let amount = print.number(violation.amount, violation.invariant.quantity);
        let message = violation.invariant.message.replace("{}", &amount);
        page.line(if index == 0 { "Broken" } else { "" }, &message);
    }
    diagnose(judgement, print, page);
}

fn compare(judgement: &Judgement, print: &Printer<'_>, page: &mut Page) {
    page.headings("observed", "expected");
    let observed = &judgement.observed;
    for (index, body) in BODIES.iter().enumerate() {
        let mut row = |noun: &str, quantity: Q, seen: Vector, due: Vector, remark: &str| {
            let [seen, due] = [seen, due].map(|vector| match quantity {
                _ if vector.x.is_nan() => "not finite".into(),
                Q::Spin => print.spin(&vector, quantity),
                _ => print.vector(&vector, quantity),
            });
            page.pair(&format!("{} {noun}", body.letter()), &seen, &(due + remark));
        };
        let velocity = observed.velocities[index] + observed.gravity_delta_vs[index];
        row("velocity", Q::Speed, velocity, judgement.expected_velocity(index), "");
        if let Some(spin) = observed.spins[index] {
            row("spin", Q::Spin, spin, judgement.expected.bodies_after()[index].spin, "");
        }
        if let Some((seen, due)) = observed.positions[index].zip(judgement.expected_position(index))
        {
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
            let explanation = format!("{}: {}", mistake.id(), mistake.explanation());
            page.row([(label, PLAIN), (&explanation, STRONG)]);
            match judgement.missing_contact.filter(|_| mistake == Mistake::ContactMissing) {
                Some(point) => {
                    let point = print.bare_vector(&point).replace(['(', ')', ' '], "");
                    page.line("", &format!("{}: add --contact {point}", mistake.remedy()));
                }
                None => page.line("", mistake.remedy()),
            }
        }
    }
    if judgement.diagnosis.is_partial {
        page.line("  and", "a second fault, which matches no known mistake");
    }
    if judgement.diagnosis.explanations.is_empty() {
        page.line("Diagnosis", "no known mistake gives these numbers");
        let fault = Fault::new(judgement);
        for (measure, value) in MEASURES.iter().zip(fault.figures()).take(SINGLE_MEASURES) {
            if let Some(value) = value {
                page.line("", &measure.statement.replace("{}", &figure(measure, value)));
            }
        }
    }
}
