//! A run whose scenarios give one result together.

use anyhow::{Result, anyhow, bail, ensure};

use super::{feed::Feed, messages::say, plan::Plan, preview, read_all::place, worker::Worker};
use crate::{
    command::{Command, Pool},
    output::{BAD, Printer, Row, STRONG},
    record::{Record, Scenario},
    value::InputError,
};

/// Only this many bad rows are listed.
const MAX_LISTED: usize = 10;

pub struct PooledOutput {
    pub bytes: Vec<u8>,
    pub picture: String,
    /// Whether some row could not be read.
    pub has_failures: bool,
}

pub fn run(
    command: &dyn Command,
    mut pool: Box<dyn Pool>,
    plan: &Plan,
    mut feed: Feed,
) -> Result<PooledOutput> {
    ensure!(
        !plan.is_sweep() && !plan.explain,
        "--sweep and --explain are for one scenario at a time, and these give one result together"
    );
    let writer = preview::writer_of_one_row(plan, &mut feed)?;
    let describe = |error: InputError| anyhow!(error.describe(plan.settings.names_flags));
    let mut worker = Worker::new(command, plan);
    let mut notes = Vec::new();
    let (mut count, mut failures) = (0, 0);
    let mut last = None;
    for work in feed {
        let work = work?;
        notes.extend_from_slice(work.records.notes());
        for index in work.scenarios.clone() {
            count += 1;
            ensure!(
                count <= pool.limit(),
                "there are more than the limit of {} rows; give a sample of them",
                pool.limit()
            );
            match worker.validated(&work, index, |scenario| pool.add(scenario)).flatten() {
                Ok(()) => last = Some((work.clone(), index)),
                Err(error) if plan.fail_fast || plan.is_single() => return Err(describe(error)),
                Err(error) => {
                    failures += 1;
                    if failures <= MAX_LISTED {
                        let place = place(
                            work.records.name().unwrap_or_default(),
                            work.records.line(index),
                        );
                        say("error", BAD, &format!("{place}: {}", error.describe(false)));
                    }
                }
            }
        }
    }
    let Some((work, index)) = last else {
        bail!("the input has no scenario that can be read; give a row for each trial")
    };
    let mut bytes = writer.opening();
    let finish = |last: &Scenario<'_>| {
        let print =
            Printer::new(&plan.settings, last.dimension, last.record.notation()).for_picture();
        let pooled = pool.finish(last, &print, &mut notes)?;
        let record = Record::with_notation_of(last.record);
        writer.row(
            &Row::new(&Scenario { record: &record, ..*last }, &*pooled.report, None),
            &mut bytes,
        )?;
        Ok(pooled.picture)
    };
    let picture = worker.validated(&work, index, finish).flatten().map_err(describe)?;
    if !plan.settings.quiet {
        notes.iter().for_each(|note| say("note", STRONG, note));
    }
    if failures > 0 {
        say("error", BAD, &format!("{failures} of {count} rows have an error, and are left out"));
    }
    let bytes = bytes.strip_prefix(writer.separator()).unwrap_or(&bytes).to_vec();
    Ok(PooledOutput { bytes, picture, has_failures: failures > 0 })
}
