//! `solve`.

mod answers;
mod choice;
mod givens;
mod results;
mod sets;
mod shared;
