//! A name to its words.
//!
//! It is cut at punctuation, digits and changes of case. Each piece may be several words that run
//! together, as `vax` is, and a term such as `inverse mass` may span several pieces.

use super::words::{WORDS, Word};

/// No field has a longer name, and this bounds the search.
const MAX_BYTES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub word: Word,
    /// As the table spells it. Empty for [`Word::Other`].
    pub text: &'static str,
    pub starts_with_capital: bool,
}

const OTHER: Token = Token { word: Word::Other, text: "", starts_with_capital: false };

/// A name in lower case and without its separators.
#[derive(Default)]
struct Pieces {
    text: String,
    /// One bit for each byte at which a piece starts, and one for the end.
    cuts: u128,
    /// One bit for each byte at which a capital starts.
    capitals: u128,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Separator,
    Lower,
    Upper,
    Digit,
    Sign,
}

pub fn split(name: &str) -> Vec<Token> {
    if name.len() > MAX_BYTES {
        return vec![OTHER];
    }
    let pieces = Pieces::of(name);
    let mut tokens = Vec::new();
    let mut at = 0;
    while at < pieces.text.len() {
        let follows_run = tokens.last().is_some_and(|token: &Token| token.word == Word::Run);
        if follows_run && pieces.text.as_bytes()[at].is_ascii_digit() {
            tokens.pop();
            tokens.push(Token { word: Word::Filler, ..OTHER });
            at = pieces.next_cut(at);
        } else if let Some(end) = pieces.read_words(at, &mut tokens) {
            at = end;
        } else {
            tokens.push(OTHER);
            at = pieces.next_cut(at);
        }
    }
    tokens
}

impl Pieces {
    fn of(name: &str) -> Self {
        let mut pieces = Self::default();
        let mut characters = name.chars().map(plain_form).peekable();
        let mut previous = Class::Separator;
        while let Some(character) = characters.next() {
            let next = characters.peek().copied().unwrap_or(' ');
            let class = class_of(character, next);
            let goes_on = match (previous, class) {
                // The last capital of `CORValue` starts a word.
                (Class::Upper, Class::Upper) => !next.is_lowercase(),
                (Class::Upper | Class::Lower, Class::Lower) | (Class::Digit, Class::Digit) => true,
                _ => false,
            };
            previous = class;
            if class == Class::Separator {
                continue;
            }
            pieces.cuts |= u128::from(!goes_on) << pieces.text.len();
            pieces.capitals |= u128::from(class == Class::Upper) << pieces.text.len();
            pieces.text.push(character.to_ascii_lowercase());
        }
        pieces.cuts |= 1 << pieces.text.len();
        pieces
    }

    fn is_cut(&self, at: usize) -> bool {
        self.cuts >> at & 1 == 1
    }

    fn next_cut(&self, at: usize) -> usize {
        at + 1 + (self.cuts >> (at + 1)).trailing_zeros() as usize
    }

    /// Adds the words from `at` up to a cut, and returns that cut. The longest word is tried first.
    fn read_words(&self, at: usize, tokens: &mut Vec<Token>) -> Option<usize> {
        let rest = &self.text[at..];
        let first_byte = rest.as_bytes().first();
        let starts_with_capital = self.capitals >> at & 1 == 1;
        let mut candidates = Vec::new();
        for &(word, spellings) in WORDS {
            for &text in spellings {
                if text.as_bytes().first() == first_byte && rest.starts_with(text) {
                    candidates.push(Token { word, text, starts_with_capital });
                }
            }
        }
        candidates.sort_by_key(|token| token.text.len());
        for token in candidates.into_iter().rev() {
            if !self.is_cut(at) && !may_run_together(tokens, token) {
                continue;
            }
            tokens.push(token);
            let end = at + token.text.len();
            if self.is_cut(end) {
                return Some(end);
            }
            if let Some(end) = self.read_words(end, tokens) {
                return Some(end);
            }
            tokens.pop();
        }
        None
    }
}

/// Whether `right` may follow the earlier words with nothing between them. Without these rules,
/// `care` would be `car` and `e`, and `via` would be `v`, `i` and `a`.
fn may_run_together(earlier: &[Token], right: Token) -> bool {
    let Some(left) = earlier.last() else { return false };
    let is_descriptive = matches!(left.word, Word::Noun | Word::Filler | Word::Run);
    match right.text {
        "a" | "b" => !(matches!(left.text, "i" | "f") && earlier.len() > 1),
        "i" | "f" | "x" | "y" | "z" => !is_descriptive,
        // As in v₁₀ and v₀₁.
        "0" => matches!(left.text, "1" | "2"),
        "1" | "2" => left.text == "0",
        text if text.chars().count() == 1 => false,
        text => left.text.len() > 1 || text.len() > 3 || right.word == Word::Sd,
    }
}

fn plain_form(character: char) -> char {
    match character {
        '′' | '’' => '\'',
        '₀' => '0',
        '₁' => '1',
        '₂' => '2',
        other => other,
    }
}

/// A sign such as `^` or `/` separates nothing, as `v^2` is not `v2`.
fn class_of(character: char, next: char) -> Class {
    match character {
        '_' | '-' | '.' | ',' | ':' | '(' | ')' | '[' | ']' | '{' | '}' => Class::Separator,
        '#' if next.is_ascii_digit() => Class::Separator,
        '0'..='9' => Class::Digit,
        _ if character.is_whitespace() => Class::Separator,
        _ if character.is_uppercase() => Class::Upper,
        _ if character.is_alphabetic() => Class::Lower,
        _ => Class::Sign,
    }
}
