//! Values that are words: one of some choices, or a switch.

use super::{
    data::Value,
    error::{InputError, Result},
    name::{is_same_name, nearest},
    phrase::{listed, quoted},
};

pub const TRUE_WORDS: [&str; 5] = ["true", "yes", "y", "1", "1.0"];
pub const FALSE_WORDS: [&str; 5] = ["false", "no", "n", "0", "0.0"];

pub fn word(text: &str, words: &[&'static str]) -> Result<Value> {
    words.iter().find(|word| is_same_name(word, text)).copied().map(Value::Word).ok_or_else(|| {
        let remedy = match nearest(text, words.iter().copied()) {
            Some(guess) => format!("did you mean {guess}?"),
            None => format!("use {}", listed(words, "or")),
        };
        InputError::new(format!("{} is not one of the choices; {remedy}", quoted(text)))
    })
}

pub fn switch(text: &str) -> Result<Value> {
    match text.to_ascii_lowercase().as_str() {
        word if TRUE_WORDS.contains(&word) => Ok(Value::Switch(true)),
        word if FALSE_WORDS.contains(&word) => Ok(Value::Switch(false)),
        _ => Err(InputError::new(format!(
            "{} is neither true nor false; write one of those",
            quoted(text)
        ))),
    }
}
