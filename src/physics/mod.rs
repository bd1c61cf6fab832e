//! Bodies, shapes, contacts and the laws of impact. No text and no I/O.

pub mod approach;
pub mod body;
mod change;
pub mod contact;
pub mod correction;
pub mod error;
pub mod impact;
pub mod inertia;
pub mod laws;
mod loads;
pub mod patch;
mod roots;
pub mod scene;
pub mod shapes;
mod symmetric;
pub mod vector;
pub mod weld;
