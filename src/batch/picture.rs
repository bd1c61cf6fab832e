//! `--plot` and `--animate`: which of the pictures a run gets.

use anyhow::{Result, anyhow, bail, ensure};

use super::{feed::Feed, plan::Plan, worker::Worker};
use crate::{
    command::{Command, Picture},
    output::{Layout, Printer, plot::sweep},
    record::Scenario,
    value::InputError,
};

/// The picture of the one scenario, or the chart of its sweep.
pub fn draw(
    command: &dyn Command,
    plan: &Plan,
    picture: Picture,
    layout: &Layout,
    feed: &mut Feed,
) -> Result<String> {
    let Some(work) = feed.peek(0)?.filter(|work| !work.scenarios.is_empty()).cloned() else {
        bail!("{picture} has nothing to draw, as the input is empty; give it one scenario");
    };
    let describe = |error: InputError| anyhow!(error.describe(plan.settings.names_flags));
    if !plan.is_sweep()
        && let Some(input) = feed.only_series()?
        && let Some(picture) = input.series.picture(&input.name, &plan.settings)
    {
        return Ok(picture);
    }
    ensure!(
        !feed.has_several_records()?,
        "{picture} draws one scenario, but the input has more; pick one, for example with head or jq"
    );
    let mut worker = Worker::new(command, plan);
    let printer = |scenario: &Scenario<'_>| {
        Printer::new(&plan.settings, scenario.dimension, scenario.record.notation()).for_picture()
    };
    let picture = if let Some(question) = &plan.question {
        worker.find(question, &work, 0).and_then(|findings| {
            let mut answers = Vec::new();
            let mut print = None;
            for &answer in &findings.answers {
                worker.row_at(&work, 0, answer, |row| {
                    answers.extend(question.height(row).map(|height| [answer, height]));
                    print = Some(printer(row.scenario));
                })?;
            }
            let (axis, print) =
                plan.sweep.axes.last().zip(print).ok_or("there is nothing to draw")?;
            Ok(sweep::chart_of_answers(axis, &question.column, &findings.samples, &answers, &print))
        })
    } else if plan.is_sweep() {
        let evaluate: sweep::Evaluate<'_> =
            &mut |point, visit| _ = worker.first_row(&work, point, visit);
        // A chart with no points is explained best by the error in the first.
        sweep::chart(&plan.sweep, layout, &plan.settings, evaluate)
            .map_err(|error| worker.first_row(&work, 0, |_| ()).err().unwrap_or(error))
    } else {
        let draw = |scenario: &Scenario<'_>| command.draw(scenario, &printer(scenario), picture);
        worker.validated(&work, 0, draw).flatten()
    };
    picture.map_err(describe)
}
