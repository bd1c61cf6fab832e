//! Two bodies as a person describes them, and from that to their impact: which normal, when they
//! meet, the lever arms and the correction.

pub mod collision;
pub mod course;
mod description;
pub mod encounter;
pub mod energy_limit;
mod error;
pub mod geometry;
pub mod meeting;
pub mod normal;
pub mod pivot;
mod placement;
pub mod refusal;
pub mod resolution;
pub mod solid;
pub mod surfaces;
pub mod turning;

pub use self::{
    description::{
        BodySetup, ContactSetup, CorrectionMethod, CorrectionSetup, InertiaSetup, NormalDirection,
        Setup, ShapeSetup,
    },
    error::{Result, SetupError},
};

#[cfg(test)]
pub mod tests;
