//! Finds the unknown values of an impact from the known ones.
//!
//! Without spin or friction the laws are polynomials, whose roots [`smooth`] finds. With them,
//! [`rough`] runs a setup backwards. Both judge an answer by how it fits each [`given`] number.

mod conditioning;
pub mod given;
pub mod knowns;
pub mod problem;
pub mod rough;
pub mod smooth;
pub mod solution;
pub mod totals;
pub mod unsolved;

#[cfg(test)]
mod tests;
