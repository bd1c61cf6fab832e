//! The program, run as people run it.

mod check;
mod closing;
mod compatibility;
mod docs;
mod ecosystem;
mod errors;
mod explain;
mod fixtures;
mod formats;
mod names;
mod outputs;
mod plots;
mod released;
mod resolve;
mod schema;
mod shape_files;
mod shapes;
mod solve;
mod solve_givens;
mod solve_sets;
mod streams;
mod support;
mod units;
mod workbooks;
mod wrong_engines;
