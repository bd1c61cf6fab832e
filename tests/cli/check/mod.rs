//! `check`.

mod descriptions;
mod in_ci;
mod verdicts;
