//! The working of a problem without spin or friction.

use collide::Vector;
use enumset::EnumSet;

use super::{
    algebra,
    common::{MASS_SYMBOLS, SYMBOLS},
    school::{SchoolProblem, Variable},
};
use crate::{
    analysis::{
        SIDES, Side, Total, VELOCITIES, VelocityId,
        inverse::{
            answer::{Answer, EXACT},
            knowns::{Knowns, PartialVector},
        },
    },
    output::Steps,
    value::Quantity as Q,
};

pub fn explain(answer: &Answer, knowns: &Knowns, steps: &mut Steps<'_>) {
    let unknown = school_unknowns(answer, knowns);
    let problem = |unknown: EnumSet<Variable>| SchoolProblem {
        masses: answer.masses,
        velocities: answer.velocities,
        restitution: (!knowns.stick).then_some(answer.restitution.unwrap_or_default()),
        unknown,
    };
    let has_direction =
        |index: &VelocityId| knowns.velocities[*index].speed.is_some() && knowns.dimension == 1;
    if unknown.is_some_and(|unknown| problem(unknown).can_explain(knowns.dimension))
        && VELOCITIES.into_iter().any(|index| has_direction(&index))
    {
        steps.step("Directions, chosen so that the bodies meet and push each other");
        for index in VELOCITIES.into_iter().filter(has_direction) {
            steps.derive(SYMBOLS[index], &[&steps.vector(&answer.velocities[index], Q::Speed)]);
        }
    }
    let title = if knowns.stick { "Momentum and sticking" } else { "Momentum and restitution" };
    if unknown.is_some_and(|unknown| problem(unknown).explain(title, steps)) {
        return;
    }
    if answer.is_fitted || !algebra::explain(answer, knowns, steps) {
        fit(answer, knowns, steps);
    } else {
        size_of_masses(answer, knowns, steps);
    }
    derived(answer, knowns, steps);
}

/// The unknowns, if each is a whole value and the two laws alone give this answer.
fn school_unknowns(answer: &Answer, knowns: &Knowns) -> Option<EnumSet<Variable>> {
    let mut unknown = EnumSet::empty();
    for (known, value) in knowns.velocities.iter().zip([
        Variable::Va,
        Variable::Vb,
        Variable::VaAfter,
        Variable::VbAfter,
    ]) {
        if *known == PartialVector::unknown(knowns.dimension) {
            unknown |= value;
        } else if knowns.dimension > 1 && !known.is_complete() {
            return None;
        }
    }
    let masses = knowns.masses.iter().zip([Variable::Ma, Variable::Mb]);
    unknown.extend(
        masses.filter(|(mass, _)| mass.is_none() && knowns.has_mass()).map(|(_, value)| value),
    );
    if knowns.restitution.is_none() && !knowns.stick && answer.restitution.is_some() {
        unknown.insert(Variable::E);
    }
    let is_exact = answer.miss(knowns) <= EXACT || unknown == Variable::E;
    let has_bounce = answer.restitution.is_some() || unknown.len() == 1;
    (is_exact
        && has_bounce
        && answer.collides()
        && knowns.totals.is_empty()
        && knowns.figures.is_empty()
        && knowns.absent.is_none())
    .then_some(unknown)
}

fn fit(answer: &Answer, knowns: &Knowns, steps: &mut Steps<'_>) {
    steps.step("Best fit");
    steps.say(
        "Of all collisions that conserve momentum, this one is nearest to the given values, by",
    );
    let unit = if knowns.has_errors { "uncertainty, or else its last digit" } else { "last digit" };
    steps.say(&format!("least squares. Each residual is in units of that value's {unit}."));
    for index in VELOCITIES.into_iter().filter(|&index| !knowns.velocities[index].is_complete()) {
        steps.derive(SYMBOLS[index], &[&steps.vector(&answer.velocities[index], Q::Speed)]);
    }
    for body in SIDES.into_iter().filter(|&body| knowns.masses[body].is_none() && knowns.has_mass())
    {
        steps.derive(MASS_SYMBOLS[body], &[&steps.number(answer.masses[body], Q::Mass)]);
    }
}

/// Where no mass is given, an impulse or an energy gives their size.
fn size_of_masses(answer: &Answer, knowns: &Knowns, steps: &mut Steps<'_>) {
    let (None, Some((field, total))) = (knowns.finite_mass(), knowns.totals.measure_of_mass())
    else {
        return;
    };
    let (noun, quantity) = match field {
        Total::Impulse => ("impulse", Q::Impulse),
        Total::AverageForce => ("average force", Q::Force),
        Total::EnergyLost | Total::FractionLost => ("energy lost", Q::Energy),
    };
    let first = knowns.wall().map_or(Side::A, Side::other);
    let name = MASS_SYMBOLS[first];
    let mass = answer.masses[first];
    let per_mass = steps.term(total / mass, quantity);
    steps.step("Size of the masses");
    steps.say(&format!("For these velocities, {noun} = {per_mass}·{name}."));
    steps.derive(
        name,
        &[&format!("{} / {per_mass}", steps.term(total, quantity)), &steps.number(mass, Q::Mass)],
    );
    if knowns.wall().is_none() {
        let ratio = steps.term(answer.masses[1] / mass, Q::Ratio);
        steps.derive("mb", &[&format!("{ratio}·ma = {}", steps.number(answer.masses[1], Q::Mass))]);
    }
}

/// The normal and the restitution, which follow from the velocities.
fn derived(answer: &Answer, knowns: &Knowns, steps: &mut Steps<'_>) {
    let Some(normal) = answer.normal.map(|normal| normal.get()) else { return };
    let [before, after]: [Vector; 2] = answer.relative();
    if knowns.normal.is_none() && knowns.dimension > 1 {
        steps.step("Normal, along the change of the relative velocity u = vb − va");
        let change = format!(
            "{} − {}",
            steps.vector_term(&after, Q::Speed),
            steps.vector_term(&before, Q::Speed)
        );
        let numbers = format!("({change}) / |{change}|");
        steps.derive("n", &["(u′ − u) / |u′ − u|", &numbers, &steps.vector(&normal, Q::Ratio)]);
    }
    if knowns.restitution.is_none()
        && !knowns.stick
        && let Some(restitution) = answer.restitution
    {
        steps.step("Restitution");
        let [after, before] =
            [after, before].map(|relative| steps.term(relative.dot(&normal), Q::Speed));
        let formula = "−((vb′ − va′) · n) / ((vb − va) · n)";
        steps.derive(
            "e",
            &[formula, &format!("−{after} / {before}"), &steps.number(restitution, Q::Ratio)],
        );
    }
}
