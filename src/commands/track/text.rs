//! The text of `track`.

use super::measured::Measured;
use crate::{
    commands::pair::{outcome::momentum, text::kinetic_energy},
    output::{PLAIN, Page, Printer, STRONG},
    record::BODIES,
    value::Quantity as Q,
};

pub fn describe(measured: &Measured, print: &Printer<'_>, page: &mut Page) {
    let (solved, outcome) = (&measured.solved, measured.outcome());
    let wall = if measured.is_wall { ", on a fixed wall" } else { "" };
    let time = format!("at time {}{wall}", print.number(measured.time, Q::Time));
    page.row([("Impact", STRONG), (&time, PLAIN)]);
    if let Some(restitution) = solved.restitution {
        page.row([("Restitution", PLAIN), (&print.number(restitution, Q::Ratio), STRONG)]);
    }
    if let Some(normal) = solved.normal.filter(|_| print.dimension > 1) {
        page.line("Normal", &print.vector(&normal.get(), Q::Ratio));
    }
    if let Some(ratio) = measured.mass_ratio {
        page.line("Mass ratio", &format!("{} (B to A)", print.number(ratio, Q::Ratio)));
    }
    let bodies = BODIES.into_iter().enumerate().take(if measured.is_wall { 1 } else { 2 });
    for (index, body) in bodies.clone() {
        if let Some(mass) = solved.mass(index) {
            page.line(&format!("{} mass", body.letter()), &print.number(mass, Q::Mass));
        }
    }
    if let Some(impulse) = solved.impulse.filter(|_| outcome.has_mass) {
        page.line("Impulse", &print.number(impulse, Q::Impulse));
    }
    page.headings("before", "after");
    for (index, body) in bodies {
        let [before, after] = [outcome.before, outcome.after]
            .map(|bodies| print.vector(&bodies[index].velocity, Q::Speed));
        page.pair(&format!("{} velocity", body.letter()), &before, &after);
    }
    if solved.momentum_residual.is_some() {
        let [before, after] = [&outcome.before, &outcome.after]
            .map(|bodies| print.vector(&momentum(bodies), Q::Impulse));
        page.pair("Momentum", &before, &after);
    }
    if outcome.has_mass || measured.fraction_lost().is_some() {
        kinetic_energy(outcome, print, page);
    }
}
