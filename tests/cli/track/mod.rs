//! `track`.

mod synthetic;
