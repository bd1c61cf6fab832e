//! The picture of an impact, and the shapes that other pictures share.

pub mod arrangement;
pub mod impact;
pub mod panel;
pub mod silhouette;
pub mod sketch;
