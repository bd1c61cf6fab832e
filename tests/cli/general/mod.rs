//! What several commands have in common.

mod defaults;
mod ecosystem;
mod errors;
mod explain;
mod plots;
mod questions;
mod schema;
mod uncertainty;
mod units;
