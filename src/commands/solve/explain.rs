//! The working of `solve`.

use collide::length;

use super::{
    derived, marked,
    rough::Trial,
    smooth,
    solved::{Method, Solved},
    text::value_text,
};
use crate::{
    commands::pair::{
        explain::{SYMBOLS, average_force, given_speeds},
        explain_impact,
        force::ImpactSpan,
    },
    output::Steps,
    record::{Field, Key, Scenario},
    value::{Part, Quantity as Q},
};

pub fn explain(solved: &Solved, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
    match &solved.method {
        Method::Smooth(answer) => {
            given_speeds(steps, scenario);
            smooth::explain::explain(answer, &solved.knowns, steps);
            let shows_average_force = solved.found.is_empty()
                && solved.knowns.totals.force.is_none()
                && solved.outcome.has_mass;
            if let Some(span) = solved.span.filter(|_| shows_average_force) {
                let (motion, impulse) = (solved.motion(), length(&solved.outcome.impulse));
                average_force(steps, span, impulse, motion.effective_mass, motion.closing_speed);
            }
        }
        Method::Rough(trial) => {
            search(trial, steps);
            explain_impact::explain(&trial.resolution, scenario, steps);
        }
    }
    for key in marked::derived(scenario) {
        follow(key, solved, scenario, steps);
    }
}

fn search(trial: &Trial, steps: &mut Steps<'_>) {
    if trial.values.is_empty() {
        return;
    }
    steps.step("Search");
    steps.say("No formula runs this impact backwards, so it is resolved for trial values until it");
    steps.say("ends as given. The steps below resolve it for these:");
    for (key, value) in &trial.values {
        steps.say(&format!("{key} = {}", value_text(*key, value, &steps.print)));
    }
}

fn follow(key: Key, solved: &Solved, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
    let (motion, value) = (solved.motion(), scenario.number(key).unwrap_or_default());
    let force = steps.term(scenario.number(Field::AverageForce).unwrap_or_default(), Q::Force);
    let (title, symbol, formula, numbers) = match ImpactSpan::of(key.field, value) {
        Some(ImpactSpan::Duration(_)) => (
            "Duration",
            "t",
            "|impulse| / F".into(),
            format!("{} / {force}", steps.term(motion.impulse, Q::Impulse)),
        ),
        Some(ImpactSpan::Distance(_)) => {
            let (m, un) = (
                steps.term(motion.effective_mass, Q::Mass),
                steps.term(motion.closing_speed, Q::Speed),
            );
            ("Stopping distance", "d", "m·un² / (2·F)".into(), format!("{m}·{un}² / (2·{force})"))
        }
        None => {
            let (Ok((index, skid)), Ok(gravity)) = (
                derived::skid(key, scenario),
                scenario.record.deceleration(Part::Height, key.scope),
            ) else {
                return;
            };
            let [speed, g, skid] = steps.terms([
                (length(&motion.velocities[index]), Q::Speed),
                (gravity, Q::Acceleration),
                (skid, Q::Length),
            ]);
            (
                "Drag factor",
                "drag",
                format!("|{}|² / (2·g·length)", SYMBOLS[index]),
                format!("{speed}² / (2·{g}·{skid})"),
            )
        }
    };
    steps.step(title);
    steps.derive(symbol, &[&formula, &numbers, &steps.number(value, key.quantity())]);
}
