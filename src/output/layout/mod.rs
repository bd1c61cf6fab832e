//! Which columns are written, in what order and under what names. It is settled once for a run.

pub mod catalogue;
pub mod outline;
pub mod renaming;
pub mod selected;
pub mod selection;

#[cfg(test)]
mod tests;
