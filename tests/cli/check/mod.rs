//! `check`.

mod descriptions;
mod in_ci;
mod reports;
mod verdicts;
