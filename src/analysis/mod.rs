//! What the commands find out, on typed values. It knows no text: errors and notes are enums.

mod angle;
pub mod audit;
mod figure;
pub mod find;
mod fit;
mod input;
pub mod inverse;
mod outcome;
pub mod setup;
mod side;
mod span;
pub mod tracking;
mod warning;

pub use self::{
    angle::{angle_of, bearing_of, heading, turn_between},
    figure::Figure,
    input::{Input, Total},
    outcome::{Outcome, energy, momentum, reduced_mass},
    side::{Both, PHASES, Phase, SIDES, Side, VELOCITIES, VelocityId},
    span::ImpactSpan,
    warning::{LARGE_MISS, Warning, Warnings},
};
