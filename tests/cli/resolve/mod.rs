//! `resolve`.

mod impacts;
mod shape_files;
mod shapes;
