//! The text of `solve`.

use collide::Vector;

use super::{
    energy_after,
    page::{FAINT, PLAIN, Page, STRONG},
    show::Show,
};
use crate::{
    jobs::{
        results::{Cell, Output},
        solve::{Answer, Solved},
    },
    scenario::{fields::BODIES, knowns::Knowns, units::Quantity as Q},
};

pub fn describe(solved: &Solved, show: &Show<'_>, page: &mut Page) {
    let count = 1 + solved.alternatives.len();
    for (index, answer) in [&solved.answer].into_iter().chain(&solved.alternatives).enumerate() {
        page.blank();
        if count > 1 {
            page.row([(&format!("Answer {} of {count}", index + 1), STRONG)]);
        }
        describe_answer(answer, &solved.knowns, show, page);
    }
    page.blank();
    page.row([("* found", FAINT)]);
}

fn describe_answer(answer: &Answer, knowns: &Knowns, show: &Show<'_>, page: &mut Page) {
    let marked =
        |text: String, is_given: bool| if is_given { (text, PLAIN) } else { (text + " *", STRONG) };
    let mut line = |label: &str, text: String, is_given: bool| {
        let (text, style) = marked(text, is_given);
        page.row([(label, PLAIN), (&text, style)]);
    };
    for (index, body) in BODIES.iter().enumerate() {
        line(
            &format!("{} mass", body.letter),
            show.number(answer.masses[index], Q::Mass),
            knowns.masses[index].is_some(),
        );
    }
    if let Some(restitution) = answer.restitution {
        line(
            "Restitution",
            show.number(restitution, Q::Ratio),
            knowns.restitution.is_some() || knowns.stick,
        );
    }
    if let Some(normal) = answer.normal.filter(|_| show.dimension > 1) {
        line("Normal", show.vector(&normal.get(), Q::Ratio), knowns.normal.is_some());
    }
    let number = |output: Output| {
        if let Some(Cell::Number(number)) = answer.get(output) { Some(number) } else { None }
    };
    if let Some(impulse) = number(Output::Impulse) {
        page.line("Impulse", &show.number(impulse, Q::Impulse));
    }

    page.headings("before", "after");
    let velocity = show.velocities(&answer.velocities);
    for (index, body) in BODIES.iter().enumerate() {
        let [before, after] = [index, index + 2].map(|at| {
            marked(velocity(&answer.velocities[at]), knowns.velocities[at].is_complete())
        });
        page.row([
            (&format!("{} velocity", body.letter), PLAIN),
            (&before.0, before.1),
            (&after.0, after.1),
        ]);
    }
    if let Some(Cell::Vector(residual)) = answer.get(Output::MomentumResidual) {
        let before = answer.momentum_before();
        let miss = if residual == Vector::zeros() {
            String::new()
        } else {
            format!(" (off by {})", show.vector(&residual, Q::Impulse))
        };
        page.pair(
            "Momentum",
            &show.vector(&before, Q::Impulse),
            &(show.vector(&(before + residual), Q::Impulse) + &miss),
        );
    }
    let [before, after, lost] = [Output::EnergyBefore, Output::EnergyAfter, Output::EnergyLost]
        .map(|output| number(output).unwrap_or_default());
    page.pair(
        "Kinetic energy",
        &show.number(before, Q::Energy),
        &energy_after(after, before, lost, show),
    );
}
