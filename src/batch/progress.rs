//! A progress bar on a terminal's standard error, for runs that take a while.

use std::{
    cell::OnceCell,
    io::{IsTerminal, stderr},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);

/// What the bar measures.
pub enum Extent {
    /// The bytes that have been read, and their total if it is known.
    Bytes(Arc<AtomicU64>, Option<u64>),
    /// The total number of rows, if it is known.
    Rows(Option<u64>),
}

pub struct Progress {
    /// When the run began, if it is to show progress.
    start: Option<Instant>,
    extent: Extent,
    bar: OnceCell<ProgressBar>,
}

impl Progress {
    pub fn new(extent: Extent, quiet: bool) -> Self {
        let is_wanted = !quiet && stderr().is_terminal();
        Self { start: is_wanted.then(Instant::now), extent, bar: OnceCell::new() }
    }

    pub fn update(&self, rows: u64) {
        if self.start.is_none_or(|start| start.elapsed() < DELAY) {
            return;
        }
        let (position, total) = match &self.extent {
            Extent::Bytes(read, total) => (read.load(Ordering::Relaxed), *total),
            Extent::Rows(total) => (rows, *total),
        };
        let bar = self.bar.get_or_init(|| {
            let (bar, template) = match total {
                Some(total) => {
                    (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg}, {eta} left")
                }
                None => (ProgressBar::new_spinner(), "{spinner} {msg} in {elapsed}"),
            };
            bar.with_style(
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar()),
            )
        });
        bar.set_position(position);
        bar.set_message(format!("{} rows", indicatif::HumanCount(rows)));
    }

    /// Takes the bar off the screen while `write` runs.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn finish(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}
