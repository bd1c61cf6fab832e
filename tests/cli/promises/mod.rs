//! Known answers, the docs, and what earlier releases promised.

mod compatibility;
mod docs;
mod fixtures;
mod released;
