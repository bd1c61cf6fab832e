//! Uncertainty for any command: it is run again with each uncertain input moved.

use crate::{
    command::{Command, Stop},
    output::{MOVES, Nudged, Rerun},
    record::{Deviation, Leniency, Record, Scenario},
    value::{InputError, Result},
};

/// `unvalidated` is the scenario's record as it was read, so that what derives from it moves too.
pub fn nudge_each<C: Command>(
    command: &C,
    scenario: &Scenario<'_>,
    unvalidated: &Record,
    leniency: Leniency,
) -> Result<Vec<Nudged<C::Report>>> {
    let deviations = scenario.deviations()?;
    if let Some(deviation) = unvalidated.deviations.first().filter(|_| !C::TAKES_UNCERTAINTY) {
        return Err(deviation
            .key
            .error(format!("{} takes no uncertainty; give the value alone", C::NAME)));
    }
    // A restitution of 1 has an error on both sides.
    let leniency = Leniency { superelastic: true, ..leniency };
    let nudge = |Deviation { key, steps, .. }: Deviation| {
        let mut loses_answer = false;
        let moved = |times: f64| {
            let mut record = unvalidated.nudged(&steps, times, scenario.dimension);
            rerun(command, &Scenario::new(&mut record, leniency)?)
                .inspect_err(|_| loses_answer = true)
        };
        match MOVES.map(moved) {
            [Err(_), Err(error), ..] => Err(key.error(format!(
                "cannot be uncertain here, as any other value fails: {}",
                error.text(false)
            ))),
            reruns => Ok(Nudged { key, reruns: reruns.map(Result::ok), loses_answer }),
        }
    };
    deviations.into_iter().map(nudge).collect()
}

fn rerun<C: Command>(command: &C, scenario: &Scenario<'_>) -> Result<Rerun<C::Report>> {
    let mut first = None;
    let outcome = command.run(scenario, |scenario: &Scenario<'_>, report: &C::Report| {
        let record = Box::new(scenario.record.clone());
        first = Some(Rerun { record, dimension: scenario.dimension, report: report.clone() });
        Err(Stop::Cancelled)
    });
    match outcome {
        Err(Stop::Invalid(error)) => Err(error),
        _ => first.ok_or_else(|| InputError::new("there is no result")),
    }
}
