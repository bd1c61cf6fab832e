//! Judges what an engine made of a collision, and names the mistake if that is wrong.
//!
//! A setup has one or more [`valid`] results. The [`observed`] one has to be within an
//! [`allowance`] of one of them. If it is not, a [`search`] runs each of the known [`mistake`]s.

pub mod allowance;
pub mod claim;
pub mod detection;
pub mod diagnosis;
pub mod error;
pub mod invariants;
pub mod judgement;
mod loads;
pub mod mistake;
pub mod observed;
pub mod rules;
mod search;
mod shifts;
pub mod symptoms;
mod valid;
pub mod wrong_code;

#[cfg(test)]
mod tests;
