//! The roots of a problem without spin or friction, whose laws are polynomials of degree 2.

pub mod algebra;
pub mod constraint;
pub mod eliminate;
mod equations;
mod homotopy;
pub mod no_answer;
pub mod roots;
pub mod state;
pub mod subsets;
