//! A progress bar on a terminal's standard error, for runs that take a while.

use std::{
    cell::OnceCell,
    io::{IsTerminal, stderr},
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Plan, feed::Meter};

const DELAY: Duration = Duration::from_secs(1);

pub struct Progress {
    /// When the run began, if it is to show progress.
    start: Option<Instant>,
    meter: Meter,
    bar: OnceCell<ProgressBar>,
}

impl Progress {
    pub fn new(plan: &Plan, meter: Meter) -> Self {
        let is_wanted = !plan.is_single() && !plan.style.quiet && stderr().is_terminal();
        Self { start: is_wanted.then(Instant::now), meter, bar: OnceCell::new() }
    }

    pub fn update(&self, rows: u64) {
        if self.start.is_none_or(|start| start.elapsed() < DELAY) {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let (bar, template) = match self.meter.total {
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
        bar.set_position(self.meter.done.load(Ordering::Relaxed));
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
