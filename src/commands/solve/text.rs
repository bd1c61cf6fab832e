//! The text of `solve`.

use anstyle::Style;
use collide::{Vector, length};

use super::{knowns::without_noise, solved::Solved};
use crate::{
    commands::pair::{
        outcome::momentum,
        text::{delta_v, distances, energy_limit, kinetic_energy},
    },
    output::{FAINT, PLAIN, Page, Printer, STRONG},
    record::{BODIES, Field, Key, Scenario},
    value::{PLANE, Quantity as Q, Value, capitalised},
};

pub fn describe(solved: &Solved, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let count = 1 + solved.alternatives.len();
    for (index, answer) in [solved].into_iter().chain(&solved.alternatives).enumerate() {
        page.blank();
        if count > 1 {
            page.row([(&format!("Answer {} of {count}", index + 1), STRONG)]);
        }
        values(answer, scenario, print, page);
        page.headings("before", "after");
        motion(answer, scenario, print, page);
        distances(&answer.outcome, scenario, print, page);
        if print.has_mass_unit {
            momenta(answer, print, page);
        }
        kinetic_energy(&answer.outcome, print, page);
        delta_v(&answer.outcome, print, page);
    }
    page.blank();
    page.row([("* found", FAINT)]);
}

fn marked(text: String, is_given: bool) -> (String, Style) {
    if is_given { (text, PLAIN) } else { (text + " *", STRONG) }
}

fn values(solved: &Solved, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let knowns = &solved.knowns;
    let mut line = |label: &str, text: String, is_given: bool| {
        let (text, style) = marked(text, is_given);
        page.row([(label, PLAIN), (&text, style)]);
    };
    for (index, body) in BODIES.into_iter().enumerate() {
        let (label, mass) = (label(Field::Mass.of(body)), solved.mass(index));
        let text = mass.map_or("any".into(), |mass| print.number(mass, Q::Mass));
        line(&label, text, knowns.masses[index].is_some() || mass.is_none());
    }
    if let Some(restitution) = solved.restitution {
        let is_given = knowns.restitution.is_some() || knowns.stick;
        line("Restitution", print.number(restitution, Q::Ratio), is_given);
    }
    if let Some(normal) = solved.normal.filter(|_| print.dimension > 1) {
        let normal = normal.get();
        let text = if print.uses_compass {
            print.direction(&normal)
        } else {
            print.vector(&normal, Q::Ratio)
        };
        line("Normal", text, knowns.normal.is_some() || scenario.has(Field::Normal));
    }
    for (key, value) in solved.found.iter().filter(|(key, _)| key.field != Field::Spin) {
        line(&label(*key), value_text(*key, value, print), false);
    }
    if let Some(resolution) = solved.resolution() {
        energy_limit(resolution, print, page);
    }
    if !print.has_mass_unit {
        return;
    }
    if let Some(impulse) = solved.impulse.filter(|_| solved.outcome.has_mass) {
        page.line("Impulse", &print.number(impulse, Q::Impulse));
    }
    if let Some(force) = solved.average_force() {
        page.line("Average force", &print.number(force, Q::Force));
    }
}

/// "B inertia", or "Stopping distance".
fn label(key: Key) -> String {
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

fn motion(solved: &Solved, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let (before, after) = (&solved.outcome.before, &solved.outcome.after);
    let mut row = |body: usize, noun: &str, [before, after]: [(String, Style); 2]| {
        let label = format!("{} {noun}", BODIES[body].letter());
        page.row([(&label, PLAIN), (&before.0, before.1), (&after.0, after.1)]);
    };
    let velocities = [before[0], before[1], after[0], after[1]].map(|body| body.velocity);
    let velocity = print.velocities(&velocities);
    for body in 0..2 {
        let cell = |at: usize| {
            marked(velocity(&velocities[at]), solved.knowns.velocities[at].is_complete())
        };
        row(body, "velocity", [body, body + 2].map(cell));
    }
    for (body, scope) in BODIES.into_iter().enumerate() {
        let shape = scenario.record.get(Field::Shape.of(scope)).and_then(Value::as_shape);
        if let Some(spin_after) = solved.spins_after[body]
            && shape.is_none_or(|(name, _)| name != PLANE)
        {
            let is_given = [
                !scenario.record.unknown.has(Field::Spin.of(scope)),
                scenario.has(Field::SpinAfter.of(scope)),
            ];
            let spins = [before[body].spin, spin_after];
            row(
                body,
                "spin",
                [0, 1].map(|at| marked(print.spin(&spins[at], Q::Spin), is_given[at])),
            );
        }
    }
}

fn momenta(solved: &Solved, print: &Printer<'_>, page: &mut Page) {
    let (outcome, Some(residual)) = (&solved.outcome, solved.momentum_residual) else { return };
    let scale: f64 =
        outcome.before.iter().chain(&outcome.after).map(|body| length(&body.momentum())).sum();
    let rounded = |momentum: Vector| without_noise(momentum, scale);
    let (before, text) = (momentum(&outcome.before), |momentum: Vector| {
        print.vector(&rounded(momentum), Q::Impulse)
    });
    let miss =
        (rounded(residual) != Vector::zeros()).then(|| format!(" (off by {})", text(residual)));
    page.pair("Momentum", &text(before), &(text(before + residual) + &miss.unwrap_or_default()));
}
