//! Uncertainty for any command: it is run again with each uncertain input moved.

use super::plan::Plan;
use crate::{
    command::{Command, Stop},
    output::{MOVES, Nudged, Rerun},
    record::{Deviation, Leniency, Record, Scenario},
    value::{InputError, Result},
};

/// `unvalidated` is the scenario's record as it was read, so that what derives from it moves too.
pub fn nudge_each(
    command: &dyn Command,
    scenario: &Scenario<'_>,
    unvalidated: &Record,
    plan: &Plan,
) -> Result<Vec<Nudged>> {
    let deviations = scenario.deviations()?;
    if !plan.spec.takes_uncertainty
        && let Some(deviation) = unvalidated.deviations.first()
    {
        return Err(deviation
            .key
            .error(format!("{} takes no uncertainty; give the value alone", plan.spec.name)));
    }
    // A restitution of 1 has an error on both sides.
    let leniency = Leniency { superelastic: true, ..plan.leniency };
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

pub fn rerun(command: &dyn Command, scenario: &Scenario<'_>) -> Result<Rerun> {
    let mut first = None;
    let outcome = command.run(scenario, &mut |scenario, report| {
        let record = Box::new(scenario.record.clone());
        first = Some(Rerun { record, dimension: scenario.dimension, report: report.boxed() });
        Err(Stop::Cancelled)
    });
    match outcome {
        Err(Stop::Invalid(error)) => Err(error),
        _ => first.ok_or_else(|| InputError::new("there is no result")),
    }
}
