//! The record: one scenario's values as they were read, and the ways to add to them.

pub mod conversion;
pub mod deviation;
pub mod digits;
pub mod doubts;
pub mod element;
pub mod merge;
pub mod repeats;
pub mod scene;
pub mod slowing;
pub mod stand_in;
pub mod stated_units;
pub mod store;
