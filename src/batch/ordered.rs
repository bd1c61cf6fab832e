//! Work on many threads, with the outcomes in the order of the input.
//!
//! The feeding thread gives each piece of work a one-shot channel, and queues the receiving end.
//! That queue is bounded, which bounds memory, and first in, first out, which keeps the order.
//! When the consumer goes away, every send fails and every thread ends. None is joined, because
//! the feeder may be waiting on an input that never comes.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
};

use anyhow::{Context, Result, anyhow};

use super::{
    Plan,
    feed::{Feed, Work},
    worker::{Outcome, Worker},
};
use crate::output::Writer;

/// One thread cuts the input and one writes, and they cannot keep more than this many busy.
const MOST_THREADS: usize = 12;

/// The results of long records take one more place in the queue for each so many bytes.
const BYTES_A_PLACE: usize = 512 << 10;

type Assignment = (Work, SyncSender<Outcome>);

enum Ticket {
    Pending(Receiver<Outcome>),
    /// Only takes up room.
    Ballast,
    Failed(anyhow::Error),
}

pub fn outcomes<'a>(
    plan: &'a Arc<Plan>,
    feed: Feed,
    writer: &'a Arc<Writer>,
) -> Box<dyn Iterator<Item = Result<Outcome>> + 'a> {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads =
        if plan.is_single() { 1 } else { plan.threads.unwrap_or_else(cores).min(MOST_THREADS) };
    if threads == 1 {
        let mut worker = Worker::new(plan);
        return Box::new(feed.map(move |work| Ok(worker.process(&work?, writer))));
    }
    let (queue, tickets) = mpsc::sync_channel(threads + 4);
    let (plan, writer) = (plan.clone(), writer.clone());
    let feeder = thread::Builder::new().spawn(move || {
        if let Err(error) = hand_out(feed, &queue, threads, &plan, &writer) {
            _ = queue.send(Ticket::Failed(error));
        }
    });
    let failure = feeder.context(NO_THREAD).err().map(Err);
    Box::new(failure.into_iter().chain(tickets.into_iter().filter_map(|ticket| match ticket {
        Ticket::Pending(outcome) => {
            Some(outcome.recv().map_err(|_| anyhow!("a thread ended before its work was done")))
        }
        Ticket::Ballast => None,
        Ticket::Failed(error) => Some(Err(error)),
    })))
}

const NO_THREAD: &str = "cannot start a thread; try --jobs 1";

fn hand_out(
    feed: Feed,
    queue: &SyncSender<Ticket>,
    threads: usize,
    plan: &Arc<Plan>,
    writer: &Arc<Writer>,
) -> Result<()> {
    let (assign, assignments) = mpsc::channel::<Assignment>();
    let assignments = Arc::new(Mutex::new(assignments));
    let mut own_worker = Worker::new(plan);
    for (index, work) in feed.enumerate() {
        let work = work?;
        if index < threads {
            let (plan, writer, assignments) = (plan.clone(), writer.clone(), assignments.clone());
            thread::Builder::new()
                .spawn(move || serve(&plan, &writer, &assignments))
                .context(NO_THREAD)?;
        }
        let (deliver, outcome) = mpsc::sync_channel(1);
        // An allocator keeps what each thread once needed, so only this one takes the long records.
        let (is_taken, extra_places) = if work.has_long_record() {
            let done = own_worker.process(&work, writer);
            let extra_places = done.bytes.len() / BYTES_A_PLACE;
            (deliver.send(done).is_ok(), extra_places)
        } else {
            (assign.send((work, deliver)).is_ok(), 0)
        };
        let mut tickets = [Ticket::Pending(outcome)]
            .into_iter()
            .chain((0..extra_places).map(|_| Ticket::Ballast));
        let is_wanted = is_taken && tickets.all(|ticket| queue.send(ticket).is_ok());
        if !is_wanted {
            break;
        }
    }
    Ok(())
}

fn serve(plan: &Plan, writer: &Writer, assignments: &Mutex<Receiver<Assignment>>) {
    let mut worker = Worker::new(plan);
    let next = || assignments.lock().ok()?.recv().ok();
    while let Some((work, deliver)) = next() {
        _ = deliver.send(worker.process(&work, writer));
    }
}
