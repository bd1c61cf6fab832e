//! The text of `solve`.

use collide::Vector;

use super::{answer::Answer, knowns::Knowns, solved::Solved};
use crate::{
    commands::pair::text::energy_after,
    output::{FAINT, PLAIN, Page, Printer, STRONG},
    record::BODIES,
    value::Quantity as Q,
};

pub fn describe(solved: &Solved, print: &Printer<'_>, page: &mut Page) {
    let count = 1 + solved.alternatives.len();
    for (index, Solved { answer, knowns, .. }) in
        [solved].into_iter().chain(&solved.alternatives).enumerate()
    {
        page.blank();
        if count > 1 {
            page.row([(&format!("Answer {} of {count}", index + 1), STRONG)]);
        }
        describe_answer(answer, knowns, print, page);
    }
    page.blank();
    page.row([("* found", FAINT)]);
}

fn describe_answer(answer: &Answer, knowns: &Knowns, print: &Printer<'_>, page: &mut Page) {
    let marked =
        |text: String, is_given: bool| if is_given { (text, PLAIN) } else { (text + " *", STRONG) };
    let mut line = |label: &str, text: String, is_given: bool| {
        let (text, style) = marked(text, is_given);
        page.row([(label, PLAIN), (&text, style)]);
    };
    for (index, body) in BODIES.iter().enumerate() {
        line(
            &format!("{} mass", body.letter()),
            print.number(answer.masses[index], Q::Mass),
            knowns.masses[index].is_some(),
        );
    }
    if let Some(restitution) = answer.restitution {
        line(
            "Restitution",
            print.number(restitution, Q::Ratio),
            knowns.restitution.is_some() || knowns.stick,
        );
    }
    if let Some(normal) = answer.normal.filter(|_| print.dimension > 1) {
        line("Normal", print.vector(&normal.get(), Q::Ratio), knowns.normal.is_some());
    }
    if let Some(impulse) = answer.impulse() {
        page.line("Impulse", &print.number(impulse, Q::Impulse));
    }

    page.headings("before", "after");
    let velocity = print.velocities(&answer.velocities);
    for (index, body) in BODIES.iter().enumerate() {
        let [before, after] = [index, index + 2].map(|at| {
            marked(velocity(&answer.velocities[at]), knowns.velocities[at].is_complete())
        });
        page.row([
            (&format!("{} velocity", body.letter()), PLAIN),
            (&before.0, before.1),
            (&after.0, after.1),
        ]);
    }
    if let Some(residual) = answer.momentum_residual() {
        let before = answer.momentum_before();
        let miss = if residual == Vector::zeros() {
            String::new()
        } else {
            format!(" (off by {})", print.vector(&residual, Q::Impulse))
        };
        page.pair(
            "Momentum",
            &print.vector(&before, Q::Impulse),
            &(print.vector(&(before + residual), Q::Impulse) + &miss),
        );
    }
    let ([before, after], lost) = (answer.energies(), answer.energy_lost());
    page.pair(
        "Kinetic energy",
        &print.number(before, Q::Energy),
        &energy_after(after, before, lost, print),
    );
}
