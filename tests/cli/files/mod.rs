//! What is read and written, whatever the command.

mod formats;
mod names;
mod outputs;
mod streams;
mod workbooks;
