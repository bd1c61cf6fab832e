//! The text of `track`.

use crate::{
    analysis::{SIDES, Side, tracking::measured::Measured},
    output::{PLAIN, Page, Printer, STRONG},
    present::table::BeforeAfter,
    value::Quantity as Q,
};

pub fn describe(measured: &Measured, print: &Printer<'_>, page: &mut Page) {
    let solved = &measured.solved;
    let outcome = measured.outcome();
    let wall = if measured.is_wall { ", on a fixed wall" } else { "" };
    let time = format!("at time {}{wall}", print.number(measured.time, Q::Time));
    page.row([("Impact", STRONG), (&time, PLAIN)]);
    if let Some(restitution) = solved.restitution {
        page.row([("Restitution", PLAIN), (&print.number(restitution, Q::Ratio), STRONG)]);
    }
    if print.dimension > 1
        && let Some(normal) = solved.normal
    {
        page.line("Normal", &print.vector(&normal.get(), Q::Ratio));
    }
    if let Some(ratio) = measured.mass_ratio {
        page.line("Mass ratio", &format!("{} (B to A)", print.number(ratio, Q::Ratio)));
    }
    let sides = if measured.is_wall { &[Side::A][..] } else { &SIDES };
    for &side in sides {
        if let Some(mass) = solved.mass(side) {
            page.line(&format!("{} mass", side.letter()), &print.number(mass, Q::Mass));
        }
    }
    if outcome.has_mass
        && let Some(impulse) = solved.impulse
    {
        page.line("Impulse", &print.number(impulse, Q::Impulse));
    }
    let mut table = BeforeAfter::new(outcome, print, page);
    table.velocities(sides);
    if solved.momentum_residual.is_some() {
        table.momentum(true);
    }
    if outcome.has_mass || measured.fraction_lost().is_some() {
        table.kinetic_energy();
    }
}
