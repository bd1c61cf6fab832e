//! The program, run as people run it.

mod check;
mod closing;
mod files;
mod general;
mod generate;
mod helpers;
mod promises;
mod resolve;
mod simulate;
mod solve;
mod track;
