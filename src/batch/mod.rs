//! A run from end to end: scenarios in, one result each out, in order and in bounded memory.
//!
//! Flags, files, sweeps and generated scenarios all take this one path.

mod destination;
mod feed;
mod opening;
mod ordered;
mod plan;
mod progress;
mod report;
mod worker;

use std::{io::ErrorKind, sync::Arc};

use anyhow::{Result, anyhow};

use self::{destination::Destination, feed::Feed, progress::Progress, report::Reporter};
pub use self::{
    feed::is_stdin,
    plan::{Input, Plan},
    report::say,
};
use crate::output::{Encoding, Writer, aligned::Aligner};

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub enum Status {
    Fine,
    Wrong,
    Failed,
}

pub fn run(plan: Plan) -> Result<Status> {
    let plan = Arc::new(plan);
    destination::check_targets(&plan)?;
    let mut feed = Feed::open(plan.clone())?;
    let writer = Arc::new(opening::writer(&plan, &mut feed)?);
    let picture = plan
        .plot
        .as_ref()
        .map(|path| anyhow::Ok((Destination::file(path)?, opening::picture(&plan, &mut feed)?)))
        .transpose()?;
    let mut destination = plan.output.as_ref().map_or_else(
        || Ok(Destination::stdout(plan.style.colour)),
        |path| Destination::file(path),
    )?;

    let progress = Progress::new(&plan, feed.meter());
    let mut reporter = Reporter::new(&plan, &writer, &progress);
    let streamed = stream(&plan, feed, &writer, &mut destination, &mut reporter, &progress);
    progress.finish();
    match streamed {
        Err(error) if is_closed_pipe(&error) => return Ok(reporter.status()),
        other => other?,
    }
    let status = reporter.conclude();
    if reporter.reached_the_end() {
        destination.commit()?;
        if let Some((mut destination, picture)) = picture {
            destination.write(picture.as_bytes())?;
            destination.commit()?;
        }
    }
    Ok(status)
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn stream(
    plan: &Arc<Plan>,
    feed: Feed,
    writer: &Arc<Writer>,
    destination: &mut Destination,
    reporter: &mut Reporter<'_>,
    progress: &Progress,
) -> Result<()> {
    let mut write = |bytes: &[u8]| {
        if plan.style.terminal {
            progress.suspend(|| destination.write(bytes))
        } else {
            destination.write(bytes)
        }
    };
    let mut opening = writer.opening();
    let mut aligner = matches!(&writer.encoding, Encoding::Table(layout) if layout.is_aligned())
        .then(|| {
            let more_to_come =
                !matches!(plan.input, Input::Flags) || plan.sweep.len() > feed::MOST_ROWS;
            Aligner::new(&std::mem::take(&mut opening), plan.style.text_digits(), more_to_come)
        });
    // One scenario from flags that fails is a usage error, and prints nothing.
    if !plan.is_single() {
        write(&std::mem::take(&mut opening))?;
    }
    let mut separator = writer.separator();
    for outcome in ordered::outcomes(plan, feed, writer) {
        let outcome = outcome?;
        if let Some(message) = outcome.tally.errors.first().filter(|_| plan.is_single()) {
            return Err(anyhow!(message.clone()));
        }
        let bytes =
            outcome.bytes.strip_prefix(std::mem::take(&mut separator)).unwrap_or(&outcome.bytes);
        write(&std::mem::take(&mut opening))?;
        let written = match &mut aligner {
            Some(aligner) => write(&aligner.align(bytes)),
            None => write(bytes),
        };
        // Part of it may have been read before a pipe closed, so it counts toward the status.
        reporter.add(outcome.tally);
        written?;
        if !reporter.reached_the_end() {
            break;
        }
    }
    write(writer.closing())
}
