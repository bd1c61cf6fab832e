//! What several commands have in common.

mod combinations;
mod defaults;
mod ecosystem;
mod errors;
mod explain;
mod plots;
mod questions;
mod schema;
mod uncertainty;
mod units;
