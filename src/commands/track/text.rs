//! The text of `track`.

use crate::{
    analysis::{
        SIDES, Side,
        tracking::{impacts::ImpactKind, measured::Measured, normal::NormalFrom},
    },
    output::{PLAIN, Page, Printer, STRONG},
    present::table::BeforeAfter,
    value::Quantity as Q,
};

pub fn describe(measured: &Measured, print: &Printer<'_>, page: &mut Page) {
    let outcome = measured.outcome();
    let wall = if measured.is_wall { ", on a fixed wall" } else { "" };
    let time = format!("at time {}{wall}", print.number(measured.time, Q::Time));
    page.row([
        (if measured.kind == ImpactKind::Explosion { "Explosion" } else { "Impact" }, STRONG),
        (&time, PLAIN),
    ]);
    if let Some(restitution) = measured.restitution() {
        page.row([("Restitution", PLAIN), (&print.number(restitution, Q::Ratio), STRONG)]);
    }
    if print.dimension > 1 {
        let source = match measured.normal_from {
            NormalFrom::Given => "as given",
            NormalFrom::Gravity => "from gravity",
            NormalFrom::Centres => "along the centres",
            NormalFrom::Impulse => "along the impulse; with friction, give --normal",
        };
        page.line(
            "Normal",
            &format!("{} ({source})", print.vector(&measured.normal.get(), Q::Ratio)),
        );
    }
    if let Some(friction) = measured.friction() {
        page.line("Friction", &print.number(friction, Q::Ratio));
    }
    if let Some(ratio) = measured.mass_ratio {
        page.line("Mass ratio", &format!("{} (B to A)", print.number(ratio, Q::Ratio)));
    }
    let sides = if measured.is_wall { &[Side::A][..] } else { &SIDES };
    for &side in sides {
        if let Some(mass) = measured.masses[side] {
            page.line(&format!("{} mass", side.letter()), &print.number(mass, Q::Mass));
        }
    }
    if let Some(impulse) = measured.impulse() {
        page.line("Impulse", &print.number(impulse, Q::Impulse));
    }
    let mut table = BeforeAfter::new(outcome, print, page);
    table.velocities(sides);
    if let Some(change) = measured.momentum_change() {
        table.momentum(true);
        table.pair("Its change", "", &print.percentage(change));
    }
    if outcome.has_mass || measured.fraction_lost().is_some() {
        table.kinetic_energy();
    }
}
