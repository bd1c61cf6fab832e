//! A run from end to end: scenarios in and rows out, in order and in bounded memory.
//!
//! Every command takes this path, whether its scenarios come from flags, files or a sweep.

mod clashes;
mod destination;
mod feed;
mod find;
mod messages;
mod ordered;
mod picture;
mod plan;
mod pooled;
mod preview;
mod progress;
mod propagate;
mod read_all;
mod run;
mod sample;
mod scenarios;
mod series;
mod side_file;
mod sink;
mod tally;
mod work;
mod worker;

pub use self::{
    destination::is_terminal,
    find::{Question, Wanted},
    messages::say,
    plan::{Origin, Plan, is_standard_stream},
    run::{Status, is_closed_pipe, run},
};
