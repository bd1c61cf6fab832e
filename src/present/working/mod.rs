//! The working of each calculation, step by step.

pub mod algebra;
pub mod common;
pub mod geometry;
pub mod impact;
pub mod impulse;
pub mod school;
pub mod smooth;
mod taught;
