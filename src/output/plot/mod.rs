//! Drawing in SVG: what the commands' pictures share, and the chart of a sweep.

pub mod canvas;
pub mod chart;
pub mod layout;
pub mod motion;
pub mod sweep;
pub mod view;
