//! What the commands about two bodies share: from a scenario to the input of the physics.

pub mod body;
pub mod collision;
pub mod course;
pub mod explain;
pub mod fields;
pub mod normal;
pub mod resolution;
pub mod text;
mod turning;
