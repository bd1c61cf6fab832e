//! A run from end to end: scenarios in and rows out, in order and in bounded memory.
//!
//! Every command takes this path, whether its scenarios come from flags, files or a sweep.

mod destination;
mod feed;
pub mod messages;
mod ordered;
pub mod plan;
mod preview;
mod progress;
pub mod run;
mod tally;
mod worker;
