//! Runs a command by its plan, and decides how the run ended.

use std::{
    io::{self, Write},
    mem::take,
    sync::Arc,
};

use anyhow::{Result, bail};

use super::{
    clashes,
    destination::Destination,
    feed::{Feed, MAX_SCENARIOS},
    messages::{Messages, say},
    ordered::{Shared, for_each_piece},
    picture,
    plan::Plan,
    pooled, preview,
    progress::{Progress, Workload},
    read_all::place,
    scenarios::Scenarios,
    side_file,
    worker::Piece,
};
use crate::{
    command::{Command, Summary},
    output::{Aligner, BAD, Page, STRONG, Sequence, Source},
};

#[derive(Clone, Copy, Debug)]
pub enum Status {
    Success,
    WrongResult,
    Failure,
}

pub fn run(mut command: Box<dyn Command>, mut plan: Plan) -> Result<Status> {
    clashes::check(&plan)?;
    command.apply_units(&plan.vocabulary.units);
    if let Some(path) = &plan.needs.earlier_results {
        side_file::read_results(path, &plan.vocabulary, |row| command.remember(row))?;
    }
    if let Some(path) = &plan.needs.scenarios {
        plan.scenarios = Some(Scenarios::read(path, &plan.vocabulary, &plan.reading)?);
    }
    let plan = Arc::new(plan);
    let command: Arc<dyn Command> = command.into();
    // An output that cannot be written stops the run before any input is read.
    let canvases = plan.pictures.iter().map(|(_, path)| Destination::file(path));
    let mut canvases = canvases.collect::<Result<Vec<_>>>()?;
    let mut destination = match &plan.output {
        Some(path) => Destination::file(path)?,
        None => Destination::stdout(plan.settings.colour),
    };
    let mut feed = Feed::open(plan.clone(), command.clone())?;
    if let Some(pool) = command.pool() {
        let output = pooled::run(&*command, pool, &plan, feed)?;
        destination.write(&output.bytes)?;
        destination.commit()?;
        canvases.into_iter().try_for_each(|canvas| save(canvas, &output.picture))?;
        return Ok(if output.has_failures { Status::Failure } else { Status::Success });
    }
    if let Some(input) = feed.only_series()?
        && let Err((line, error)) = &input.outcome
    {
        if !plan.settings.quiet {
            for note in input.notes.iter() {
                say("note", STRONG, note);
            }
        }
        // A picture of the records may show why they gave no scenario.
        if let Some(canvas) = canvases.pop()
            && let Some(picture) = input.series.picture(&input.name, &plan.settings)
        {
            save(canvas, &picture)?;
        }
        bail!("{}: {}", place(&input.name, *line), error.describe(false));
    }
    let writer = preview::writer(&*command, &plan, &mut feed)?;
    let draw = |&(picture, _): &(_, _)| {
        picture::draw(&*command, &plan, picture, &writer.layout, &mut feed)
    };
    let pictures = plan.pictures.iter().map(draw).collect::<Result<Vec<_>>>()?;
    let workload = match plan.files() {
        [] if plan.is_sweep() => Workload::Rows(Some(plan.sweep.len())),
        [] => Workload::Rows(plan.needs.row_count),
        _ if plan.is_slow() => Workload::AtLeast(plan.sweep.len()),
        _ => Workload::Bytes(feed.bytes_read.clone(), feed.total_bytes),
    };
    let progress =
        Arc::new(Progress::new(workload, plan.spec.steps.unwrap_or_default(), plan.settings.quiet));
    let watched = progress.clone();
    plan.needs.gauge.watch(move |steps, share| watched.add_steps(steps, share));
    let shared = Arc::new(Shared { command, plan, writer });

    let mut run = Run::new(&shared, &progress, destination);
    let streamed = run.stream(feed);
    progress.finish();
    match streamed {
        Err(error) if is_closed_pipe(&error) => return Ok(run.status_at_closed_pipe()),
        other => other?,
    }
    let status = run.conclude();
    if !run.has_failed_fast() {
        run.destination.commit()?;
        canvases
            .into_iter()
            .zip(pictures)
            .try_for_each(|(canvas, picture)| save(canvas, &picture))?;
    }
    Ok(status)
}

fn save(mut destination: Destination, picture: &str) -> Result<()> {
    destination.write(picture.as_bytes())?;
    destination.commit()
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Joins the pieces of the output, and adds up what they tell.
struct Run<'a> {
    shared: &'a Arc<Shared>,
    progress: &'a Progress,
    destination: Destination,
    /// What is still to be written before the first row, and to be dropped from it.
    opening: Vec<u8>,
    first_separator: &'static [u8],
    aligner: Option<Aligner>,
    messages: Messages<'a>,
    summary: Option<Box<dyn Summary>>,
}

impl<'a> Run<'a> {
    fn new(shared: &'a Arc<Shared>, progress: &'a Progress, destination: Destination) -> Self {
        let Shared { plan, writer, .. } = &**shared;
        let mut opening = writer.opening();
        let aligner = if matches!(&writer.sequence, Sequence::Table(table) if table.is_aligned()) {
            let is_short = plan.files().is_empty() && plan.sweep.len() <= MAX_SCENARIOS;
            // A script may be waiting for each answer to a stream of quick scenarios.
            let waits = is_short || plan.is_slow();
            Some(Aligner::new(&take(&mut opening), plan.settings.text_digits(), waits))
        } else {
            None
        };
        let first_separator = writer.separator();
        let messages = Messages::new(plan, progress);
        Self {
            shared,
            progress,
            destination,
            opening,
            first_separator,
            aligner,
            messages,
            summary: shared.command.summary(),
        }
    }

