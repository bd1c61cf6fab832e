//! A progress bar on a terminal's standard error, for runs that take a while.

use std::{
    io::{IsTerminal, stderr},
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);

const LENGTH: u64 = 1_000;

/// What the bar measures.
pub enum Workload {
    /// The bytes that have been read, and their total if it is known.
    Bytes(Arc<AtomicU64>, Option<u64>),
    /// The total number of rows, if it is known.
    Rows(Option<u64>),
    /// The fewest rows that there can be.
    AtLeast(u64),
}

pub struct Progress {
    /// When the run began, if it is to show progress.
    start: Option<Instant>,
    workload: Workload,
    /// What the steps of a slow scenario are called.
    steps: &'static str,
    done: Mutex<Done>,
    bar: OnceLock<ProgressBar>,
}

#[derive(Default)]
struct Done {
    rows: u64,
    steps: u64,
    /// How many scenarios' worth of work those steps were.
    shares: f64,
}

impl Progress {
    pub fn new(workload: Workload, steps: &'static str, quiet: bool) -> Self {
        let is_wanted = !quiet && stderr().is_terminal();
        Self {
            start: is_wanted.then(Instant::now),
            workload,
            steps,
            done: Mutex::default(),
            bar: OnceLock::new(),
        }
    }

    pub fn update(&self, rows: u64) {
        self.show(|done| done.rows = rows);
    }

    /// For a scenario that is still running, on any thread.
    pub fn add_steps(&self, steps: u64, share: f64) {
        self.show(|done| {
            done.steps += steps;
            done.shares += share;
        });
    }

    fn show(&self, change: impl FnOnce(&mut Done)) {
        let (Some(start), Ok(mut done)) = (self.start, self.done.lock()) else { return };
        change(&mut done);
        if start.elapsed() < DELAY {
            return;
        }
        let rows = done.shares.max(done.rows as f64);
        let share = match &self.workload {
            Workload::Bytes(read, total) => {
                total.map(|total| read.load(Ordering::Relaxed) as f64 / total as f64)
            }
            Workload::Rows(total) => total.map(|total| rows / total as f64),
            Workload::AtLeast(fewest) => Some(rows / *fewest as f64).filter(|share| *share < 1.0),
        };
        let count = match done.steps {
            0 => format!("{} rows", HumanCount(done.rows)),
            steps => format!("{} {}", HumanCount(steps), self.steps),
        };
        // The bar appears late, so its own estimate would take the work until then for instant.
        let elapsed = start.elapsed();
        let left = |share: f64| {
            Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / share - 1.0).max(0.0)).ok()
        };
        let (template, message) = match share.and_then(left) {
            Some(left) => (
                "{wide_bar} {percent:>3}%  {msg}",
                format!("{count}, {:#} left", HumanDuration(left)),
            ),
            None => ("{spinner} {msg}", format!("{count} in {:#}", HumanDuration(elapsed))),
        };
        let bar = self.bar.get_or_init(|| ProgressBar::new(LENGTH));
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        bar.update(|state| state.set_pos((share.unwrap_or(0.0) * LENGTH as f64) as u64));
        bar.set_message(message);
    }

    /// Takes the bar off the screen while `write` runs.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn finish(&self) {
        if let Some(bar) = &self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
