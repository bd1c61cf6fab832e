//! The text of `check`.

use super::judgement::Judgement;
use crate::{
    output::{BAD, GOOD, PLAIN, Page, Printer, STRONG},
    record::BODIES,
    value::{Quantity as Q, shortest, significant},
};

pub fn describe(judgement: &Judgement, print: &Printer<'_>, page: &mut Page) {
    let style = if judgement.is_right() { GOOD } else { BAD };
    page.row([("Verdict", PLAIN), (judgement.verdict(), style)]);
    page.line(
        "Deviation",
        &format!(
            "{} (tolerance {})",
            significant(judgement.deviation, 3),
            shortest(judgement.tolerance)
        ),
    );

    page.headings("observed", "expected");
    let (observed, expected) = (&judgement.observed, judgement.expected.bodies_after());
    for (index, body) in BODIES.iter().enumerate() {
        let label = |noun: &str| format!("{} {noun}", body.letter());
        page.pair(
            &label("velocity"),
            &print.vector(&observed.velocities[index], Q::Speed),
            &print.vector(&expected[index].velocity, Q::Speed),
        );
        if let Some(spin) = observed.spins[index] {
            page.pair(
                &label("spin"),
                &print.spin(&spin, Q::Spin),
                &print.spin(&expected[index].spin, Q::Spin),
            );
        }
        if let (Some(seen), Some(due)) =
            (observed.positions[index], judgement.expected.position_after(index))
        {
            let remark = if observed.positions_are_exact { "" } else { " (for example)" };
            page.pair(
                &label("position"),
                &print.vector(&seen, Q::Length),
                &(print.vector(&due, Q::Length) + remark),
            );
        }
    }
    if judgement.is_right() {
        return;
    }
    page.blank();
    for (index, violation) in judgement.violations.iter().enumerate() {
        let message = violation
            .invariant
            .message
            .replace("{}", &print.number(violation.amount, violation.invariant.quantity));
        page.line(if index == 0 { "Broken" } else { "" }, &message);
    }
    for mistake in &judgement.diagnosis {
        page.row([
            ("Diagnosis", PLAIN),
            (&format!("{}: {}", mistake.id, mistake.explanation), STRONG),
        ]);
        page.line("", mistake.remedy);
    }
    if judgement.diagnosis.is_empty() {
        page.line("Diagnosis", "no known mistake gives these numbers");
    }
}
