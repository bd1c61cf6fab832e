//! Flags are named by the same grammar as keys and columns, so `--mass_A` and `--m1` are `--ma`.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::flags::Declared;
use crate::record::{Field, Fields, Phrase, Subject, Target, V_MEANS_AFTER, v_means_after};

pub struct Arguments {
    /// With each field's flag rewritten to the spelling that the parser knows.
    pub words: Vec<OsString>,
    /// What its flags name, and the fields that have short flags.
    pub named: Declared,
    /// A reading that the user may not expect.
    pub note: Option<&'static str>,
}

/// A word such as `--name` or `--name=value`.
struct LongFlag<'a> {
    index: usize,
    name: &'a str,
    /// With its `=`, or empty.
    value: &'a str,
}

impl Arguments {
    /// `fields` are those that the command accepts.
    pub fn new(words: &[OsString], fields: Fields) -> Result<Self> {
        let flags = long_flags(words);
        let phrases: Vec<Phrase> = flags.iter().map(|flag| Phrase::parse(flag.name)).collect();
        let is_after = v_means_after(&phrases);
        let mut arguments = Self {
            words: words.to_vec(),
            named: Declared {
                fields: Fields::all().iter().filter(has_short_flag).collect(),
                parts: Vec::new(),
            },
            note: is_after.then_some(V_MEANS_AFTER),
        };
        for (LongFlag { index, name, value }, phrase) in flags.into_iter().zip(phrases) {
            let phrase = if is_after { phrase.with_v_after() } else { phrase };
            let Some(key) = phrase.key(Subject::of(fields)) else { continue };
            if index == 1 {
                bail!("a command comes first, as in: collide resolve --{name} ...");
            }
            let whole = Target::new(key, None);
            let Some(target) = (if phrase.is_sd { whole.sd() } else { Some(whole) }) else {
                continue;
            };
            // Any other flag is unknown, and its error should show it as it was typed.
            let is_known =
                fields.contains(key.field) || is_after && key.field == Field::VelocityAfter;
            if !is_known {
                continue;
            }
            let named = &mut arguments.named;
            named.fields |= key.field;
            if (key.part.is_some() || target.is_sd) && !named.parts.contains(&target) {
                named.parts.push(target);
            }
            arguments.words[index] = format!("{}{value}", target.flag()).into();
        }
        Ok(arguments)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.words
            .iter()
            .take_while(|word| *word != "--")
            .any(|word| word.to_str().is_some_and(|word| word.split('=').next() == Some(flag)))
    }
}

fn has_short_flag(field: &Field) -> bool {
    field.spec().aliases.iter().any(|alias| alias.len() == 1)
}

fn long_flags(words: &[OsString]) -> Vec<LongFlag<'_>> {
    let mut flags = Vec::new();
    for (index, word) in words.iter().enumerate().skip(1).take_while(|(_, word)| *word != "--") {
        if let Some(long) = word.to_str().and_then(|word| word.strip_prefix("--")) {
            let (name, value) = long.split_at(long.find('=').unwrap_or(long.len()));
            flags.push(LongFlag { index, name, value });
        }
    }
    flags
}
