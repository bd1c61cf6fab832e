//! Work on many threads, with the output in the order of the input.
//!
//! The feeding thread gives each piece of work a channel for its output, and queues the receiving
//! end. The queue is first in, first out, which keeps the order. The queue and each channel are
//! bounded, which bounds memory. When the consumer stops, every send fails and every thread ends.
//! None is joined, because the feeder may be waiting on input that never comes.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
};

use anyhow::{Context, Result};

use super::{
    feed::Feed,
    plan::Plan,
    work::Work,
    worker::{Piece, Worker},
};
use crate::{command::Command, output::Writer};

/// One thread splits the input and one writes, and they cannot keep more than this many busy.
const MAX_THREADS: usize = 12;

/// An allocator keeps the memory that each thread once needed, so one thread does all the work
/// that has long records: those that would reach the limit at this many times their length.
const LONG_RECORDS_IN_LIMIT: usize = 64;

const NO_THREAD: &str = "cannot start a thread; try --jobs 1";

/// What all the threads share.
pub struct Shared {
    pub command: Arc<dyn Command>,
    pub plan: Arc<Plan>,
    pub writer: Writer,
}

type Assignment = (Work, SyncSender<Piece>);

/// The consumer's next step.
enum Ticket {
    Receive(Receiver<Piece>),
    Process(Work),
}

/// Passes each piece of the output to `consume`, until that returns false.
pub fn for_each_piece(
    shared: &Arc<Shared>,
    feed: Feed,
    mut consume: impl FnMut(Piece) -> bool,
) -> Result<()> {
    let mut worker = Worker::new(&*shared.command, &shared.plan);
    for ticket in tickets(shared, feed)? {
        let mut wants_more = true;
        match ticket? {
            Ticket::Receive(pieces) => loop {
                // Only a panic ends a thread before the last piece of its work.
                let piece = pieces.recv().context("a thread ended before its work was done")?;
                let is_last = piece.is_last;
                wants_more = consume(piece);
                if is_last || !wants_more {
                    break;
                }
            },
            Ticket::Process(work) => worker.process(&work, &shared.writer, |piece| {
                wants_more = consume(piece);
                wants_more
            }),
        }
        if !wants_more {
            break;
        }
    }
    Ok(())
}

type Tickets = Box<dyn Iterator<Item = Result<Ticket>>>;

fn tickets(shared: &Arc<Shared>, feed: Feed) -> Result<Tickets> {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = if shared.plan.is_single() {
        1
    } else {
        shared.plan.threads.unwrap_or_else(cores).min(MAX_THREADS)
    };
    if threads == 1 {
        return Ok(Box::new(feed.map(|work| work.map(Ticket::Process))));
    }
    let (queue, tickets) = mpsc::sync_channel(threads + 4);
    let shared = shared.clone();
    let feeder = move || {
        if let Err(error) = hand_out(&shared, feed, &queue, threads) {
            _ = queue.send(Err(error));
        }
    };
    thread::Builder::new().spawn(feeder).context(NO_THREAD)?;
    Ok(Box::new(tickets.into_iter()))
}

fn hand_out(
    shared: &Arc<Shared>,
    feed: Feed,
    queue: &SyncSender<Result<Ticket>>,
    threads: usize,
) -> Result<()> {
    let (assign, assignments) = mpsc::channel();
    let assignments = Arc::new(Mutex::new(assignments));
    let long = shared.plan.vocabulary.record_limit().bytes / LONG_RECORDS_IN_LIMIT;
    for (index, work) in feed.enumerate() {
        let work = work?;
        if index < threads {
            let shared = shared.clone();
            let assignments = assignments.clone();
            thread::Builder::new()
                .spawn(move || serve(&shared, &assignments))
                .context(NO_THREAD)?;
        }
        let ticket = if work.records.longest() > long {
            Ticket::Process(work)
        } else {
            let (deliver, pieces) = mpsc::sync_channel(1);
            // This thread holds the receiver too, so the send cannot fail.
            _ = assign.send((work, deliver));
            Ticket::Receive(pieces)
        };
        if queue.send(Ok(ticket)).is_err() {
            break;
        }
    }
    Ok(())
}

fn serve(shared: &Shared, assignments: &Mutex<Receiver<Assignment>>) {
    let mut worker = Worker::new(&*shared.command, &shared.plan);
    let next = || assignments.lock().ok()?.recv().ok();
    while let Some((work, deliver)) = next() {
        worker.process(&work, &shared.writer, |piece| deliver.send(piece).is_ok());
    }
}