    fn stream(&mut self, feed: Feed) -> Result<()> {
        // A usage error prints nothing, so a single run's opening waits for its first row.
        if !self.shared.plan.is_single() {
            self.write(&[])?;
        }
        let mut outcome = Ok(());
        for_each_piece(self.shared, feed, |piece| {
            outcome = self.consume(piece);
            outcome.is_ok() && !self.has_failed_fast()
        })?;
        if let Some(held) = self.aligner.as_mut().map(Aligner::finish) {
            self.write(&held)?;
        }
        outcome?;
        let Shared { plan, writer, .. } = &**self.shared;
        let mut footer = Page::new(plan.settings.colour);
        if let (Some(summary), Sequence::Blocks { .. }) = (&self.summary, &writer.sequence)
            && !plan.is_sweep()
        {
            summary.footer(&mut footer);
        }
        if !footer.text().is_empty() {
            self.write(format!("\n{}", footer.render()).as_bytes())?;
        }
        self.write(writer.closing())
    }

    fn consume(&mut self, Piece { bytes, tally, summary, .. }: Piece) -> Result<()> {
        let written = if bytes.is_empty() { Ok(()) } else { self.write_rows(&bytes) };
        if self.shared.plan.is_single()
            && let Some(message) = tally.errors.first()
        {
            bail!("{message}");
        }
        // Some rows may have been read before a pipe closed, so they count toward the status.
        self.messages.add(tally);
        if let Some((total, later)) = self.summary.as_mut().zip(summary) {
            total.merge(later);
        }
        written
    }

    fn write_rows(&mut self, rows: &[u8]) -> Result<()> {
        let rows = rows.strip_prefix(take(&mut self.first_separator)).unwrap_or(rows);
        match self.aligner.as_mut().map(|aligner| aligner.align(rows)) {
            Some(aligned) => self.write(&aligned),
            None => self.write(rows),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let mut write = || {
            self.destination.write(&take(&mut self.opening))?;
            self.destination.write(bytes)
        };
        if self.shared.plan.settings.terminal { self.progress.suspend(write) } else { write() }
    }

    fn has_failed_fast(&self) -> bool {
        self.shared.plan.fail_fast && self.messages.failures() > 0
    }

    fn status(&self) -> Status {
        if self.messages.failures() > 0 {
            Status::Failure
        } else if self.summary.as_ref().is_some_and(|summary| summary.has_wrong_result()) {
            Status::WrongResult
        } else {
            Status::Success
        }
    }

    /// A closed pipe ends a run quietly, unless the run had to be complete.
    fn status_at_closed_pipe(&self) -> Status {
        let plan = &self.shared.plan;
        let rows = self.messages.rows();
        let required = plan.needs.required_rows.or(plan.scenarios.as_ref().map(Scenarios::count));
        let status = self.status();
        let rest = match required {
            Some(required) if required != rows => format!("{required} are expected"),
            None if plan.needs.must_finish && matches!(status, Status::Success) => {
                "any others are not checked".into()
            }
            _ => return status,
        };
        let error = format!(
            "the output was closed after {rows} scenarios, and {rest}; let the run finish, as with -o FILE"
        );
        say("error", BAD, &error);
        Status::Failure
    }

    /// Why the run as a whole has failed, if it has.
    fn closing_error(&self) -> Option<String> {
        let plan = &self.shared.plan;
        let messages = &self.messages;
        if self.has_failed_fast() {
            return Some("--fail-fast stopped the run at its first bad scenario".into());
        }
        let wrong_count =
            || self.summary.as_ref()?.check_row_count(messages.rows(), plan.needs.required_rows);
        let unjoined = || match (&plan.scenarios, plan.needs.required_rows) {
            (Some(scenarios), None) => scenarios.unanswered(),
            (Some(scenarios), Some(rows)) if messages.failures() == 0 => {
                scenarios.repeated(rows / plan.sweep.len())
            }
            _ => None,
        };
        messages
            .unused_mapping()
            .or_else(wrong_count)
            .or_else(unjoined)
            .or_else(|| messages.count_failures())
    }

    /// Writes the closing messages.
    fn conclude(&self) -> Status {
        let Shared { plan, writer, .. } = &**self.shared;
        let messages = &self.messages;
        let is_text = matches!(writer.sequence, Sequence::Blocks { .. });
        let is_listed = plan.spec.is_listed;
        let is_short = (plan.is_single() || is_text && plan.spec.prefers_text)
            && !is_listed
            && !plan.is_sweep();
        let shows_own_warnings =
            is_short && plan.layout.has(Source::Warnings) && !(is_text && plan.layout.is_chosen);
        if !shows_own_warnings {
            messages.count_warnings();
        }
        messages.warn_of_unused_slowing();
        // A list has no row to say how it ended.
        let sums_up = if is_listed { !plan.settings.quiet } else { !plan.is_single() };
        if sums_up
            && let Some(text) =
                self.summary.as_ref().and_then(|summary| summary.text(messages.failures()))
        {
            _ = writeln!(io::stderr(), "{text}");
        }
        if let Some(error) = self.closing_error() {
            say("error", BAD, &error);
            return Status::Failure;
        }
        if messages.rows() == 0 && !plan.files().is_empty() {
            messages.note("the input has no scenarios; --help shows how to give one");
        }
        self.status()
    }
}
