//! What the commands about two bodies share: from a scenario to the input of the physics.

mod arrangement;
pub mod body;
pub mod collision;
pub mod course;
pub mod energy_limit;
pub mod engine;
pub mod explain;
mod explain_geometry;
pub mod explain_impact;
mod explain_impulse;
pub mod fields;
pub mod force;
pub mod geometry;
pub mod meeting;
pub mod normal;
pub mod outcome;
pub mod outline;
mod panel;
pub mod plot;
pub mod refusal;
pub mod resolution;
pub mod school;
pub mod sketch;
pub mod solid;
pub mod text;
pub mod turning;
pub mod warnings;
