//! The working of `solve`.

use collide::length;

use super::{
    derived,
    solved::{Solved, as_value},
    text::value_text,
};
use crate::{
    analysis::{
        ImpactSpan,
        inverse::{given::Prediction, trial::Trial},
    },
    commands::pair::{distances, inputs::key_of},
    output::Steps,
    present::working::{
        self,
        common::{SYMBOLS, average_force, given_speeds},
    },
    record::{Field, Key, Scenario},
    value::{Part, Quantity as Q},
};

pub fn explain(solved: &Solved, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
    let solution = &solved.solution;
    let answer = &solution.answer;
    match &answer.trial {
        None => {
            given_speeds(steps, &distances::given_speeds(scenario));
            working::smooth::explain(answer, &solution.knowns, steps);
            if let Some(span) = solution.span
                && solved.found.is_empty()
                && solution.knowns.totals.force.is_none()
                && solution.outcome.has_mass
            {
                let Prediction { effective_mass, closing_speed, .. } = solution.prediction();
                average_force(
                    steps,
                    span,
                    length(&solution.outcome.impulse),
                    effective_mass,
                    closing_speed,
                );
            }
        }
        Some(trial) => {
            search(trial, steps);
            given_speeds(steps, &distances::given_speeds(scenario));
            working::impact::explain(&trial.resolution, steps);
        }
    }
    for key in derived::keys(scenario) {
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
    for &(input, value) in &trial.values {
        let key = key_of(input);
        let value = as_value(input, value, steps.print.dimension);
        steps.say(&format!("{key} = {}", value_text(key, &value, &steps.print)));
    }
}

fn follow(key: Key, solved: &Solved, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
    let motion = solved.solution.prediction();
    let value = scenario.number(key).unwrap_or_default();
    let force = steps.term(scenario.number(Field::AverageForce).unwrap_or_default(), Q::Force);
    let (title, symbol, formula, numbers) = match derived::span(key.field, value) {
        Some(ImpactSpan::Duration(_)) => (
            "Duration",
            "t",
            "|impulse| / F".into(),
            format!("{} / {force}", steps.term(motion.impulse, Q::Impulse)),
        ),
        Some(ImpactSpan::Distance(_)) => {
            let m = steps.term(motion.effective_mass, Q::Mass);
            let un = steps.term(motion.closing_speed, Q::Speed);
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
