//! The mistakes that collision code makes. Each is diagnosed by running it.
//!
//! `model` describes collision code as a set of choices, and `forms` has what each mistake changes
//! in it. `positions` has the mistakes in a position correction.

pub mod evidence;
mod forms;
mod friction;
mod inferred;
mod model;
mod positions;
mod solver;

pub use self::{evidence::Evidence, model::EngineModel, positions::in_position};
