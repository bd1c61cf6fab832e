//! `simulate`.

mod input;
mod runs;
