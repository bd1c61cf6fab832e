//! The text of `solve`.

use super::solved::Solved;
use crate::{
    analysis::{SIDES, inverse::solution::Solution},
    commands::pair::distances,
    output::{FAINT, PLAIN, Page, Printer, STRONG},
    present::{
        phrases::energy_limit,
        table::{BeforeAfter, FoundValues, marked},
    },
    record::{Field, Key, Scenario},
    value::{Notation, Part, Quantity as Q, Value, capitalised},
};

/// A smaller misfit is only the rounding of the givens.
const SHOWN_MISFIT: f64 = 0.005;

pub fn describe(solved: &Solved, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let count = 1 + solved.alternatives.len();
    for (index, answer) in [solved].into_iter().chain(&solved.alternatives).enumerate() {
        page.blank();
        if count > 1 {
            page.row([(&format!("Answer {} of {count}", index + 1), STRONG)]);
        }
        values(answer, scenario, print, page);
        before_and_after(&answer.solution, scenario, print, page);
    }
    page.blank();
    page.row([("* found", FAINT)]);
}

fn values(solved: &Solved, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let Solved { solution: solved, found, .. } = solved;
    let knowns = &solved.knowns;
    let mut line = |label: &str, text: String, is_given: bool| {
        let (text, style) = marked(text, !is_given);
        page.row([(label, PLAIN), (&text, style)]);
    };
    for side in solved.sides() {
        let label = label(Field::Mass.of(side));
        let mass = solved.mass(side);
        let text = mass.map_or("any".into(), |mass| print.number(mass, Q::Mass));
        line(&label, text, knowns.masses[side].is_some() || mass.is_none());
    }
    if let Some(restitution) = solved.restitution() {
        let is_given = knowns.restitution.is_some() || knowns.stick;
        line("Restitution", print.number(restitution, Q::Ratio), is_given);
    }
    if print.dimension > 1
        && let Some(normal) = solved.normal().filter(|_| knowns.absent.is_none())
    {
        let normal = normal.get();
        let text = if print.uses_compass {
            print.direction(&normal)
        } else {
            print.vector(&normal, Q::Ratio)
        };
        line("Normal", text, knowns.normal.is_some() || scenario.has(Field::Normal));
    }
    for (key, value) in found.iter().filter(|(key, _)| key.field != Field::Spin) {
        line(&label(*key), value_text(*key, value, print), false);
    }
    if let Some(resolution) = solved.resolution() {
        energy_limit(resolution, print, page);
    }
    if let Some(trial) = solved.answer.trial.as_ref().filter(|trial| trial.misfit > SHOWN_MISFIT) {
        page.line("Misfit", &print.percentage(trial.misfit));
    }
    if !print.has_mass_unit {
        return;
    }
    if solved.outcome.has_mass
        && let Some(impulse) = solved.impulse
    {
        page.line("Impulse", &print.number(impulse, Q::Impulse));
    }
    if let Some(force) = solved.average_force() {
        page.line("Average force", &print.number(force, Q::Force));
    }
}

/// "B inertia", or "Stopping distance".
pub fn label(key: Key) -> String {
    let spec = key.field.spec();
    let words = spec.noun.map_or(spec.name.into(), |noun| format!("{} {noun}", key.scope.letter()));
    capitalised(&words.replace('_', " "))
}

pub fn value_text(key: Key, value: &Value, print: &Printer<'_>) -> String {
    match value {
        Value::Vector(parts) if key.field == Field::Spin => print.spin(&parts.cartesian(), Q::Spin),
        Value::Vector(parts) => print.vector(&parts.cartesian(), key.quantity()),
        _ => print.number(value.as_number().unwrap_or_default(), key.quantity()),
    }
}

fn before_and_after(
    solution: &Solution,
    scenario: &Scenario<'_>,
    print: &Printer<'_>,
    page: &mut Page,
) {
    let found = FoundValues {
        velocities: solution.knowns.velocities.map(|known| !known.is_complete()),
        spins_before: SIDES.map(|side| scenario.record.unknown.has(Field::Spin.of(side))),
        spins_after: SIDES.map(|side| !scenario.has(Field::SpinAfter.of(side))),
    };
    let mut table = BeforeAfter::new(&solution.outcome, print, page).marking(found);
    table.velocities(&solution.sides());
    match solution.resolution() {
        Some(resolution) => table.spins(&resolution.collision.finite_sides()),
        None => table.spins(&SIDES),
    }
    table.distances(&distances::rows(scenario));
    if let Some(residual) = solution.momentum_residual
        && print.has_mass_unit
    {
        table.measured_momentum(residual);
    }
    table.kinetic_energy();
    let record = scenario.record;
    let is_crash = !record.parts_given().is_disjoint(Part::Bearing | Part::Skid)
        || !record.given().fields().is_disjoint(Field::DeltaV | Field::Pdof | Field::BrakingSkid)
        || !record.notation().is_disjoint(Notation::MilesPerHour | Notation::KilometresPerHour);
    table.delta_v(is_crash);
}
