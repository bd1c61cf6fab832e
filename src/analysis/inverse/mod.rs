//! Finds the unknown values of an impact from the known ones.
//!
//! There is one estimator, with errors in all variables: every input is a parameter of a [`model`], and
//! every [`given`] number is a residual over its error. The model is [`momentum`] alone, or with spin
//! or friction a whole [`impact`]. For the first, the algebra of [`smooth`] gives every root, to start
//! from and to prove that there is no other. [`shared`] fits values that many trials have in common.

pub mod answer;
mod candidates;
mod conditioning;
mod friction;
pub mod given;
mod impact;
pub mod knowns;
mod model;
mod momentum;
pub mod problem;
mod scan;
mod search;
pub mod shared;
pub mod smooth;
pub mod solution;
pub mod totals;
pub mod trial;
mod underdetermined;
mod unknown;
pub mod unsolved;
mod warnings;

#[cfg(test)]
mod tests;
