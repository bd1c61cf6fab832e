//! `solve`.

mod answers;
mod choice;
mod givens;
mod sets;
